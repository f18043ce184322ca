import json
import pickle
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

import thinkingbox_env as tbe
from tests.core.support import start
from tests.dataset.support import HISTORY, HOLD, MINI
from tests.models.mock_endpoint import Fault, Reply
from tests.models.support import DONE, LOOK_UP, QUESTION, late, play, reference_calls
from thinkingbox_adapters.models import model_agent
from thinkingbox_adapters.models.agent import EpisodeAgent


def test_parallel_calls_pass_and_tokens_are_counted(endpoint, provider):
    used = {"input_tokens": 1000, "cached_tokens": 400}
    endpoint.script = [Reply("On it.", reference_calls(late()), **used), Reply(DONE, **used)]
    episode = play(f"{provider}:m")
    assert (episode.verdict.outcome, episode.steps, episode.warnings) == ("pass", 2, ())
    assert episode.tokens["agent"].model_dump() == {"input": 2000, "output": 14, "cached": 800}
    assert len(endpoint.requests[1].tool_results) == 3


def test_the_request_has_the_published_settings(endpoint, provider):
    task = tbe.load_task(HOLD, MINI)
    first, second = task.opening.instructions
    play(f"{provider}:m", task, user="none", judge="none")
    body = endpoint.requests[0].body
    assert body["temperature"] == 1
    if provider == "anthropic":
        assert body["max_tokens"] == 4096
        assert [block["text"] for block in body["system"]] == [f"{first}\n{second}"]
        assert body["tool_choice"]["disable_parallel_tool_use"] is True
        return
    limit = "max_completion_tokens" if provider == "openai" else "max_output_tokens"
    assert (body[limit], body["parallel_tool_calls"]) == (4096, False)
    items = endpoint.requests[0].items
    assert [item["content"] for item in items if item["role"] == "system"] == [first, second]
    schemas = [tool.get("function", tool)["parameters"] for tool in body["tools"]]
    assert {schema["additionalProperties"] for schema in schemas} == {False}


def test_neither_a_request_nor_a_subclass_alters_the_tools_of_later_episodes(endpoint, provider):
    class Careless(EpisodeAgent):
        def __call__(self, observation):
            observation["tools"][0]["function"]["parameters"]["properties"].clear()
            return super().__call__(observation)

    def tools():
        with tbe.WorkflowEnv(task) as env:
            env.reset()
            return json.dumps([tool.input_schema for tool in env.episode.tools.values()])

    task, model = late(), model_agent(f"{provider}:m", strict_tools=True)
    before, endpoint.script = tools(), lambda _: DONE
    for agent in (model, lambda: Careless(model)):
        assert play(agent, task).verdict.finish_reason == "done"
        assert tools() == before


def test_a_history_of_calls_is_sent_in_a_valid_form(endpoint, provider):
    endpoint.script = [DONE]
    episode = play(f"{provider}:m", tbe.load_task(HISTORY, MINI), user="none", judge="none")
    assert episode.verdict.finish_reason == "done"
    assert endpoint.requests[0].tool_results


@pytest.mark.parametrize("arguments", ['{"id": ', "[1]"])
def test_malformed_arguments_are_a_tool_error_and_the_history_stays_valid(
    endpoint, provider, arguments
):
    broken = Reply(calls=[("credit", arguments)], reasoning="Hm.")
    endpoint.script = [broken, Reply(calls=reference_calls(late())), DONE]
    assert play(f"{provider}:m").verdict.outcome == "pass"
    assert "could not be read" in endpoint.requests[1].tool_results[0]


def test_reasoning_goes_back_to_the_agent_and_never_to_the_user(endpoint, provider):
    thinking = [Reply(calls=[LOOK_UP], reasoning="plan-1"), Reply(QUESTION, reasoning="plan-2")]
    endpoint.script = [*thinking, "C-310", DONE]
    episode = play(f"{provider}:m", user=f"{provider}:u")
    sent = [json.dumps(request.body) for request in endpoint.requests]
    assert ["plan-1" in body for body in sent] == [False, True, False, True]
    assert ["plan-2" in body for body in sent] == [False, False, False, True]
    assert [m.reasoning for m in episode.messages if m.reasoning] == ["plan-1", "plan-2"]


