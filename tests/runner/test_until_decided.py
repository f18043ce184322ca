"""Stopping a run once its comparison with a baseline is settled."""

import json
import shutil
from collections import Counter
from itertools import count

import numpy as np
import pytest

import thinkingbox_env as tbe
from benchmarks.simulations import deciding
from tests.results.conftest import tbenv  # noqa: F401
from tests.results.support import run_of
from tests.runner.support import ROOT, agreeable_judge, many_tasks, subscriber
from thinkingbox_env.scores import sequential

pytestmark = pytest.mark.filterwarnings("ignore:(Against|The baseline has)")


@pytest.fixture(scope="module")
def tasks(tmp_path_factory):
    return many_tasks(tmp_path_factory.mktemp("tasks"), 6)


def baseline(tasks, letters, out=None, **more):
    outcomes = {task.id: letters for task in tasks}
    return run_of(outcomes, out, fingerprint="", name="old", **{"settings": {}} | more)


def rounds_of(run):
    return dict(Counter(episode.repeat for episode in run.summaries()))


@tbe.loop_agent
async def own_loop(live):
    await live.acall("subscribe", {"email": "a@b.c"})
    return "Subscribed."


@pytest.mark.parametrize(
    ("agent", "options"),
    [
        (subscriber, {}),
        (own_loop, {"concurrency": 16}),
        pytest.param("reference", {"executor": "processes"}, marks=pytest.mark.thorough),
    ],
)
def test_only_the_rounds_that_the_answer_needs_are_played(tasks, agent, options):
    run = tbe.evaluate(agent, tasks, until_decided=baseline(tasks, "F" * 9), **options)
    decision = run.summary().decision
    assert (decision.conclusion, decision.rounds, decision.difference) == ("better", 2, 1)
    assert (rounds_of(run), run.manifest.repeat) == ({0: 6, 1: 6}, 9)
    assert "--until-decided" in run.manifest.stopped


def test_equal_needs_the_margin_and_without_it_the_run_ends_undecided(tasks):
    old = baseline(tasks, "PPPP")
    wide = tbe.evaluate("reference", tasks, until_decided=old, margin=0.5)
    assert (wide.manifest.decision.conclusion, len(rounds_of(wide))) == ("equal", 2)
    assert tbe.compare(old, wide).sentences()[-1] == "The runs are equal within 50.0 points."
    ranked = tbe.compare(old, wide, run_of({task.id: "PPPF" for task in tasks}, name="near"))
    assert [row[-1] for row in ranked.table()[1]] == ["best", "0.0, equal", "-25.0, unclear"]
    assert ranked.sentences()[-1].endswith(
        "By --until-decided, it is equal to reference. It cannot be told from near."
    )
    run = tbe.evaluate("reference", tasks, until_decided=old)
    assert (run.manifest.decision.conclusion, run.manifest.stopped) == ("undecided", None)
    assert run.summary().complete
    assert any("Undecided against old" in text for text in tbe.compare(old, run).warnings)


@pytest.mark.parametrize("letters", ["EEEE", "UUUU"])
def test_a_baseline_without_results_is_not_beaten(tasks, letters):
    with pytest.warns(UserWarning, match="24 episodes with no result"):
        run = tbe.evaluate("reference", tasks, until_decided=baseline(tasks, letters))
    decision = run.manifest.decision
    assert (decision.conclusion, decision.unknown_pairs) == ("undecided", 24)


def test_an_unknown_outcome_widens_the_interval_over_whatever_it_could_have_been():
    chance = np.random.default_rng(0)
    old, new = 1.0 * (chance.random((2, 50, 4)) < 0.5)
    low, high = sequential.look(old, new, 0).interval
    for table in (old, new):
        table[chance.random(table.shape) < 0.1] = np.nan
    wider = sequential.look(old, new, 0).interval
    assert wider[0] < low and high < wider[1]


