"""A call is blamed only if it is known to have left the reference, whatever the agent's route."""

import pytest

import thinkingbox_env as tbe
from benchmarks.blame import KINDS, sweep
from tests.verdicts.support import Desk, add, marks, sql
from thinkingbox_env.grading import blame
from thinkingbox_env.testing import call, play

SCHEMA = """
CREATE TABLE tickets (id INTEGER PRIMARY KEY, who TEXT, status TEXT, priority TEXT, note TEXT);
CREATE TABLE orders (id INTEGER PRIMARY KEY, quantity INTEGER, balance INTEGER);
CREATE TABLE invoices (id INTEGER PRIMARY KEY, total INTEGER, note TEXT);
CREATE TABLE tags (name TEXT, weight INTEGER);
INSERT INTO orders VALUES (1, 1, 100), (2, 1, 100);
INSERT INTO tags VALUES ('old', 1);
"""
CODE = """
@tool
def get_edit(ctx: Context, table: str, id: int, row: dict[str, Any]):
    "Update a row, under a name that suggests a look-up."
    target = ctx.tables[table]
    if not ctx.db.execute(target.update().where(target.c.id == id), row).rowcount:
        raise ToolError("No such row.")

@tool
def charge(ctx: Context, amount: int):
    "Take from the first order's balance."
    ctx.db.execute(sa.text(f"UPDATE orders SET balance = balance - {amount} WHERE id = 1"))

@tool
def invoice(ctx: Context, note: str = "", reason: str = ""):
    "Bill the first order. The reason is not stored."
    total = 10 * ctx.db.scalar(sa.text("SELECT quantity FROM orders WHERE id = 1"))
    ctx.db.execute(ctx.tables["invoices"].insert(), {"total": total, "note": note})
"""


def edit(table, id, **row):
    return call("get_edit", table=table, id=id, row=row)


def ticket(who="ada", **row):
    return add("tickets", **{"who": who, "status": "open", "priority": "low", **row})


def solve(id=1, **row):
    return edit("tickets", id, **{"status": "solved", **row})


def quantity(number, id=1):
    return edit("orders", id, quantity=number)


def charge(amount):
    return call("charge", amount=amount)


def tag(name, weight=1):
    return add("tags", name=name, weight=weight)


@pytest.fixture(scope="module")
def desk(tmp_path_factory):
    options = "ignore=['tickets.note', 'invoices.note']"
    return Desk(tmp_path_factory.mktemp("blame"), SCHEMA, CODE, options)


