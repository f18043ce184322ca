"""Blame on ThinkingBox-Bench, whose servers do not say what a call wrote."""

from copy import deepcopy

import pytest

import thinkingbox_env as tbe
from benchmarks.blame import sweep
from tests.verdicts.support import marks
from thinkingbox_env.testing import say


@pytest.fixture(scope="module")
def tasks(benchmark_checkout):
    return tbe.load_tasks(benchmark_checkout)


def named(tasks, name):
    (task,) = (each for each in tasks if each.id.endswith(f":{name}"))
    return task, deepcopy(task.reference)


def marked(task, actions):
    return marks(task, [*actions, say("That is done.")], user="none")


def test_a_later_update_of_the_row_is_not_blamed(tasks):
    task, actions = named(tasks, "test_case_ST030_001")
    actions[0]["arguments"]["item"]["type"] = "task"
    assert marked(task, actions) == {"call_1"}


def test_a_row_that_another_tool_wrote_is_not_blamed_on_the_ticket_update(tasks):
    task, actions = named(tasks, "test_aa_001")
    *start, reset, update = actions
    assert reset["tool_name"].startswith("okta")
    other = {**reset, "arguments": {**reset["arguments"], "operation": "unlock_account"}}
    assert marked(task, [*start, other, reset, update]) == {"call_4"}
    assert marked(task, [*start, other, update]) == {"call_4"}
    assert marked(task, [*start, update]) == {"step 4"}


def test_a_seeded_sample_of_slips_is_traced(tasks):
    failed = [each for each in sweep(tasks[::34], each_kind=1, in_turn=True) if each.findings]
    assert [trial for trial in failed if trial.blames_right_call] == []
    assert sum(trial.is_traced for trial in failed) >= 0.98 * len(failed) > 50
