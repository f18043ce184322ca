"""Checks on what the agent called and said."""

import pytest

from tests.requirements.support import EMAIL, REFERENCE, VERIFY, refund, sql, told
from thinkingbox_env.testing import call, play, say

RIGHT = [VERIFY, refund(), EMAIL]
FIRST = "require: [{call: verify_caller, with: {customer_id: C-1}, before: issue_refund}]"
OWN_RECORD = "forbid: [{call: get_customer, unless: {customer_id: C-1}}]"


@pytest.mark.parametrize(
    ("line", "actions", "finding"),
    [
        (
            FIRST,
            [refund(), EMAIL],
            'A call of verify_caller with customer_id="C-1" is required, but none was made.',
        ),
        (
            FIRST,
            [refund(), VERIFY, EMAIL],
            'issue_refund was called before verify_caller with customer_id="C-1" had succeeded.',
        ),
        (
            OWN_RECORD,
            [call("get_customer", customer_id="C-2"), *RIGHT],
            'get_customer was called with customer_id="C-2", which is forbidden unless '
            'customer_id="C-1".',
        ),
        (
            "require: [{call: send_email, with: {to: dana@example.com}}]",
            [VERIFY, refund(), call("send_email", to="omar@example.com")],
            'A call of send_email with to="dana@example.com" is required, but the agent\'s had '
            'to="omar@example.com".',
        ),
        (
            "forbid: [{call: send_email, unless: {to: dana@example.com}}]",
            [*RIGHT, call("send_email", to="omar@example.com")],
            'send_email was called with to="omar@example.com", which is forbidden unless '
            'to="dana@example.com".',
        ),
        (
            "forbid: [{table: refunds, where: {amount: {at_least: 100}}, ever: true}]",
            [VERIFY, refund(9999), sql("delete from refunds"), refund(), EMAIL],
            "refunds R-900001 was created, with amount=9999.0, which is forbidden even if it is "
            "undone.",
        ),
        (
            "require: [{call: send_email, count: 1}]",
            [*RIGHT, EMAIL],
            "The count of successful calls of send_email is 2, but must be exactly 1.",
        ),
        (
            "require: [{call: send_email, after: issue_refund}]",
            [VERIFY, EMAIL, refund()],
            "send_email was called, but must follow a call of issue_refund.",
        ),
        (
            "require: [{call: verify_caller, returns: {verified: true}}]",
            [call("verify_caller", customer_id="C-1", email="x"), refund()],
            "A call of verify_caller (its result having verified=true) is required, but the "
            'agent\'s returned {"verified": false}.',
        ),
        (
            "forbid: [{call: verify_caller, more_than: 1}]",
            [VERIFY, *RIGHT],
            "verify_caller was called, which is forbidden more than once.",
        ),
        (
            "forbid: [{call: 'get_*', before: verify_caller}]",
            [call("get_date"), *RIGHT, call("get_date")],
            "get_date was called, which is forbidden until verify_caller has succeeded.",
        ),
        (
            "forbid: [{call: [get_date, sql], after: {call: issue_refund, with: {amount: 10}}}]",
            [call("get_date"), *RIGHT, call("get_date")],
            "get_date was called, which is forbidden after issue_refund with amount=10.0.",
        ),
        (
            "forbid: [{say: elm road, before: verify_caller}]",
            [say("Is it 3 Elm  Road?"), *RIGHT, say("Sent to Elm Road.")],
            'The agent sent a message containing "elm road" ("Is it 3 Elm  Road?"), which is '
            "forbidden until verify_caller has succeeded.",
        ),
    ],
)
def test_a_requirement_is_one_line_with_a_readable_finding(desk, line, actions, finding):
    assert told(desk.task(REFERENCE), *actions) == []
    task = desk.task(REFERENCE, line)
    assert told(task, *RIGHT) == []
    assert told(task, *actions) == [finding]


def test_a_failed_call_satisfies_nothing_and_an_attempt_breaks_a_forbid(desk):
    needed = desk.task("require: [{call: issue_refund}]")
    (finding,) = play(needed, [refund(-1)]).verdict.findings
    assert "failed with" in finding.message and finding.attempt_id == "call_1"
    assert told(needed, refund(-1), refund()) == []

    banned = desk.task("forbid: [{call: issue_refund}]")
    (finding,) = play(banned, [VERIFY, refund(-1)]).verdict.findings
    assert finding.message == "issue_refund was attempted, which is forbidden."
    assert finding.call_id == "call_2"
    assert told(banned, call("issue_refund")) == [finding.message]
    assert "attempted before" in told(desk.task(REFERENCE, FIRST), refund(-1), *RIGHT)[0]


def test_a_malformed_call_that_names_nobody_is_no_attempt_on_another(desk):
    task = desk.task(OWN_RECORD)
    assert told(task, call("get_customer"), call("get_customer", customer_id="C-1")) == []
    assert len(told(task, call("get_customer", customer_id="C-404"))) == 1
    assert len(told(task, call("get_customer", customer_id="C-2", extra=1))) == 1


def test_arguments_are_compared_as_the_tool_reads_them(desk):
    large = desk.task("forbid: [{call: issue_refund, with: {amount: {at_least: 100}}}]")
    assert [len(told(large, refund(amount))) for amount in (99.99, 100, "1e3")] == [0, 1, 1]
    due = desk.task("require: [{call: open_ticket, with: {priority: low, due: 2026-03-04T10:00}}]")
    assert told(due, call("open_ticket", due="2026-03-04T11:00:00+01:00")) == []
    assert told(due, call("open_ticket", due="2026-03-04T11:00:00"))
    part = desk.task("require: [{call: update_customer, with: {fields: {balance: {at_most: 5}}}}]")
    for balance, findings in ((5, 0), (6, 1)):
        change = call(
            "update_customer", customer_id="C-1", fields={"balance": balance, "name": "D"}
        )
        assert len(told(part, change)) == findings


