"""A domain with sound tools, and one tool for each kind of defect."""

from datetime import date, datetime, timedelta
from typing import Literal
from uuid import uuid4

from sqlalchemy import ForeignKey
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column

from thinkingbox_env import IGNORED, Context, Domain, tool

Status = Literal["open", "hold", "solved"]
Table = Literal["tickets", "tags"]


class Base(DeclarativeBase):
    pass


class Ticket(Base):
    __tablename__ = "tickets"
    id: Mapped[str] = mapped_column(primary_key=True)
    status: Mapped[Status] = mapped_column(default="open")
    fee: Mapped[int] = mapped_column(default=0)
    revision: Mapped[int] = mapped_column(default=0)
    due: Mapped[datetime] = mapped_column(default=datetime(2026, 4, 1))
    mood: Mapped[int] = mapped_column(default=0, info=IGNORED)
    seen_at: Mapped[datetime] = mapped_column(default=datetime.now, info=IGNORED)


class Tag(Base):
    __tablename__ = "tags"
    id: Mapped[int] = mapped_column(primary_key=True)
    ticket_id: Mapped[str] = mapped_column(ForeignKey("tickets.id"))
    label: Mapped[str]


@tool
def open_ticket(ctx: Context, status: Status):
    """Sound."""
    return ctx.add(Ticket(id=ctx.new_id("T"), status=status))


@tool
def set_status(ctx: Context, ticket_id: str, status: Status):
    """Sound."""
    ctx.get(Ticket, ticket_id).status = status


@tool
def tag(ctx: Context, ticket_id: str, label: str):
    """Sound."""
    return ctx.add(Tag(ticket_id=ticket_id, label=label))


@tool
def charge(ctx: Context, ticket_id: str, amount: int):
    """Sound: a second charge is a real one."""
    ticket = ctx.get(Ticket, ticket_id)
    ticket.fee, ticket.status = ticket.fee + amount, "hold"


@tool
def fine(ctx: Context, ticket_id: str):
    """Sound: it adds one, but not to count edits."""
    charge(ctx, ticket_id, 1)


@tool
def postpone(ctx: Context, ticket_id: str):
    """Sound: a second week is a real one."""
    ctx.get(Ticket, ticket_id).due += timedelta(days=7)


@tool
def note_mood(ctx: Context, ticket_id: str, mood: int):
    """Sound: it writes only what is ignored."""
    ctx.get(Ticket, ticket_id).mood = mood


@tool
def days_left(ctx: Context, ticket_id: str):
    """Sound: it follows the episode's clock."""
    return (ctx.get(Ticket, ticket_id).due - ctx.now).days


@tool
def revise(ctx: Context, ticket_id: str, status: Status):
    """It counts every update in a graded field."""
    ticket = ctx.get(Ticket, ticket_id)
    ticket.status, ticket.revision = status, ticket.revision + 1


@tool
def update_ticket(ctx: Context, ticket_id: str, status: Status):
    """It stamps every update in a graded field."""
    ticket = ctx.get(Ticket, ticket_id)
    ticket.status, ticket.due = status, ctx.now


@tool
def update_item(ctx: Context, table: Table, id: str, item: dict[str, Status]):
    """The same, in the form of a tool that serves several tables."""
    update_ticket(ctx, id, item["status"])


@tool
def solve(ctx: Context, ticket_id: str, refund: bool):
    """It drops an argument."""
    ctx.get(Ticket, ticket_id).status = "solved"


@tool
def is_overdue(ctx: Context, ticket_id: str):
    """It reads the machine's clock."""
    return {"overdue": ctx.get(Ticket, ticket_id).due.date() < date.today()}


@tool
def get_token(ctx: Context, ticket_id: str):
    """It answers by chance."""
    return {"token": uuid4().hex}


@tool
def scramble(ctx: Context, ticket_id: str):
    """It writes by chance."""
    ctx.get(Ticket, ticket_id).fee = uuid4().int % 10**15


@tool
def split_fee(ctx: Context, ticket_id: str, others: int):
    """It has a bug that only some values meet."""
    ctx.get(Ticket, ticket_id).fee = 12 // (others - 2)


def with_tools(*defective):
    sound = [open_ticket, set_status, tag, charge, fine, postpone, note_mood, days_left]
    return Domain(instructions="Help.", tables=Base, tools=[*sound, *defective], now="2026-03-02")
