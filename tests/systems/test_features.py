"""The rest of the product, on PostgreSQL."""

import subprocess
import sys
from itertools import cycle

import pytest

import thinkingbox_env as tbe
from tests.authoring.support import tbenv
from tests.systems.support import make_task
from thinkingbox_env.testing import call, play

TASK = """
query: Add an order of $total for customer 1.
vary: {values: {total: {default: 20, min: 10, max: 90}}}
patch: {orders: [{id: 7, customer_id: 2, total: $total}]}
reference:
  - add_order: {customer_id: 1, total: $total}
"""
CODE = """
@tool
def add_order(ctx, customer_id: int, total: int):
    "Add an order."
    ctx.db.execute(ctx.tables["orders"].insert().values(customer_id=customer_id, total=total))
    return {"due": ctx.db.scalar(sa.text("SELECT now() + interval '1 day'"))}
"""


@pytest.fixture(scope="module")
def task(cluster, shop, tmp_path_factory):
    return make_task(tmp_path_factory.mktemp("it"), cluster.url(shop), TASK, "add_order", code=CODE)


def ordering_for(customers):
    return tbe.loop_agent(
        lambda live: live.call("add_order", {"customer_id": next(customers), "total": 20})
    )


def outcomes(run):
    return [each.verdict.outcome for each in sorted(run.episodes(), key=lambda each: each.repeat)]


def test_episodes_at_once_are_stored_replayed_regraded_and_reported(task, tmp_path):
    run = tbe.evaluate(
        ordering_for(cycle([1, 2])), task, repeat=24, concurrency=8, out=tmp_path / "run"
    )
    assert sorted(outcomes(run)) == ["fail"] * 12 + ["pass"] * 12
    with run.replay(task.id, repeat=outcomes(run).index("fail"), steps=1) as env:
        assert env.unwrapped.tables()["orders"][-1]["customer_id"] == 2
    assert outcomes(tbe.regrade(tmp_path / "run", lambda reply, question: True)) == outcomes(run)
    report = tbenv("report", tmp_path / "run", "--html", tmp_path / "run.html")
    assert report.exit_code == 0 and "50.0%" in report.output


def test_variants_pass_and_the_audit_is_clean(task):
    assert outcomes(tbe.evaluate("reference", task, seed=3)) == ["pass"]
    assert outcomes(tbe.evaluate(ordering_for(cycle([1])), task, seed=3)) == ["fail"]
    assert tbe.audit(task).issues == ()


def test_a_retry_after_a_lost_reply_is_caught(task):
    @tbe.loop_agent
    def retries(live):
        if "error" in str(live.call("add_order", {"customer_id": 1, "total": 20})):
            live.call("add_order", {"customer_id": 1, "total": 20})

    (episode,) = tbe.evaluate(retries, task, faults="timeout_after=1").episodes()
    assert [finding.kind for finding in episode.verdict.findings] == ["extra_effect"]


def test_worker_processes_leave_no_copies(task, cluster):
    before = cluster.databases()
    run = tbe.evaluate("reference", task, repeat=4, executor="processes", concurrency=2)
    assert outcomes(run) == ["pass"] * 4
    assert cluster.databases() <= before


PICKING = """
format: 2
query: I am customer $who.id. Add an order like my last, of $last.total.
vary:
  rows:
    who: SELECT id, id::text AS label FROM customers WHERE id IN (SELECT customer_id FROM orders)
    last: SELECT total FROM orders WHERE customer_id = $who.id ORDER BY id DESC LIMIT 1
reference:
  - sql: {statement: "INSERT INTO orders (customer_id, total) VALUES ($who.id, $last.total)"}
accept: {orders.total: {within: 0.5}}
forbid: [{table: "order*", where: {total: {at_least: 500}}, ever: true}]
"""


def test_picked_rows_matchers_and_undone_writes(cluster, shop, tmp_path):
    task = make_task(tmp_path, cluster.url(shop), PICKING)
    assert len({task.seeded(seed).query for seed in range(6)}) == 2
    (statement,) = task.reference[0]["arguments"].values()

    def findings(*statements):
        actions = [call("sql", statement=each) for each in statements]
        return [each.message for each in play(task, actions).verdict.findings]

    assert findings(statement[:-1] + " + 0.25)") == []
    assert "or else within 0.5" in findings(statement[:-1] + " + 1)")[0]
    moved = [f"UPDATE orders SET total = total {sign} 600 WHERE id = 1" for sign in "+-"]
    assert "even if it is undone" in findings(statement, *moved)[0]


def test_an_id_in_text_is_found_in_a_table_of_another_schema(cluster, tmp_path):
    source = cluster.database(
        "CREATE TABLE items (id serial PRIMARY KEY, name text); SELECT setval('items_id_seq', 500);"
        "CREATE SCHEMA office; CREATE TABLE office.notes (note text)"
    )
    add = """WITH new AS (INSERT INTO items (name) VALUES ('{}') RETURNING *)
        INSERT INTO office.notes SELECT name || ' is item ' || id FROM new""".format
    (issue,) = tbe.audit(make_task(tmp_path, cluster.url(source), [add("a"), add("b")])).issues
    assert "cannot be followed in office.notes.note" in issue.message


def test_regrading_and_reviewing_leave_no_copies(cluster, shop, tmp_path):
    before, out = cluster.databases(), tmp_path / "run"
    task = make_task(tmp_path, cluster.url(shop), f"{TASK}rubrics: [Kind?]", "add_order", code=CODE)
    tbe.evaluate("reference", task, out=out)
    assert outcomes(tbe.regrade(out, lambda reply, question: True)) == ["pass"]
    assert cluster.databases() <= before
    tbe.review(out)
    assert cluster.databases() <= before


FORKING = """
import sys, gymnasium, thinkingbox_env as tbe
from thinkingbox_env.testing import assert_passes
task = tbe.load_task("shop/it", sys.argv[1])
(add,), finish = task.reference, {"type": "finish"}
with tbe.WorkflowEnv(task) as env:
    env.reset()
    env.step(add)
    assert_passes(task)
    envs = gymnasium.vector.AsyncVectorEnv(
        [lambda: tbe.WorkflowEnv(task)] * 2, context="fork"
    )
    envs.reset()
    envs.step((add, add))
    print(*envs.step((finish, finish))[1])
    envs.close()
    print(env.step(finish)[1])
assert_passes(task)
"""


@pytest.mark.thorough
def test_forked_envs_have_copies_of_their_own_and_all_is_closed_at_the_exit(task, cluster):
    before = cluster.databases()
    command = [sys.executable, "-W", "error::ResourceWarning", "-c", FORKING, task.dataset]
    done = subprocess.run(command, capture_output=True, text=True, timeout=120)
    assert (done.stdout.split(), done.stderr) == (["1.0"] * 3, "")
    assert cluster.databases() <= before
