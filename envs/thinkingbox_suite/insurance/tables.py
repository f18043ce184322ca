"""The insurer's records. Drivers belong to a policy, and deductibles to each vehicle."""

from datetime import date
from typing import Literal

from sqlalchemy import ForeignKey
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column

from thinkingbox_suite.money import Money

Cover = Literal["collision", "comprehensive"]
Peril = Literal["collision", "animal", "weather", "theft", "vandalism", "glass"]
DenialReason = Literal["not_in_force", "cover_not_held", "excluded_driver", "commercial_use"]
Payee = Literal["policyholder", "shop", "lienholder"]
Purpose = Literal["repair", "total_loss", "rental", "deductible_refund"]
Service = Literal["tow", "jump_start", "lockout", "flat_tire"]
DocumentKind = Literal["id_card", "declarations", "claims_history"]
Recipient = Literal["policyholder", "lienholder"]


class Base(DeclarativeBase):
    id: Mapped[str] = mapped_column(primary_key=True, sort_order=-3)


class Policyholder(Base):
    __tablename__ = "policyholders"
    name: Mapped[str]
    email: Mapped[str] = mapped_column(unique=True)
    city: Mapped[str] = mapped_column(default="Dayton")


class Shop(Base):
    __tablename__ = "shops"
    name: Mapped[str]
    city: Mapped[str]
    trade: Mapped[Literal["body", "glass"]]
    in_network: Mapped[bool] = mapped_column(default=True)


class Policy(Base):
    __tablename__ = "policies"
    policyholder_id: Mapped[str] = mapped_column(ForeignKey("policyholders.id"))
    status: Mapped[Literal["active", "lapsed", "cancelled"]] = mapped_column(default="active")
    first_insured_on: Mapped[date] = mapped_column(default=date(2023, 3, 1))
    term_starts_on: Mapped[date] = mapped_column(default=date(2026, 3, 1))
    term_ends_on: Mapped[date] = mapped_column(default=date(2027, 2, 28))
    monthly_premium: Mapped[Money] = mapped_column(default=128)
    billing: Mapped[Literal["monthly", "paid_in_full"]] = mapped_column(default="monthly")
    rental_cover: Mapped[bool] = mapped_column(default=False)
    roadside_cover: Mapped[bool] = mapped_column(default=False)
    gig_work_cover: Mapped[bool] = mapped_column(default=False)
    lapsed_on: Mapped[date | None]
    reinstated_on: Mapped[date | None]
    reinstatement_fee: Mapped[Money | None]
    last_covered_on: Mapped[date | None]
    cancellation_refund: Mapped[Money | None]


class OnPolicy(Base):
    """A record that belongs to a policy."""

    __abstract__ = True
    policy_id: Mapped[str] = mapped_column(ForeignKey("policies.id"), sort_order=-2)


class Vehicle(OnPolicy):
    __tablename__ = "vehicles"
    description: Mapped[str]
    market_value: Mapped[Money] = mapped_column(default=16000)
    collision_deductible: Mapped[Money | None]
    comprehensive_deductible: Mapped[Money | None]
    lienholder: Mapped[str | None]
    loan_balance: Mapped[Money | None]


class Driver(OnPolicy):
    __tablename__ = "drivers"
    name: Mapped[str]
    born_on: Mapped[date]
    excluded: Mapped[bool] = mapped_column(default=False)
    added_premium: Mapped[Money] = mapped_column(default=0)


class Invoice(OnPolicy):
    __tablename__ = "invoices"
    kind: Mapped[Literal["premium", "late_fee"]] = mapped_column(default="premium")
    due_on: Mapped[date]
    amount: Mapped[Money]
    status: Mapped[Literal["unpaid", "paid", "waived"]] = mapped_column(default="unpaid")


class Callout(OnPolicy):
    __tablename__ = "callouts"
    service: Mapped[Service]
    day: Mapped[date]
    charge: Mapped[Money] = mapped_column(default=0)


class SentDocument(OnPolicy):
    __tablename__ = "sent_documents"
    kind: Mapped[DocumentKind]
    recipient: Mapped[Recipient]


class Claim(OnPolicy):
    __tablename__ = "claims"
    vehicle_id: Mapped[str] = mapped_column(ForeignKey("vehicles.id"))
    peril: Mapped[Peril]
    loss_on: Mapped[date]
    status: Mapped[Literal["reported", "accepted", "denied"]] = mapped_column(default="reported")
    deductible: Mapped[Money | None]
    denial_reason: Mapped[DenialReason | None]
    shop_id: Mapped[str | None] = mapped_column(ForeignKey("shops.id"))
    approved_estimate: Mapped[Money | None]
    days_in_shop: Mapped[int | None]
    recovered_percent: Mapped[int | None]


class Payout(Base):
    __tablename__ = "payouts"
    claim_id: Mapped[str] = mapped_column(ForeignKey("claims.id"))
    payee: Mapped[Payee]
    purpose: Mapped[Purpose]
    amount: Mapped[Money]
