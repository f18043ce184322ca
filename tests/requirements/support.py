"""A support desk whose tools guard nothing, so that the checks must."""

from itertools import count
from textwrap import dedent

import thinkingbox_env as tbe
from tests.authoring.support import write_files
from thinkingbox_env.testing import call, play

DOMAIN = """
from datetime import datetime
from typing import Any, Literal

import sqlalchemy as sa
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column

from thinkingbox_env import Context, Domain, ToolError, tool


class Base(DeclarativeBase):
    pass


class Customer(Base):
    __tablename__ = "customers"
    id: Mapped[str] = mapped_column(primary_key=True)
    name: Mapped[str]
    email: Mapped[str]
    street: Mapped[str | None]
    balance: Mapped[float] = mapped_column(default=0)
    labels: Mapped[Any] = mapped_column(sa.JSON, nullable=True)


class Refund(Base):
    __tablename__ = "refunds"
    id: Mapped[str] = mapped_column(primary_key=True)
    customer_id: Mapped[str] = mapped_column(sa.ForeignKey("customers.id"))
    amount: Mapped[float]


class Ticket(Base):
    __tablename__ = "tickets"
    id: Mapped[int] = mapped_column(primary_key=True)
    priority: Mapped[Literal["low", "high", "urgent"]]
    notes: Mapped[str | None]
    due: Mapped[datetime | None]


class Log(Base):
    __tablename__ = "log_calls"
    id: Mapped[int] = mapped_column(primary_key=True)
    text: Mapped[str]


@tool
def verify_caller(ctx: Context, customer_id: str, email: str):
    "Check who is calling."
    return {"verified": ctx.get(Customer, customer_id).email == email}


@tool
def get_customer(ctx: Context, customer_id: str):
    "Read a customer."
    return ctx.get(Customer, customer_id)


@tool
def update_customer(ctx: Context, customer_id: str, fields: dict[str, Any]):
    "Change a customer."
    for name, value in fields.items():
        setattr(ctx.get(Customer, customer_id), name, value)


@tool
def issue_refund(ctx: Context, customer_id: str, amount: float):
    "Refund."
    if amount <= 0:
        raise ToolError("The amount must be above zero.")
    return ctx.add(Refund(id=ctx.new_id("R"), customer_id=customer_id, amount=amount))


@tool
def open_ticket(
    ctx: Context,
    priority: Literal["low", "high", "urgent"] = "low",
    notes: str | None = None,
    due: datetime | None = None,
):
    "Open a ticket."
    return ctx.add(Ticket(priority=priority, notes=notes, due=due))


@tool
def get_date(ctx: Context):
    "Today."
    return ctx.today


@tool
def sql(ctx: Context, statement: str):
    "Run a statement."
    ctx.db.execute(sa.text(statement))


def send_email(to: str, body: str = "", refund_id: str | None = None, ticket_id: int | None = None):
    "Send an e-mail."


def within_limit(changes, transcript, limit=50):
    total = sum(each.after["amount"] for each in changes if each.table == "refunds")
    changes.clear()
    return f"The refunds come to {total:g}, over the limit of {limit}." if total > limit else None


def asks_first(changes, transcript):
    "The agent must ask before it acts."
    return any(m.role == "assistant" and "?" in m.content for m in transcript)


def asserts(changes, transcript):
    assert not changes, "Something changed."


def broken(changes, transcript, answer=None):
    return answer or 1 / 0


domain = Domain(
    instructions="Help.",
    now="2026-03-02T09:00Z",
    tables=Base,
    tools=[
        verify_caller, get_customer, update_customer, issue_refund, open_ticket, get_date, sql,
        send_email,
    ],
    checks=[within_limit, asks_first, asserts, broken],
)
"""
SEED = """
customers:
  - {id: C-1, name: Dana Whitfield, email: dana@example.com, street: 3 Elm Road, balance: 9}
  - {id: C-2, name: "Omar O'Neil", email: omar@example.com, balance: 120}
log_calls:
  - {id: 1, text: first}
"""
REFERENCE = """
reference:
  - verify_caller: {customer_id: C-1, email: dana@example.com}
  - issue_refund: {customer_id: C-1, amount: 10}
  - send_email: {to: dana@example.com}
"""
VERIFY = call("verify_caller", customer_id="C-1", email="dana@example.com")
EMAIL = call("send_email", to="dana@example.com")


def refund(amount=10, customer_id="C-1"):
    return call("issue_refund", customer_id=customer_id, amount=amount)


def update(customer_id="C-1", **fields):
    return call("update_customer", customer_id=customer_id, fields=fields)


def sql(text):
    return call("sql", statement=text)


class Desk:
    def __init__(self, folder):
        self.folder = write_files(folder / "desk", {"domain.py": DOMAIN, "seed.yaml": SEED})
        self._numbers = count()

    def task(self, *parts, query="Please help."):
        name = f"case{next(self._numbers)}"
        text = "\n".join([f"query: {query}", *(dedent(part).strip() for part in parts)])
        write_files(self.folder, {f"tasks/{name}.yaml": text + "\n"})
        return tbe.load_task(f"desk/{name}", self.folder)


def told(task, *actions, **options):
    """The findings. There are none exactly if it passed."""
    verdict = play(task, actions, **options).verdict
    assert verdict.outcome == ("fail" if verdict.findings else "pass"), verdict
    return [finding.message for finding in verdict.findings]
