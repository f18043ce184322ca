"""The firm's records. An engagement is one project for one client, with its own workspace."""

from datetime import date
from typing import Literal

from sqlalchemy import ForeignKey
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column

from thinkingbox_suite.money import Money

Office = Literal["chicago", "boston"]
AccessLevel = Literal["read", "edit"]
SignInAction = Literal["reset_password", "reset_mfa", "end_sessions"]
DeviceStatus = Literal["spare", "in_use", "awaiting_return", "locked", "wiped"]
LeaveKind = Literal["annual", "sick", "unpaid"]
LeaveStatus = Literal["booked", "awaiting_lead"]


class Base(DeclarativeBase):
    id: Mapped[str] = mapped_column(primary_key=True, sort_order=-1)


class Employee(Base):
    __tablename__ = "employees"
    name: Mapped[str]
    email: Mapped[str] = mapped_column(unique=True)
    manager_id: Mapped[str | None] = mapped_column(ForeignKey("employees.id"))
    grade: Mapped[Literal["contractor", "analyst", "consultant", "manager", "partner"]] = (
        mapped_column(default="consultant")
    )
    practice: Mapped[Literal["strategy", "analytics"]] = mapped_column(default="strategy")
    office: Mapped[Office] = mapped_column(default="chicago")
    works_on: Mapped[str] = mapped_column(default="Monday to Friday")
    leave_allowance: Mapped[int] = mapped_column(default=25)
    sign_in_enabled: Mapped[bool] = mapped_column(default=True)
    legal_hold: Mapped[bool] = mapped_column(default=False)


class Engagement(Base):
    __tablename__ = "engagements"
    client: Mapped[str]
    name: Mapped[str]
    lead_id: Mapped[str] = mapped_column(ForeignKey("employees.id"))
    rival_client: Mapped[str | None]
    go_live_on: Mapped[date | None]


class Software(Base):
    __tablename__ = "software"
    name: Mapped[str]
    purpose: Mapped[str]
    seats: Mapped[int]
    banned: Mapped[bool] = mapped_column(default=False)


class Holiday(Base):
    __tablename__ = "holidays"
    day: Mapped[date]


class Device(Base):
    __tablename__ = "devices"
    employee_id: Mapped[str | None] = mapped_column(ForeignKey("employees.id"))
    kind: Mapped[Literal["laptop", "phone"]] = mapped_column(default="laptop")
    office: Mapped[Office] = mapped_column(default="chicago")
    memory_gb: Mapped[int] = mapped_column(default=16)
    encrypted: Mapped[bool] = mapped_column(default=True)
    status: Mapped[DeviceStatus] = mapped_column(default="in_use")
    issued_on: Mapped[date | None]


class EmployeeRecord(Base):
    """A record that belongs to an employee."""

    __abstract__ = True
    employee_id: Mapped[str] = mapped_column(ForeignKey("employees.id"), sort_order=-1)


class SignInReset(EmployeeRecord):
    __tablename__ = "sign_in_resets"
    action: Mapped[SignInAction]
    day: Mapped[date]


class License(EmployeeRecord):
    __tablename__ = "licenses"
    software_id: Mapped[str] = mapped_column(ForeignKey("software.id"))
    last_used_on: Mapped[date | None]
    active: Mapped[bool] = mapped_column(default=True)


class Leave(EmployeeRecord):
    __tablename__ = "leave"
    kind: Mapped[LeaveKind] = mapped_column(default="annual")
    first_day: Mapped[date]
    last_day: Mapped[date]
    days: Mapped[int]
    status: Mapped[LeaveStatus] = mapped_column(default="booked")


class Expense(EmployeeRecord):
    __tablename__ = "expenses"
    kind: Mapped[Literal["hotel", "meal", "training"]]
    day: Mapped[date]
    details: Mapped[str]
    claimed: Mapped[Money]
    paid: Mapped[Money | None]


class EngagementRecord(EmployeeRecord):
    """A record that ties an employee to an engagement."""

    __abstract__ = True
    engagement_id: Mapped[str] = mapped_column(ForeignKey("engagements.id"), sort_order=-1)


class Staffing(EngagementRecord):
    __tablename__ = "staffing"
    starts_on: Mapped[date]
    ends_on: Mapped[date]


class AccessApproval(EngagementRecord):
    __tablename__ = "access_approvals"
    approver_id: Mapped[str] = mapped_column(ForeignKey("employees.id"))


class Grant(EngagementRecord):
    __tablename__ = "grants"
    level: Mapped[AccessLevel]
    expires_on: Mapped[date]
    active: Mapped[bool] = mapped_column(default=True)


class TimeEntry(EngagementRecord):
    __tablename__ = "time_entries"
    week_of: Mapped[date]
    hours: Mapped[int]
    invoiced: Mapped[bool] = mapped_column(default=False)