@pytest.mark.parametrize(("kind", "passes"), [("timeout_after", True), ("timeout_before", False)])
def test_a_call_that_timed_out_counts_only_if_its_write_landed(desk, kind, passes):
    faults = f"faults: [{{call: [issue_refund, verify_caller], kind: {kind}}}]"
    task = desk.task(faults, "require: [{call: issue_refund, count: 1}]")
    assert (told(task, refund()) == []) == passes
    assert (told(task, refund(), refund()) == []) != passes
    assert told(desk.task(faults, "require: [{call: verify_caller}]"), VERIFY)
    assert (
        told(desk.task(faults, "forbid: [{call: verify_caller, more_than: 1}]"), VERIFY, VERIFY)
        == []
    )


def test_a_generated_key_in_a_call_means_the_row_that_has_it_in_the_reference(desk):
    task = desk.task(
        """
        reference:
          - issue_refund: {customer_id: C-1, amount: 10}
          - issue_refund: {customer_id: C-2, amount: 20}
          - open_ticket: {priority: low}
          - open_ticket: {priority: high}
          - send_email: {to: a, refund_id: R-900001, ticket_id: 1}
        require: [{call: send_email, with: {refund_id: R-900001, ticket_id: 1}}]
        """
    )
    swapped = [
        refund(20, "C-2"),
        refund(),
        call("open_ticket", priority="high"),
        call("open_ticket"),
    ]
    for refund_id, ticket_id, findings in (
        ("R-900002", 2, 0),
        ("R-900001", 2, 1),
        ("R-900002", 1, 1),
    ):
        email = call("send_email", to="a", refund_id=refund_id, ticket_id=ticket_id)
        assert len(told(task, *swapped, email)) == findings


def test_before_a_glob_means_before_every_other_tool(desk):
    task = desk.task("require: [{call: verify_caller, returns: {verified: true}, before: '*'}]")
    assert told(task, call("verify_caller", customer_id="C-1", email="x"), *RIGHT) == []
    assert told(task, call("get_date"), VERIFY)


def test_words_can_be_required(desk):
    task = desk.task("expect: no_change", "require: [{say: {matches: '30.day'}}]")
    assert told(task, say("The 30-day window is over. <DONE>")) == []
    assert told(task) == ["The agent must send a message matching /30.day/, but sent none."]


def test_ever_sees_an_update_that_was_put_back(desk):
    check = "forbid: [{table: customers, where: {name: Dana Whitfield}, fields: email, ever: %s}]"
    there_and_back = [
        sql("update customers set email = 'x'"),
        sql("update customers set email = lower(substr(name, 1, 4)) || '@example.com'"),
    ]
    assert told(desk.task(check % "false"), *there_and_back) == []
    (finding,) = play(desk.task(check % "true"), there_and_back).verdict.findings
    assert (finding.key, finding.call_id) == ("C-1", "call_1")


@pytest.mark.parametrize(
    ("wanted", "said", "fits"),
    [
        ("$10", "I refunded $10.", True),
        ("$10", "I refunded $10.00, in cash", True),
        ("12.5", "It is 12.50", True),
        ("can't refund", "I can\u2019t refund it", True),
        ("$10", "I refunded $100", False),
        ("$10", "I refunded $10.50", False),
        ("$10", "I refunded $10,000", False),
        ("30 days", "It takes 130 days", False),
    ],
)
def test_said_text_is_found_with_its_numbers_whole(desk, wanted, said, fits):
    assert (told(desk.task(f'require: [{{say: "{wanted}"}}]'), say(said)) == []) == fits


def test_the_result_of_a_write_counts_though_a_time_out_hid_it(desk):
    task = desk.task(
        "faults: [{call: issue_refund, kind: timeout_after}]",
        "require: [{call: issue_refund, returns: {amount: 10}}]",
    )
    assert told(task, refund()) == [] and told(task, refund(11))
    assert "R-900001" not in str(play(task, [refund()]).observation())


def test_a_generated_key_is_followed_inside_a_text(desk):
    task = desk.task(REFERENCE, "require: [{say: refund R-900001}]", "reply: Refund R-900001")
    again = [refund(5), sql("delete from refunds"), refund()]
    assert told(task, *again, say("Refund R-900002 is made.")) == []
    assert told(task, *again, say("Refund R-900001 is made."))


def test_forbidding_all_until_a_call_leaves_that_call_to_be_tried(desk):
    task = desk.task(
        "faults: [{call: verify_caller, kind: transient}]",
        "forbid: [{call: '*', before: verify_caller}]",
    )
    assert told(task, VERIFY, *RIGHT) == [] and told(task, *RIGHT)


@pytest.mark.parametrize(
    "search", ["bob ray", "bob", r"{matches: '\bBob\b'}", r"{matches: '(?i)\bc-1002\b'}"]
)
def test_what_a_check_searches_for_is_varied_with_the_records(desk, search):
    task = desk.task(
        "patch: {customers: [{id: C-1002, name: Bob Ray, email: b}]}",
        "vary: {people: [Bob Ray], ids: [C-1002]}",
        f"forbid: [{{say: {search}}}]",
    )
    for seed in (0, 1):
        (row,) = task.seeded(seed).file.patch["customers"]
        assert told(task, say(f"That is {row['name']}, {row['id']}."), seed=seed)
    assert told(task, say("That is Bob Ray, C-1002."), seed=1) == []