def test_crashes_count_as_failures_and_a_second_try_wins_nothing(tasks, tmp_path):
    calls = count()

    def agent(observation):
        if next(calls) < 18:
            raise ValueError("bug")
        return subscriber(observation)

    out = tmp_path / "run"
    run = tbe.evaluate(agent, tasks, out=out, until_decided=baseline(tasks, "PPP"))
    assert run.manifest.decision.conclusion == "worse"
    tbe.evaluate(agent, tasks, 3, out=out)
    options = {"until_decided": baseline(tasks, "FFF"), "retry_agent_errors": True}
    run = tbe.evaluate(agent, tasks, out=out, **options)
    assert (run.summary().pass_at_1, run.manifest.decision.conclusion) == (1, "undecided")


def test_a_run_cut_off_in_a_round_with_an_outage_goes_on_to_its_decision(tasks, tmp_path):
    calls = count()

    def agent(observation):
        if not next(calls):
            raise tbe.ModelError("HTTP 503")
        return subscriber(observation)

    options = {"out": tmp_path / "run", "until_decided": baseline(tasks, "F" * 9)}
    run = tbe.evaluate(agent, tasks, prices="500/0", max_cost=8, **options)
    assert "budget" in run.manifest.stopped and rounds_of(run) == {0: 6, 1: 3}
    assert (run.manifest.decision.rounds, run.manifest.decision.unknown_pairs) == (1, 1)
    run = tbe.evaluate(agent, tasks, **options)
    assert (rounds_of(run), run.summary().passed) == ({0: 6, 1: 6}, 12)
    assert run.summary().stopped_once_decided


def test_the_commands_show_the_stop_and_resume_to_the_end(tbenv, tasks, tmp_path):  # noqa: F811
    old, new, page = tmp_path / "old", tmp_path / "new", tmp_path / "new.html"
    chosen = ["--dataset", tasks[0].dataset, "--task", "shop/case*"]
    tbenv("run", *chosen, "--agent", "reference", "--repeat", 4, "--out", old)
    command = ["run", *chosen, "--agent", "idle", "--out", new]
    for _ in range(2):
        done = tbenv(*command, "--until-decided", old, "--fail-under", 0)
        assert (done.status, rounds_of(tbe.open_run(new))) == (0, {0: 6, 1: 6})
    assert "put --repeat 4 in place of --until-decided" in done.err
    tbenv("export", new, "--out", exported := tmp_path / "new.jsonl")
    compared = tbenv("compare", old, exported, "--fail-on-regression")
    assert compared.status == 1 and "B is worse" in compared.err
    reported, ranked = tbenv("report", new, "--html", page), tbenv("compare", old, new, old)
    for text in (done.out, reported.out, page.read_text(), compared.out, ranked.out):
        assert "--until-decided has its answer" in text and "Worse than old after 2 rounds" in text
        assert "6 tasks, and no others" in text
    assert tbenv("compare", new, old, "--fail-on-regression").status == 0
    summary = json.loads(tbenv(*command, "--repeat", 4, "--json").out)
    assert (summary["episodes"], summary["stopped"], summary["decision"]) == (24, None, None)


def test_a_decision_is_not_taken_for_one_against_another_baseline(tbenv, tasks, tmp_path):  # noqa: F811
    old, other = baseline(tasks, "FFFF"), baseline(tasks, "PFFF", tmp_path / "other")
    run = tbe.evaluate("reference", tasks[::-1], until_decided=old, out=tmp_path / "new")
    assert tbe.compare(old, run).decision == run.manifest.decision
    assert tbe.compare(other, run).decision is None
    done = tbenv("compare", tmp_path / "other", tmp_path / "new", "--fail-on-regression")
    assert "B is unfinished" in done.err and "not among these runs" in done.out


def test_another_judge_takes_the_decision_away(tmp_path):
    tasks, out = many_tasks(tmp_path, 6, "rubrics: [Is it polite?]\n"), tmp_path / "run"
    options = {"out": out, "judge": agreeable_judge, "until_decided": baseline(tasks, "FFF")}
    assert tbe.evaluate(subscriber, tasks, **options).summary().stopped_once_decided
    summary = tbe.regrade(out, lambda text, question: False).summary()
    assert (summary.passed, summary.decision, summary.stopped_once_decided) == (0, None, False)
    assert "regrade has voided" in summary.stopped


