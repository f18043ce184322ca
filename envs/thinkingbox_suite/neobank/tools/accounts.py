"""Balances, limits and the standing of accounts."""

from datetime import date

from thinkingbox_env import Context, ToolError, tool
from thinkingbox_suite.money import Amount, Fee
from thinkingbox_suite.neobank.tables import Account, AccountStatus, Move


@tool
def move_money(
    ctx: Context, from_account_id: str, to_account_id: str, amount: Amount, penalty: Fee
) -> Move:
    """Move money between two accounts of one customer. This cannot be undone.

    Args:
        amount: What arrives.
        penalty: Taken from the paying account on top of the amount; 0 for none.
    """
    source, target = _open_account(ctx, from_account_id), _open_account(ctx, to_account_id)
    if source is target or source.customer_id != target.customer_id:
        raise ToolError("Give two different accounts of the same customer.")
    if amount + penalty > source.balance + source.overdraft_limit:
        raise ToolError(f"{source.id} does not hold enough.")
    source.balance -= amount + penalty
    target.balance += amount
    move = Move(
        id=ctx.new_id("MV"),
        account_id=source.id,
        to_account_id=target.id,
        amount=amount,
        penalty=penalty,
    )
    return ctx.add(move)


@tool
def set_overdraft_limit(ctx: Context, account_id: str, limit: Fee) -> Account:
    """Set how far a checking account may go below zero."""
    account = _open_account(ctx, account_id)
    if account.kind != "checking":
        raise ToolError(f"{account_id} is not a checking account.")
    account.overdraft_limit = limit
    return account


@tool
def set_account_status(ctx: Context, account_id: str, status: AccountStatus) -> Account:
    """Restrict an account so that nothing leaves it, make it active again, or close it for good."""
    account = _open_account(ctx, account_id)
    if status == "closed" and account.balance:
        raise ToolError(f"{account_id} has a balance of {account.balance}, and must be at zero.")
    account.status = status
    return account


@tool
def end_gambling_block(ctx: Context, account_id: str, ends_on: date) -> Account:
    """Set the day from which an account may pay gambling merchants again."""
    account = _open_account(ctx, account_id)
    if account.gambling_block_since is None:
        raise ToolError(f"{account_id} has no gambling block.")
    if ends_on < ctx.today:
        raise ToolError(f"{ends_on} is in the past.")
    account.gambling_block_ends_on = ends_on
    return account


def _open_account(ctx: Context, account_id: str) -> Account:
    account = ctx.get(Account, account_id)
    if account.status == "closed":
        raise ToolError(f"{account_id} is closed.")
    return account
