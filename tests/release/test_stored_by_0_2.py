"""What release 0.2 stored keeps opening. format-2/ has the plain cases, and these the rest."""

import json
import shutil
from pathlib import Path

import pytest

import thinkingbox_env as tbe
from tests.authoring.support import write_files
from tests.release.support import changed_since_stored, holds
from tests.requirements.support import EMAIL, VERIFY, Desk, refund, told, update
from thinkingbox_adapters.report import open_results, write_html
from thinkingbox_env.testing import call, play, say

STORED = Path(__file__).with_name("release-0.2")


def opened(name, tmp_path):
    return tbe.open_run(shutil.copytree(STORED / name, tmp_path / name))


@pytest.mark.parametrize("name", ["run", "served"])
def test_a_run_opens_whole_and_its_actions_give_the_same_records(tmp_path, name):
    run = opened(name, tmp_path)
    assert changed_since_stored(run, STORED / f"{name}.json") == []
    for stored in run.episodes():
        with run.replay(stored.task, stored.repeat, user="manual", judge="none").episode as again:
            assert again.verdict.state_hash == stored.verdict.state_hash


def test_blame_flags_and_the_decision_keep_their_meaning(tmp_path):
    run = opened("run", tmp_path)
    flagged, wrong, undone = run.episodes()
    assert [flag.judge for flag in flagged.user_flags] == [None, "openai:judge"]
    assert all(flag.quote in flagged.messages[flag.message].content for flag in flagged.user_flags)
    (blame,), (omission,) = wrong.verdict.findings, undone.verdict.findings
    assert blame.blamed_call == wrong.messages[-2].call_id
    assert (omission.reference_step, omission.attempt_id) == (4, undone.messages[-2].call_id)
    assert (run.manifest.decision.conclusion, run.manifest.decision.rounds) == ("undecided", 3)
    assert write_html(run, tmp_path / "report.html").failed == 2


def test_it_is_regraded_and_keeps_its_flags(tmp_path):
    before = opened("run", tmp_path).episode("retail/burning-smell")
    after = tbe.regrade(tmp_path / "run", lambda text, question: False).episode(before.task)
    assert (before.verdict.outcome, after.verdict.outcome) == ("pass", "fail")
    assert (after.user_flags, after.actions) == (before.user_flags, before.actions)


def test_a_verdict_log_opens_whole():
    log = open_results(STORED / "verdicts.jsonl")
    line = json.loads((STORED / "verdicts.jsonl").read_text(encoding="utf-8").splitlines()[0])
    (episode,) = log.episodes()
    assert log.manifest.unplayed_resets == 1
    found = episode.model_dump(mode="json") | {"verdict": episode.verdict.to_json()}
    for name in line.keys() - {"episode_id", "ended_at", "played"}:
        assert holds(found[name], line[name]), name


def test_a_task_file_gives_the_same_faults_and_verdicts(tmp_path):
    text = (STORED / "checks.yaml").read_text(encoding="utf-8")
    task = tbe.load_task("desk/it", write_files(Desk(tmp_path).folder, {"tasks/it.yaml": text}))
    mark, look, street = update(labels=["refunded", "late"]), call("get_date"), say("Elm Road?")
    right = play(task, [look, look, VERIFY, street, refund(), mark, EMAIL])
    assert right.verdict.passed
    assert [each.fault for each in right.messages if each.fault] == ["rate_limit", "timeout_after"]
    for actions, cause in (
        ([refund(12), mark, EMAIL], "over the limit of 11"),
        ([refund(7), mark, EMAIL], "amount"),
        ([refund(), update(labels=["late"]), EMAIL], "labels"),
        ([refund(), mark, call("send_email", to="omar@example.com")], "send_email"),
        ([refund(), EMAIL, mark], "update_customer"),
        ([street, refund(), mark, EMAIL], "Elm Road"),
        ([refund(), mark, call("open_ticket"), EMAIL], "tickets"),
    ):
        assert cause in " ".join(told(task, *actions))
