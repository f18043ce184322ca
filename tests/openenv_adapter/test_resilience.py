"""Many clients, slow clients, broken clients and broken services."""

import asyncio
import json
import os
import socket
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest
import uvicorn
from openenv.core import MCPToolClient
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect as open_socket

import thinkingbox_env as tbe
from tests.core.support import SHOP, call, say
from tests.dataset.support import FAULTS, HOLD, MINI, unmarked
from tests.openenv_adapter.support import (
    DONE,
    LATE,
    MINI_TASKS,
    PATIENCE,
    PUT_ON_HOLD,
    RIGHT,
    TICKET,
    TRAJECTORIES,
    active_sessions,
    connect,
    eventually,
    http,
    in_process,
    listening,
    logged,
    play,
)
from thinkingbox_adapters.web import MAX_REQUEST_BYTES


def raw_socket(server):
    return open_socket(server.url.replace("http", "ws") + "/ws", proxy=None, compression=None)


def exchange(connection, kind, data):
    connection.send(json.dumps({"type": kind, "data": data}))
    return json.loads(connection.recv(PATIENCE))["data"]


def test_128_clients_at_once_get_their_own_verdicts(shop):
    async def client(number, everyone):
        async with connect(shop, connect_timeout_s=PATIENCE) as env:
            await env.reset(LATE, episode_id=f"crowd {number}")
            await env.step(call("credit", customer_id="C-310", amount=amount(number)))
            await everyone.wait()
            return [await env.step(action) for action in [*TICKET, DONE]][-1].reward

    async def crowd():
        everyone = asyncio.Barrier(128)
        return await asyncio.gather(*(client(number, everyone) for number in range(128)))

    def amount(number):
        return 100 + number if number % 2 else 33

    assert asyncio.run(crowd()) == [1.0, 0.0] * 64
    verdicts = {record["episode_id"]: record["verdict"] for record in logged(shop.log)}
    for number in range(1, 128, 2):
        (finding,) = verdicts[f"crowd {number}"]["findings"]
        assert float(finding["actual"]) == amount(number)
    eventually(lambda: active_sessions(shop) == 0)


@pytest.mark.parametrize(
    "frame",
    [
        "{",
        "[]",
        "null",
        b"\x00\xff",
        "[" * 100_000,
        '{"type": "step", "data": ' + "[" * 300 + "]" * 300 + "}",
        '{"type": "step", "data": {"n": ' + "9" * 5000 + "}}",
        '{"type": "step", "data": "\\ud800"}',
        '{"type": "\\ud800"}',
        '{"type": "step"}',
        '{"type": "step", "data": {"type": []}}',
        '{"type": "reset", "data": 3}',
    ],
    ids=lambda frame: ascii(frame[:36]),
)
def test_a_malformed_frame_is_answered_and_the_episode_goes_on(shop, frame):
    with raw_socket(shop) as connection:
        exchange(connection, "reset", {"test_uid": LATE})
        connection.send(frame)
        assert json.loads(connection.recv(PATIENCE))["type"] == "error"
        assert [exchange(connection, "step", action) for action in RIGHT][-1]["reward"] == 1.0


def test_a_lone_surrogate_is_echoed_as_a_replacement_character(shop):
    with raw_socket(shop) as connection:
        exchange(connection, "reset", {"test_uid": LATE, "episode_id": "\ud800"})
        reply = exchange(connection, "step", say("\ud800 😀"))
        assert reply["observation"]["response"] == "\ufffd 😀"


def test_an_oversized_frame_costs_only_its_own_session(shop):
    with raw_socket(shop) as connection, pytest.raises(ConnectionClosed):
        exchange(connection, "step", say("x" * MAX_REQUEST_BYTES))
    assert play(shop, LATE, RIGHT).reward == 1.0
    eventually(lambda: active_sessions(shop) == 0)


