"""Create, then use what was created, where PostgreSQL and an MCP server draw the ids."""

import copy
import json
import re
from pathlib import Path

import pytest

import thinkingbox_env as tbe
from tests.authoring.support import tbenv
from tests.systems.support import make_task, mcp
from thinkingbox_env.testing import assert_passes, call

RENTALS = Path(__file__).parent / "rentals"
MIXER = "0b8e2f6a-41c7-4d0e-9a55-7c3d1e9f2b64"
TASK = """
query: A drill and a ladder, please. The deposit is for the ladder.
reference:
  - create_rental: {item: drill}
  - create_rental: {item: ladder}
  - get_card_hold: {}
  - take_deposit: {deposit: {rental: THE-LADDER, amount: 20, hold: THE-HOLD}}
stand_ins:
  THE-LADDER: {call: create_rental, skip: 1, field: id}
  THE-HOLD: {call: get_card_hold, matches: 'hold (\\w+)'}
"""


@pytest.fixture(scope="module")
def task(cluster, tmp_path_factory):
    database = cluster.url(cluster.database((RENTALS / "rentals.sql").read_text()))
    made = make_task(tmp_path_factory.mktemp("rentals"), database, TASK, mcp(cwd=str(RENTALS)))
    yield made
    made.release()


def agent(deposit_on="ladder", hold=None):
    """It takes another order than the reference, and reads its ids from the results."""

    def act(observation):
        results = [each["content"] for each in observation["messages"] if each["role"] == "tool"]
        opening = [
            call("get_card_hold"),
            *(call("create_rental", item=i) for i in ("ladder", "drill")),
        ]
        if len(results) < len(opening):
            return opening[len(results)]
        if len(results) > len(opening):
            return {"type": "finish"}
        ids = {made["item"]: made["id"] for made in map(json.loads, results[1:])}
        deposit = {"rental": ids.get(deposit_on, deposit_on), "amount": 20}
        return call(
            "take_deposit", deposit=deposit | {"hold": hold or re.search(r"H\w+", results[0])[0]}
        )

    return act


def findings(task, player):
    verdict = tbe.testing.play(task, player).verdict
    assert verdict.outcome == "fail"
    return " ".join(finding.message for finding in verdict.findings)


def test_an_agent_passes_with_its_own_ids_and_fails_on_the_wrong_rental(task):
    assert_passes(task, agent())
    assert "rental_id" in findings(task, agent("drill"))


@pytest.mark.thorough
def test_the_reference_passes_and_wrong_ids_are_not_corrected(task):
    assert_passes(task)
    assert MIXER in findings(task, agent(MIXER))
    assert "card_hold" in findings(task, agent(hold="H0123456789ab"))
    assert "should have been created in deposits" in findings(task, agent("THE-LADDER"))


@pytest.mark.thorough
@pytest.mark.filterwarnings("error:The replay departs")
def test_a_run_is_replayed_branched_and_recorded(task, tmp_path):
    run = tbe.evaluate(agent(), [task], out=tmp_path / "run")
    with run.replay(task.id, 0, steps=4) as env, copy.deepcopy(env) as branch:
        assert branch.step({"type": "finish"})[-1]["verdict"]["passed"]
    file = task.folder.path / "tasks/again.yaml"
    made = tbenv("new", file, "--from", tmp_path / "run", "--task", task.id)
    assert "Its reference passes" in made.output
    assert "{call: create_rental, field: id}" in file.read_text()
