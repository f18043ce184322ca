import pytest

from tests.core.support import SHOP, task_from
from thinkingbox_env import EpisodeStateError
from thinkingbox_env.testing import assert_fails, assert_passes, call, play, say

LATE = {"task": "shop/late", "dataset": SHOP}
WRONG = [call("credit", customer_id="C-310", amount=5)]


def test_a_failed_assertion_prints_the_calls_and_the_findings():
    with pytest.raises(AssertionError) as raised:
        assert_passes(**LATE, player=WRONG)
    assert 'credit {"customer_id": "C-310", "amount": 5}' in str(raised.value)
    assert "wrong_value: In customers C-310, balance is 5.0" in str(raised.value)


def test_a_fail_can_be_pinned_to_a_finding():
    assert_fails(**LATE, player=WRONG, finding="balance is 5.0")
    with pytest.raises(AssertionError, match="a finding with 'vip'"):
        assert_fails(**LATE, player=WRONG, finding="vip")
    with pytest.raises(AssertionError, match="expected fail, but the outcome is pass"):
        assert_fails(**LATE, player="reference", seed=4)


@pytest.mark.parametrize("check", [assert_passes, assert_fails])
def test_an_error_is_neither_a_pass_nor_a_fail(check):
    with pytest.raises(AssertionError, match=r"(?s)the outcome is error.*has a bug"):
        check(**LATE, player=[call("write_then_fail", how="bug"), *WRONG])


def test_a_rubric_needs_a_judge_to_pass(tmp_path):
    task = task_from(tmp_path, "query: Hi\nrubrics: ['Is it polite?']")
    with pytest.raises(AssertionError, match="needs a judge"):
        assert_passes(task)
    assert_passes(task, judge=lambda reply, question: True)


def test_an_agent_plays_against_the_user():
    def agent(observation):
        asked = len(observation["messages"]) > 3
        return say("Thanks. <DONE>" if asked else "What is your email?")

    assert play(**LATE, player=agent).messages[-2].content.endswith("@example.com")


def test_actions_after_the_end_are_not_dropped_in_silence():
    with pytest.raises(EpisodeStateError):
        play(**LATE, player=[say("<DONE>"), *WRONG])
