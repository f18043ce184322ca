import subprocess
import sys
from contextlib import closing

import httpx
import psutil
import pytest
from starlette.requests import Request
from starlette.responses import Response

import thinkingbox_env as tbe
from tests.dataset.support import (
    FAULTS,
    HISTORY,
    HOLD,
    MINI,
    TWO_TICKETS,
    call,
    make,
    play,
    say,
    unmarked,
)
from tests.hosting.support import eventually, has_ended
from tests.proxy.support import KEY, running_proxy, write_certificate
from tests.search.support import behind_http_proxy, dead_url
from thinkingbox_adapters.hosting.http import CA_FILE_VARIABLE
from thinkingbox_adapters.proxy import KEY_VARIABLE
from thinkingbox_adapters.proxy.client import ProxyGroup
from thinkingbox_adapters.web import BackgroundServer
from thinkingbox_env.errors import BackendError, UsageError
from thinkingbox_env.options import BackendOptions

RIGHT = call("set_status", ticket_id="2", status="hold")
PEEK = call("__reserved__server_tool", server_name="desk", tool_name="__reserved__geteffects")


@pytest.mark.parametrize(
    ("task", "calls", "outcome"),
    [
        (HOLD, [RIGHT], "pass"),
        (HOLD, [call("set_status", ticket_id="9", status="hold"), call("add_note"), RIGHT], "pass"),
        (HOLD, [PEEK, call("__reserved__geteffects"), call("crash"), RIGHT], "pass"),
        (HOLD, [call("set_status", ticket_id="2", status="s\ud800lved")], "fail"),
        (HOLD, [RIGHT, call("give_credit", customer="bo", amount=5)], "fail"),
        (TWO_TICKETS, [], "fail"),
        (HISTORY, [call("set_status", ticket_id="3", status="solved")], "pass"),
    ],
)
def test_an_episode_is_the_same_as_in_process(proxy, task, calls, outcome):
    with behind_http_proxy():
        observation, verdict = play(task, [*calls, say()], proxy=proxy)
    own_observation, own_verdict = play(task, [*calls, say()])
    assert (observation, verdict) == (own_observation, unmarked(own_verdict))
    assert verdict["outcome"] == outcome
    assert "golden" not in str(observation)


def test_a_run_records_the_proxy_and_its_clock(proxy):
    run = tbe.evaluate("reference", tbe.load_task(HOLD, MINI), 8, proxy=proxy, concurrency=4)
    assert run.summary().state_passed == 8
    assert (run.manifest.settings["proxy"], run.manifest.settings["clock"]) == (True, "real")
    assert KEY not in run.manifest.model_dump_json()


@pytest.mark.parametrize(("tool", "cause"), [("crash", "HTTP 400"), ("hang", "HTTP 504")])
def test_a_server_that_fails_on_the_proxy_is_an_error(proxy, tool, cause):
    _, verdict = play(FAULTS, [call(tool)], proxy=proxy, tool_timeout=2)
    assert (verdict["outcome"], cause in verdict["error"]) == ("error", True)


@pytest.mark.parametrize("lost", ["/session_create", "/call_tool", "/get_effects"])
def test_a_lost_reply_is_not_repeated_and_leaks_no_session(proxy, lost):
    seen = []

    async def gateway(scope, receive, send):
        if scope["type"] == "http":
            request = Request(scope, receive)
            seen.append(path := request.url.path)
            async with httpx.AsyncClient(trust_env=False, timeout=60) as client:
                body, headers = await request.body(), {"Authorization": f"Bearer {KEY}"}
                reply = await client.post(proxy + path, content=body, headers=headers)
            status = 502 if path == lost else reply.status_code
            await Response(b"" if path == lost else reply.content, status)(scope, receive, send)

    with BackgroundServer(gateway) as server, pytest.raises(BackendError, match="HTTP 502"):
        group = ProxyGroup({"desk": {}}, ["list_tickets"], BackendOptions(proxy=server.url))
        group.call_tool("list_tickets", {})
        group.effects()
    assert seen[seen.index(lost) :] == [lost, "/session_destroy"]


def test_a_session_that_is_never_closed_is_destroyed_at_exit(proxy):
    script = (
        "from thinkingbox_adapters.proxy.client import BackendOptions, ProxyGroup\n"
        f"group = ProxyGroup({{'desk': {{}}}}, [], BackendOptions(proxy={proxy!r}))\n"
        "raise SystemExit(7)"
    )
    assert subprocess.run([sys.executable, "-c", script]).returncode == 7


@pytest.mark.parametrize("key", ["", "guess"])
def test_a_wrong_key_stops_a_run_before_it_starts(proxy, monkeypatch, key):
    monkeypatch.setenv(KEY_VARIABLE, key)
    with pytest.raises(BackendError, match=f"Set {KEY_VARIABLE}"):
        tbe.evaluate("idle", tbe.load_task(HOLD, MINI), proxy=proxy)


def test_tls_and_a_proxy_that_dies_mid_episode(proxy, tmp_path, monkeypatch):
    pem = write_certificate(tmp_path / "proxy.pem")
    with running_proxy("--ssl-pem", pem) as (url, process):
        with pytest.raises(BackendError, match=f"Set {CA_FILE_VARIABLE}"):
            tbe.evaluate("idle", tbe.load_task(HOLD, MINI), proxy=url)
        monkeypatch.setenv(CA_FILE_VARIABLE, str(pem))
        assert play(HOLD, [RIGHT, say()], proxy=url)[1]["outcome"] == "pass"
        with make(HOLD, proxy=url) as env:
            env.reset()
            env.step(RIGHT)
            servers = psutil.Process(process.pid).children(recursive=True)
            process.kill()
            process.wait()
            assert env.step(say())[4]["verdict"]["outcome"] == "error"
    assert servers and eventually(lambda: all(map(has_ended, servers)))


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"search": "keyword"}, "not both"),
        ({"clock": "2025-01-01"}, "real clock"),
        ({"proxy": "127.0.0.1"}, "must be a URL"),
        ({"proxy": ""}, "must be a URL"),
    ],
)
def test_options_that_a_proxy_cannot_honour_are_refused(options, cause):
    with dead_url() as url, pytest.raises(UsageError, match=cause):
        tbe.evaluate("idle", tbe.load_task(HOLD, MINI), **{"proxy": url, **options})


def test_a_built_in_task_refuses_a_proxy():
    task = tbe.load_task("retail/late-delivery")
    with dead_url() as url:
        with pytest.raises(UsageError, match="cannot use a proxy"):
            tbe.evaluate("idle", task, proxy=url)
        with (
            pytest.raises(UsageError, match="cannot use a proxy"),
            make(task, None, proxy=url) as env,
        ):
            env.reset()


def test_a_checks_own_call_reaches_an_unlisted_tool(proxy):
    with closing(ProxyGroup({"desk": {}}, ["add_note"], BackendOptions(proxy=proxy))) as group:
        assert "subject" in group.call_unlisted("desk", "list_tickets", {}).content
