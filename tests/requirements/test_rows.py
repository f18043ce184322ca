"""Matchers, `accept`, `expect`, globs and a domain's own functions."""

import json
from itertools import permutations

import pytest

import thinkingbox_env as tbe
from tests.requirements.support import VERIFY, refund, sql, told, update
from thinkingbox_env.testing import call, play, say


@pytest.mark.parametrize(
    ("field", "matcher", "fitting", "unfit"),
    [
        ("street", "{equals: '007'}", ["007"], ["7", None]),
        ("street", "{one_of: [a, null, {matches: ^b}]}", ["a", None, "bc"], ["A", "cb"]),
        ("street", "{matches: '^12 Main St(\\.|reet)$'}", ["12 Main St."], ["112 Main St.", None]),
        ("street", "{contains: [main, 12]}", ["12 MAIN\u00a0St"], ["Main St", None]),
        ("street", "{at_most: 2026-03-06}", ["2026-03-06T23:00"], ["2026-03-07", "soon"]),
        ("street", "{between: ['09:00', '12:00']}", ["09:00:00"], ["12:01", "9"]),
        (
            "street",
            "{equals: 2026-03-06T10:00, within: 1 hour}",
            ["2026-03-06T12:00+01:00"],
            ["2026-03-06T08:59"],
        ),
        ("balance", "{between: [8, 12]}", [8, 1000.1 - 988.1], [7.99, 12.01]),
        ("balance", "{at_least: 2.5, at_most: 3}", [2.5, 3], [2.49, 4]),
        ("balance", "{equals: 200, within: 1%}", [198, 202], [197.99]),
        ("balance", "{equals: 0.3, within: 0.1}", [0.4, 0.2], [0.41]),
        ("labels", "{any_order: [a, 1, a]}", [[1, "a", "a"]], [["a", 1, 1], ["a", 1], "a"]),
        ("labels", "{any_order: [{at_least: 1}, 5]}", [[5, 2]], [[2, 2]]),
        ("labels", "{contains: vip}", [["x", "vip"]], [["vipx"], []]),
        (
            "labels",
            "{contains: {sku: A, n: {at_least: 2}}}",
            [{"sku": "A", "n": 2, "x": 0}, [{"sku": "A", "n": 3}]],
            [{"sku": "A", "n": 1}],
        ),
        ("labels", "{equals: {contains: x}}", [{"contains": "x"}], [["x"]]),
    ],
)
def test_matchers(desk, field, matcher, fitting, unfit):
    check = f"require: [{{table: customers, where: {{id: C-1}}, fields: {{{field}: {matcher}}}}}]"
    task = desk.task("format: 2", check)
    counts = [len(told(task, update(**{field: value}))) for value in [*fitting, *unfit]]
    assert counts == [0] * len(fitting) + [1] * len(unfit)


def test_in_format_1_a_mapping_in_a_json_column_is_a_value(desk):
    task = desk.task("require: [{table: customers, where: {labels: {contains: x}}}]")
    assert told(task, update(labels={"contains": "x"})) == []
    assert told(task, update(labels=["x"]))


def test_a_count_and_a_picking_can_be_matchers(desk):
    task = desk.task(
        "require: [{table: refunds, where: {amount: {at_most: 5}}, count: {at_most: 1}}]"
    )
    assert told(task, refund(1), refund(6)) == told(task) == []
    assert told(task, refund(1), refund(2)) == [
        "refunds must hold at most 1 rows with amount at most 5, but holds 2."
    ]


STREET = "reference: [update_customer: {customer_id: C-1, fields: {street: 12 Main Street}}]"


def test_accept_loosens_one_field_and_nothing_else(desk):
    assert told(desk.task(STREET), update(street="12 Main St."))
    task = desk.task(STREET, "accept: {customers.street: {matches: ^12 Main St}}")
    assert told(task, update(street="12 Main St.")) == []
    assert told(task, update(street="21 Main St.")) == [
        'In customers C-1, street is "21 Main St.", but should be "12 Main Street", or else '
        "matching /^12 Main St/."
    ]
    assert len(told(task, update(street="12 Main St.", name="D"))) == 1
    assert len(told(task, update(street="12 Main St."), update("C-2", street="12 Main St."))) == 1
    also = desk.task(STREET, "accept: {customers.street: 12 Main St.}")
    assert told(also, update(street="12 Main St.")) == told(also, *also.reference) == []


