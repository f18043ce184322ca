import asyncio
import json
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from contextvars import copy_context
from functools import partial

import httpx
import pytest
from mcp import ClientSession
from mcp.client.streamable_http import streamable_http_client

import thinkingbox_env as tbe
from tests.agents.support import CALLS, LATE, one, solve
from tests.dataset.support import HISTORY, MINI
from thinkingbox_env import testing

LOOK_UP = ("get_order", {"order_id": "O-1042"})


def test_it_sees_the_task_and_its_return_is_the_last_message():
    seen = {}

    @tbe.loop_agent
    def agent(live):
        seen.update(vars(live), answer=live.say("What is your order number?"), done=live.done)
        seen["order"] = json.loads(live.call(*LOOK_UP))
        seen["errors"] = [live.call("message_user", {"content": "Hi"}), live.call("get_order", "{")]
        solve(live)
        return "Shall I do more?"

    episode = one(agent)
    assert (episode.verdict.outcome, episode.verdict.finish_reason) == ("pass", "finished")
    assert episode.messages[-1].content == "Shall I do more?"
    assert (seen["request"], seen["answer"], seen["done"]) == (
        LATE.query,
        "Order number: O-1042",
        False,
    )
    assert all(part in seen["instructions"] for part in LATE.opening.instructions)
    assert "get_order" in [tool["function"]["name"] for tool in seen["tools"]]
    assert "O-1042" in str(seen["order"])
    assert "no tool named" in seen["errors"][0] and "could not be read" in seen["errors"][1]


def test_an_earlier_conversation_is_among_the_instructions():
    task, told = tbe.load_task(HISTORY, MINI), []
    one(
        tbe.loop_agent(lambda live: told.append(live.instructions)), task, user="none", judge="none"
    )
    assert task.opening.history[0].content in told[0]


def test_nothing_counts_once_the_episode_has_ended():
    late = []

    @tbe.loop_agent
    def agent(live):
        late.extend([live.say("Bye. <DONE>"), live.done, live.call(*CALLS[-1])])
        live.report_usage(5, 1)
        raise RuntimeError("too late")

    episode = one(agent)
    assert (episode.verdict.outcome, episode.steps, episode.tokens["agent"].input) == ("fail", 1, 5)
    assert late[:2] == [None, True] and "has ended" in late[2]
    assert episode.warnings == ("After its episode had ended: RuntimeError: too late",)


def test_an_agent_that_never_stops_calling_is_stopped():
    @tbe.loop_agent
    def agent(live):
        while True:
            live.call(*LOOK_UP)

    assert one(agent, max_steps=5).verdict.finish_reason == "step_limit"


@pytest.mark.parametrize(
    ("ending", "is_own", "words"),
    [
        (lambda live: 1 / 0, True, "ZeroDivisionError"),
        (lambda live: {"output": "x"}, True, "last message or None, not dict"),
        (lambda live: live.say(None), True, "content"),
        (lambda live: exec("raise SystemExit(3)"), True, "SystemExit"),
        (lambda live: exec("raise ConnectionError('down')"), False, "down"),
    ],
)
@pytest.mark.parametrize("is_async", [False, True])
def test_its_crash_is_its_own_and_an_outage_is_not(ending, is_own, words, is_async):
    async def later(live):
        return ending(live)

    verdict = one(tbe.loop_agent(later if is_async else partial(ending))).verdict
    assert (verdict.outcome, verdict.agent_error) == ("error", is_own) and words in verdict.error


@pytest.mark.parametrize("is_async", [False, True])
def test_so_is_one_that_keeps_calling_over_mcp(is_async):
    params = {"name": "get_order", "arguments": {}}
    request = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params}
    accept = {"Accept": "application/json, text/event-stream"}

    def plain(live):
        with httpx.Client(headers=accept) as client:
            while True:
                client.post(live.mcp_url, json=request).raise_for_status()

    async def deaf(live):
        async with httpx.AsyncClient(headers=accept) as client:
            while True:
                await client.post(live.mcp_url, json=request)

    episode = one(tbe.loop_agent(deaf if is_async else plain), max_steps=2)
    assert episode.verdict.finish_reason == "step_limit"
    assert ("ended long ago" if is_async else "404") in episode.warnings[0]


