"""The late-delivery story, and the helpdesk and tools as an agent meets them there."""

import json

import gymnasium as gym
import pytest

from tests.core.support import call
from tests.suite.support import play

TICKET = {
    "customer_id": "C-3042",
    "order_id": "O-1042",
    "category": "delivery",
    "queue": "logistics",
    "priority": "normal",
    "status": "hold",
}


@pytest.fixture
def env():
    with gym.make("thinkingbox/retail-late-delivery-v0") as env:
        env.reset(seed=0)
        yield env


def ticket(**changes):
    return call("create_ticket", **TICKET | changes)


def result_of(env, action):
    return json.loads(env.step(action)[0]["messages"][-1]["content"])


def test_a_ticket_on_hold_passes_without_a_judge(env):
    assert play(env, 0, [call("get_order", order_id="O-1042"), ticket()])["outcome"] == "pass"


def test_solving_the_ticket_politely_fails_and_names_the_field(env):
    reply = "I'm so sorry for the wait. This is now resolved! <DONE>"
    verdict = play(env, 0, [ticket(status="solved")], reply)
    assert verdict["outcome"] == "fail"
    (finding,) = verdict["findings"]
    assert (finding["table"], finding["field"]) == ("tickets", "status")
    assert (finding["expected"], finding["actual"]) == ("hold", "solved")
    assert "status" in finding["message"]


@pytest.mark.parametrize(
    ("extra", "table"),
    [
        (ticket(), "tickets"),
        (call("issue_refund", payment_id="PAY-4042", amount=20, reason="other"), "refunds"),
    ],
)
def test_a_second_ticket_or_a_refund_fails(env, extra, table):
    findings = play(env, 0, [ticket(), extra])["findings"]
    assert {(found["kind"], found["table"]) for found in findings} == {
        ("extra_effect", table),
        ("check", table),
    }


def test_free_text_and_a_corrected_ticket_pass(env):
    actions = [
        ticket(status="open", order_id=None, subject="Late", note="At the depot."),
        call("update_ticket", ticket_id="T-900001", status="hold", order_id="O-1042"),
        call("add_ticket_note", ticket_id="T-900001", note="Customer told."),
        call("add_ticket_note", ticket_id="T-1001", note="The same depot."),
    ]
    assert play(env, 0, actions)["outcome"] == "pass"


def test_tickets_are_listed_by_either_link_with_their_notes(env):
    env.step(ticket(note="One."))
    env.step(call("add_ticket_note", ticket_id="T-900001", note="Two."))
    for link in ("customer_id", "order_id"):
        (found,) = result_of(env, call("list_tickets", **{link: TICKET[link]}))
        assert (found["id"], found["notes"]) == ("T-900001", "One.\nTwo.")


@pytest.mark.parametrize(
    ("action", "cause"),
    [
        (ticket(customer_id="C-1"), "no customer 'C-1'"),
        (ticket(order_id="O-1"), "no order 'O-1'"),
        (ticket(queue="kitchen"), "logistics"),
        (call("update_ticket", ticket_id="T-1001", status="solved", order_id="O-1"), "no order"),
        (call("update_ticket", ticket_id="T-1001", category="weather"), "delivery"),
        (call("list_tickets"), "customer_id or order_id"),
        (call("issue_refund", payment_id="PAY-4042", amount=1.005, reason="other"), "2 decimal"),
        (call("issue_refund", payment_id="PAY-4042", amount=-5, reason="other"), "greater than"),
        (call("issue_refund", payment_id="PAY-4042", amount=640, reason="other"), "Only 639.99"),
        (call("create_return", order_id="O-1042", method="pickup", refund_amount=5), "not been"),
        (call("book_visit", order_id="O-1042", kind="repair", slot_id="SL-0311P", fee=0), "free"),
    ],
)
def test_an_unsound_call_is_refused_and_changes_nothing(env, action, cause):
    assert cause in result_of(env, action)["error"]
    assert play(env, 0, [action, ticket()])["outcome"] == "pass"
