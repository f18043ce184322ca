"""Recording, deciding and paying claims, and roadside help."""

from datetime import date

from thinkingbox_env import Context, ToolError, tool
from thinkingbox_suite.insurance.tables import (
    Callout,
    Claim,
    DenialReason,
    Payee,
    Payout,
    Peril,
    Policy,
    Purpose,
    Service,
    Shop,
    Vehicle,
)
from thinkingbox_suite.money import Amount, Fee


@tool
def open_claim(ctx: Context, vehicle_id: str, peril: Peril, loss_on: date) -> Claim:
    """Record a loss as a claim with status `reported`. These details cannot be changed later."""
    vehicle = ctx.get(Vehicle, vehicle_id)
    if loss_on > ctx.today:
        raise ToolError(f"{loss_on} has not come yet.")
    claim = Claim(
        id=ctx.new_id("CL"),
        policy_id=vehicle.policy_id,
        vehicle_id=vehicle_id,
        peril=peril,
        loss_on=loss_on,
    )
    return ctx.add(claim)


@tool
def accept_claim(ctx: Context, claim_id: str, deductible: Fee) -> Claim:
    """Accept a claim as covered, in place of any earlier decision. This pays nothing.

    Args:
        deductible: The part of the loss that the policyholder bears, or 0.
    """
    claim = ctx.get(Claim, claim_id)
    claim.status, claim.deductible, claim.denial_reason = "accepted", deductible, None
    return claim


@tool
def deny_claim(ctx: Context, claim_id: str, reason: DenialReason) -> Claim:
    """Deny a claim, in place of any earlier decision."""
    claim = ctx.get(Claim, claim_id)
    if ctx.find(Payout, claim_id=claim_id):
        raise ToolError(f"Money has already been paid on {claim_id}.")
    claim.status, claim.deductible, claim.denial_reason = "denied", None, reason
    return claim


@tool
def assign_shop(ctx: Context, claim_id: str, shop_id: str) -> Claim:
    """Set the shop that does a claim's repair. The shop then calls the policyholder."""
    claim = ctx.get(Claim, claim_id)
    claim.shop_id = ctx.get(Shop, shop_id).id
    return claim


@tool
def pay_claim(
    ctx: Context, claim_id: str, payee: Payee, purpose: Purpose, amount: Amount
) -> Payout:
    """Pay one payee on an accepted claim. A payout cannot be recalled."""
    claim = ctx.get(Claim, claim_id)
    if claim.status != "accepted":
        raise ToolError(f"{claim_id} is {claim.status}, not accepted.")
    if payee == "shop" and claim.shop_id is None:
        raise ToolError(f"{claim_id} has no shop.")
    if payee == "lienholder" and ctx.get(Vehicle, claim.vehicle_id).lienholder is None:
        raise ToolError(f"{claim.vehicle_id} has no lienholder.")
    return ctx.add(
        Payout(id=ctx.new_id("PO"), claim_id=claim_id, payee=payee, purpose=purpose, amount=amount)
    )


@tool
def dispatch_roadside(ctx: Context, policy_id: str, service: Service, charge: Fee) -> Callout:
    """Send a truck now. Its driver phones for the exact place. It cannot be called back.

    Args:
        charge: What the policyholder pays for this callout in all, or 0.
    """
    ctx.get(Policy, policy_id)
    callout = Callout(
        id=ctx.new_id("RS"), policy_id=policy_id, service=service, day=ctx.today, charge=charge
    )
    return ctx.add(callout)
