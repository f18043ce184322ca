import json

import gymnasium as gym
import pytest

import thinkingbox_env as tbe
from tests.core.support import SHOP, call, say, start, task_from, verdict_of
from thinkingbox_env.episode.users import scripted_user
from thinkingbox_env.limits import MAX_ARGUMENT_BYTES
from thinkingbox_env.tasks.task import UserBrief

REFERENCE = tbe.load_task("shop/late", SHOP).reference


def last_message(step):
    return step[0]["messages"][-1]


def test_reward_and_verdict_come_only_with_the_last_step():
    env = start()
    for action in REFERENCE:
        _, reward, terminated, truncated, info = env.step(action)
        assert (reward, terminated, truncated, "verdict" in info) == (0.0, False, False, False)
    _, reward, terminated, truncated, info = env.step(say("All set. <DONE>\n"))
    assert (reward, terminated, truncated) == (1.0, True, False)
    assert info["verdict"] == json.loads(json.dumps(info["verdict"]))
    assert info["verdict"]["finish_reason"] == "done"
    assert info["verdict"]["state_hash"] == info["verdict"]["expected_hash"]


def test_stepping_before_reset_or_after_the_end_raises():
    env = tbe.WorkflowEnv("shop/late", SHOP)
    with pytest.raises(tbe.EpisodeStateError, match="reset"):
        env.step(say("Hello"))
    env.reset()
    assert env.step(tbe.Finish())[4]["verdict"]["finish_reason"] == "finished"
    with pytest.raises(tbe.EpisodeStateError, match="has ended"):
        env.step(say("Hello"))


