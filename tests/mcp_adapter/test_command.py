"""`tbenv mcp` as a process: its transports, and every way in which an episode can end."""

import asyncio
import json
import os
import subprocess
from contextlib import asynccontextmanager
from subprocess import DEVNULL, PIPE

import httpx
import pytest
from mcp import ClientSession, StdioServerParameters
from mcp.client.stdio import stdio_client
from mcp.client.streamable_http import streamable_http_client

from tests.core.support import SHOP, say
from tests.mcp_adapter.support import act
from tests.openenv_adapter.support import (
    LATE,
    PATIENCE,
    RIGHT,
    WRONG,
    http,
    in_process,
    listening,
    logged,
    tbenv,
)

KEY = {"Authorization": "Bearer sesame"}


@pytest.fixture
def log(tmp_path):
    return tmp_path / "verdicts.jsonl"


@pytest.fixture
def arguments(log):
    return ["mcp", LATE, "--dataset", SHOP, "--verdicts", log]


def visit(url, actions):
    @asynccontextmanager
    async def connected():
        async with (
            httpx.AsyncClient(headers=KEY, trust_env=False, timeout=PATIENCE) as client,
            streamable_http_client(url, http_client=client) as (incoming, outgoing, _),
            ClientSession(incoming, outgoing) as session,
        ):
            yield session

    async def agent():
        async with connected() as session:
            await session.initialize()
            await session.list_tools()
            await act(session, actions)

    asyncio.run(agent())


def test_stdio_carries_the_briefing_and_nothing_that_a_plugin_prints(arguments, log, tmp_path):
    (tmp_path / "chatty.py").write_text(
        "def user(*_):\n    print('noise', end='')\n    return 'Yes'"
    )
    program, *rest = tbenv(*arguments, "--user", "chatty:user")
    parameters = StdioServerParameters(command=program, args=rest, env=os.environ, cwd=tmp_path)

    async def agent(errors):
        async with stdio_client(parameters, errors) as streams, ClientSession(*streams) as session:
            briefing = (await session.initialize()).instructions
            assert "You work for a shop." in briefing and "parcel is late" in briefing
            assert "furious" not in briefing
            assert (await session.get_prompt("task")).messages[0].content.text == briefing
            assert (await session.call_tool("read_request")).content[0].text == briefing
            assert (await act(session, [say("May I?"), *RIGHT]))[0].content[0].text == "Yes"

    with (tmp_path / "stderr").open("w") as errors:
        asyncio.run(agent(errors))
    assert [record["verdict"] for record in logged(log)] == [in_process(SHOP, LATE, RIGHT)]
    assert "verdict: pass (done)" in (tmp_path / "stderr").read_text()


@pytest.mark.parametrize("ending", ["disconnect", "terminate"])
def test_the_state_is_graded_when_the_agent_just_stops(arguments, log, ending):
    client = {"name": "test", "version": "1"}
    hello = {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": client}
    calls = [{"name": a["tool_name"], "arguments": a["arguments"]} for a in RIGHT[:-1]]
    requests = [("initialize", hello), *(("tools/call", params) for params in calls)]
    with subprocess.Popen(
        tbenv(*arguments), stdin=PIPE, stdout=PIPE, stderr=PIPE, text=True
    ) as run:
        for number, (method, params) in enumerate(requests):
            request = {"jsonrpc": "2.0", "id": number, "method": method, "params": params}
            print(json.dumps(request), file=run.stdin, flush=True)
            assert "result" in json.loads(run.stdout.readline())
        if ending == "terminate":
            run.terminate()
        else:
            run.stdin.close()
        assert run.wait(PATIENCE) == 0
        assert run.stdout.read() == ""
        assert run.stderr.read() == f"{LATE}\nverdict: pass (finished)\n"
    assert [record["verdict"]["outcome"] for record in logged(log)] == ["pass"]


def test_an_agent_that_never_came_is_an_error_and_not_a_fail(arguments, log):
    assert subprocess.run(tbenv(*arguments), stdin=DEVNULL, capture_output=True).returncode == 1
    assert [record["verdict"]["outcome"] for record in logged(log)] == ["error"]


def test_over_http_the_episode_ends_with_the_session_that_played_it(arguments, log, tmp_path):
    with listening(tmp_path, *arguments, "--token", "sesame") as server:
        assert http("POST", server.url).status_code == 401
        visit(server.url, [])
        visit(server.url, WRONG[:-1])
        assert server.wait(PATIENCE) == 0
    expected = in_process(SHOP, LATE, [*WRONG[:-1], {"type": "finish"}])
    assert [record["verdict"] for record in logged(log)] == [expected]
    assert "verdict: fail" in server.said() and "Traceback" not in server.said()


def test_an_agent_may_reconnect_for_each_call_until_it_falls_silent(arguments, log, tmp_path):
    with listening(tmp_path, *arguments, "--reconnects", "--idle-timeout", 4) as server:
        for action in RIGHT[:-1]:
            visit(server.url, [action])
        assert server.wait(PATIENCE) == 0
    assert [record["verdict"]["outcome"] for record in logged(log)] == ["pass"]
