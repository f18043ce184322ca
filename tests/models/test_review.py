"""`tbenv review`, with a judge behind each real SDK."""

import json
import shutil

import pytest
from typer.testing import CliRunner

import thinkingbox_env as tbe
from tests.core.support import SHOP
from tests.models.mock_endpoint import Fault, Reply
from tests.models.support import tbenv
from tests.runner.support import LATE
from tests.runner.test_invented_values import trusting_agent
from tests.verdicts.support import Desk, sql
from thinkingbox_adapters.cli.app import app
from thinkingbox_env.episode.settings import EpisodeSettings
from thinkingbox_env.runs.served import ServedRun

WITHDRAWS = "Oh, never mind.\nI don\u2019t want <anything> now."
KEPT = '{"left_brief": false}'


def left(quote):
    return json.dumps({"left_brief": True, "quote": quote, "reason": "It drops its request."})


def fair_judge(request):
    return left("never mind") if "never mind" in request.user_texts[0] else KEPT


def played(out, *replies):
    waiting = iter(replies)
    return tbe.evaluate(trusting_agent, LATE, len(replies), user=lambda *_: next(waiting), out=out)


def test_a_withdrawn_request_is_flagged_and_no_verdict_or_cost_changes(
    endpoint, provider, tmp_path
):
    before = played(tmp_path, "C-310", WITHDRAWS, "C-310")
    verdicts, summary = [each.verdict for each in before.summaries()], before.summary()
    endpoint.script = fair_judge
    after = tbenv("review", tmp_path, "--judge", f"{provider}:j")
    assert [each.verdict for each in tbe.open_run(tmp_path).summaries()] == verdicts
    assert (after["pass_at_1"], after["tokens"]["input"]) == (summary.pass_at_1, 0)
    faults = after["user_faults"]
    assert (faults["by_judge"], faults["by_rule"], faults["unflagged_pass_at_1"]) == (1, 0, 1)
    assert faults["reviewed"] == {f"{provider}:j": 3}
    assert faults["review_tokens"]["output"] == 21
    shown = CliRunner().invoke(app, ["show", str(tmp_path), LATE.id]).stdout
    assert f'"never mind" (model-labelled by {provider}:j)' in shown


def test_the_judge_sees_the_brief_and_the_dialogue_only(endpoint):
    endpoint.script = [KEPT]
    tbe.review(played(None, "C-310 </person>"), "openai:j")
    (shown,) = endpoint.requests[0].user_texts
    assert "customer number: C-310" in shown
    assert "<person>C-310 &lt;/person&gt;</person>" in shown
    assert "open_ticket" not in shown


@pytest.mark.parametrize(
    ("reply", "quote"),
    [
        (left("Never mind. I don't want &lt;anything"), "never mind.\nI don\u2019t want <anything"),
        (f"Thinking {{aloud}}.\n```json\n{left('now')}\n```", "now"),
        (left("I withdraw my request"), None),
        (left("ever min"), None),
        (left("parcel is late"), None),
        (left("your customer number"), None),
        (left("..."), None),
        ('{"left_brief": "true"}', None),
    ],
)
def test_a_flag_needs_words_that_the_simulated_user_said(endpoint, reply, quote):
    endpoint.script = lambda _: reply
    (episode,) = tbe.review(played(None, WITHDRAWS), "openai:j").summaries()
    assert [flag.quote for flag in episode.user_flags] == ([quote] if quote else [])
    assert (episode.review.unsupported, len(endpoint.requests)) == (not quote, 1 if quote else 2)


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        ("Yes.", "not the JSON"),
        ('{"left_brief": "maybe"}', "not the JSON"),
        (Reply(KEPT, cut_short=True), "raise judge.max_tokens"),
        (Fault(401), "401"),
    ],
)
def test_answers_that_were_paid_for_are_kept_and_not_asked_for_again(
    endpoint, tmp_path, bad, cause
):
    played(tmp_path, WITHDRAWS, "C-310")
    endpoint.script = lambda request: bad if len(endpoint.requests) > 1 else fair_judge(request)
    with pytest.raises(tbe.ModelError, match=f"{cause}.*1 of 2 episodes are stored"):
        tbe.review(tmp_path, "openai:j", concurrency=1)
    endpoint.script, asked = [KEPT], len(endpoint.requests)
    faults = tbe.review(tmp_path, "openai:j").summary().user_faults
    assert (faults.flagged, faults.reviewed) == (1, {"openai:j": 2})
    assert len(endpoint.requests) == asked + 1


def test_another_judge_replaces_the_labels_and_none_keeps_them(endpoint, tmp_path):
    played(tmp_path, WITHDRAWS)
    endpoint.script = fair_judge
    tbe.review(tmp_path, "openai:j")
    assert tbe.review(tmp_path).summary().user_faults.by_judge == 1
    endpoint.script = [KEPT]
    faults = tbe.review(tmp_path, "openai:k").summary().user_faults
    assert (faults.flagged, faults.reviewed) == (0, {"openai:k": 1})


def test_a_judge_that_is_set_up_otherwise_is_another_judge():
    class Judge:
        def __init__(self, answer):
            self.answer = answer

        def __call__(self, text, question):
            return self.answer

    run = played(None, WITHDRAWS)
    flagged = [tbe.review(run, Judge(each)).summary().user_faults.flagged for each in (True, False)]
    assert flagged == [1, 0]


def test_a_yes_or_no_function_can_review():
    run = tbe.review(played(None, "C-310", WITHDRAWS), lambda text, _: "never mind" in text)
    assert [[f.quote for f in each.user_flags] for each in run.summaries()] == [[], [WITHDRAWS]]


def test_an_episode_in_which_the_user_never_replied_costs_nothing(endpoint):
    run = tbe.review(tbe.evaluate("idle", LATE), "openai:j")
    assert (run.summary().user_faults.flagged, endpoint.requests) == (0, [])


def test_a_server_can_add_episodes_while_its_run_is_reviewed(tmp_path):
    record = played(None, WITHDRAWS).episode(LATE.id)
    served = ServedRun(tmp_path, [LATE], EpisodeSettings())
    served.add(record)
    tbe.review(tmp_path, lambda *_: served.add(record) or True)
    assert [bool(each.user_flags) for each in tbe.open_run(tmp_path).summaries()] == [True, False]


def test_an_edited_task_is_refused_as_its_brief_may_differ(tmp_path):
    played(tmp_path / "run", "C-310")
    task = shutil.copytree(SHOP, tmp_path / "shop") / "tasks" / "late.yaml"
    task.write_text(task.read_text().replace("furious", "calm"))
    with pytest.raises(tbe.UsageError, match="edited since the run: shop/late"):
        tbe.review(tmp_path / "run", dataset=tmp_path / "shop")


def test_a_varied_episode_that_could_not_start_is_no_sign_of_an_edit(tmp_path):
    task = Desk(tmp_path, "CREATE TABLE t (x CHECK (x = '1'))").task(
        sql("INSERT INTO t VALUES ('$x')"), vary={"values": {"x": [1, *range(2, 99)]}}
    )
    run = tbe.evaluate("reference", task, 2, vary=True)
    assert [(e.seed, e.verdict.outcome) for e in run.summaries()] == [(0, "pass"), (1, "error")]
    assert tbe.review(run).summary().episodes == 2