@pytest.mark.parametrize("wrapping", ["none", "cause", "group"])
def test_an_object_of_another_loop_is_not_its_failure(wrapping):
    gate = asyncio.Semaphore(0)

    async def wait_briefly():
        with suppress(TimeoutError):
            await asyncio.wait_for(gate.acquire(), 0.01)

    @tbe.loop_agent
    def agent(live):
        try:
            asyncio.run(wait_briefly())
        except RuntimeError as error:
            if wrapping == "cause":
                raise ValueError("The tool failed.") from error
            raise (
                ExceptionGroup("", [KeyError(), error]) if wrapping == "group" else error
            ) from None

    first, second = (each.verdict for each in tbe.evaluate(agent, LATE, 2).summaries())
    assert (first.outcome, second.outcome, second.agent_error) == ("fail", "error", False)
    assert "async def" in second.error


def test_report_usage_warns_in_a_context_that_outlives_its_episode():
    contexts, lives = [], []

    @tbe.loop_agent
    def agent(live):
        contexts.append(copy_context())
        contexts[0].run(tbe.report_usage, 5, 1)
        for ended in lives:
            ended.report_usage(100, 1)
        lives.append(live)

    with pytest.warns(UserWarning, match="one that has ended"):
        run = tbe.evaluate(agent, LATE, 2)
    assert [(e.tokens["agent"].input, len(e.warnings)) for e in run.summaries()] == [(5, 0), (5, 1)]


def test_a_forgotten_decorator_is_named():
    assert "needs @tbe.loop_agent" in one(lambda live: live.request).verdict.error


def test_calls_from_many_threads_each_get_their_own_result_and_usage():
    def look_up(live, number):
        live.report_usage(10, 1)
        return live.call("get_order", {"order_id": f"X-{number}"})

    @tbe.loop_agent
    def agent(live):
        with ThreadPoolExecutor(8) as pool:
            results = list(pool.map(partial(look_up, live), range(40)))
        assert all(f"X-{number}" in text for number, text in enumerate(results))

    for episode in tbe.evaluate(agent, LATE, 4, concurrency=4).episodes():
        assert (episode.verdict.outcome, episode.steps, episode.tokens["agent"].input) == (
            "fail",
            41,
            400,
        )


def test_gathered_calls_run_in_their_order():
    @tbe.loop_agent
    async def agent(live):
        await asyncio.gather(*(live.acall("get_order", {"order_id": str(n)}) for n in range(30)))

    calls = [call for message in one(agent).messages for call in message.tool_calls]
    assert [call.arguments["order_id"] for call in calls] == list(map(str, range(30)))


@pytest.mark.parametrize("owns_its_loop", [True, False])
def test_async_agents_share_one_loop_even_when_called_from_another(owns_its_loop):
    gate, loops = asyncio.Semaphore(2), set()

    async def agent(_):
        async with gate:
            loops.add(asyncio.get_running_loop())
            await asyncio.sleep(0.01)
            tbe.report_usage(3, 1)
        return None if owns_its_loop else {"type": "finish"}

    agent = tbe.loop_agent(agent) if owns_its_loop else agent

    async def notebook_cell():
        testing.play(LATE, agent)
        return tbe.evaluate(agent, LATE, 12, concurrency=6)

    for run in (asyncio.run(notebook_cell()), tbe.evaluate(agent, LATE, 12, concurrency=6)):
        assert [(e.verdict.outcome, e.tokens["agent"].input) for e in run.summaries()] == [
            ("fail", 3)
        ] * 12
    assert len(loops) == 1


def test_report_usage_warns_on_a_thread_that_belongs_to_no_episode():
    together = threading.Barrier(2, timeout=60)

    def agent(_):
        together.wait()
        with ThreadPoolExecutor() as pool:
            pool.submit(tbe.report_usage, 5, 1).result()
        together.wait()
        return {"type": "finish"}

    with pytest.warns(UserWarning, match="belongs to no episode"):
        summary = tbe.evaluate(agent, LATE, 2, concurrency=2).summary()
    assert summary.tokens.input == 0 and list(summary.warnings.values()) == [2]


