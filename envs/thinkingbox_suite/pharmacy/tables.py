"""The pharmacy's records. A person may have several profiles, which share a health number."""

from datetime import date
from typing import Literal

from sqlalchemy import ForeignKey
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column

from thinkingbox_env import IGNORED
from thinkingbox_suite.money import Money

Branch = Literal["millbrook", "eastgate", "harbor"]
Handover = Literal["courier", "millbrook", "eastgate", "harbor"]
Basis = Literal["regular", "dose_change", "travel", "lost", "bridge", "recall", "line_up"]
HoldReason = Literal["allergy", "interaction", "dose", "lab", "prescribers"]
NoticeKind = Literal["fill_returned", "on_hold", "lab_due"]
DrugClass = Literal[
    "bacteral",
    "bronchal",
    "cefral",
    "doloral",
    "gastral",
    "glycal",
    "hemal",
    "immunal",
    "lipal",
    "mycal",
    "optal",
    "sedal",
    "tensal",
    "thymal",
    "thyral",
]


class Base(DeclarativeBase):
    id: Mapped[str] = mapped_column(primary_key=True, sort_order=-3)


class OfPatient:
    patient_id: Mapped[str] = mapped_column(ForeignKey("patients.id"), sort_order=-2)


class OfPrescription:
    prescription_id: Mapped[str] = mapped_column(ForeignKey("prescriptions.id"), sort_order=-1)


class Drug(Base):
    __tablename__ = "drugs"
    name: Mapped[str]
    ingredient: Mapped[str]
    drug_class: Mapped[DrugClass]
    generic: Mapped[bool] = mapped_column(default=False)
    tier: Mapped[int]
    unit: Mapped[str] = mapped_column(default="tablet")
    unit_price: Mapped[Money]
    pack_size: Mapped[int] = mapped_column(default=1)
    days_once_open: Mapped[int | None]
    maintenance: Mapped[bool] = mapped_column(default=False)
    controlled: Mapped[bool] = mapped_column(default=False)
    cold: Mapped[bool] = mapped_column(default=False)
    confidential: Mapped[bool] = mapped_column(default=False)
    mg_per_unit: Mapped[int | None]
    max_daily_mg_per_kg: Mapped[int | None]
    lab_test: Mapped[str | None]


class Lot(Base):
    __tablename__ = "lots"
    drug_id: Mapped[str] = mapped_column(ForeignKey("drugs.id"))
    expires_on: Mapped[date]
    units_left: Mapped[int | None]


class Prescriber(Base):
    __tablename__ = "prescribers"
    name: Mapped[str]
    away_from: Mapped[date | None]
    away_until: Mapped[date | None]
    cover_id: Mapped[str | None] = mapped_column(ForeignKey("prescribers.id"))


class Patient(Base):
    __tablename__ = "patients"
    name: Mapped[str]
    born_on: Mapped[date]
    health_no: Mapped[str]
    opened_on: Mapped[date] = mapped_column(default=date(2024, 2, 6))
    street: Mapped[str] = mapped_column(default="18 Quarry Lane")
    postcode: Mapped[str]
    home_branch: Mapped[Branch] = mapped_column(default="millbrook")
    prefers: Mapped[Literal["pickup", "courier"]] = mapped_column(default="pickup")
    guardian_id: Mapped[str | None] = mapped_column(ForeignKey("patients.id"))
    weight_kg: Mapped[float | None]
    weighed_on: Mapped[date | None]
    notes: Mapped[str] = mapped_column(default="")


class Allergy(OfPatient, Base):
    __tablename__ = "allergies"
    drug_class: Mapped[DrugClass]


class LabResult(OfPatient, Base):
    __tablename__ = "lab_results"
    test: Mapped[str]
    value: Mapped[float]
    taken_on: Mapped[date]


class HospitalStay(OfPatient, Base):
    __tablename__ = "hospital_stays"
    admitted_on: Mapped[date]
    discharged_on: Mapped[date]


