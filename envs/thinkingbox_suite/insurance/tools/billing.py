"""Invoices, and ending or restoring a policy."""

from datetime import date
from typing import Literal

from thinkingbox_env import Context, ToolError, tool
from thinkingbox_suite.insurance.tables import Invoice, Policy
from thinkingbox_suite.money import Fee


@tool
def collect_invoice(ctx: Context, invoice_id: str) -> Invoice:
    """Charge an unpaid invoice to the card on file. This cannot be reversed."""
    return _settle(ctx, invoice_id, "paid")


@tool
def waive_invoice(ctx: Context, invoice_id: str) -> Invoice:
    """Write off an unpaid invoice. This cannot be reversed."""
    return _settle(ctx, invoice_id, "waived")


@tool
def reinstate_policy(ctx: Context, policy_id: str, fee: Fee) -> Policy:
    """Put a lapsed policy back in force from today. This collects no invoices.

    Args:
        fee: The reinstatement fee to charge to the card on file, or 0.
    """
    policy = ctx.get(Policy, policy_id)
    if policy.status != "lapsed" and policy.reinstated_on != ctx.today:
        raise ToolError(f"{policy_id} is {policy.status}, not lapsed.")
    policy.status, policy.reinstated_on, policy.reinstatement_fee = "active", ctx.today, fee
    return policy


@tool
def cancel_policy(ctx: Context, policy_id: str, last_covered_on: date, refund: Fee) -> Policy:
    """End a policy. Calling this again corrects the day and the refund.

    Args:
        refund: The premium to pay back, after any fee, or 0.
    """
    policy = ctx.get(Policy, policy_id)
    if not policy.term_starts_on <= last_covered_on <= policy.term_ends_on:
        raise ToolError(f"{last_covered_on} is outside the term of {policy_id}.")
    policy.status = "cancelled"
    policy.last_covered_on, policy.cancellation_refund = last_covered_on, refund
    return policy


def _settle(ctx: Context, invoice_id: str, status: Literal["paid", "waived"]) -> Invoice:
    invoice = ctx.get(Invoice, invoice_id)
    if invoice.status not in ("unpaid", status):
        raise ToolError(f"{invoice_id} has already been {invoice.status}.")
    invoice.status = status
    return invoice
