import pytest

import thinkingbox_env as tbe
from tests.core.support import call, say
from tests.results.support import LATE, playing, run_of
from thinkingbox_env.analysis.failures import analyse_failures
from thinkingbox_env.records.results import EpisodeResult
from thinkingbox_env.records.usage import Tokens, parse_prices
from thinkingbox_env.scores import wording


def test_scores_overall_and_by_domain():
    summary = run_of({"a/1": "PPPP", "a/2": "PPFF", "b/1": "FFFF"}).summary()
    assert summary.complete
    assert (summary.pass_at_1, summary.graded_pass_at_1) == (0.5, 0.5)
    assert summary.pass_at_k[4] == pytest.approx(2 / 3)
    assert summary.pass_all_k[4] == pytest.approx(1 / 3)
    assert summary.pass_power_k[4] == pytest.approx((1 + 1 / 16) / 3)
    assert {name: each.pass_at_1 for name, each in summary.domains.items()} == {"a": 0.75, "b": 0}
    assert summary.domains["b"].pass_at_1_ci is None


def test_outages_stay_in_the_denominator_and_mark_the_score(tbenv, tmp_path):
    outages = [[tbe.ModelError("HTTP 503")]] * 3
    agent = playing([*LATE.reference, say("Done. <DONE>")], *outages)
    summary = tbe.evaluate(agent, LATE, 4, out=tmp_path).summary()
    assert (summary.pass_at_1, summary.graded_pass_at_1, summary.complete) == (0.25, 1, False)
    assert "Incomplete: 1 of 4 episodes graded" in tbenv("report", tmp_path).out


def test_an_invented_tool_is_one_tool_error_and_still_a_pass():
    run = tbe.evaluate(playing([call("no_such_tool"), *LATE.reference, say("<DONE>")]), LATE)
    errors = [message.tool_error for message in run.episode(LATE.id).messages if message.tool_error]
    assert errors == ["tool_not_found"]
    assert (run.summary().pass_at_1, run.summary().complete) == (1, True)
    assert not list(run.superseded())


def test_unequal_repeats_weigh_tasks_equally_and_give_no_figure_past_the_fewest():
    summary = run_of({"a/1": "PPPP", "a/2": "FF--", "b/1": "----"}).summary()
    assert (summary.pass_at_1, summary.never_run, summary.complete) == (0.5, 6, False)
    assert list(summary.pass_at_k) == list(summary.pass_all_k) == [1, 2]
    assert summary.domains["b"].pass_at_1 is None


def test_an_empty_run_has_no_figures(tbenv, tmp_path):
    summary = run_of({"a/1": "--"}, tmp_path / "run").summary()
    assert (summary.pass_at_1, summary.pass_at_1_ci, summary.pass_at_k) == (None, None, {})
    done = tbenv("report", tmp_path / "run", "--html", tmp_path / "report.html")
    assert (done.status, "%" in done.out, "2 never run" in done.out) == (0, False, True)


def test_cost_per_success_and_per_dependable_task():
    tokens = {"agent": Tokens(input=1_000_000), "user": Tokens(input=5)}
    prices = parse_prices("agent=2/0")
    cost = run_of({"a/1": "PP", "a/2": "PF"}, tokens=tokens, prices=prices).summary().cost
    assert (cost.total, cost.per_dependable_task, cost.unpriced) == (8, 8, ["user"])
    assert cost.per_success == pytest.approx(4 / 1.5)
    hopeless = run_of({"a/1": "FF"}, tokens=tokens, prices=prices).summary().cost
    assert (hopeless.per_success, hopeless.per_dependable_task) == (None, None)
    assert run_of({"a/1": "P"}, tokens=tokens).summary().cost is None


def test_rounding_never_claims_all_or_none():
    shares = [0, 0.0001, 0.9999, 1]
    assert list(map(wording.percent, shares)) == ["0.0%", "0.1%", "99.9%", "100.0%"]


def test_failure_analysis(shop_folder):
    failures = analyse_failures(tbe.open_run(shop_folder).episodes())
    assert failures.failed == 4
    assert failures.kinds == {"missing_effect": 2, "extra_effect": 1, "wrong_value": 1}
    assert dict(failures.looked_finished) == {"clean_ending": 3, "wrote": 2, "no_last_error": 1}
    assert failures.writing_tools == {"credit": 1, "subscribe": 1}
    assert failures.fields == {"customers.balance": 2}
    assert list(failures.erroring_tools.values()) == [1]


def test_an_agent_that_finishes_by_returning_can_look_finished():
    endings = iter(["All credited.", "Is that all?"])

    @tbe.loop_agent
    def agent(live):
        live.call("credit", {"customer_id": "C-310", "amount": 34.0})
        return next(endings)

    failures = analyse_failures(tbe.evaluate(agent, LATE, 2, concurrency=1).episodes())
    assert (failures.failed, failures.looked_finished.no_last_error) == (2, 1)


def test_flaky_tasks_stand_apart_from_never_solved_ones():
    run = run_of({"flaky": "PF", "never": "FE", "unjudged": "FU", "outage": "PE", "lost": "EE"})
    failures = analyse_failures(run.episodes())
    assert (failures.flaky, failures.never_solved) == (["flaky"], ["never"])


def test_only_a_failed_state_check_counts_as_equivalent():
    def failure(state_passed):
        verdict = tbe.Verdict(
            outcome="fail", finish_reason="done", equivalent=True, state_passed=state_passed
        )
        return EpisodeResult(task="t", domain="d", repeat=0, verdict=verdict)

    assert analyse_failures([failure(True), failure(False)]).equivalent == 1
