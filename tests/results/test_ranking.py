"""Comparing many runs, and what an unclear result says."""

import json
import shutil
from pathlib import Path

import pytest

import thinkingbox_env as tbe
from benchmarks.simulations import ranking
from tests.results.support import run_of, tasks_with
from thinkingbox_env.records.usage import Tokens, parse_prices
from thinkingbox_env.records.user_flags import UserFlag

USED = {"agent": Tokens(input=1_000_000)}


def passing(count, name=None, out=None, tasks=20, **more):
    """The first `count` tasks pass twice, and the rest fail twice."""
    return run_of(tasks_with(*["PP"] * count, *["FF"] * (tasks - count)), out, name=name, **more)


def test_runs_are_ranked_with_their_figures_and_those_level_with_the_best_are_named():
    priced = {"tokens": USED, "prices": parse_prices("2/0")}
    result = tbe.compare(passing(4, "low"), passing(18, "near"), passing(20, "top", **priced))
    top, near, low = result.ranking
    figures = [(each.name, each.pass_at_1, each.pass_all_k) for each in result.ranking]
    assert figures == [("top", 1, 1), ("near", 0.9, 0.9), ("low", 0.2, 0.2)]
    assert (top.cost_per_success, near.cost_per_success, result.k) == (2, None, 2)
    assert top.pass_at_1_ci == pytest.approx((0.832, 1), abs=0.01)
    assert (result.tied_with_best, low.against_best.conclusion) == (["near"], "worse")
    assert result.sentences()[-1].endswith("better than low. It cannot be told from near.")
    assert len(result.differing_tasks) == 16
    assert result.differing_tasks[-1].passed == [2, 0, 0]


def test_a_gap_that_is_clear_between_two_runs_is_not_among_four():
    best, behind = passing(20, "best"), passing(14, "behind")
    assert tbe.compare(best, behind).tied_with_best == []
    result = tbe.compare(best, behind, passing(17), passing(17))
    assert (result.comparisons, result.tied_with_best) == (6, ["mine (3)", "mine (4)", "behind"])
    assert result.ranking[-1].against_best.p_value == 6 * 2 / 2**6


def test_neither_easy_tasks_of_its_own_nor_outages_lift_a_run():
    easy = run_of({"d/00": "PF", "d/01": "FF", "e/1": "PP", "e/2": "PP"}, name="easy")
    outages = run_of(tasks_with("PE", "EU"), name="outages")
    result = tbe.compare(easy, outages, run_of(tasks_with("PP", "FF"), name="plain"))
    figures = [(each.name, each.pass_at_1, each.complete) for each in result.ranking]
    assert figures == [("plain", 0.5, True), ("easy", 0.25, True), ("outages", 0.25, False)]
    assert "left out: e/1, e/2" in result.warnings[0] and "3 of outages" in result.warnings[1]


def test_a_run_that_outages_put_lower_is_not_called_worse_or_level():
    steady, cut = passing(12, "steady"), run_of(tasks_with(*["EE"] * 12, *["PP"] * 8), name="cut")
    result = tbe.compare(steady, cut, passing(0))
    assert "Where both have a result, it is worse than cut." in result.sentences()[-1]
    assert "left out of the tests: 24 of B" in tbe.compare(steady, cut).warnings[0]


@pytest.mark.parametrize("others", [1, 2])
def test_flagged_users_and_unequal_faults_are_shown(others):
    faults = {"faults": {"rates": {"transient": 0.2}, "tools": "get_*"}}
    run = passing(2, "odd", tasks=4, settings={"agent": {"name": "mine"}, "seed": 0} | faults)
    flag = UserFlag(message=0, quote="O-9", reason="invented")
    run.save(run.episode("d/03").updated(user_flags=(flag,)))
    result = tbe.compare(*[passing(1, tasks=4)] * others, run)
    warnings = "\n".join(result.warnings)
    assert "simulated user may have left its brief" in warnings and "In 1 of" in warnings
    assert "had none, and" in warnings and "calls of get_* (transient 20.0%)" in warnings
    assert result.ranking[0].flagged_episodes == 1


@pytest.mark.parametrize(
    ("a", "b", "advice"),
    [
        (["PF"] * 30, ["FP", "PF"] * 13 + ["PP"] * 4, "more repeats of both runs"),
        (["P", "F"] * 15, ["F", "P"] * 8 + ["P"] * 14, "One repeat cannot show"),
        (["PP"] * 30, ["FF"] * 5 + ["PP"] * 25, "Only more tasks"),
        (["PP", "FF"] * 15, ["FF", "PP"] * 10 + ["PP"] * 10, "Only more tasks"),
        (["PF"] * 30, ["FP"] * 30, "Only more tasks"),
        (["PP"] * 3, ["PF"] * 3, "Only more tasks"),
        (["PPPPP"] * 10, ["PPPPF"] * 10, "The interval allows for others"),
    ],
)
def test_a_result_says_what_would_settle_it(a, b, advice):
    (line,) = tbe.compare(run_of(tasks_with(*a)), run_of(tasks_with(*b))).advice()
    assert advice in line


def test_the_advised_repeats_do_settle_it():
    found = ranking.follow_advice(tasks=145, repeats=3, gap=0.05, trials=100)
    assert found.advised > 0.5 and found.settled >= 0.8


@pytest.mark.thorough
def test_equal_agents_are_seldom_parted_however_many():
    assert ranking.parted(runs=6, tasks=40, repeats=2, trials=100) <= 0.05


def test_the_command_ranks_folders_exports_and_released_runs(tbenv, tmp_path):
    old = shutil.copytree(Path(__file__).parents[1] / "release/format-1/run", tmp_path / "old")
    run_of({"retail/late-delivery": "PP"}, tmp_path / "new", tokens=USED)
    tbenv("export", old, "--out", tmp_path / "old.jsonl")
    runs = old, tmp_path / "new", tmp_path / "old.jsonl"
    found = json.loads(tbenv("compare", *runs, "--json", "--price", "3/0").out)["ranking"]
    assert [(each["name"], each["pass_at_1"]) for each in found] == [
        ("new", 1),
        ("old", 0.5),
        ("old.jsonl", 0.5),
    ]
    own_cost = json.loads(tbenv("compare", *runs, "--json").out)["ranking"][1]["cost_per_success"]
    assert [each["cost_per_success"] for each in found[:2]] == [3, own_cost]
    assert "It cannot be told from old, old.jsonl." in tbenv("compare", *runs).out
    two = json.loads(tbenv("compare", *runs[:2], "--json").out)
    assert (two["difference"], two["ranking"][0]["name"]) == (0.5, "new")


def test_bad_usage_names_its_cause(tbenv, tmp_path):
    a, other = tmp_path / "a", tmp_path / "other"
    passing(1, out=a)
    run_of({"e/1": "P"}, other)
    for arguments, cause in (
        ((a, a, other), "No task was played by all"),
        ((a, a, tmp_path / "absent"), "There is no run at"),
        ((a, a, a, "--fail-on-regression"), "takes two runs"),
        ((a, a, "--html", a / "run.sqlite"), "holds results"),
    ):
        done = tbenv("compare", *arguments)
        assert done.status == 2 and cause in done.err
    assert "nothing to compare" in tbenv("compare", a, other, "--html", tmp_path / "c.html").out