@pytest.mark.parametrize("text", ["<think>plan-1</think>\nWho?", "plan-1</think>Who?"])
def test_inline_reasoning_is_kept_apart_from_what_is_said(endpoint, text):
    endpoint.script = [text, "Dana", DONE]
    episode = play("openai:m", user="openai:u")
    said = next(message for message in episode.messages if message.role == "assistant")
    assert (said.content, said.reasoning) == ("Who?", "plan-1")
    assert ["plan-1" in json.dumps(r.body) for r in endpoint.requests] == [False, False, True]


def test_a_reply_that_is_all_reasoning_hands_over_with_a_warning(endpoint, provider):
    endpoint.script = [Reply(reasoning="and so on", cut_short=True), DONE]
    episode = play(f"{provider}:m")
    assert episode.verdict.finish_reason == "done"
    assert episode.warnings == ("A reply of the agent was cut by its token limit.",)
    assert "and so on" not in json.dumps(endpoint.requests[1].body)


def test_an_agent_in_a_gym_loop_forgets_its_reasoning_at_a_reset(endpoint, provider):
    agent = model_agent(f"{provider}:m")()
    with start() as env:
        for reasoning in ("first", "second"):
            endpoint.script = [Reply(calls=[LOOK_UP], reasoning=f"{reasoning}-plan"), DONE]
            observation, _ = env.reset(seed=0)
            terminated = False
            while not terminated:
                observation, _, terminated, _, _ = env.step(agent(observation))
    last = json.dumps(endpoint.requests[-1].body)
    assert "second-plan" in last and "first-plan" not in last


def test_an_argument_name_that_anthropic_refuses_is_escaped_both_ways(endpoint):
    schema = {"type": "object", "properties": {"$filter": {}}, "required": ["$filter"]}
    tools = [{"type": "function", "function": {"name": "find", "parameters": schema}}]
    endpoint.script = [Reply(calls=[("find", {"_x24filter": "id eq 1"})])]
    observation = {"messages": [{"role": "user", "content": "Find it."}], "tools": tools}
    (call,) = model_agent("anthropic:m")()(observation).calls
    assert call.arguments == {"$filter": "id eq 1"}
    assert endpoint.requests[0].body["tools"][0]["input_schema"]["required"] == ["_x24filter"]


@pytest.mark.parametrize(("counted", "warns"), [(4096, True), (12_000, False), (0, False)])
def test_silent_truncation_is_reported(endpoint, provider, counted, warns):
    endpoint.script = [Reply(QUESTION, input_tokens=900), Reply(DONE, input_tokens=counted)]
    episode = play(f"{provider}:m", user=["word " * 12_000])
    assert ["truncating" in warning for warning in episode.warnings] == [True] * warns


def test_an_oversized_batch_is_the_agents_doing(endpoint, provider):
    endpoint.script = [Reply(calls=[LOOK_UP] * 130), DONE]
    episode = play(f"{provider}:m")
    assert episode.verdict.outcome == "fail"
    assert episode.warnings == ("Only the first 128 calls of a batch were run.",)


def test_128_threads_and_pickled_copies_share_one_pool(endpoint, provider):
    together = threading.Barrier(128, timeout=120)

    def echo(request):
        together.wait()
        return request.user_texts[0]

    def ask(number):
        messages = [{"role": "user", "content": str(number)}]
        return pickle.loads(pickled)()({"messages": messages, "tools": []}).content

    endpoint.script = echo
    pickled = pickle.dumps(model_agent(f"{provider}:m"))
    with ThreadPoolExecutor(128) as pool:
        for _ in range(2):
            assert list(pool.map(ask, range(128))) == list(map(str, range(128)))
    assert len(endpoint.connections) == 128


def test_a_role_that_has_been_used_can_still_be_pickled(endpoint):
    agent = model_agent("openai:m")
    agent.probe()
    endpoint.script = [Fault(400, "No.")]
    with pytest.raises(tbe.ModelError, match=r"refused the request: HTTP 400: No\."):
        pickle.loads(pickle.dumps(agent)).probe()
