"""What clients can do, and what they are told."""

import asyncio
import json
import subprocess
import sys

import pytest
from openenv.core import GenericEnvClient, MCPToolClient

import thinkingbox_env as tbe
from tests.core.support import SHOP, call, write_task
from tests.dataset.support import HAND_OVER, HOLD, HOURS, MINI
from tests.openenv_adapter.support import (
    DONE,
    LATE,
    MINI_TASKS,
    RIGHT,
    TRAJECTORIES,
    WRONG,
    connect,
    eventually,
    http,
    in_process,
    logged,
    play,
)
from thinkingbox_env import SubmittedToolCall, ThinkingBoxEnv
from thinkingbox_env.models import CallToolAction, FinishAction, ListToolsAction


@pytest.mark.parametrize("name", TRAJECTORIES)
def test_a_trajectory_gets_the_verdict_that_it_gets_in_process(name, shop, mini):
    dataset, task, actions, outcome = TRAJECTORIES[name]
    server = shop if dataset == SHOP else mini
    result = play(server, task, actions, episode_id=name)
    expected = in_process(dataset, task, actions)
    (record,) = [record for record in logged(server.log) if record["episode_id"] == name]
    assert record["verdict"] == expected
    assert result.observation.test_summary["outcome"] == expected["outcome"] == outcome
    assert (result.done, result.reward) == (True, float(outcome == "pass"))
    assert result.observation.reward_type == outcome.replace("ungraded", "system_error")
    assert result.observation.test_summary["graded"] == (outcome != "ungraded")


def test_expected_values_are_sent_only_if_the_operator_says_so(shop):
    expected = in_process(SHOP, LATE, WRONG)
    hidden = play(shop, LATE, WRONG)
    assert hidden.observation.test_summary["finding_kinds"] == ["wrong_value"]
    for secret in (expected["expected_hash"], expected["findings"][0]["message"], "furious"):
        assert secret not in repr(hidden)
    with tbe.serve_openenv(SHOP, reveal_expected=True) as server:
        shown = play(server, LATE, WRONG)
    assert shown.metadata["verdict"] == shown.observation.metadata["verdict"] == expected


def test_code_written_for_upstreams_client_runs(mini):
    from thinkingbox_env.client import ThinkingBoxEnv

    async def harness():
        async with ThinkingBoxEnv(mini.url) as env:
            reset = await env.reset(HOLD, dataset=None, agent="think", config=None, seed=7)
            start = reset.observation
            assert (start.kind, start.task_uid, reset.reward) == ("reset", HOLD, None)
            assert "fork" in start.task and "bicycle workshop" in start.bot_instructions
            assert [message["T"] for message in start.messages] == ["Text"] * 3
            assert (await env.list_tools()).observation.tools == start.tools
            assert "message_user" not in [tool.name for tool in start.tools]
            one = (await env.call_tool("list_tickets", call_id="a")).observation
            assert (one.kind, one.call_id, "Bent fork" in one.tool_result) == ("tool", "a", True)
            calls = [
                SubmittedToolCall(name="list_tickets", call_id="a"),
                SubmittedToolCall(name="nothing", call_id="b"),
                SubmittedToolCall(name="set_status", call_id="c", parse_error="Bad JSON."),
            ]
            results = (await env.call_tools(calls)).observation.tool_results
            assert [(result.call_id, result.tool_error) for result in results] == [
                ("a", None),
                ("b", "tool_not_found"),
                ("c", "invalid_args"),
            ]
            await env.call_tool("set_status", {"ticket_id": "2"}, status="hold")
            end = await env.finish()
            assert (end.reward, end.observation.finish_reason) == (1.0, "harness")
            assert (await env.call_tool("list_tickets")) == end
            assert (await env.state()).status == "done"

    asyncio.run(harness())


