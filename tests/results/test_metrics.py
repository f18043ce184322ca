from itertools import combinations, product
from statistics import fmean

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.simulations import intervals
from thinkingbox_env.scores import metrics


@pytest.fixture(autouse=True)
def fewer_resamples(monkeypatch):
    """The simulations draw thousands of intervals."""
    monkeypatch.setattr(metrics, "_RESAMPLES", 2000)


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.lists(st.lists(st.booleans(), min_size=1, max_size=5), min_size=1, max_size=5))
def test_estimators_equal_enumeration(tasks):
    counts = np.array(list(map(sum, tasks))), np.array(list(map(len, tasks)))
    for k in range(1, min(map(len, tasks)) + 1):
        once = fmean(fmean(map(any, combinations(tries, k))) for tries in tasks)
        always = fmean(fmean(map(all, combinations(tries, k))) for tries in tasks)
        with_replacement = fmean(fmean(map(all, product(tries, repeat=k))) for tries in tasks)
        assert metrics.pass_at_k(*counts, k) == pytest.approx(once)
        assert metrics.pass_all_k(*counts, k) == pytest.approx(always)
        assert metrics.pass_power_k(*counts, k) == pytest.approx(with_replacement)


def test_thousands_of_repeats_do_not_overflow():
    assert metrics.pass_all_k(np.array([1999]), np.array([2000]), 1000) == pytest.approx(0.5)


@pytest.mark.thorough
@pytest.mark.parametrize("repeats", [1, 5])
def test_the_interval_covers_the_true_rate_at_100_tasks(repeats):
    chance = np.random.default_rng(1)
    covered = []
    for _ in range(1000):
        rates = chance.binomial(repeats, chance.beta(0.6, 0.4, 100)) / repeats
        low, high = metrics.mean_interval(rates)
        covered.append(low <= 0.6 <= high)
    assert 0.93 <= fmean(covered) <= 0.97


@pytest.mark.parametrize(
    ("passes", "tasks", "exact"),
    [(3, 3, (0.292, 1)), (0, 10, (0, 0.308)), (5, 20, (0.087, 0.491)), (507, 507, (0.993, 1))],
)
def test_one_repeat_gives_the_clopper_pearson_interval(passes, tasks, exact):
    rates = (np.arange(tasks) < passes).astype(float)
    assert metrics.mean_interval(rates) == pytest.approx(exact, abs=0.01)


@pytest.mark.parametrize(("value", "least"), [(0, 0), (0.5, 0), (1, 0), (-1, -1), (0, -1)])
def test_tasks_that_score_alike_still_give_a_width(value, least):
    low, high = metrics.mean_interval(np.full(3, float(value)), least)
    assert least <= low <= value <= high <= 1
    assert high - low > 0.7


@pytest.mark.parametrize(("tasks", "repeats"), [(3, 1), (3, 20), (10, 5)])
@pytest.mark.parametrize(
    "population",
    [intervals.SCORES["all or nothing, 90%"], intervals.DIFFERENCES["gains, but breaks 10%"]],
)
def test_the_interval_covers_the_truth_on_few_tasks(population, tasks, repeats):
    assert intervals.measure(population, tasks, repeats, trials=200).coverage >= 0.93


@pytest.mark.parametrize(
    "population", [intervals.SCORES["spread, 60%"], intervals.DIFFERENCES["equal"]]
)
def test_the_interval_is_hardly_wider_than_a_normal_one_on_507_tasks(population):
    assert 1 <= intervals.measure(population, 507, 20, trials=10).width < 1.15


def test_the_interval_is_reproducible_in_any_task_order():
    rates = np.random.default_rng(0).integers(0, 21, 50) / 20
    assert metrics.mean_interval(rates) == metrics.mean_interval(rates[::-1])


@settings(max_examples=50, deadline=None)
@given(st.lists(st.integers(-7, 7), max_size=9))
def test_the_p_value_is_the_share_of_all_sign_flips_that_go_as_far(moves):
    sums = [np.dot(signs, moves) for signs in product((-1, 1), repeat=len(moves))]
    share = fmean(abs(each) >= abs(sum(moves)) for each in sums)
    assert metrics.sign_flip_p_value(np.array(moves) / 7) == pytest.approx(share)


def test_holms_correction():
    assert metrics.holm([0.01, 0.04, 0.03, 0.005]) == pytest.approx([0.03, 0.06, 0.06, 0.02])


def alarms(tasks, repeats, handicap, trials):
    chance = np.random.default_rng(2)
    raised = []
    for _ in range(trials):
        rates = chance.beta(0.6, 0.4, tasks)
        a, b = (chance.binomial(repeats, rates * share) for share in (1, 1 - handicap))
        raised.append(metrics.sign_flip_p_value((b - a) / repeats) < metrics.LEVEL)
    return fmean(raised)


@pytest.mark.parametrize(("tasks", "repeats"), [(8, 5), (100, 1), (100, 5)])
def test_equal_agents_seldom_raise_an_alarm(tasks, repeats):
    assert alarms(tasks, repeats, handicap=0, trials=400) <= 0.06


def test_a_worse_agent_usually_raises_one():
    assert alarms(100, 5, handicap=0.2, trials=50) >= 0.9
