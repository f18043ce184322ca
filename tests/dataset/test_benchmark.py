from collections import Counter

import pytest

import thinkingbox_env as tbe
from tests.dataset.support import play, say
from thinkingbox_adapters.dataset import open_checkout


def test_every_reference_reaches_the_expected_state(benchmark_checkout):
    tasks = tbe.load_tasks(benchmark_checkout)
    assert sorted(Counter(task.domain for task in tasks).values()) == [98, 100, 101, 104, 104]
    verdicts = [play(task, [*task.reference, say()])[1] for task in tasks]
    assert all(verdict["state_passed"] for verdict in verdicts)
    assert Counter(verdict["outcome"] for verdict in verdicts) == {"pass": 477, "ungraded": 30}
    assert [task.needs_judge for task in tasks] == [verdict["judged"] for verdict in verdicts]


def test_doing_nothing_passes_one_task(benchmark_checkout):
    verdicts = [play(task, [say()])[1] for task in tbe.load_tasks(benchmark_checkout)]
    assert Counter(verdict["outcome"] for verdict in verdicts) == {"pass": 1, "fail": 506}
    kinds = {finding["kind"] for verdict in verdicts for finding in verdict["findings"]}
    assert kinds == {"missing_effect"}


def test_the_tests_outside_the_benchmark_are_graded_too(benchmark_checkout):
    dataset = open_checkout(benchmark_checkout)
    domains = {dataset.get(task_id).domain for task_id in dataset.default_ids()}
    others = [task for task in map(dataset.get, dataset.ids()) if task.domain not in domains]
    assert len(others) == 39  # A fortieth is tagged skip.
    for task in others:
        _, verdict = play(task, [say()], judge=lambda text, question: True)
        assert verdict["outcome"] in ("pass", "fail"), (task.id, verdict["error"])


@pytest.mark.parametrize(("first", "equivalent"), [(7, True), (5, False)])
def test_swapped_calls_are_equivalent_only_if_they_leave_the_same_records(
    benchmark_checkout, first, equivalent
):
    task = tbe.load_task("sandbox_consulting_group1.py:test_onb_001", benchmark_checkout)
    actions = task.reference
    actions.insert(first, actions.pop(first + 1))
    _, verdict = play(task, [*actions, say()])
    assert (verdict["outcome"], verdict["equivalent"]) == ("fail", equivalent)
    (finding,) = verdict["findings"]
    assert finding.get("field") == (None if equivalent else "inventory_status")
