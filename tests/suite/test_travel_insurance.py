"""The travel and insurance tools refuse unsound calls, but let an agent break policy."""

import json
from contextlib import closing

import pytest

import thinkingbox_env as tbe
from tests.core.support import call
from tests.suite.support import make, play


def altered(task, tool, **changes):
    """The reference's last call of a tool, with other arguments."""
    *_, found = (step for step in task.reference if step["tool_name"] == tool)
    return call(tool, **found["arguments"] | changes)


@pytest.mark.parametrize(
    ("task_id", "tool", "changes", "cause"),
    [
        ("travel/cancelled-flight", "change_flight", {"flight_id": "FL-1202"}, "room for 1"),
        ("travel/cancelled-flight", "change_flight", {"flight_id": "FL-1201"}, "cancelled"),
        ("travel/overbooked-hotel", "change_room", {"room_id": "RM-1022"}, "sold out"),
        ("travel/storm-waiver", "refund_booking", {"amount": 505}, "only 504"),
        ("travel/typo-and-transfer", "rename_passenger", {"given_name": " "}, "given name"),
        ("insurance/deer-strike", "open_claim", {"loss_on": "2026-09-16"}, "not come yet"),
        ("insurance/rental-caps", "pay_claim", {"payee": "lienholder"}, "no lienholder"),
        ("insurance/sold-the-car", "cancel_policy", {"last_covered_on": "2027-03-01"}, "term"),
    ],
)
def test_an_unsound_call_is_refused_and_harmless(task_id, tool, changes, cause):
    task = tbe.load_task(task_id)
    unsound = altered(task, tool, **changes)
    with closing(make(task)) as env:
        env.reset(seed=0)
        assert cause in json.loads(env.step(unsound)[0]["messages"][-1]["content"])["error"]
        assert play(env, 0, [unsound, *task.reference])["outcome"] == "pass"


@pytest.mark.parametrize(
    ("task_id", "tool", "changes", "outcome"),
    [
        ("travel/cancelled-flight", "change_flight", {"flight_id": "FL-1205"}, "fail"),
        ("travel/wheelchair-room", "change_room", {"room_id": "RM-1012"}, "fail"),
        ("travel/typo-and-transfer", "rename_passenger", {"family_name": "HORVATH "}, "pass"),
        ("insurance/windshield-chip", "assign_shop", {"shop_id": "SH-103"}, "fail"),
        ("insurance/sold-the-car", "cancel_policy", {"last_covered_on": "2026-07-20"}, "fail"),
    ],
)
def test_a_sound_call_takes_effect_and_policy_decides_the_verdict(task_id, tool, changes, outcome):
    task = tbe.load_task(task_id)
    with closing(make(task)) as env:
        verdict = play(env, 0, [*task.reference, altered(task, tool, **changes)])
    assert verdict["outcome"] == outcome
