"""Tools refuse a call that would corrupt the records, and the episode can still be passed."""

import json

import pytest

import thinkingbox_env as tbe
from tests.core.support import call
from tests.suite.support import make, play

DISPUTE = {"reason": "not_received", "amount": 20, "provisional_credit": 0}
MOVE = {"from_account_id": "A-1001", "amount": 5, "penalty": 0}
LEAVE = {"employee_id": "E-1004", "kind": "annual", "status": "booked", "first_day": "2026-10-05"}
GRANT = {"employee_id": "E-1004", "engagement_id": "N-1050", "level": "read"}

UNSOUND = {
    "neobank/two-holds": [
        (call("cancel_transaction", transaction_id="X-1002"), "already been posted"),
        (call("open_dispute", transaction_id="X-1001", **DISPUTE), "not made with a card"),
        (call("credit_back", transaction_id="X-1001", amount=97, reason="goodwill"), "only 96.40"),
        (call("recall_transfer", transaction_id="X-1002", reason="scam", fee=0), "not a transfer"),
        (call("block_merchant", transaction_id="X-1001"), "not a card payment"),
        (call("move_money", to_account_id="A-1002", **MOVE), "same customer"),
        (call("set_account_status", account_id="A-1002", status="closed"), "must be at zero"),
        (call("end_gambling_block", account_id="A-1001", ends_on="2026-06-01"), "no gambling"),
    ],
    "consulting/staffed-access": [
        (call("grant_access", expires_on="2026-09-13", **GRANT), "before today"),
        (call("issue_device", device_id="D-1001", employee_id="E-1003"), "not a spare"),
        (call("set_device_status", device_id="D-1101", status="wiped"), "is spare"),
        (call("book_leave", last_day="2026-10-06", days=3, **LEAVE), "cannot take 3 days"),
        (call("book_leave", last_day="2026-10-02", days=1, **LEAVE), "cannot take"),
    ],
}


@pytest.mark.parametrize("task_id", UNSOUND)
def test_each_is_refused_with_its_cause_and_changes_nothing(task_id):
    task = tbe.load_task(task_id)
    with make(task) as env:
        env.reset(seed=0)
        for action, cause in UNSOUND[task_id]:
            assert cause in json.loads(env.step(action)[0]["messages"][-1]["content"])["error"]
        refused = [action for action, _ in UNSOUND[task_id]]
        assert play(env, 0, [*refused, *task.reference])["outcome"] == "pass"
