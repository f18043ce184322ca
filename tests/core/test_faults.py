import json

import pytest

import thinkingbox_env as tbe
from tests.core.support import call, say, start

OPEN = call("open_ticket", customer_id="C-100")


@pytest.mark.parametrize(
    ("kind", "tickets"),
    [("transient", 1), ("rate_limit", 1), ("timeout_before", 1), ("timeout_after", 3)],
)
def test_blind_retries_duplicate_only_a_committed_write(kind, tickets):
    env = start(faults={kind: 1})
    answers = [json.loads(env.step(OPEN)[0]["messages"][-1]["content"]) for _ in range(3)]
    assert ["error" in answer for answer in answers] == [True, True, False]
    observation, *_, info = env.step(say("<DONE>"))
    assert len(info["verdict"]["changes"]) == tickets
    assert f"[injected fault: {kind}]" in env.unwrapped.render()
    assert kind not in json.dumps(observation)
    assert "inject" not in json.dumps(observation)


def test_faults_follow_the_seed_and_differ_between_repeats():
    def faults(env):
        for _ in range(80):
            env.step(call("get_customer", customer_id="C-100"))
        return [message.fault for message in env.unwrapped.episode.messages]

    env = start(faults=0.5, seed=3)
    first = faults(env)
    assert first == faults(start(faults=0.5, seed=3))
    assert len(set(first)) == 5
    env.reset()
    assert faults(env) != first


def test_faults_can_be_kept_to_some_tools():
    env = start(faults="transient=1,tools=open_*")
    env.step(call("get_customer", customer_id="C-100"))
    env.step(OPEN)
    tool_messages = [each for each in env.unwrapped.episode.messages if each.role == "tool"]
    assert [message.fault for message in tool_messages] == [None, "transient"]


def test_faults_reach_hosted_servers_too():
    from tests.dataset.support import MINI

    task = next(task for task in tbe.load_tasks(MINI) if task.reference and not task.needs_judge)
    lost = tbe.evaluate("reference", task, faults="timeout_before=1").episode(task.id)
    assert lost.verdict.changes == ()
    landed = tbe.evaluate("reference", task, faults="timeout_after=1").episode(task.id)
    assert landed.verdict.passed
    assert "timeout_after" in {message.fault for message in landed.messages}
