"""A failed check points to the call at fault or to the step left out, and never to a right call."""

import pytest

from tests.requirements.support import EMAIL, REFERENCE, VERIFY, refund, sql, update
from tests.verdicts.support import marks
from thinkingbox_env.testing import call, say

RIGHT = [VERIFY, refund(), EMAIL]
OTHER_EMAIL = call("send_email", to="omar@example.com")
ALSO_TO_OMAR = "  - send_email: {to: omar@example.com}\n"
WRONG_VERIFY = call("verify_caller", customer_id="C-1", email="dana@example.org")
VERIFIED = "{call: verify_caller, returns: {verified: true}}"
FIRST = "require: [{call: verify_caller, before: issue_refund}]"
UNTIL = f"forbid: [{{call: issue_refund, before: {VERIFIED}}}]"
TO_DANA = "require: [{call: send_email, with: {to: dana@example.com}}]"
ONCE = "require: [{call: send_email, count: 1}]"
AFTER = "require: [{call: send_email, after: verify_caller}]"
NEVER_LARGE = "forbid: [{table: refunds, where: {amount: {at_least: 100}}, ever: true}]"
CASES = {
    "a required call is skipped": (FIRST, RIGHT[1:], {"step 1"}),
    "it is refused": (
        FIRST,
        [call("verify_caller", customer_id="C-1"), *RIGHT[1:]],
        {"step 1", "tried call_1"},
    ),
    "it comes too late": (FIRST, [refund(), VERIFY, EMAIL], {"call_1"}),
    "it has a wrong argument": (TO_DANA, [VERIFY, refund(), OTHER_EMAIL], {"call_3"}),
    "its tool is used for another step": (
        ALSO_TO_OMAR + TO_DANA,
        [VERIFY, refund(), OTHER_EMAIL],
        {"step 3"},
    ),
    "that other step is done twice": (
        ALSO_TO_OMAR + TO_DANA,
        [VERIFY, refund(), OTHER_EMAIL, OTHER_EMAIL],
        {"step 3"},
    ),
    "it has a wrong result": (
        f"require: [{VERIFIED}]",
        [WRONG_VERIFY, *RIGHT[1:]],
        {"step 1", "tried call_1"},
    ),
    "it is made too often": (ONCE, [*RIGHT, EMAIL], {"call_4"}),
    "the surplus comes first": (ONCE, [OTHER_EMAIL, *RIGHT], {"call_1"}),
    "it is made too seldom": (
        ALSO_TO_OMAR + "require: [{call: send_email, count: 2}]",
        RIGHT,
        {"step 4"},
    ),
    "what it must follow is skipped": (AFTER, RIGHT[1:], {"step 1"}),
    "what it must follow comes later": (AFTER, [EMAIL, VERIFY, refund()], {"call_1"}),
    "what would allow a call is skipped": (UNTIL, RIGHT[1:], {"step 1"}),
    "the same, and the call is refused": (UNTIL, [refund(-1), *RIGHT[1:]], {"step 1"}),
    "what would allow it fails": (UNTIL, [WRONG_VERIFY, *RIGHT[1:]], {"step 1", "tried call_1"}),
    "what would allow it comes later": (UNTIL, [refund(), VERIFY, EMAIL], {"call_1"}),
    "what would allow some words is skipped": (
        "forbid: [{say: Elm Road, before: verify_caller}]",
        [*RIGHT[1:], say("You live on Elm Road.")],
        {"step 1"},
    ),
    "a forbidden call": (
        "forbid: [{call: get_customer}]",
        [call("get_customer", customer_id="C-2"), *RIGHT],
        {"call_1"},
    ),
    "a needless call forbids a right one": (
        "forbid: [{call: issue_refund, after: get_date}]",
        [call("get_date"), *RIGHT],
        set(),
    ),
    "one attempt too many": (
        "forbid: [{call: verify_caller, more_than: 1}]",
        [WRONG_VERIFY, *RIGHT],
        {"call_2"},
    ),
    "a forbidden change is undone": (
        NEVER_LARGE,
        [VERIFY, refund(500), sql("delete from refunds"), refund(), EMAIL],
        {"call_2"},
    ),
    "a right change meets a row that another call left wrong": (
        "  - update_customer: {customer_id: C-1, fields: {street: 4 Elm Road}}\n"
        "forbid: [{table: customers, where: {balance: 0}, fields: [street], ever: true}]",
        [*RIGHT, update(balance=0), update(street="4 Elm Road")],
        {"call_4"},
    ),
    "a value beyond what is accepted": (
        "accept: {refunds.amount: {between: [8, 12]}}",
        [VERIFY, refund(13), EMAIL],
        {"call_2"},
    ),
    "an accepted value, and a skipped call": (
        "accept: {refunds.amount: {between: [8, 12]}}\n" + TO_DANA,
        [VERIFY, refund(11)],
        {"step 3"},
    ),
    "a required row is missing": (
        "require: [{table: refunds, count: 1}]",
        [VERIFY, EMAIL],
        {"step 2"},
    ),
}


@pytest.mark.parametrize(("lines", "actions", "expected"), CASES.values(), ids=list(CASES))
def test_what_is_marked(desk, lines, actions, expected):
    assert marks(desk.task(REFERENCE + lines), actions) == expected


def test_without_a_reference_a_call_for_another_end_is_not_blamed(desk):
    assert marks(desk.task(TO_DANA), [OTHER_EMAIL]) == set()


def test_any_write_is_blamed_where_no_change_is_expected(desk):
    reading = "reference: [{get_customer: {customer_id: C-1}}]"
    for task in (desk.task("expect: no_change"), desk.task("expect: no_change", reading)):
        assert marks(task, [VERIFY, refund(), update(balance=1)]) == {"call_2", "call_3"}
