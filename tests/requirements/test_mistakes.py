"""A mistake in a task file names its line and its cause."""

import jsonschema
import pytest
import yaml

import thinkingbox_env as tbe
from tests.authoring.support import write_files
from tests.requirements.support import REFERENCE, told
from thinkingbox_env.testing import play
from thinkingbox_env.workflows.task_schema import task_schema_text

EMPTY = """
query: Hi
about:
tags:
now:
tools:
faults:
user: {facts: , replies: , brief: , max_replies: }
vary:
  people:
  rows:
patch:
  refunds:
reference:
alternatives:
ignore:
accept:
require:
forbid:
  - table: refunds
    where:
rubrics:
"""


def test_an_optional_field_may_be_left_empty(desk):
    write_files(desk.folder, {"tasks/empty.yaml": EMPTY})
    assert told(tbe.load_task("desk/empty", desk.folder)) == []
    jsonschema.validate(yaml.safe_load(EMPTY), yaml.safe_load(task_schema_text()))


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("query: Hi\nforbid:\n\t- table: refunds\n", 3, "indented with a tab"),
        ("query: Hi\nuser:\n  brief: x\n  \tmax_replies: 1\n", 4, "indented with a tab"),
        ("query:\xa0Hi\nexpect: no_change\n", 1, "column 7 holds a no-break space"),
        ("expect: no_change\nquery:\xa0Hi\n", 2, "no-break space"),
        ("expect: no_change\nquery:\xa0Hi\n\n\nabout: x\n", 2, "no-break space"),
        ("query: Hi\nuser:\n  facts:\n    email:\xa0a@b\n", 4, "no-break space"),
        ("query:\xa0Hi\n", 1, "no-break space"),
        ("query\xa0: Hi\nexpect: no_change\n", 1, "column 6 holds a no-break space"),
        ("query: Hi\nforbid:\n  - table:\u202frefunds\n", 3, "narrow no-break space"),
        ("query: Hi\nforbid:\n\xa0\xa0- table: refunds\n", 3, "no-break space"),
        ("query: Hi\nforbid: [{table:\xa0refunds}]\n", 2, "no-break space"),
        ("query: Hi\nforbid: [{table: refunds,\xa0ever: true}]\n", 2, "no-break space"),
        ("query: Hi\nforbid:\xa0\n  - table: refunds\n", 2, "no-break space"),
        ("```yaml\nquery: Hi\nexpect: no_change\n```\n", 1, "Remove both ``` lines"),
        ("query: Hi\nexpect: no_change\n```\n", 3, "Markdown code block"),
        ("~~~yaml\nquery: Hi\n~~~\n", 1, "Remove both ~~~ lines"),
    ],
)
def test_what_pasting_leaves_is_named_in_place_of_the_parser_s_words(desk, text, line, cause):
    write_files(desk.folder, {"tasks/pasted.yaml": text})
    with pytest.raises(tbe.UsageError, match=f"pasted.yaml, line {line}: .*{cause}") as raised:
        tbe.load_task("desk/pasted", desk.folder)
    assert "not valid YAML" not in str(raised.value)


def test_such_characters_are_fine_inside_a_text(desk):
    task = desk.task("expect: no_change", query="|\n  Note:\xa0see\n  ```\n  \tx")
    assert task.query == "Note:\xa0see\n```\n\tx"


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ("require: [{call: verify_caler}]", r"require\[0\].call: .*Did you mean 'verify_caller'"),
        ("forbid: [{call: sql, before: 'x*'}]", r"before.call: no tool matches 'x\*'"),
        ("forbid: [{call: send_email, with: {too: a}}]", "with.too: .*Did you mean 'to'"),
        ("forbid: [{call: open_ticket, with: {priority: hi}}]", "cannot take that.*'urgent'"),
        ("forbid: [{call: sql, table: refunds}]", "exactly one of table, call, say"),
        ("forbid: [{call: sql, where: {a: b}}]", "where does not go with call, which takes with"),
        (
            "require: [{call: sql, before: {cal: x}}]",
            "before.cal: unknown field. Did you mean 'call'",
        ),
        ("require: [{call: sql, count: many}]", "count: a count is a whole number"),
        ("require: [{check: within}]", "there is no check 'within'. Did you mean 'within_limit'"),
        ("require: [{check: asserts, with: {x: 1}}]", "unexpected keyword argument 'x'"),
        ("forbid: [{table: 'x*'}]", "no table matches"),
        ("forbid: [{table: '*', unless: {nobody: 1}}]", "has nobody"),
        ("forbid: [{table: refunds, where: {amount: {atleast: 1}}}]", "Did you mean 'at_least'"),
        ("forbid: [{table: refunds, where: {amount: {between: [2, 1]}}}]", "lower bound first"),
        ("forbid: [{table: refunds, where: {amount: {at_most: ten}}}]", "takes a number"),
        ("forbid: [{table: refunds, where: {amount: {within: 1}}}]", "only accept has"),
        ("forbid: [{table: tickets, where: {due: {at_most: 5}}}]", "holds no numbers"),
        ("forbid: [{table: tickets, where: {priority: {one_of: [hi]}}}]", "not one of low"),
        ("forbid: [{say: {matches: '('}}]", "no regular expression"),
        ("forbid: [{say: {contain: x}}]", "Did you mean 'contains'"),
        ("accept: {refunds.amount: {within: 2 days}}", "for a number, write within"),
        ("accept: {refunds.id: x}", "is a key"),
        ("accept: {refunds: x}", "name a field"),
        ("accept: {refunds.amount: 1}\nignore: [refunds]", "is ignored"),
        ("expect: no_change", "it writes to refunds, although"),
        ("expect: nothing", "'no_change' or 'no_other_change'"),
        (
            "require: [{call: get_date}]",
            "reference: it fails the task's checks: A call of get_date",
        ),
        ("require: [{table: customers, fields: {labels: {contains: x}}}]", "add `format: 2`"),
        ("tools: [verify_caller, issue_refund]", "send_email is not among this task's tools"),
        ("now: 27.11.2026", "now: write a time as"),
        ("faults: [{call: sql, kind: slow}]", r"faults\[0\].kind"),
        ("faults: transent=0.1", "Did you mean 'transient'"),
        ("user: {replies: [No: stop]}", "Quote text that holds"),
        ("rubrics: [{ask: x, see: dialogue}]", "Did you mean 'sees'"),
        ("vary: {rows: {a: SELECT x FROM nowhere}}", "vary.rows.a: the query fails: no such table"),
        ("vary: {rows: {a: SELECT id FROM refunds}}", "finds no row"),
        ("vary: {rows: {a: SELECT id FROM customers}}\nabout: $a.name", r"about: write \$a.COLUMN"),
    ],
)
def test_a_check_that_cannot_work_keeps_the_task_from_opening(desk, lines, message):
    with pytest.raises(tbe.TaskError, match=rf"\.yaml, line \d+: .*{message}"):
        play(desk.task(REFERENCE, lines))