def test_a_regraded_baseline_takes_the_decision_away(tbenv, tmp_path):  # noqa: F811
    tasks = many_tasks(tmp_path, 6, "rubrics: [Is it polite?]\n")
    old, new = tmp_path / "old", tmp_path / "new"
    tbe.evaluate(subscriber, tasks, 3, out=old, judge=lambda text, question: False)
    run = tbe.evaluate(subscriber, tasks, out=new, judge=agreeable_judge, until_decided=old)
    tbe.regrade(old, lambda *_: False)
    assert run.summary().decision.conclusion == "better"
    tbe.regrade(old, agreeable_judge)
    for summary in (run.summary(), tbe.open_run(new).summary()):
        assert (summary.decision, summary.stopped_once_decided) == (None, False)
        assert "baseline's verdicts have changed" in summary.stopped
    tbenv("export", new, "--out", exported := tmp_path / "new.jsonl")
    assert str(old) not in exported.read_text()
    # A baseline that is gone, or another run in its place, says nothing against the decision.
    shutil.rmtree(old)
    assert run.summary().stopped_once_decided
    baseline(tasks, "PPP", old)
    assert run.summary().stopped_once_decided


@pytest.mark.thorough
def test_a_baseline_of_the_first_release_serves_and_other_settings_are_told(tmp_path):
    old = shutil.copytree(ROOT / "tests/release/format-1/unfinished", tmp_path / "old")
    tasks = list(tbe.open_run(old).manifest.tasks)
    with pytest.raises(tbe.UsageError, match="2 repeats of 3 tasks are too few"):
        tbe.evaluate("idle", tasks, until_decided=old)
    tbe.evaluate("noisy", tasks, 4, out=old, seed=3, faults=0.1, clock="task")
    with pytest.warns(UserWarning, match="The injected faults differ"):
        run = tbe.evaluate("idle", tasks, seed=3, until_decided=old)
    assert "this run had none" in run.manifest.decision.warnings[-1]


@pytest.mark.parametrize(
    ("letters", "options", "cause"),
    [
        ("PPPP", {"repeat": 5}, "too few repeats: 4 whole rounds.*give --repeat 4"),
        ("PP--", {"repeat": 4}, "too few repeats: 2 whole rounds"),
        ("P", {}, "too few repeats: 1 whole round "),
        ("PPPP", {"repeat": 1}, "one repeat is too few"),
        ("PPPP", {"margin": 3}, "such as 0.03"),
        ("PPPP", {"until_decided": None, "margin": 0.1}, "needs --until-decided"),
        ("PPPP", {"until_decided": "absent"}, "There is no run at absent"),
        ("PPPP", {"until_decided": True}, "takes a run or its folder"),
        ("PPPP", {"tasks": ["retail/late-delivery"]}, "other tasks: it lacks retail/late-delivery"),
        ("PPPP", {"out": "old"}, "its own baseline"),
    ],
)
def test_bad_usage_is_refused_before_any_episode(
    tasks, tmp_path, monkeypatch, letters, options, cause
):
    monkeypatch.chdir(tmp_path)
    baseline(tasks, letters, "old")
    with pytest.raises(tbe.UsageError, match=cause):
        tbe.evaluate("idle", **{"tasks": tasks, "until_decided": "old", "out": "new"} | options)
    assert not (tmp_path / "new").exists()


@pytest.mark.parametrize(
    "case", ["the same", pytest.param("equal, good at other tasks", marks=pytest.mark.thorough)]
)
def test_equal_agents_are_seldom_called_different_on_507_tasks(case):
    shares = deciding.measure(deciding.CASES[case], trials=40, margin=0).shares
    assert shares["undecided"] >= 0.95


@pytest.mark.parametrize("side", ["better", "worse"])
def test_a_five_point_gap_is_settled_within_four_rounds(side):
    shares, rounds = deciding.measure(deciding.CASES[f"5 points {side}"], trials=30)
    assert shares[side] >= 0.95 and rounds <= 4