class Consent(OfPatient, Base):
    __tablename__ = "consents"
    proxy_id: Mapped[str] = mapped_column(ForeignKey("patients.id"))
    scope: Mapped[Literal["orders", "full"]]
    covers_confidential: Mapped[bool] = mapped_column(default=False)
    ends_on: Mapped[date | None]
    revoked_on: Mapped[date | None]


class Coverage(OfPatient, Base):
    __tablename__ = "coverages"
    plan: Mapped[Literal["alder", "birch", "cedar"]]
    member_no: Mapped[str]
    is_holder: Mapped[bool] = mapped_column(default=True)
    starts_on: Mapped[date] = mapped_column(default=date(2025, 1, 1))
    ends_on: Mapped[date | None]
    deductible_met_elsewhere: Mapped[Money] = mapped_column(default=0)


class Prescription(OfPatient, Base):
    __tablename__ = "prescriptions"
    drug_id: Mapped[str] = mapped_column(ForeignKey("drugs.id"))
    prescriber_id: Mapped[str] = mapped_column(ForeignKey("prescribers.id"), default="DR-11")
    written_on: Mapped[date]
    units_per_day: Mapped[int] = mapped_column(default=1)
    days_per_fill: Mapped[int] = mapped_column(default=30)
    fills_left: Mapped[int]
    as_written: Mapped[bool] = mapped_column(default=False)
    plan_approval_until: Mapped[date | None]
    status: Mapped[Literal["active", "on_hold", "cancelled", "transferred"]] = mapped_column(
        default="active"
    )
    hold_reason: Mapped[HoldReason | None]
    transferred_to: Mapped[str | None]
    notes: Mapped[str] = mapped_column(default="")


class Fill(OfPatient, OfPrescription, Base):
    __tablename__ = "fills"
    lot_id: Mapped[str] = mapped_column(ForeignKey("lots.id"))
    quantity: Mapped[int]
    days_supply: Mapped[int]
    basis: Mapped[Basis] = mapped_column(default="regular")
    filled_on: Mapped[date]
    status: Mapped[Literal["ready", "collected", "returned"]] = mapped_column(default="collected")
    collected_on: Mapped[date | None]
    handover: Mapped[Handover] = mapped_column(default="millbrook")
    counselling: Mapped[bool] = mapped_column(default=False)
    coverage_id: Mapped[str | None] = mapped_column(ForeignKey("coverages.id"))
    claim: Mapped[Literal["none", "paid", "reversed"]] = mapped_column(default="paid")
    to_deductible: Mapped[Money] = mapped_column(default=0)
    patient_pays: Mapped[Money]
    refunded: Mapped[Money] = mapped_column(default=0)


class OutsideFill(Base):
    __tablename__ = "outside_fills"
    health_no: Mapped[str]
    pharmacy: Mapped[str] = mapped_column(default="Tollgate Drug")
    drug_id: Mapped[str] = mapped_column(ForeignKey("drugs.id"))
    prescriber_id: Mapped[str] = mapped_column(ForeignKey("prescribers.id"))
    days_supply: Mapped[int]
    filled_on: Mapped[date]
    collected_on: Mapped[date]


class ScheduledRefill(OfPrescription, Base):
    __tablename__ = "scheduled_refills"
    due_on: Mapped[date]
    status: Mapped[Literal["scheduled", "cancelled"]] = mapped_column(default="scheduled")


class RenewalRequest(OfPrescription, Base):
    __tablename__ = "renewal_requests"
    prescriber_id: Mapped[str] = mapped_column(ForeignKey("prescribers.id"))
    sent_on: Mapped[date]
    urgent: Mapped[bool] = mapped_column(default=False)
    status: Mapped[Literal["unanswered", "declined"]] = mapped_column(default="unanswered")


class Notice(OfPrescription, Base):
    __tablename__ = "notices"
    recipient_id: Mapped[str] = mapped_column(ForeignKey("patients.id"))
    kind: Mapped[NoticeKind]
    sent_on: Mapped[date]


class Disclosure(OfPatient, Base):
    __tablename__ = "disclosures"
    caller_id: Mapped[str] = mapped_column(ForeignKey("patients.id"))
    made_on: Mapped[date]
    summary: Mapped[str] = mapped_column(default="", info=IGNORED)
