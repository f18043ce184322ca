"""Changing, returning and replacing orders."""

from datetime import date

from thinkingbox_env import Context, ToolError, tool
from thinkingbox_suite.money import Amount
from thinkingbox_suite.retail.tables import (
    Address,
    Order,
    Product,
    Replacement,
    ReplacementReason,
    Return,
    ReturnMethod,
)


@tool
def cancel_order(ctx: Context, order_id: str) -> Order:
    """Cancel an order that has not been delivered. This refunds nothing, and cannot be undone."""
    order = ctx.get(Order, order_id)
    if order.status == "delivered":
        raise ToolError(f"{order_id} has been delivered.")
    order.status = "cancelled"
    return order


@tool
def change_delivery_address(ctx: Context, order_id: str, address_id: str) -> Order:
    """Send an order to another of its customer's saved addresses."""
    order = _awaiting_delivery(ctx, order_id)
    if ctx.get(Address, address_id).customer_id != order.customer_id:
        raise ToolError(f"{address_id} is not saved on the account that placed {order_id}.")
    order.address_id = address_id
    return order


@tool
def reschedule_delivery(ctx: Context, order_id: str, due_on: date) -> Order:
    """Set the day on which an order is to be delivered."""
    order = _awaiting_delivery(ctx, order_id)
    if due_on < ctx.today:
        raise ToolError(f"{due_on} is in the past.")
    order.due_on = due_on
    return order


@tool
def create_return(
    ctx: Context, order_id: str, method: ReturnMethod, refund_amount: Amount
) -> Return:
    """Authorise the return of a delivered order.

    Args:
        refund_amount: What is paid back, after any fees, once the warehouse has the appliance.
    """
    order = ctx.get(Order, order_id)
    if order.status != "delivered":
        raise ToolError(f"{order_id} has not been delivered.")
    if ctx.find(Return, order_id=order_id):
        raise ToolError(f"{order_id} already has a return.")
    if refund_amount > order.price + order.delivery_fee:
        raise ToolError(f"{refund_amount} is more than {order_id} cost.")
    return ctx.add(
        Return(id=ctx.new_id("RT"), order_id=order_id, method=method, refund_amount=refund_amount)
    )


@tool
def send_replacement(ctx: Context, order_id: str, reason: ReplacementReason) -> Replacement:
    """Ship the same product again, free. The carrier takes away the old one, if there is one."""
    product = ctx.get(Product, ctx.get(Order, order_id).product_id)
    if not product.in_stock:
        raise ToolError(f"The {product.name} is out of stock.")
    return ctx.add(Replacement(id=ctx.new_id("RP"), order_id=order_id, reason=reason))


def _awaiting_delivery(ctx: Context, order_id: str) -> Order:
    order = ctx.get(Order, order_id)
    if order.status in ("delivered", "cancelled"):
        raise ToolError(f"{order_id} has been {order.status}.")
    return order
