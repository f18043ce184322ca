"""Reading the records."""

from datetime import date
from typing import Annotated, Any

from pydantic import Field

from thinkingbox_env import Context, ToolError, tool
from thinkingbox_suite.pharmacy.tables import (
    Allergy,
    Consent,
    Coverage,
    Disclosure,
    Drug,
    Fill,
    HospitalStay,
    LabResult,
    Lot,
    Notice,
    OutsideFill,
    Patient,
    Prescriber,
    Prescription,
    RenewalRequest,
    ScheduledRefill,
)

_PAGE_SIZE = 6


@tool
def find_patients(ctx: Context, name: str = "", born_on: date | None = None) -> Any:
    """Find profiles by part of a name, by date of birth, or by both together."""
    if not (wanted := name.strip().casefold()) and born_on is None:
        raise ToolError("Give a name or a date of birth.")
    return [
        {field: getattr(patient, field) for field in ("id", "name", "born_on", "health_no")}
        for patient in ctx.find(Patient, born_on=born_on)
        if wanted in patient.name.casefold()
    ]


@tool
def get_patient(ctx: Context, patient_id: str) -> Any:
    """Get one profile with its medical record, coverages, consents and disclosures."""
    return {
        "profile": ctx.get(Patient, patient_id),
        "allergies": ctx.find(Allergy, patient_id=patient_id),
        "lab_results": ctx.find(LabResult, patient_id=patient_id),
        "hospital_stays": ctx.find(HospitalStay, patient_id=patient_id),
        "coverages": ctx.find(Coverage, patient_id=patient_id),
        "consents_given": ctx.find(Consent, patient_id=patient_id),
        "disclosures": ctx.find(Disclosure, patient_id=patient_id),
    }


@tool
def list_plan_members(ctx: Context, member_no: str) -> list[Coverage]:
    """List the coverages of everyone who shares a member number."""
    return ctx.find(Coverage, member_no=member_no)


@tool
def list_prescriptions(ctx: Context, patient_id: str) -> Any:
    """List one profile's prescriptions, with their scheduled refills, renewals and notices."""
    ctx.get(Patient, patient_id)
    return [
        {
            "prescription": each,
            "drug": ctx.get(Drug, each.drug_id).name,
            "scheduled_refills": ctx.find(ScheduledRefill, prescription_id=each.id),
            "renewal_requests": ctx.find(RenewalRequest, prescription_id=each.id),
            "notices": ctx.find(Notice, prescription_id=each.id),
        }
        for each in ctx.find(Prescription, patient_id=patient_id)
    ]


@tool
def list_fills(ctx: Context, patient_id: str, page: Annotated[int, Field(ge=1)] = 1) -> Any:
    """List one profile's fills at all of our branches, newest first, a page at a time."""
    ctx.get(Patient, patient_id)
    fills = sorted(ctx.find(Fill, patient_id=patient_id), key=lambda f: f.filled_on, reverse=True)
    pages = [fills[at : at + _PAGE_SIZE] for at in range(0, len(fills), _PAGE_SIZE)] or [[]]
    if page > len(pages):
        raise ToolError(f"The last page is {len(pages)}.")
    return {"page": page, "pages": len(pages), "fills": pages[page - 1]}


@tool
def list_outside_fills(ctx: Context, health_no: str) -> list[OutsideFill]:
    """List what other pharmacies have filled for a person, from the regional register."""
    if not ctx.find(Patient, health_no=health_no):
        raise ToolError(f"No profile has the health number {health_no!r}.")
    return ctx.find(OutsideFill, health_no=health_no)


@tool
def find_drugs(ctx: Context, query: str) -> Any:
    """Find a drug by id, name or ingredient. Gives every product of its ingredient, with lots."""
    if not (wanted := query.strip().casefold()):
        raise ToolError("Give an id, a name or an ingredient.")
    drugs = ctx.find(Drug)
    found = {d.ingredient for d in drugs if wanted in f"{d.id} {d.name} {d.ingredient}".casefold()}
    return [
        {"drug": drug, "lots": ctx.find(Lot, drug_id=drug.id)}
        for drug in drugs
        if drug.ingredient in found
    ]


@tool
def get_prescriber(ctx: Context, prescriber_id: str) -> Prescriber:
    """Get a prescriber, with any absence and who covers it."""
    return ctx.get(Prescriber, prescriber_id)
