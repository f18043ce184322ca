"""Giving money back."""

from thinkingbox_env import Context, ToolError, tool
from thinkingbox_suite.money import Amount
from thinkingbox_suite.retail.tables import (
    CreditReason,
    Order,
    Payment,
    Refund,
    RefundReason,
    StoreCredit,
)


@tool
def issue_refund(ctx: Context, payment_id: str, amount: Amount, reason: RefundReason) -> Refund:
    """Pay back all or part of one payment, at once. This cannot be undone."""
    payment = ctx.get(Payment, payment_id)
    left = payment.amount - sum(refund.amount for refund in ctx.find(Refund, payment_id=payment_id))
    if amount > left:
        raise ToolError(f"Only {left} of {payment_id} is left to refund.")
    refund = Refund(
        id=ctx.new_id("RF"),
        order_id=payment.order_id,
        payment_id=payment_id,
        amount=amount,
        reason=reason,
    )
    return ctx.add(refund)


@tool
def issue_store_credit(
    ctx: Context, order_id: str, amount: Amount, reason: CreditReason
) -> StoreCredit:
    """Give an order's customer credit to spend in the shop. This cannot be undone."""
    ctx.get(Order, order_id)
    return ctx.add(
        StoreCredit(id=ctx.new_id("SC"), order_id=order_id, amount=amount, reason=reason)
    )