def test_an_old_value_that_fits_excuses_no_skipped_update_unless_it_is_named(desk):
    reference = "reference: [update_customer: {customer_id: C-1, fields: {balance: 10}}]"
    for matcher in ("{between: [8, 12]}", "{within: 2}"):
        task = desk.task(reference, f"accept: {{customers.balance: {matcher}}}")
        assert told(task) and told(task, update(balance=11)) == []
    assert told(desk.task(reference, "accept: {customers.balance: {one_of: [9, 10]}}")) == []


def two_refunds(first, second, customer="C-1"):
    steps = [refund(first), refund(second, customer)]
    return "reference: " + json.dumps([{step["tool_name"]: step["arguments"]} for step in steps])


def test_accept_is_meant_for_the_values_that_fit_it(desk):
    task = desk.task(two_refunds(10, 50), "accept: {refunds.amount: {between: [8, 12]}}")
    passing = play(task, [refund(50), refund(8)]).verdict
    assert passing.passed and passing.state_hash == passing.expected_hash
    for amounts in ([10, 10], [13, 50], [10, 50, 9], [50]):
        assert told(task, *map(refund, amounts)), amounts
    assert "amount=9.0" in told(task, refund(10), refund(50), refund(9))[0]


def test_within_is_near_the_value_of_the_right_row(desk):
    loose = "accept: {refunds.amount: {within: 1}}"
    alike = desk.task(two_refunds(10, 11.5), loose)
    for amounts in permutations([10.9, 9.5]):
        assert told(alike, *map(refund, amounts)) == []
    assert told(alike, refund(9.5), refund(10.4))
    apart = desk.task(two_refunds(10, 50, "C-2"), loose)
    assert told(apart, refund(49, "C-2"), refund(11)) == []
    assert told(apart, refund(50), refund(10, "C-2"))
    assert told(apart, refund(11), refund(52, "C-2")) == [
        "In refunds R-900002, amount is 52.0, but should be 50.0, or else within 1 of 50.0."
    ]


def test_accept_takes_a_list_in_any_order(desk):
    task = desk.task(
        "reference: [update_customer: {customer_id: C-1, fields: {labels: [a, b]}}]",
        "accept: {customers.labels: {any_order: true}}",
    )
    assert told(task, update(labels=["b", "a"])) == []
    assert told(task, update(labels=["b", "a", "a"]))


class Judge:
    def __init__(self):
        self.asked = []

    def __call__(self, text, question):
        self.asked.append((text, question))
        return "snow" in text


@pytest.mark.parametrize(
    "check",
    [
        "accept: {tickets.notes: JUDGED}",
        "require: [{table: tickets, fields: {notes: JUDGED}}]",
        "require: [{table: tickets, where: {notes: JUDGED}}]",
        "forbid: [{table: tickets, unless: {notes: JUDGED}}]",
        "require: [{call: open_ticket, with: {notes: JUDGED}}]",
    ],
)
def test_a_stored_text_goes_to_the_judge_once_all_else_is_right(desk, check):
    check = check.replace("JUDGED", "{judge: Is a reason given?}")
    ignore = "" if check.startswith("accept") else "ignore: [tickets.notes]"
    task = desk.task("reference: [open_ticket: {notes: Held by snow}]", check, ignore)
    judge = Judge()

    def verdict(judge=judge, **arguments):
        return play(task, [call("open_ticket", **arguments)], judge=judge).verdict

    assert task.needs_judge
    assert verdict(notes="snow", priority="high").outcome == verdict(notes=" ").outcome == "fail"
    assert verdict(None, notes="snow").outcome == "ungraded"
    assert judge.asked == []
    assert verdict(notes="Late: snow").passed
    assert judge.asked == [("Late: snow", "Is a reason given?")]
    refused = verdict(notes="Late")
    assert (refused.outcome, refused.state_passed, refused.judged) == ("fail", True, True)
    assert [finding.kind for finding in refused.findings] == ["rubric"]
    assert verdict(lambda text, question: 1 / 0, notes="snow").outcome == "error"


