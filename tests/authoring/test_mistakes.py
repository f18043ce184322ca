"""A mistake in a task file names the file, the line, the field and the likely fix."""

import pytest

from tests.core.support import task_from
from thinkingbox_env import UsageError
from thinkingbox_env.testing import play

STEPS = "query: Hi\nreference:\n"
VALID = STEPS + "  - open_ticket: {customer_id: C-100}\n"
ROW = VALID + "patch:\n  customers:\n    - "

# The file, then the line, the field and the fix that the message must hold.
MISTAKES = [
    ("reference: [untag: {tag_id: 1}]", 1, "query", "required"),
    (VALID.replace("query", "querry"), 1, "querry", "Did you mean 'query'?"),
    ("query: Hi", 1, "top level", "add a reference"),
    ("query: Re: my order", 1, "not valid YAML", "quote any value"),
    (STEPS + "  - untag: {}\n - untag: {}", 4, "not valid YAML", "Indent with spaces"),
    (STEPS + "  open_ticket: {}", 2, "reference", "Start each item with '- '"),
    (STEPS + "  - open_ticket", 3, "reference[0]", "tool_name: {argument: value}"),
    (STEPS + "  - untag:\n    tag_id: 1", 3, "reference[0]", "indent its arguments"),
    (STEPS + "  - tool: untag\n    arguments: {}", 3, "reference[0]", "- tool_name:"),
    (STEPS + "  - open_tiket: {}", 3, "reference[0]", "Did you mean 'open_ticket'?"),
    (STEPS + "  - zzz: {}", 3, "reference[0]", "get_customer, open_ticket"),
    (STEPS + "  - untag: {zzz: 1}", 3, "reference[0].untag.zzz", "Use tag_id."),
    (STEPS + "  - untag: {tag_id:1}", 3, "reference[0].untag.tag_id:1", "space after the colon"),
    (STEPS + "  - untag: {}", 3, "reference[0].untag", "tag_id: Field required"),
    (STEPS + "  - untag:\n      tag_id: one", 4, "reference[0].untag.tag_id", "Found 'one'"),
    (STEPS + "  - untag: {tag_id: $tag}", 3, "reference[0].untag.tag_id", "under vary.values"),
    (STEPS + "  - untag: {tag_id: 7}", 3, "reference[0]", "There is no tag 7"),
    (VALID + "alternatives:\n  - untag: {}", 5, "alternatives[0]", "expected a list"),
    (VALID + "rubrics: Is it polite?", 4, "rubrics", "[brackets]"),
    (VALID + "rubrics:\n  - Does it say: sorry?", 5, "rubrics[0]", "Quote text that holds ': '"),
    (VALID + "facts: {a: b}", 4, "facts", "belongs under `user:`"),
    (VALID + "user:\n  rubrics: [a]", 5, "user.rubrics", "belongs at the top level"),
    (VALID + "user:\n  facts: {home: 1 Elm St, Leeds}", 5, "user.facts.Leeds", "a comma ends it"),
    (VALID + "patch:\n  customer: []", 5, "patch.customer", "Did you mean 'customers'?"),
    (ROW + "{id: C-1}", 6, "patch.customers[0]", "give a value for customers.name"),
    (ROW + "{id: C-1, name: Doe, Jo}", 6, "patch.customers[0].Jo", "rest of name, quote"),
    (ROW + "{id: C-1, nmae: Jo}", 6, "patch.customers[0].nmae", "Did you mean 'name'?"),
    (VALID + "ignore: [tickets.subjct]", 4, "ignore", "Did you mean 'subject'?"),
    (VALID + "forbid: [tickets]", 4, "forbid[0]", "Its fields are table, where"),
    (VALID + "forbid: [{table: tags, change: add}]", 4, "forbid[0].change", "'insert'"),
    (VALID + "require: [{table: tags, unless: {}}]", 4, "require[0].unless", "Use table, where"),
    (VALID + "require: [{table: tickets, count: 2}]", 2, "reference", "exactly 2 rows"),
    (VALID + "vary:\n  values: {x: {min: 1, max: 2}}", 5, "vary.values.x.default", "required"),
]


@pytest.mark.parametrize(("text", "line", "field", "fix"), MISTAKES, ids=range(len(MISTAKES)))
def test_a_mistake_is_located_and_comes_with_its_fix(tmp_path, text, line, field, fix):
    with pytest.raises(UsageError) as raised:
        play(task_from(tmp_path, text))
    assert f"case.yaml, line {line}: {field}: " in str(raised.value)
    assert fix in str(raised.value)