@pytest.fixture
def slow():
    """A server whose user answers only once it is released."""
    asked, released = threading.Event(), threading.Event()

    def user(dialogue, brief):
        asked.set()
        released.wait(PATIENCE)
        return "The late reply."

    with tbe.serve_openenv(SHOP, user=user) as server:
        server.asked, server.released = asked, released
        yield server
        released.set()


def test_a_late_reply_is_never_taken_for_the_next_one(slow):
    async def impatient():
        async with connect(slow) as env:
            await env.reset(LATE)
            with pytest.raises(TimeoutError):
                await asyncio.wait_for(env.submit_message("Hello?"), 0.3)
            slow.released.set()
            return await env.list_tools()

    result = asyncio.run(impatient())
    assert result.done and "earlier episode is gone" in result.observation.error
    eventually(lambda: active_sessions(slow) == 0)


def test_a_slow_tool_client_holds_nobody_else_up(slow):
    with MCPToolClient(slow.url).sync() as env, ThreadPoolExecutor() as pool:
        env.reset(test_uid=LATE)
        answer = pool.submit(env.call_tool, "message_user", content="Hello?")
        assert slow.asked.wait(PATIENCE)
        assert play(slow, LATE, RIGHT).reward == 1.0
        assert not answer.done()
        slow.released.set()
        assert answer.result() == "The late reply."


def test_a_client_that_answers_no_pings_keeps_its_session(monkeypatch):
    class QuickPings(uvicorn.Config):
        def __init__(self, *arguments, ws_ping_timeout=0.05, **options):
            options |= {"ws_ping_interval": 0.05, "ws_ping_timeout": ws_ping_timeout}
            super().__init__(*arguments, **options)

    async def generate_without_yielding(server):
        async with connect(server, websocket_ping_interval_s=0.05) as env:
            await env.reset(LATE)
            time.sleep(0.5)
            return [await env.step(action) for action in RIGHT][-1].reward

    monkeypatch.setattr(uvicorn, "Config", QuickPings)
    with tbe.serve_openenv(SHOP) as server:
        assert asyncio.run(generate_without_yielding(server)) == 1.0


def test_an_excess_client_is_refused_until_a_slot_is_free():
    with tbe.serve_openenv(SHOP, max_sessions=1) as server:
        with connect(server) as first, connect(server) as second:
            first.reset(LATE)
            with pytest.raises(RuntimeError, match="CAPACITY_REACHED"):
                second.reset(LATE)
        eventually(lambda: active_sessions(server) == 0)
        assert play(server, LATE, RIGHT).reward == 1.0


def test_idle_sessions_are_reaped():
    create = {"jsonrpc": "2.0", "id": 1, "method": "openenv/session/create"}
    with tbe.serve_openenv(SHOP, idle_timeout=1.0) as server, connect(server) as env:
        env.reset(LATE)
        assert "session_id" in http("POST", f"{server.url}/mcp", json=create).json()["result"]
        eventually(lambda: active_sessions(server) == 0)
        assert "Call reset first" in env.step(DONE).observation.error


def test_stopping_the_server_closes_and_logs_every_open_episode(tmp_path):
    log = tmp_path / "log.jsonl"
    with tbe.serve_openenv(SHOP, verdicts=log) as server:
        clients = [connect(server).sync(), MCPToolClient(server.url).sync()]
        for client in clients:
            client.reset(test_uid=LATE)
    for client in clients:
        client.close()
    assert [record["verdict"]["finish_reason"] for record in logged(log)] == ["abandoned"] * 2


def test_dropped_clients_and_crashed_tools_leave_no_process_or_slot():
    with tbe.serve_openenv(MINI, task=[FAULTS, HOLD]) as server:
        processes = []
        for _ in range(4):
            with raw_socket(server) as connection:
                exchange(connection, "reset", {"test_uid": FAULTS})
                answer = exchange(connection, "step", call("process_id"))["observation"]
                processes.append(int("".join(filter(str.isdigit, answer["tool_result"]))))
                assert psutil.pid_exists(processes[-1])
                connection.socket.shutdown(socket.SHUT_RDWR)
        assert play(server, FAULTS, [call("crash")]).observation.reward_type == "system_error"
        eventually(lambda: not any(map(psutil.pid_exists, processes)))
        eventually(lambda: active_sessions(server) == 0)
        assert play(server, HOLD, [PUT_ON_HOLD, DONE]).reward == 1.0


