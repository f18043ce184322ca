"""Holding, ending, renewing and scheduling prescriptions."""

from datetime import date

from thinkingbox_env import Context, ToolError, tool
from thinkingbox_suite.pharmacy.tables import (
    HoldReason,
    Prescriber,
    Prescription,
    RenewalRequest,
    ScheduledRefill,
)


def open_prescription(ctx: Context, prescription_id: str) -> Prescription:
    prescription = ctx.get(Prescription, prescription_id)
    if prescription.status in ("cancelled", "transferred"):
        raise ToolError(f"{prescription_id} has been {prescription.status}.")
    return prescription


@tool
def hold_prescription(ctx: Context, prescription_id: str, reason: HoldReason) -> Prescription:
    """Put a prescription on hold for a pharmacist. Calling this again corrects the reason."""
    prescription = open_prescription(ctx, prescription_id)
    prescription.status, prescription.hold_reason = "on_hold", reason
    return prescription


@tool
def cancel_prescription(ctx: Context, prescription_id: str) -> Prescription:
    """End a prescription for good. This does nothing to its fills or scheduled refills."""
    prescription = open_prescription(ctx, prescription_id)
    prescription.status = "cancelled"
    return prescription


@tool
def transfer_prescription(ctx: Context, prescription_id: str, pharmacy: str) -> Prescription:
    """Hand a prescription over to another company for good.

    Args:
        pharmacy: The name of the pharmacy that takes it.
    """
    prescription = open_prescription(ctx, prescription_id)
    if not pharmacy.strip():
        raise ToolError("Name the pharmacy that takes it.")
    prescription.status, prescription.transferred_to = "transferred", pharmacy.strip()
    return prescription


@tool
def request_renewal(
    ctx: Context, prescription_id: str, prescriber_id: str, urgent: bool
) -> RenewalRequest:
    """Ask a prescriber to write a prescription anew. The request cannot be withdrawn."""
    open_prescription(ctx, prescription_id)
    ctx.get(Prescriber, prescriber_id)
    request = RenewalRequest(
        id=ctx.new_id("RN"),
        prescription_id=prescription_id,
        prescriber_id=prescriber_id,
        sent_on=ctx.today,
        urgent=urgent,
    )
    return ctx.add(request)


@tool
def schedule_refill(ctx: Context, prescription_id: str, due_on: date) -> ScheduledRefill:
    """Have a prescription filled on a later day. If it has a scheduled refill, that one moves."""
    open_prescription(ctx, prescription_id)
    if due_on <= ctx.today:
        raise ToolError(f"{due_on} is not after today.")
    if waiting := ctx.find(ScheduledRefill, prescription_id=prescription_id, status="scheduled"):
        waiting[0].due_on = due_on
        return waiting[0]
    refill = ScheduledRefill(id=ctx.new_id("SR"), prescription_id=prescription_id, due_on=due_on)
    return ctx.add(refill)


@tool
def cancel_scheduled_refill(ctx: Context, scheduled_refill_id: str) -> ScheduledRefill:
    """Cancel a scheduled refill."""
    refill = ctx.get(ScheduledRefill, scheduled_refill_id)
    refill.status = "cancelled"
    return refill