def test_direct_responses_and_terminal_calls(mini):
    with connect(mini).sync() as env:
        env.reset(HOURS)
        assert env.call_tool("get_hours").observation.direct_response == "We open at 08:00."
        env.reset(HAND_OVER)
        ordinary = [SubmittedToolCall(name="list_tickets", call_id="a")]
        refused = env.submit_message("Bye", terminal_tool_calls=ordinary)
        assert (refused.observation.kind, refused.done) == ("error", False)
        ending = [SubmittedToolCall(name="hand_over", call_id="a")]
        end = env.submit_message(None, terminal_tool_calls=ending)
        assert (end.reward, end.observation.finish_reason) == (1.0, "end_turn_tool")


def test_the_generic_client_can_speak_to_the_user_through_a_tool(shop):
    with GenericEnvClient(shop.url) as env:
        tools = env.reset(test_uid=LATE, user_tool=True).observation["tools"]
        assert tools[-1]["name"] == "message_user"
        answer = env.step(call("message_user", content="Your email?")).observation
        assert answer["tool_result"] == "Email: dana.whitfield@example.com"
        assert env.step(call("message_user")).observation["tool_error"] == "invalid_args"
        for action in RIGHT[:-1]:
            assert env.step(action).reward == 0.0
        assert env.step(call("message_user", content="<DONE>")).reward == 1.0


def test_the_mcp_tool_client_plays_the_same_episode(shop):
    with MCPToolClient(shop.url).sync() as env:
        with pytest.raises(RuntimeError, match="Call reset first"):
            env.call_tool("read_request")
        env.reset(test_uid=LATE, episode_id="tools only")
        names = {tool.name for tool in env.list_tools()}
        assert {"credit", "message_user"} < names
        assert not names & {"reset", "step", "state", "close"}
        assert "parcel is late" in env.call_tool("read_request")
        assert "C-310" in env.call_tool("message_user", content="Your account?")
        for action in RIGHT[:-1]:
            env.call_tool(action["tool_name"], **action["arguments"])
        last = env.call_tool("message_user", content="<DONE>")
        assert last == "The conversation has ended. Make no more tool calls."
        assert env.step(FinishAction()).reward == 1.0
    assert [record["episode_id"] for record in logged(shop.log)].count("tools only") == 1


@pytest.mark.parametrize("text", ['{"a": 1}', "123", "null"])
def test_a_string_that_looks_like_json_stays_a_string(shop, text):
    with MCPToolClient(shop.url).sync() as env:
        env.reset(test_uid=LATE)
        stored = env.call_tool("open_ticket", customer_id="C-310", subject=text)
    assert json.loads(stored)["subject"] == text


def test_a_seed_picks_the_variant_and_alone_picks_the_task(shop, mini):
    with connect(shop) as env:
        variant = env.reset(LATE, seed=3).observation.task
    assert variant == tbe.load_task(LATE, SHOP).seeded(3).query != tbe.load_task(LATE, SHOP).query
    listed = http("POST", f"{mini.url}/thinkingbox_env/tasks", json={"split": "test"}).json()
    ids = [row["test_uid"] for row in listed["tasks"]]
    assert ids == MINI_TASKS
    with connect(mini) as env:
        picked = [env.reset(seed=seed).observation.task_uid for seed in (0, 1, len(ids))]
    assert picked == [ids[0], ids[1], ids[0]]


@pytest.mark.parametrize(
    ("route", "body", "status", "part"),
    [
        ("num_tasks", {"split": "shop"}, 200, '"num_tasks":1'),
        ("task", {"split": "test", "index": 0}, 200, LATE),
        ("task_range", {"split": "test", "start": 0, "stop": 9}, 200, LATE),
        ("task", {"split": "test", "index": 1}, 400, "index"),
        ("task", {"split": "test", "index": -1}, 400, "index"),
        ("tasks", {"split": "train"}, 400, "test, shop"),
    ],
)
def test_task_routes(shop, route, body, status, part):
    response = http("POST", f"{shop.url}/thinkingbox_env/{route}", json=body)
    assert (response.status_code, part in response.text) == (status, True)


