"""A small domain that exercises the SQL backend's corners."""

from datetime import date, datetime
from decimal import Decimal
from typing import Any, Literal

from sqlalchemy import JSON, ForeignKey, Numeric, func
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column

from thinkingbox_env import IGNORED, Context, Domain, ToolError, tool

Status = Literal["open", "hold", "solved"]


class Base(DeclarativeBase):
    pass


class Customer(Base):
    __tablename__ = "customers"
    id: Mapped[str] = mapped_column(primary_key=True)
    name: Mapped[str]
    email: Mapped[str | None]
    vip: Mapped[bool] = mapped_column(default=False)
    since: Mapped[date | None]
    balance: Mapped[Decimal] = mapped_column(Numeric(10, 2), default=0)
    extra: Mapped[Any] = mapped_column(JSON, nullable=True)


class Ticket(Base):
    __tablename__ = "tickets"
    id: Mapped[str] = mapped_column(primary_key=True)
    customer_id: Mapped[str] = mapped_column(ForeignKey("customers.id"))
    status: Mapped[Status]
    subject: Mapped[str] = mapped_column(info=IGNORED)
    opened_at: Mapped[datetime] = mapped_column(server_default=func.now())


class Tag(Base):
    __tablename__ = "tags"
    id: Mapped[int] = mapped_column(primary_key=True)
    ticket_id: Mapped[str] = mapped_column(
        ForeignKey("tickets.id", deferrable=True, initially="DEFERRED")
    )
    label: Mapped[str]


class Subscriber(Base):
    __tablename__ = "subscribers"
    email: Mapped[str] = mapped_column(primary_key=True)


@tool
def get_customer(ctx: Context, customer_id: str):
    """Look a customer up.

    Args:
        customer_id: Such as C-100.
    """
    return ctx.get(Customer, customer_id)


@tool
def open_ticket(ctx: Context, customer_id: str, status: Status = "open", subject: str = ""):
    """Open a ticket."""
    ticket = Ticket(id=ctx.new_id("T"), customer_id=customer_id, status=status, subject=subject)
    return ctx.add(ticket)


@tool
def tag_ticket(ctx: Context, ticket_id: str, label: str):
    """Tag a ticket."""
    return ctx.add(Tag(ticket_id=ticket_id, label=label))


@tool
def untag(ctx: Context, tag_id: int):
    """Remove a tag."""
    ctx.db.delete(ctx.get(Tag, tag_id))


@tool
def credit(ctx: Context, customer_id: str, amount: Decimal):
    """Credit an account."""
    ctx.get(Customer, customer_id).balance += amount


@tool
def subscribe(ctx: Context, email: str):
    """Add an address to the newsletter."""
    ctx.add(Subscriber(email=email))


@tool
def write_then_fail(ctx: Context, how: Literal["raise", "return", "bug"]):
    """Commit a ticket, and then fail."""
    open_ticket(ctx, "C-100")
    ctx.db.commit()
    if how == "return":
        return {"error": "Declined."}
    raise ToolError("Declined.") if how == "raise" else KeyError("oops")


domain = Domain(
    instructions="You work for a shop.",
    tables=Base,
    tools=[get_customer, open_ticket, tag_ticket, untag, credit, subscribe, write_then_fail],
    now="2026-03-02T09:00Z",
)