BILL = call("invoice")
ROUTES = {
    "a later update only touches the row": (
        [ticket(), solve()],
        [ticket(priority="high"), solve()],
        {"call_1"},
    ),
    "the follow-up is skipped": ([ticket(), solve()], [ticket(note="Mine")], {"step 2"}),
    "another first value, and no follow-up": (
        [ticket(), solve()],
        [ticket(status="new")],
        {"step 2"},
    ),
    "another first value, and the follow-up on the wrong row": (
        [ticket(), ticket("bo"), solve()],
        [ticket(status="new"), ticket("bo"), solve(2)],
        {"call_3", "step 3"},
    ),
    "a value is left to a follow-up that repeats it, and is skipped": (
        [ticket(), solve(priority="low")],
        [ticket(priority=None)],
        {"step 2"},
    ),
    "the follow-up is refused": (
        [ticket(), solve()],
        [ticket(), solve(9)],
        {"step 2", "tried call_2"},
    ),
    "a failed call is no attempt at another step": (
        [quantity(2), ticket(), solve()],
        [quantity(2, id=9), quantity(2), ticket()],
        {"step 3"},
    ),
    "another order": (
        [ticket(), quantity(2), tag("a")],
        [tag("a"), quantity(3), ticket()],
        {"call_2"},
    ),
    "two updates for one, the second wrong": (
        [ticket(), solve(priority="high")],
        [ticket(), solve(), edit("tickets", 1, priority="urgent")],
        {"call_3"},
    ),
    "two updates for one, the second forgotten": (
        [ticket(), solve(priority="high")],
        [ticket(), solve()],
        {"step 2"},
    ),
    "one call for two, with a wrong value": (
        [ticket(), solve()],
        [ticket(status="solved", priority="high")],
        {"call_1"},
    ),
    "a wrong value is corrected, and another is not": (
        [quantity(2), ticket()],
        [quantity(5), quantity(2), ticket("bo")],
        {"call_3"},
    ),
    "a right value is spoilt": ([quantity(2)], [quantity(2), quantity(1)], {"call_2"}),
    "a right sum is spoilt": ([charge(5)], [charge(2), charge(3), charge(4)], {"call_3"}),
    "an earlier step is done again": (
        [quantity(2), quantity(3)],
        [quantity(2), quantity(3), quantity(2)],
        {"call_3"},
    ),
    "right calls in the wrong order": (
        [quantity(2), quantity(3)],
        [quantity(3), quantity(2)],
        set(),
    ),
    "other generated ids": (
        [ticket("ada"), ticket("bo"), solve(1), solve(2, priority="high")],
        [ticket("bo"), ticket("ada"), solve(2)],
        {"step 4"},
    ),
    "the wrong row": ([quantity(2)], [quantity(2, id=2)], {"call_1", "step 1"}),
    "a repeat whose row is the one used": (
        [ticket(), solve(1)],
        [ticket(), ticket(), solve(2)],
        {"call_2"},
    ),
    "the wrong one of two new rows": (
        [
            ticket("ada"),
            solve(1, priority="high"),
            ticket("bo"),
            edit("tickets", 2, status="void", priority="none"),
        ],
        [
            ticket("ada"),
            solve(1, priority="high"),
            ticket("bo"),
            edit("tickets", 1, status="void", priority="none"),
        ],
        {"call_4"},
    ),
    "the closer of two failed calls": (
        [ticket(), solve()],
        [ticket(), solve(11), solve(9, priority="low")],
        {"step 2", "tried call_2"},
    ),
    "one step twice, for two": (
        [ticket("ada"), quantity(2), ticket("bo")],
        [ticket("bo"), quantity(2), ticket("bo")],
        {"step 1"},
    ),
    "a row is spoilt and made anew": (
        [ticket()],
        [ticket(), solve(), ticket()],
        set(),
    ),
    "no key, a wrong value": (
        [tag("a"), tag("b")],
        [tag("a", 2), tag("b")],
        {"call_1", "step 1"},
    ),
    "no key, a repeat": ([tag("a"), tag("b")], [tag("a"), tag("a"), tag("b")], {"call_2"}),
    "no key, a deletion": ([tag("a")], [sql("DELETE FROM tags"), tag("a")], {"call_1"}),
    "a value derived from a wrong one": ([quantity(2), BILL], [quantity(3), BILL], {"call_1"}),
    "a value derived from a skipped step": ([quantity(2), BILL], [BILL], {"step 1"}),
    "derived, by a call in other words": (
        [quantity(2), call("invoice", note="Two", reason="Asked")],
        [quantity(3), call("invoice", note="Mine", reason="My own")],
        {"call_1"},
    ),
    "derived from a value that is then corrected": (
        [quantity(2), call("invoice", reason="Asked")],
        [quantity(3), call("invoice", reason="My own"), quantity(2)],
        set(),
    ),
    "derived too early": ([quantity(2), BILL], [BILL, quantity(2)], set()),
    "a sum with a wrong term": ([charge(5), charge(7)], [charge(6), charge(7)], {"call_1"}),
    "a sum with a term missing": ([charge(5), charge(7)], [charge(7)], {"step 1"}),
    "a sum with a term twice": (
        [charge(5), charge(7)],
        [charge(5), charge(5), charge(7)],
        {"call_2"},
    ),
    "a sum in two parts, after a wrong term": (
        [charge(5), charge(20)],
        [charge(6), charge(9), charge(11)],
        set(),
    ),
    "another tool does the same": (
        [quantity(2), ticket()],
        [sql("UPDATE orders SET quantity = 2 WHERE id = 1")],
        {"step 2"},
    ),
    "another tool does otherwise": (
        [quantity(2)],
        [sql("UPDATE orders SET quantity = 4 WHERE id = 1")],
        {"call_1"},
    ),
    "a new row is deleted again": (
        [ticket()],
        [ticket(), sql("DELETE FROM tickets")],
        {"call_2"},
    ),
    "a wrong row is deleted again": (
        [ticket("ada"), quantity(2)],
        [ticket("bo"), sql("DELETE FROM tickets"), ticket("ada")],
        {"step 2"},
    ),
}


