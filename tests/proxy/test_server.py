import asyncio
import json
import subprocess

import httpx
import psutil
import pytest
from mcp import ClientSession, McpError
from mcp.client.streamable_http import streamable_http_client

from tests.dataset.support import MINI
from tests.hosting.support import eventually, has_ended
from tests.proxy.support import KEY, TBENV, create, post, running_proxy, sweep
from thinkingbox_adapters.hosting import FORCE_STDIO_VARIABLE, load_servers
from thinkingbox_adapters.proxy import KEY_VARIABLE
from thinkingbox_adapters.proxy.app import create_app
from thinkingbox_adapters.proxy.sessions import Sessions
from thinkingbox_adapters.web import BackgroundServer

PEEK = {"server_name": "desk", "tool_name": "__reserved__geteffects", "arguments": {}}


def call(url, tool, **arguments):
    return post(url, "call_tool", session_id="a", tool_name=tool, arguments=arguments)


def test_a_session_through_every_route(proxy):
    options = {"always_json_output": True, "geteffects_proxy_info": True}
    assert create(proxy, "a", "add_note", **options) == (200, {"desk": {"branch": "quay"}})
    assert create(proxy, "a")[0] == 400
    _, listed = post(proxy, "list_tools", session_id="a")
    assert {name: set(tool) for name, tool in listed["tools"].items()} == {
        "add_note": {"description", "inputSchema"}
    }
    status, refusal = call(proxy, "add_note")
    assert (status, list(json.loads(refusal))) == (200, ["result"])
    assert call(proxy, "list_tickets")[0] == call(proxy, "__reserved__geteffects")[0] == 400
    _, effects = post(proxy, "get_effects", session_id="a")
    assert effects["__reserved__proxy_info"]["tool_calls"] == [
        {"tool_name": "add_note", "arguments": {}, "response": refusal}
    ]
    assert json.loads(call(proxy, "__reserved__server_tool", **PEEK)[1]) == effects["desk"]
    post(proxy, "session_info", session_id="a", update={"step": 1})
    assert post(proxy, "session_info", session_id="a") == (200, {"step": 1})
    assert post(proxy, "garbage_collect", inactivity_minutes=5)[1]["count"] == 0
    assert post(proxy, "session_destroy", session_id="a") == (200, "Ok")
    assert post(proxy, "session_destroy", session_id="a")[0] == call(proxy, "add_note")[0] == 400


def test_bad_requests_are_refused_and_hold_no_session(proxy):
    assert create(proxy, "a", "no_such_tool") == (400, "No server has a tool 'no_such_tool'.")
    unknown = {"session_id": "a", "server_config": {"nowhere": {}}, "available_tools": []}
    assert post(proxy, "session_create", **unknown)[0] == create(proxy, "a", timeout=0)[0] == 400
    with httpx.Client(base_url=proxy, trust_env=False) as client:
        assert client.get("/health").text == "OK"
        for path in ("/get_effects", "/mcp/"):
            assert client.post(path, json={}).status_code == 401
        client.headers["Authorization"] = f"Bearer {KEY}"
        for body in (b"{", b"[]", b"\xff", b"[" * 100_000):
            assert client.post("/call_tool", content=body).status_code == 400
        assert client.post("/mcp", json={}).status_code == 307


def test_sessions_are_limited(proxy):
    assert [create(proxy, name)[0] for name in "abcde"] == [200, 200, 200, 200, 503]
    assert post(proxy, "session_destroy_all") == (200, "Ok")
    assert (create(proxy, "e")[0], sweep(proxy)) == (200, ["e"])


def test_the_mcp_route_shares_the_session_and_hides_reserved_tools(proxy):
    async def use():
        headers = {"Authorization": f"Bearer {KEY}", "X-TB-Session-Id": "a"}
        async with (
            httpx.AsyncClient(headers=headers, trust_env=False, timeout=60) as http,
            streamable_http_client(f"{proxy}/mcp/", http_client=http) as (reader, writer, _),
            ClientSession(reader, writer) as client,
        ):
            await client.initialize()
            assert [tool.name for tool in (await client.list_tools()).tools] == ["set_status"]
            result = await client.call_tool("set_status", {"ticket_id": "1", "status": "hold"})
            assert result.structuredContent["status"] == "hold"
            assert (await client.call_tool("__reserved__server_tool", PEEK)).isError
            _, effects = post(proxy, "get_effects", session_id="a")
            assert effects["desk"]["result_db_state"]["tickets"][0]["status"] == "hold"
            sweep(proxy)
            with pytest.raises(McpError, match="no such session"):
                await client.list_tools()

    create(proxy, "a", "set_status")
    asyncio.run(use())


@pytest.mark.parametrize("idle_seconds", [2, float("inf")])
def test_an_abandoned_session_ends_when_idle_or_at_shutdown(shared_proxy, idle_seconds):
    sessions = Sessions(load_servers(MINI / "servers" / "servers.yaml", MINI), None, 4)
    with BackgroundServer(create_app(sessions, idle_seconds)) as server:
        create(server.url, "a", "process_id")
        pid = int(call(server.url, "process_id")[1])
        if idle_seconds == 2:
            assert eventually(lambda: not psutil.pid_exists(pid))
            assert call(server.url, "process_id")[0] == 400
        else:
            assert psutil.pid_exists(pid)
    assert eventually(lambda: not psutil.pid_exists(pid))


def test_it_does_not_start_without_the_key_that_it_must_demand(monkeypatch):
    monkeypatch.delenv(KEY_VARIABLE, raising=False)
    command = [*TBENV, "proxy", "--dataset", MINI, "--port", "0", "--require-auth"]
    done = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert (done.returncode, KEY_VARIABLE in done.stderr) == (2, True)


@pytest.mark.thorough
def test_a_time_out_is_answered_before_the_server_has_stopped(monkeypatch):
    monkeypatch.setenv(FORCE_STDIO_VARIABLE, "1")
    sessions = Sessions(load_servers(MINI / "servers" / "servers.yaml", MINI), None, 4)
    with BackgroundServer(create_app(sessions)) as server:
        create(server.url, "a", "process_id", "hang", timeout=2)
        process = psutil.Process(int(call(server.url, "process_id")[1]))
        assert call(server.url, "hang") == (504, "The tool 'hang' timed out after 2 s.")
        assert not has_ended(process)
        status, repeated = call(server.url, "hang")
        assert (status, "timed out" in repeated) == (400, True)
        assert post(server.url, "session_destroy", session_id="a") == (200, "Ok")
        assert eventually(lambda: has_ended(process))


@pytest.mark.thorough
def test_a_relative_cwd_starts_from_where_the_proxy_was_started(tmp_path, monkeypatch):
    (tmp_path / "lists").mkdir()
    (tmp_path / "work").symlink_to(MINI / "servers/desk_tools/desk_tools")
    listing = tmp_path / "lists/servers.yaml"
    listing.write_text("servers: {desk: {command: ['{python}', mcp_desk.py], cwd: work}}")
    monkeypatch.setenv("THINKINGBOX_DATA", str(MINI))
    with running_proxy("--servers", listing, dataset=None, cwd=tmp_path) as (url, _):
        assert create(url, "a", "list_tickets")[0] == 200
