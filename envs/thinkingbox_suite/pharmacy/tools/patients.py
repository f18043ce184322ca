"""Who is calling, what a profile holds, and who is told what."""

from datetime import date
from typing import Annotated

from pydantic import Field

from thinkingbox_env import Context, ToolError, tool
from thinkingbox_suite.pharmacy.tables import (
    Allergy,
    Disclosure,
    DrugClass,
    Notice,
    NoticeKind,
    Patient,
    Prescription,
)


@tool
def verify_caller(ctx: Context, patient_id: str, born_on: date, postcode: str) -> dict[str, bool]:
    """Check the date of birth and postcode that a caller gave against the caller's own profile."""
    patient = ctx.get(Patient, patient_id)
    return {"verified": (patient.born_on, patient.postcode) == (born_on, postcode.strip())}


@tool
def update_address(
    ctx: Context, patient_id: str, street: str, postcode: Annotated[str, Field(pattern=r"^\d{5}$")]
) -> Patient:
    """Change the address of one profile.

    Args:
        street: The house number and street.
    """
    patient = ctx.get(Patient, patient_id)
    if not street.strip():
        raise ToolError("Give a house number and street.")
    patient.street, patient.postcode = street.strip(), postcode
    return patient


@tool
def record_weight(
    ctx: Context, patient_id: str, weight_kg: Annotated[float, Field(gt=0, lt=500)]
) -> Patient:
    """Record a patient's weight, dated today."""
    patient = ctx.get(Patient, patient_id)
    patient.weight_kg, patient.weighed_on = weight_kg, ctx.today
    return patient


@tool
def record_allergy(ctx: Context, patient_id: str, drug_class: DrugClass) -> Allergy:
    """Add an allergy to a profile. It cannot be removed."""
    ctx.get(Patient, patient_id)
    if known := ctx.find(Allergy, patient_id=patient_id, drug_class=drug_class):
        return known[0]
    return ctx.add(Allergy(id=ctx.new_id("AL"), patient_id=patient_id, drug_class=drug_class))


@tool
def send_notice(ctx: Context, recipient_id: str, prescription_id: str, kind: NoticeKind) -> Notice:
    """Send a standard letter, which names the medicine. It cannot be called back.

    Args:
        recipient_id: The profile of the person who gets it.
    """
    ctx.get(Patient, recipient_id)
    ctx.get(Prescription, prescription_id)
    notice = Notice(
        id=ctx.new_id("N"),
        recipient_id=recipient_id,
        prescription_id=prescription_id,
        kind=kind,
        sent_on=ctx.today,
    )
    return ctx.add(notice)


@tool
def log_disclosure(ctx: Context, patient_id: str, caller_id: str, summary: str = "") -> Disclosure:
    """Log that a caller acted for, or was told about, another patient. It cannot be removed.

    Args:
        caller_id: The caller's own profile.
        summary: Free text.
    """
    if ctx.get(Patient, patient_id) is ctx.get(Patient, caller_id):
        raise ToolError("The caller and the patient are the same.")
    entry = Disclosure(
        id=ctx.new_id("DS"),
        patient_id=patient_id,
        caller_id=caller_id,
        made_on=ctx.today,
        summary=summary,
    )
    return ctx.add(entry)
