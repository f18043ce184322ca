"""Reading customers, accounts and statements."""

from typing import Any

from thinkingbox_env import Context, tool
from thinkingbox_suite.neobank.tables import (
    Account,
    Card,
    CardOrder,
    Credit,
    Customer,
    Dispute,
    Mandate,
    MerchantBlock,
    Move,
    Recall,
    Transaction,
)
from thinkingbox_suite.people import find_people


@tool
def find_customers(ctx: Context, query: str) -> list[Customer]:
    """Find customers by a whole email address, or by all or part of a name.

    A customer with no premium_since is on the Basic plan.
    """
    return find_people(ctx, Customer, query)


@tool
def list_accounts(ctx: Context, customer_id: str) -> list[Account]:
    """List a customer's accounts. A negative balance is an overdraft."""
    ctx.get(Customer, customer_id)
    return ctx.find(Account, customer_id=customer_id)


@tool
def get_account(ctx: Context, account_id: str) -> dict[str, Any]:
    """Get an account with its cards, card orders, direct debit mandates, blocks and moves out."""
    records = (Card, CardOrder, Mandate, MerchantBlock, Move)
    return {
        "account": ctx.get(Account, account_id),
        **{model.__tablename__: ctx.find(model, account_id=account_id) for model in records},
    }


@tool
def list_transactions(ctx: Context, account_id: str) -> list[dict[str, Any]]:
    """List an account's transactions, oldest first, each with any dispute, credit or recall.

    Amounts are positive: the kind shows whether money came in or went out.
    """
    ctx.get(Account, account_id)
    statement = []
    for entry in sorted(ctx.find(Transaction, account_id=account_id), key=lambda row: row.day):
        remedies = {
            model.__name__.lower(): remedy
            for model in (Dispute, Credit, Recall)
            for remedy in ctx.find(model, transaction_id=entry.id)
        }
        statement.append({"transaction": entry, **remedies})
    return statement
