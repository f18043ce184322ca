"""Stopping payments, and getting money back."""

from decimal import Decimal

from thinkingbox_env import Context, ToolError, tool
from thinkingbox_suite.money import Amount, Fee
from thinkingbox_suite.neobank.tables import (
    Account,
    Credit,
    CreditReason,
    Dispute,
    DisputeReason,
    Mandate,
    Recall,
    RecallReason,
    Remedy,
    Transaction,
)

_MONEY_IN = ("card_refund", "transfer_in", "salary")


@tool
def cancel_transaction(ctx: Context, transaction_id: str) -> Transaction:
    """Cancel a scheduled transfer, or release a pending card hold. This cannot be undone."""
    entry = ctx.get(Transaction, transaction_id)
    if entry.status == "posted":
        raise ToolError(f"{transaction_id} has already been posted.")
    entry.status = "cancelled"
    return entry


@tool
def cancel_mandate(ctx: Context, mandate_id: str) -> Mandate:
    """Stop a payee's future direct debits. Only the payee can set the mandate up again."""
    mandate = ctx.get(Mandate, mandate_id)
    mandate.status = "cancelled"
    return mandate


@tool
def open_dispute(
    ctx: Context,
    transaction_id: str,
    reason: DisputeReason,
    amount: Amount,
    provisional_credit: Fee,
) -> Dispute:
    """Dispute one card payment or ATM withdrawal with the card network. This cannot be undone.

    Args:
        amount: How much of the transaction is disputed.
        provisional_credit: What we pay the customer tonight, ahead of the outcome; 0 for nothing.
    """
    if _debit(ctx, transaction_id, Dispute, amount).kind not in ("card_payment", "atm_withdrawal"):
        raise ToolError(f"{transaction_id} was not made with a card.")
    if provisional_credit > amount:
        raise ToolError("The provisional credit cannot exceed the disputed amount.")
    dispute = Dispute(
        id=ctx.new_id("D"),
        transaction_id=transaction_id,
        reason=reason,
        amount=amount,
        provisional_credit=provisional_credit,
    )
    return ctx.add(dispute)


@tool
def credit_back(ctx: Context, transaction_id: str, amount: Amount, reason: CreditReason) -> Credit:
    """Pay back all or part of one fee or payment, at once. This cannot be undone or added to."""
    entry = _debit(ctx, transaction_id, Credit, amount)
    ctx.get(Account, entry.account_id).balance += amount
    return ctx.add(
        Credit(id=ctx.new_id("CR"), transaction_id=transaction_id, amount=amount, reason=reason)
    )


@tool
def recall_transfer(ctx: Context, transaction_id: str, reason: RecallReason, fee: Fee) -> Recall:
    """Ask the receiving bank to send a posted transfer back. This cannot be undone.

    Args:
        fee: Billed on the next statement; 0 if free.
    """
    if _debit(ctx, transaction_id, Recall).kind != "transfer_out":
        raise ToolError(f"{transaction_id} is not a transfer.")
    return ctx.add(
        Recall(id=ctx.new_id("RC"), transaction_id=transaction_id, reason=reason, fee=fee)
    )


def _debit(
    ctx: Context, transaction_id: str, remedy: type[Remedy], amount: Decimal = Decimal(0)
) -> Transaction:
    """A transaction that took at least this amount, and has not had this remedy yet."""
    entry = ctx.get(Transaction, transaction_id)
    if entry.status != "posted" or entry.kind in _MONEY_IN:
        raise ToolError(f"{transaction_id} is not a posted payment or fee.")
    if amount > entry.amount:
        raise ToolError(f"{transaction_id} was for only {entry.amount}.")
    if ctx.find(remedy, transaction_id=transaction_id):
        raise ToolError(f"{transaction_id} already has a {remedy.__name__.lower()}.")
    return entry