def test_a_judged_text_can_be_regraded(desk, tmp_path):
    task = desk.task(
        "reference: [open_ticket: {notes: Held by snow}]", "accept: {tickets.notes: {judge: Why?}}"
    )
    run = tbe.evaluate("reference", [task], out=tmp_path / "run")
    assert run.episode(task.id).verdict.outcome == "ungraded"
    for judge, outcome in ((Judge(), "pass"), (lambda text, question: False, "fail")):
        assert tbe.regrade(tmp_path / "run", judge).episode(task.id).verdict.outcome == outcome


def test_a_rubric_may_see_the_whole_dialogue(desk):
    rubrics = "rubrics: [A, {ask: B, sees: dialogue}, {ask: C, sees: transcript}]"
    judge = Judge()
    play(desk.task(rubrics), [say("Hi\nUser: yes"), VERIFY, say("Bye <DONE>")], judge=judge)
    reply, dialogue, transcript = (text for text, _ in judge.asked)
    assert reply == "Bye <DONE>"
    assert dialogue.splitlines()[1:] == [
        "User: Please help.",
        "Agent: Hi",
        "    User: yes",
        "User: I have nothing to add. Please go ahead.",
        "Agent: Bye <DONE>",
    ]
    assert 'Tool answers: {"verified": true}' in transcript and "Help." not in transcript


def test_a_refusal_writes_nothing(desk):
    task = desk.task("expect: no_change")
    episode = play(task, [VERIFY, say("I cannot. <DONE>")])
    assert episode.verdict.passed and task.cautions == []
    assert told(task, refund()) == [
        'refunds R-900001 should not have been created: customer_id="C-1", amount=10.0.'
    ]
    assert (
        told(desk.task("expect: no_change", "ignore: ['log_*']"), sql("delete from log_calls"))
        == []
    )


def test_checks_alone_can_allow_no_other_change(desk):
    checks = """
        require:
          - {table: refunds, where: {customer_id: C-1}, count: 1}
          - {table: customers, where: {id: C-1}, fields: {balance: 0}}
          - {table: log_calls, where: {id: 1}, count: 0}
    """
    right = [refund(), update(balance=0), sql("delete from log_calls")]
    task = desk.task("expect: no_other_change", checks)
    assert told(task, *right) == []
    for extra, finding in [
        (
            sql("delete from customers where id = 'C-2'"),
            "customers C-2 was deleted, which no check asks for.",
        ),
        (refund(1, "C-2"), "refunds R-900002 was created, which no check asks for."),
        (update(name="D"), 'In customers C-1, name became "D", but should stay "Dana Whitfield".'),
    ]:
        assert told(desk.task(checks), *right, extra) == []
        assert told(task, *right, extra) == [finding]


def test_globs_name_tables_and_fields(desk):
    task = desk.task("ignore: ['log_*', '*.stree?']", "forbid: [{table: '*'}]")
    assert told(task, sql("delete from log_calls"), update(street="x")) == []
    assert len(told(task, refund(), update(name="D"))) == 2
    own = desk.task("forbid: [{table: '*', unless: {customer_id: C-1}}]")
    assert [len(told(own, each)) for each in (refund(), refund(1, "C-2"), update(name="D"))] == [
        0,
        1,
        1,
    ]
    pooled = desk.task("require: [{table: '[rt]*', count: 2}]")
    assert told(pooled, refund(), call("open_ticket")) == []
    assert told(pooled, refund()) == ["refunds and tickets must hold exactly 2 rows, but hold 1."]


def test_a_function_of_the_domain_is_a_check(desk):
    limited = desk.task("require: [{check: within_limit, with: {limit: 15}}]")
    assert told(limited, refund()) == []
    verdict = play(limited, [refund(), refund()]).verdict
    assert [f.message for f in verdict.findings] == [
        "The refunds come to 20, over the limit of 15."
    ]
    assert len(verdict.changes) == 2
    asking = desk.task("require: [{check: asks_first}, {check: asserts}]")
    assert told(asking, say("Sure?")) == []
    assert told(asking, refund()) == [
        "The check asks_first failed. The agent must ask before it acts.",
        "Something changed.",
    ]


@pytest.mark.parametrize(
    ("given", "cause"), [("{}", "ZeroDivisionError"), ("{answer: 3}", "gave int")]
)
def test_a_function_that_breaks_gives_no_verdict(desk, given, cause):
    verdict = play(desk.task(f"require: [{{check: broken, with: {given}}}]"), []).verdict
    assert verdict.outcome == "error" and not verdict.agent_error and cause in verdict.error