@pytest.mark.parametrize(
    ("options", "part"),
    [
        ({"seed": "7"}, "seed"),
        ({"seed": True}, "seed"),
        ({"seed": -1}, "seed"),
        ({"test_uid": ["a"]}, "test_uid"),
        ({"test_uid": "shop/lat"}, "Did you mean 'shop/late'"),
        ({"test_id": LATE}, "test_id"),
        ({"dataset": str(MINI)}, "operator chooses the dataset"),
        ({"config": "config.yaml"}, "operator chooses the config"),
        ({"agent": "../other"}, "operator chooses the agent"),
        ({"judge": "json:loads"}, "judge"),
    ],
)
def test_a_bad_reset_is_refused_and_leaves_no_episode(shop, options, part):
    with GenericEnvClient(shop.url) as env:
        env.reset(test_uid=LATE)
        result = env.reset(**options)
        assert (result.done, result.observation["finish_reason"]) == (True, "reset_error")
        assert part in result.observation["error"]
        assert env.step(DONE).observation["reward_type"] == "system_error"


@pytest.mark.parametrize(
    ("action", "part"),
    [
        ({"type": "call_tool"}, "either tool_name"),
        ({"type": "submit_message"}, "give content"),
        ({"type": "submit_message", "content": "Hi", "mood": 1}, "mood"),
        ({"type": "user_message", "content": "Yes"}, "user_message"),
        ({"type": "submit_message", "content": "x" * (2**20 + 1)}, "limit"),
        ({}, "type"),
    ],
)
def test_an_invalid_action_is_explained_and_the_episode_goes_on(shop, action, part):
    with connect(shop) as env:
        env.reset(LATE)
        refused = env.step(action)
        assert (refused.observation.kind, refused.done) == ("error", False)
        assert part in refused.observation.error
        assert [env.step(step) for step in RIGHT][-1].reward == 1.0


def test_unreadable_arguments_are_the_agents_mistake(shop):
    with connect(shop) as env:
        env.reset(LATE)
        for arguments in ('{"id": ', {"email": float("nan")}):
            result = env.step(CallToolAction(tool_name="subscribe", arguments=arguments))
            assert result.observation.tool_error == "invalid_args"


def test_a_step_before_reset_is_refused(shop):
    with connect(shop) as env:
        result = env.step(ListToolsAction())
    assert result.done and result.observation.system_error
    assert "Call reset first" in result.observation.error


def test_the_cause_of_a_fault_goes_to_the_operator_alone(tmp_path, caplog):
    broken = "query: Hi\nreference:\n  - credit: {customer_id: C-SECRET, amount: 1}\n"
    folder, log = write_task(tmp_path, broken), tmp_path / "log.jsonl"
    with tbe.serve_openenv(folder, verdicts=log, reveal_expected=True) as server:
        results = [
            play(server, "shop/case", [DONE]),
            play(server, LATE, [call("write_then_fail", how="bug")]),
        ]
    for result in results:
        assert result.observation.test_summary["outcome"] == "error"
        assert not any(part in repr(result) for part in ("C-SECRET", "oops", str(tmp_path)))
    for cause, record in zip(("C-SECRET", "oops"), logged(log), strict=True):
        assert cause in record["verdict"]["error"] and cause in caplog.text


def test_an_abandoned_episode_is_logged(shop):
    with ThinkingBoxEnv(shop.url) as env:
        env.reset(LATE, episode_id="left 1")
        env.reset(LATE, episode_id="left 2")

    def left():
        return [r["verdict"] for r in logged(shop.log) if r["episode_id"].startswith("left")]

    eventually(lambda: len(left()) == 2)
    assert {(v["outcome"], v["finish_reason"]) for v in left()} == {("error", "abandoned")}


def test_only_those_who_use_openenv_import_it():
    code = (
        "import sys, thinkingbox_env.client, thinkingbox_adapters.cli.app\n"
        "from thinkingbox_env import *\n"
        "assert not {'openenv', 'gradio', 'uvicorn', 'mcp'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)
