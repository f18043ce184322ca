"""Cards, and who may charge them."""

from thinkingbox_env import Context, ToolError, tool
from thinkingbox_suite.money import Fee
from thinkingbox_suite.neobank.tables import (
    CancelReason,
    Card,
    CardOrder,
    Delivery,
    MerchantBlock,
    Transaction,
)


@tool
def set_card_frozen(ctx: Context, card_id: str, frozen: bool) -> Card:
    """Freeze a card, or unfreeze it."""
    card = _live_card(ctx, card_id)
    card.status = "frozen" if frozen else "active"
    return card


@tool
def cancel_card(ctx: Context, card_id: str, reason: CancelReason) -> Card:
    """Cancel a card for good. No replacement is ordered."""
    card = _live_card(ctx, card_id)
    card.status, card.cancel_reason, card.cancelled_on = "cancelled", reason, ctx.today
    return card


@tool
def order_card(ctx: Context, replaces_card_id: str, delivery: Delivery, fee: Fee) -> CardOrder:
    """Post a replacement for a card to the customer's home. This cannot be undone.

    Args:
        fee: The total for the card and its delivery, billed on the next statement; 0 if free.
    """
    card = ctx.get(Card, replaces_card_id)
    if ctx.find(CardOrder, replaces_card_id=card.id):
        raise ToolError(f"A replacement for {card.id} has already been ordered.")
    order = CardOrder(
        id=ctx.new_id("CO"),
        account_id=card.account_id,
        replaces_card_id=card.id,
        delivery=delivery,
        fee=fee,
    )
    return ctx.add(order)


@tool
def block_merchant(ctx: Context, transaction_id: str) -> MerchantBlock:
    """Refuse all future card payments from the account to the merchant of this payment."""
    payment = ctx.get(Transaction, transaction_id)
    if payment.kind != "card_payment":
        raise ToolError(f"{transaction_id} is not a card payment.")
    block = {"account_id": payment.account_id, "merchant": payment.counterparty}
    if existing := ctx.find(MerchantBlock, **block):
        return existing[0]
    return ctx.add(MerchantBlock(id=ctx.new_id("MB"), **block))


def _live_card(ctx: Context, card_id: str) -> Card:
    card = ctx.get(Card, card_id)
    if card.status == "cancelled":
        raise ToolError(f"{card_id} has been cancelled.")
    return card