@pytest.mark.parametrize(("reference", "actions", "expected"), ROUTES.values(), ids=list(ROUTES))
def test_what_is_marked(desk, reference, actions, expected):
    assert marks(desk.task(*reference), actions) == expected


def test_a_call_that_an_alternative_makes_is_right(desk):
    other = [{"get_edit": each["arguments"]} for each in (quantity(7), quantity(7, id=2))]
    task = desk.task(quantity(2), alternatives=[other])
    assert marks(task, [quantity(7)]) == {"step 1"}
    assert marks(task, [quantity(7), quantity(8, id=2)]) == {"call_2"}
    (found,) = play(task, [quantity(7, id=2)]).verdict.findings
    assert found.reference_call == {"name": "get_edit", "arguments": quantity(7)["arguments"]}


def test_a_call_that_met_a_fault_is_an_attempt_and_a_blind_retry_is_blamed(desk):
    task = desk.task(quantity(2), BILL)
    lost, landed = (f"{kind}=1,tools=invoice" for kind in ("timeout_before", "timeout_after"))
    assert marks(task, [quantity(2), BILL], faults=lost) == {"step 2", "tried call_2"}
    assert marks(task, [quantity(2), BILL, BILL], faults=landed) == {"call_3"}


def test_without_a_reference_only_a_forbidden_change_has_a_culprit(desk):
    required = {"table": "tickets", "fields": {"status": "solved"}}
    task = desk.task(require=[required], forbid=[{"table": "orders"}])
    assert marks(task, [ticket(), quantity(2), tag("a")]) == {"call_2"}
    assert marks(desk.task(expect="no_change"), [sql("SELECT 1"), quantity(2)]) == {"call_2"}


def test_a_value_that_is_accepted_is_not_blamed(desk):
    task = desk.task(quantity(2), BILL, accept={"orders.quantity": {"between": [1, 3]}})
    assert "call_2" not in marks(task, [quantity(3), BILL])
    assert marks(task, [quantity(9), BILL]) == {"call_1"}


def test_a_failure_to_trace_loses_no_verdict(desk, monkeypatch, caplog):
    monkeypatch.setattr(blame, "Alignment", None)
    assert marks(desk.task(quantity(2)), [quantity(3)]) == set()
    assert "could not be traced" in caplog.text


def test_a_claim_that_is_never_denied_is_not_blamed_on_its_opening():
    task = tbe.load_task("insurance/excluded-driver")
    *start, denial = task.reference
    assert denial["tool_name"] == "deny_claim"
    assert marks(task, start) == {"step 5"}


@pytest.mark.parametrize("every", [24, pytest.param(4, marks=pytest.mark.thorough)])
def test_slips_in_the_built_in_tasks_are_traced(every):
    trials = sweep(tbe.load_tasks()[::every], each_kind=1, in_turn=True)
    failed = [trial for trial in trials if trial.findings]
    assert {trial.slips[0].kind for trial in failed} == set(KINDS)
    assert [trial for trial in failed if trial.blames_right_call] == []
    assert sum(trial.is_traced for trial in failed) >= 0.98 * len(failed)
