"""Blame on PostgreSQL, where keys are random and triggers write too."""

import pytest

from tests.systems.support import make_task
from tests.verdicts.support import marks
from thinkingbox_env.testing import call

TOOLS = """
@tool
def refund(ctx, order_id: int, amount: float):
    "Refund an order."
    ctx.db.execute(ctx.tables["refunds"].insert(), {"order_id": order_id, "amount": amount})

@tool
def set_status(ctx, order_id: int, status: str):
    "Change an order's status."
    orders = ctx.tables["orders"]
    ctx.db.execute(orders.update().where(orders.c.id == order_id), {"status": status})
"""
TASK = """
query: Refund order 1.
reference:
  - refund: {order_id: 1, amount: 5}
  - set_status: {order_id: 1, status: refunded}
"""
READ = call("sql", statement="SELECT * FROM orders")
UNDO = call(
    "sql", statement='DELETE FROM refunds; DELETE FROM "Back Office"."Audit Log" WHERE "order" = 1'
)


def refund(amount=5):
    return call("refund", order_id=1, amount=amount)


def status(value="refunded", order_id=1):
    return call("set_status", order_id=order_id, status=value)


CASES = {
    "a wrong value, in another order": ([READ, status(), refund(6)], {"call_3"}),
    "a skipped step": ([refund(), READ], {"step 2"}),
    "a failed attempt": ([refund(), status("returned"), READ], {"step 2", "tried call_2"}),
    "a repeat": ([refund(), status(), refund()], {"call_3"}),
    "the wrong row": ([refund(), status(order_id=2)], {"call_2", "step 2"}),
    "a mistake is put right, and a step skipped": ([refund(6), UNDO, refund()], {"step 2"}),
}


@pytest.fixture(scope="module")
def task(cluster, shop, tmp_path_factory):
    folder = tmp_path_factory.mktemp("blame")
    return make_task(folder, cluster.url(shop), TASK, "sql, refund, set_status", code=TOOLS)


@pytest.mark.parametrize(("actions", "expected"), CASES.values(), ids=list(CASES))
def test_what_is_marked(task, actions, expected):
    assert marks(task, actions) == expected