def test_what_the_user_spends_is_counted_whichever_thread_speaks():
    def user(dialogue, brief):
        tbe.report_usage(7, 1, role="user")
        return "Yes."

    @tbe.loop_agent
    def agent(live):
        with ThreadPoolExecutor() as pool:
            pool.submit(live.say, "Ready?").result()

    assert one(agent, user=user).tokens["user"].input == 7


def test_close_is_called_for_each_episodes_agent_and_once_for_a_shared_one():
    closed = []

    @tbe.loop_agent
    class Crashing:
        def __call__(self, live):
            raise ValueError

        async def close(self):
            closed.append("each")

    class Shared:
        def __call__(self, live):
            solve(live)

        def close(self):
            closed.append("shared")
            raise OSError("stuck")

    tbe.evaluate(Crashing, LATE, 3)
    with pytest.warns(UserWarning, match="close failed: OSError: stuck"):
        assert tbe.evaluate(tbe.loop_agent(Shared()), LATE, 3).summary().passed == 3
    assert closed == ["each"] * 3 + ["shared"]


def test_a_callers_step_agent_is_left_open_for_the_next_run():
    class Agent:
        closed = False

        def __call__(self, observation):
            return {"type": "finish"}

        def close(self):
            self.closed = True

    tbe.evaluate(agent := Agent(), LATE)
    assert not agent.closed


def test_it_may_be_a_partial_a_method_or_made_by_a_factory():
    @tbe.loop_agent
    def with_model(live, model):
        solve(live)

    class Holder:
        def run(self, live):
            solve(live)

        @tbe.loop_agent
        def __call__(self, live):
            solve(live)

    kinds = [partial(with_model, model="m"), tbe.loop_agent(Holder().run), Holder, Holder()]
    for agent in [*kinds, lambda: tbe.loop_agent(Holder().run)]:
        assert one(agent).verdict.passed


def test_testing_raises_what_the_agent_raises_even_after_the_end():
    @tbe.loop_agent
    async def agent(live):
        assert await live.asay("Bye. <DONE>") == "Bye."

    with pytest.raises(AssertionError):
        testing.play(LATE, agent)
    testing.assert_passes(LATE, tbe.loop_agent(partial(solve)))


def test_its_mcp_url_has_the_same_tools_and_dies_with_it():
    urls = []

    @tbe.loop_agent
    async def agent(live):
        urls.append(live.mcp_url)
        async with (
            streamable_http_client(live.mcp_url) as streams,
            ClientSession(*streams[:2]) as client,
        ):
            await client.initialize()
            names = [tool.name for tool in (await client.list_tools()).tools]
            assert names == [tool["function"]["name"] for tool in live.tools]
            for call in CALLS:
                await client.call_tool(*call)
        async with httpx.AsyncClient() as other:
            guessed = live.mcp_url.rsplit("/", 2)[0] + "/mcp"
            assert (await other.post(guessed, json={"method": "ping"})).status_code == 404

    assert tbe.evaluate(agent, LATE, 4, concurrency=4).summary().passed == 4
    assert len(set(urls)) == 4
    with pytest.raises(httpx.ConnectError):
        httpx.post(urls[-1])


@pytest.mark.parametrize("executor", ["processes", pytest.param("ray", marks=pytest.mark.thorough)])
def test_it_runs_in_other_processes(executor):
    if executor == "ray":
        pytest.importorskip("ray")
    calls = CALLS

    @tbe.loop_agent
    async def agent(live):
        assert live.mcp_url.startswith("http://127.0.0.1")
        for call in calls:
            await live.acall(*call)
        live.report_usage(2, 1)

    summary = tbe.evaluate(
        agent, LATE, 4, concurrency=2, executor=executor, episode_timeout=300
    ).summary()
    assert (summary.passed, summary.tokens.input) == (4, 8)
