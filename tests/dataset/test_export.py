"""What `tb run-test` needs of an export."""

import json

import pytest
import yaml
from typer.testing import CliRunner

import thinkingbox_env as tbe
from tests.dataset.support import HOLD, MINI, RUBRIC
from tests.results.test_jsonl import exported, opened
from thinkingbox_adapters.cli.app import app


def contexts(run):
    lines = map(json.loads, exported(run).splitlines())
    return {line["uid"]: line.get("test_context") for line in lines}


def test_a_state_is_exported_whether_it_was_stored_or_not(tmp_path):
    run = tbe.evaluate("reference", tbe.load_tasks(MINI, task=[HOLD, RUBRIC]))
    assert {each.task: each.state is None for each in run.episodes()} == {HOLD: True, RUBRIC: False}
    written = contexts(run)
    for context in written.values():
        desk = context["effects"]["desk"]
        assert desk["result_db_state"] == desk["golden_db_state"] != desk["initial_db_state"]
        assert context["response"].endswith("<DONE>") and context["tool_calls"]
    assert contexts(opened(tmp_path, exported(run))) == written


def test_a_state_that_cannot_be_rebuilt_is_left_out_with_a_warning(checkout):
    run = tbe.evaluate("reference", tbe.load_task(HOLD, checkout))
    episode = run.episode(HOLD)
    other = episode.updated(verdict=episode.verdict.updated(state_hash="another"))
    assert tbe.load_task(HOLD, checkout).rebuilt_state(other, None) is None
    moved = run.manifest.tasks[HOLD].updated(dataset=str(checkout / "gone"))
    run.manifest = run.manifest.updated(tasks={HOLD: moved})
    with pytest.warns(UserWarning, match="1 of the episodes have no test_context"):
        assert contexts(run) == {HOLD: None}


def test_one_episode_as_yaml(tmp_path):
    def agent(_):
        return {"type": "submit_message", "content": "No \U0001f642 <DONE>"}

    def export(*flags):
        return CliRunner().invoke(app, ["export", str(tmp_path), *flags], catch_exceptions=False)

    tbe.evaluate(agent, tbe.load_task(HOLD, MINI), user="none", out=tmp_path)
    line = yaml.safe_load(export("--task", HOLD).stdout)
    assert (line["uid"], line["test_context"]["response"]) == (HOLD, "No \U0001f642 <DONE>")
    assert "test_context" not in json.loads(export("--no-test-context").stdout)
    with pytest.raises(tbe.UsageError, match="no repeat 3"):
        export("--task", HOLD, "--repeat", "3")
