"""Making, billing and undoing fills."""

from decimal import Decimal
from typing import Annotated

from pydantic import Field

from thinkingbox_env import Context, ToolError, tool
from thinkingbox_suite.money import Amount, Fee
from thinkingbox_suite.pharmacy.tables import (
    Basis,
    Coverage,
    Drug,
    Fill,
    Handover,
    Lot,
    Prescription,
)
from thinkingbox_suite.pharmacy.tools.prescriptions import open_prescription

Count = Annotated[int, Field(ge=1, le=100_000)]

_USES_NO_FILL = ("bridge", "recall")


@tool
def dispense(
    ctx: Context,
    prescription_id: str,
    lot_id: str,
    quantity: Count,
    days_supply: Count,
    basis: Basis,
    handover: Handover,
    counselling: bool,
    to_deductible: Fee,
    patient_pays: Fee,
    coverage_id: str | None = None,
) -> Fill:
    """Make a fill and bill it, exactly as given. It stays on record even if it is returned.

    It takes one from fills_left, unless its basis is bridge or recall.

    Args:
        lot_id: The lot, which decides the product.
        quantity: In the drug's units, not in packs.
        handover: The courier, or the branch at which it is picked up.
        counselling: Whether a pharmacist must speak with whoever picks it up.
        to_deductible: The part of patient_pays that goes to a deductible, or 0.
        patient_pays: All that the patient pays for it.
        coverage_id: The coverage to claim on. Leave it out for cash.
    """
    prescription = open_prescription(ctx, prescription_id)
    lot = ctx.get(Lot, lot_id)
    drug = ctx.get(Drug, lot.drug_id)
    if drug.ingredient != ctx.get(Drug, prescription.drug_id).ingredient:
        raise ToolError(f"{lot_id} is {drug.name}, which {prescription_id} is not for.")
    if basis not in _USES_NO_FILL:
        if not prescription.fills_left:
            raise ToolError(f"{prescription_id} has no fills left.")
        prescription.fills_left -= 1
    if lot.units_left is not None:
        if quantity > lot.units_left:
            raise ToolError(f"{lot_id} has only {lot.units_left} units left.")
        lot.units_left -= quantity
    fill = Fill(
        id=ctx.new_id("F"),
        patient_id=prescription.patient_id,
        prescription_id=prescription_id,
        lot_id=lot_id,
        quantity=quantity,
        days_supply=days_supply,
        basis=basis,
        filled_on=ctx.today,
        status="ready",
        handover=handover,
        counselling=counselling,
    )
    _bill(ctx, fill, coverage_id, to_deductible, patient_pays)
    return ctx.add(fill)


@tool
def reverse_claim(ctx: Context, fill_id: str) -> Fill:
    """Take back the claim that a plan has paid for a fill."""
    fill = ctx.get(Fill, fill_id)
    if fill.claim == "none":
        raise ToolError(f"{fill_id} is a cash fill, and has no claim.")
    fill.claim = "reversed"
    return fill


@tool
def return_to_stock(ctx: Context, fill_id: str) -> Fill:
    """Undo a fill that is ready. The prescription gets back the fill that it used."""
    fill = ctx.get(Fill, fill_id)
    if fill.status != "ready":
        raise ToolError(f"{fill_id} has already been {fill.status}.")
    fill.status = "returned"
    if (lot := ctx.get(Lot, fill.lot_id)).units_left is not None:
        lot.units_left += fill.quantity
    if fill.basis not in _USES_NO_FILL:
        ctx.get(Prescription, fill.prescription_id).fills_left += 1
    return fill


@tool
def rebill_fill(
    ctx: Context, fill_id: str, coverage_id: str, to_deductible: Fee, patient_pays: Fee
) -> Fill:
    """Claim for an earlier fill on a coverage, replacing its amounts. This refunds nothing."""
    fill = ctx.get(Fill, fill_id)
    if fill.status == "returned":
        raise ToolError(f"{fill_id} has been returned.")
    _bill(ctx, fill, coverage_id, to_deductible, patient_pays)
    return fill


@tool
def issue_refund(ctx: Context, fill_id: str, amount: Amount) -> Fill:
    """Pay money back for a collected fill, adding to its `refunded`. This cannot be reversed."""
    fill = ctx.get(Fill, fill_id)
    if fill.status != "collected":
        raise ToolError(f"{fill_id} was never collected, so nothing was paid for it.")
    fill.refunded += amount
    return fill


def _bill(
    ctx: Context, fill: Fill, coverage_id: str | None, to_deductible: Decimal, patient_pays: Decimal
) -> None:
    if to_deductible > patient_pays:
        raise ToolError("to_deductible is a part of patient_pays, and cannot be more.")
    if coverage_id:
        ctx.get(Coverage, coverage_id)
    elif to_deductible:
        raise ToolError("A cash fill puts nothing to a deductible.")
    fill.coverage_id, fill.claim = coverage_id or None, "paid" if coverage_id else "none"
    fill.to_deductible, fill.patient_pays = to_deductible, patient_pays
