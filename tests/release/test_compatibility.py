"""What was written against a release, or stored by one, keeps working."""

import json
import shutil
from pathlib import Path

import pytest

import thinkingbox_env as tbe
from tests.core.support import task_from, verdict_of
from tests.release.support import changed_since_stored
from tests.release.surface import PINNED, current_surface
from thinkingbox_adapters.report import write_html
from thinkingbox_env.testing import play, say

FORMAT_1 = Path(__file__).with_name("format-1")


def test_no_public_name_argument_or_flag_has_gone_and_none_is_unpinned():
    pinned, current = set(json.loads(PINNED.read_text())), current_surface()
    assert sorted(pinned - current) == []
    assert sorted(current - pinned) == [], "run: python -m tests.release.surface"


@pytest.fixture
def run(tmp_path):
    return tbe.open_run(shutil.copytree(FORMAT_1 / "run", tmp_path / "run"))


@pytest.mark.parametrize("folder", [FORMAT_1, FORMAT_1.with_name("format-2")], ids=["1", "2"])
def test_a_run_of_each_format_opens_whole(tmp_path, folder):
    run = tbe.open_run(shutil.copytree(folder / "run", tmp_path / "run"))
    assert changed_since_stored(run, folder / "run.json") == []


def test_a_format_1_run_is_scored_and_reported(run, tmp_path):
    summary = run.summary()
    assert (summary.episodes, summary.passed, summary.errors, summary.ungraded) == (6, 2, 1, 2)
    assert write_html(run, tmp_path / "report.html").failed == 1


def test_a_format_1_task_file_gives_the_same_variant_and_verdict(tmp_path):
    task = task_from(tmp_path, (FORMAT_1 / "task.yaml").read_text(encoding="utf-8"))
    assert task.seeded(3).query == "I'm Shiloh Uzun (C-2489), and my $75.00 red kettle is late."
    for seed in (0, 3):
        variant = task.seeded(seed)
        for actions in (variant.reference, *variant.alternatives):
            assert verdict_of(task, actions, seed=seed)["outcome"] == "ungraded"
        assert verdict_of(task, variant.reference[:1], seed=seed)["outcome"] == "fail"


def test_a_format_2_task_file_gives_the_same_verdicts(tmp_path):
    text = (FORMAT_1.with_name("format-2") / "task.yaml").read_text(encoding="utf-8")
    task = task_from(tmp_path, text)
    reading, *_, credit, ticket = task.reference
    assert len(task.reference) == 5
    for amount, outcome in ((10.5, "ungraded"), (11, "fail")):
        given = credit | {"arguments": credit["arguments"] | {"amount": amount}}
        actions = [reading, *[given] * 3, ticket, say(task.reference_reply)]
        assert play(task, actions).verdict.outcome == outcome