def test_a_proxy_gives_the_same_verdicts_and_its_death_is_an_error(tmp_path):
    log = tmp_path / "log.jsonl"
    with (
        listening(tmp_path, "proxy", "--dataset", MINI) as proxy,
        tbe.serve_openenv(MINI, task=MINI_TASKS, proxy=proxy.url, verdicts=log) as server,
    ):
        for dataset, task, actions, _ in TRAJECTORIES.values():
            if dataset == MINI:
                play(server, task, actions)
                assert logged(log)[-1]["verdict"] == unmarked(in_process(MINI, task, actions))
        assert http("GET", f"{server.url}/ready").status_code == 200
        with connect(server) as env:
            env.reset(HOLD)
            helpers = psutil.Process(proxy.pid).children(recursive=True)
            proxy.kill()
            proxy.wait()
            cut_short = env.step(PUT_ON_HOLD).observation
            assert (cut_short.done, cut_short.test_summary["outcome"]) == (True, "error")
            assert env.reset(HOLD).observation.finish_reason == "reset_error"
        ready = http("GET", f"{server.url}/ready")
        assert (ready.status_code, ready.json()["down"]) == (503, ["proxy"])
        assert proxy.url not in ready.text + repr(cut_short)
        eventually(lambda: active_sessions(server) == 0)
        eventually(lambda: not any(map(is_running, helpers)))


def is_running(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def test_the_command_honours_upstreams_variables_and_stops_cleanly(tmp_path):
    log = tmp_path / "log.jsonl"
    variables = {"OPENENV_TB_DATASET": str(MINI), "OPENENV_TB_MAX_CONCURRENT_ENVS": "3"}
    variables |= {"OPENENV_TB_PROXY_URL": "", "TBENV_TOKEN": "sesame"}
    with listening(tmp_path, "serve", "--verdicts", log, env=os.environ | variables) as server:
        assert http("GET", f"{server.url}/health").status_code == 200
        slots = http("GET", f"{server.url}/sessions", headers={"Authorization": "Bearer sesame"})
        assert slots.json() == {"active": 0, "limit": 3}
        with pytest.raises(ConnectionError, match="403"), connect(server):
            pass
        with connect(server, token="sesame") as env:
            env.reset(HOLD, dataset=str(MINI))
            env.step(PUT_ON_HOLD)
            assert env.step(DONE).reward == 1.0
            env.reset(HOLD)
            helpers = psutil.Process(server.pid).children(recursive=True)
            server.terminate()
            assert server.wait(PATIENCE) == 0
    assert [record["verdict"]["finish_reason"] for record in logged(log)] == ["done", "abandoned"]
    assert "Traceback" not in server.said()
    eventually(lambda: not any(map(is_running, helpers)))


@pytest.mark.thorough
def test_ready_names_the_configured_services_that_are_down(tmp_path):
    config = tmp_path / "config.yaml"
    with socket.socket() as unanswered:
        unanswered.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{unanswered.getsockname()[1]}"
        judge = {"model": "openai:m", "base_url": url, "api_key": "k", "retries": 0}
        config.write_text(json.dumps({"judge": judge}))
        variables = {"OPENENV_TB_CONFIG": str(config), "OPENENV_TB_PROXY_URL": url}
        with listening(tmp_path, "serve", "--dataset", MINI, env=os.environ | variables) as server:
            ready = http("GET", f"{server.url}/ready")
    assert ready.status_code == 503
    assert ready.json()["checks"] == {"data": True, "proxy": False, "judge": False}
    assert "Not ready: proxy" in server.said()
