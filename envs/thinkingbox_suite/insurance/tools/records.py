"""Reading policies and claims, and sending copies."""

from typing import Any

from thinkingbox_env import Context, ToolError, tool
from thinkingbox_suite.insurance.tables import (
    Callout,
    Claim,
    DocumentKind,
    Driver,
    Invoice,
    Payout,
    Policy,
    Policyholder,
    Recipient,
    SentDocument,
    Shop,
    Vehicle,
)
from thinkingbox_suite.people import find_people


@tool
def find_policyholders(ctx: Context, query: str) -> list[dict[str, Any]]:
    """Find policyholders and their policies, by a whole email address or part of a name."""
    return [
        {"policyholder": holder, "policies": ctx.find(Policy, policyholder_id=holder.id)}
        for holder in find_people(ctx, Policyholder, query)
    ]


@tool
def get_auto_policy(ctx: Context, policy_id: str) -> dict[str, Any]:
    """Get a policy with its vehicles, drivers, claims, invoices, callouts and sent documents.

    A vehicle whose deductible is null does not have that cover.

    Args:
        policy_id: The policy number: AP, a hyphen and digits.
    """
    policy = ctx.get(Policy, policy_id)
    sections = (Vehicle, Driver, Claim, Invoice, Callout, SentDocument)
    return {
        "policy": policy,
        "policyholder": ctx.get(Policyholder, policy.policyholder_id),
        **{section.__tablename__: ctx.find(section, policy_id=policy_id) for section in sections},
    }


@tool
def get_claim(ctx: Context, claim_id: str) -> dict[str, Any]:
    """Get a claim with its vehicle, its repair shop and the payouts made so far.

    Args:
        claim_id: The claim number: CL, a hyphen and digits.
    """
    claim = ctx.get(Claim, claim_id)
    return {
        "claim": claim,
        "vehicle": ctx.get(Vehicle, claim.vehicle_id),
        "shop": ctx.get(Shop, claim.shop_id) if claim.shop_id else None,
        "payouts": ctx.find(Payout, claim_id=claim_id),
    }


@tool
def list_shops(ctx: Context) -> list[Shop]:
    """List the body and glass shops that we know of, in our network or not."""
    return ctx.find(Shop)


@tool
def send_document(
    ctx: Context, policy_id: str, kind: DocumentKind, recipient: Recipient
) -> SentDocument:
    """Email a policy document to the address that we have on file for the recipient."""
    ctx.get(Policy, policy_id)
    vehicles = ctx.find(Vehicle, policy_id=policy_id)
    if recipient == "lienholder" and not any(vehicle.lienholder for vehicle in vehicles):
        raise ToolError(f"No vehicle on {policy_id} has a lienholder.")
    fields = {"policy_id": policy_id, "kind": kind, "recipient": recipient}
    for sent in ctx.find(SentDocument, **fields):
        return sent
    return ctx.add(SentDocument(id=ctx.new_id("DOC"), **fields))