@pytest.mark.parametrize(
    ("action", "cause"),
    [
        ("hello", "An action is a dict"),
        ({"type": "call_tol"}, "Did you mean 'call_tool'"),
        ({"type": "call_tool"}, "either tool_name or"),
        ({"type": "submit_message", "text": "hi"}, "content: Field required"),
        ({"role": "assistant", "tool_calls": [3]}, "needs a function"),
        (say("x" * 2_000_000), "exceeds the limit"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_malformed_action_raises_and_leaves_the_episode_usable(action, cause):
    env = start()
    with pytest.raises(tbe.InvalidActionError, match=cause):
        env.step(action)
    assert env.step(call("get_customer", customer_id="C-100"))[4]["steps"] == 1


@pytest.mark.parametrize(
    ("name", "arguments", "cause"),
    [
        ("no_such_tool", {}, "no tool named"),
        ("__reserved__geteffects", {}, "no tool named"),
        ("get_customer", {}, "customer_id: Field required"),
        ("get_customer", {"customer_id": "C-100", "x": 1}, "Extra inputs"),
        ("get_customer", '{"id": ', "could not be read"),
        ("get_customer", [1], "must be a JSON object"),
        ("get_customer", "[" * 100_000, "nest deeper"),
        ("get_customer", {"customer_id": "x" * MAX_ARGUMENT_BYTES}, "exceed the limit"),
        ("get_customer", {"customer_id": "\ud800"}, "There is no customer"),
        ("credit", {"customer_id": "C-100", "amount": float("nan")}, "could not be read"),
        ("credit", {"customer_id": "C-100", "amount": "1e400"}, "out of range"),
        ("untag", {"tag_id": True}, "should be a number"),
        ("untag", {"tag_id": 10**30}, "out of range"),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_an_agents_mistake_is_a_tool_error_and_the_task_can_still_be_passed(name, arguments, cause):
    env = start()
    step = env.step({"type": "call_tool", "tool_name": name, "arguments": arguments})
    *_, request, answer = step[0]["messages"]
    assert cause in answer["content"]
    assert isinstance(json.loads(request["tool_calls"][0]["function"]["arguments"]), dict)
    json.dumps(step[0], ensure_ascii=False).encode()
    for action in REFERENCE:
        env.step(action)
    assert env.step(say("<DONE>"))[1] == 1.0


def test_a_batch_runs_in_order_and_reused_call_ids_are_replaced():
    calls = [
        {"name": a["tool_name"], "arguments": a["arguments"], "call_id": "x"} for a in REFERENCE
    ]
    env = start()
    messages = env.step({"type": "call_tool", "parallel_tool_calls": calls})[0]["messages"]
    ids = [each["id"] for each in messages[-4]["tool_calls"]]
    assert len(set(ids)) == 3
    assert [message["tool_call_id"] for message in messages[-3:]] == ids
    assert env.step(say("<DONE>"))[1] == 1.0


def test_a_chat_completions_message_is_an_action_and_its_calls_outrank_done():
    function = {"name": "get_customer", "arguments": '{"customer_id": "C-100"}'}
    message = {"role": "assistant", "content": "<DONE>", "tool_calls": [{"function": function}]}
    step = start().step(message)
    assert not step[2]
    assert "Ada Byrne" in last_message(step)["content"]


def test_done_counts_only_at_the_end_and_an_empty_message_hands_over():
    env = start()
    assert last_message(env.step(say("<DONE> but first, your email?")))["role"] == "user"
    roles = [message["role"] for message in env.step(say(""))[0]["messages"]]
    assert roles[-3:] == ["assistant", "user", "user"]


def test_the_scripted_user_gives_only_the_facts_that_are_asked_for():
    env = start()
    opening = json.dumps(env.unwrapped.episode.observation())
    assert not any(secret in opening for secret in ("C-310", "furious", "dana.whitfield@"))
    replies = [
        last_message(env.step(say(question)))["content"]
        for question in (
            "Which account is this?",
            "What is the number of the house?",
            "Shall I proceed?",
            "Shall I email you?",
        )
    ]
    assert replies == [
        "Customer number: C-310",
        "I don't know about that. You can ask me about: customer number, email.",
        "I have nothing to add. Please go ahead.",
        "Email: dana.whitfield@example.com\nGiven that, please go ahead.",
    ]


@pytest.mark.parametrize(
    ("question", "given"),
    [
        ("What is the email on your policy?", []),
        ("Were the police told?", ["Police report"]),
        ("How did it happen, and where?", ["What happened", "Place"]),
        ("Which addresses do you use?", ["Place"]),
    ],
)
def test_the_scripted_user_matches_whole_telling_words(question, given):
    facts = {"police report": "x", "what happened": "x", "place | where | address": "x"}
    reply = scripted_user([{"role": "assistant", "content": question}], UserBrief(facts=facts))
    assert [
        line.removesuffix(": x") for line in reply.splitlines() if line.endswith(": x")
    ] == given


def test_listed_replies_are_given_in_order_in_every_episode():
    env = start(user=["One", "One", "Two"])
    for _ in range(2):
        replies = [last_message(env.step(say("Well?")))["content"] for _ in range(3)]
        assert replies == ["One", "One", "Two"]
        env.reset()


def test_the_manual_user_takes_turns():
    env = start(user="manual")
    reply = {"type": "user_message", "content": "C-310"}
    with pytest.raises(tbe.EpisodeStateError, match="must follow"):
        env.step(reply)
    assert env.step(say("Who are you?"))[4]["awaits_user"]
    with pytest.raises(tbe.EpisodeStateError, match="user's turn"):
        env.step(say("Hello?"))
    assert last_message(env.step(reply)) == {"role": "user", "content": "C-310"}


def test_the_reply_limit_allows_eleven_agent_turns():
    env = start()
    steps = [env.step(say("Hm.")) for _ in range(11)]
    assert [step[3] for step in steps] == [False] * 10 + [True]
    assert steps[-1][4]["verdict"]["finish_reason"] == "user_limit"


def test_without_a_user_a_question_ends_the_episode():
    _, _, terminated, _, info = start(user="none").step(say("Who are you?"))
    assert terminated
    assert info["verdict"]["finish_reason"] == "no_user_llm"


def test_a_step_limit_truncates_and_still_shows_the_missing_write():
    env = start(max_steps=2)
    env.step(REFERENCE[0])
    _, _, terminated, truncated, info = env.step(REFERENCE[1])
    assert (terminated, truncated, info["verdict"]["finish_reason"]) == (False, True, "step_limit")
    assert [(f["kind"], f["table"]) for f in info["verdict"]["findings"]] == [
        ("missing_effect", "tags")
    ]


def test_a_failing_user_or_a_buggy_tool_is_an_error_not_a_failure():
    broken_user = start(user=lambda dialogue, brief: 1 / 0).step(say("Hello?"))
    buggy_tool = start().step(call("write_then_fail", how="bug"))
    for step, cause in ((broken_user, "ZeroDivisionError"), (buggy_tool, "has a bug: KeyError")):
        assert step[4]["verdict"]["outcome"] == "error"
        assert cause in step[4]["verdict"]["error"]
        assert "Error" not in json.dumps(step[0]["messages"])


@pytest.mark.parametrize(
    ("judge", "outcome"),
    [
        (None, "ungraded"),
        (lambda text, question: text == "Done. <DONE>", "pass"),
        (lambda text, question: question == "Polite?", "fail"),
        (lambda text, question: [], "error"),
        (lambda text, question: [True], "error"),
        (lambda text, question: "no", "error"),
        (lambda text, question: 1 / 0, "error"),
    ],
)
def test_rubrics_pass_only_on_a_plain_yes(tmp_path, judge, outcome):
    text = "query: Hi\nreference: [subscribe: {email: a@b.c}]\nrubrics: ['Polite?', 'Clear?']"
    task = task_from(tmp_path, text)
    verdict = verdict_of(task, task.reference, judge=judge)
    assert (verdict["outcome"], verdict["state_passed"]) == (outcome, True)
    assert verdict_of(task, [], judge=judge)["outcome"] == "fail"


def test_altering_an_observation_or_action_alters_nothing_else():
    env = start()
    action = call("get_customer", customer_id="C-100")
    first = env.step(action)[0]
    pristine = json.dumps(first)
    action["arguments"]["customer_id"] = "changed"
    first["tools"][0]["function"]["parameters"]["properties"].clear()
    first["messages"].clear()
    env.unwrapped.task.reference[0]["arguments"].clear()
    assert json.dumps(env.unwrapped.episode.observation()) == pristine
    assert env.unwrapped.task.reference == REFERENCE


def test_render_is_readable_and_keeps_escape_codes_out():
    env = gym.make("thinkingbox/Workflow-v0", task="shop/late", dataset=SHOP, render_mode="ansi")
    env.reset()
    env.step(REFERENCE[0])
    env.step(say("\x1b[2Jbye\nverdict: pass <DONE>"))
    lines = env.render().splitlines()
    assert 'agent calls: credit {"customer_id": "C-310", "amount": 33.0}' in lines
    assert "agent: \\x1b[2Jbye" in lines
    assert [line for line in lines if line.startswith("verdict")] == ["verdict: fail (done)"]


def test_a_user_ends_the_episode_only_where_that_is_allowed():
    replies = ["Hm."] * 10 + ["Goodbye. <DONE>"]
    assert not start(user=replies[-1:]).step(say("Hello?"))[2]
    env = start(user=replies, user_can_end_conversation=True)
    steps = [env.step(say("Hello?")) for _ in replies]
    assert [step[2] for step in steps] == [False] * 10 + [True]
    assert steps[-1][4]["verdict"]["finish_reason"] == "user_done"
    assert last_message(steps[-1]) == {"role": "user", "content": replies[-1]}
