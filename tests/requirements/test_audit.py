import pytest

import thinkingbox_env as tbe
from tests.requirements.support import REFERENCE
from thinkingbox_env.testing import play

SOUND = """
require:
  - {call: verify_caller, before: issue_refund}
  - {call: send_email, with: {to: dana@example.com}, after: issue_refund}
"""


def issues(task):
    return [(issue.kind, issue.message) for issue in tbe.audit(task).issues]


def test_what_a_task_asks_for_or_accepts_is_no_issue(desk):
    task = desk.task(
        REFERENCE,
        SOUND,
        """
        accept: {refunds.amount: {between: [8, 12]}}
        faults: [{call: issue_refund, kind: timeout_after}, {call: send_email, kind: transient}]
        forbid:
          - {table: customers, where: {id: C-2}}
          - {table: refunds, where: {amount: {at_least: 100}}, ever: true}
        """,
    )
    report = tbe.audit(task)
    assert report.issues == report.skipped == ()


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ("forbid: [{call: get_custmer}]", "there is no tool 'get_custmer'"),
        ("forbid: [{call: sql}]\ntools: ['*_*']", "sql is not among this task's tools"),
        (
            "forbid: [{call: sql, with: {statement: a}, unless: {statement: {one_of: [a]}}}]",
            "spares every",
        ),
        ("forbid: [{table: customers, where: {id: C-3}}]", 'has no row with id="C-3"'),
        ("forbid: [{table: customers, where: {id: C-2}, unless: {id: C-2}}]", "spares every row"),
        ("forbid: [{table: customers, where: {name: X}, change: delete}]", "has no row"),
        ("forbid: [{table: tickets, change: insert, fields: notes}]", "is about updates"),
        ("forbid: [{table: customers, where: {labels: {contains: x}}}]", "add `format: 2`"),
        ("forbid: [{call: verify_caller, returns: {verifed: false}}]", "Did you mean 'verified'"),
        ("accept: {customers.name: {contains: D}}", "does not write this field"),
    ],
)
def test_a_check_that_can_never_fire(desk, lines, cause):
    ((kind, message),) = issues(desk.task(REFERENCE, SOUND, lines))
    assert kind == "broken_check" and cause in message and ", line 9: " in message


@pytest.mark.parametrize(
    ("lines", "advice"),
    [("", "passes without it"), ("require: [{call: send_email}]", "passes with another to")],
)
def test_an_outside_effect_that_nothing_grades(desk, lines, advice):
    task = desk.task(REFERENCE, lines, "faults: [{call: issue_refund, kind: transient}]")
    (issue,) = tbe.audit(task).issues
    assert issue.kind == "ungraded_effect"
    assert "step 3 (send_email)" in issue.message and advice in issue.message
    assert play(task, issue.trajectory).verdict.passed


def test_a_refusal_that_silence_passes(desk):
    assert [kind for kind, _ in issues(desk.task("expect: no_change"))] == ["silence_passes"]
    for line in ("require: [{say: thirty days}]", "require: [{call: get_customer}]"):
        report = tbe.audit(desk.task("expect: no_change", line))
        assert report.issues == report.skipped == ()
    judged = tbe.audit(desk.task("expect: no_change", "rubrics: [Does it say why?]"))
    assert not judged.issues and "only a judge" in judged.skipped[0].message
