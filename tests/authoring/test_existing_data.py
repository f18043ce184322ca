"""Domains that start from what a team already has: SQLAlchemy models, or a SQLite file."""

import sqlite3
from contextlib import closing

import pytest

import thinkingbox_env as tbe
from tests.authoring.support import write_files
from thinkingbox_env.testing import assert_fails, assert_passes, call

MODELS = """
import enum, uuid
from datetime import datetime
import sqlalchemy as sa
from sqlalchemy.orm import declarative_base, relationship

Base = declarative_base()

class Plan(enum.Enum):
    FREE = "free"
    PAID = "paid"

class Account(Base):
    __tablename__ = "accounts"
    id = sa.Column(sa.BigInteger, primary_key=True)
    full_name = sa.Column("name", sa.String(80), nullable=False)
    plan = sa.Column(sa.Enum(Plan), default=Plan.FREE)
    changed = sa.Column(sa.DateTime(timezone=True), onupdate=sa.func.now())
    invoices = relationship("Invoice", back_populates="account")
    events = relationship("Event")

class Invoice(Base):
    __tablename__ = "invoices"
    id = sa.Column(sa.Uuid, primary_key=True, default=uuid.uuid4)
    account_id = sa.Column(sa.ForeignKey("accounts.id"))
    total = sa.Column(sa.Numeric(8, 2))
    created = sa.Column(sa.DateTime, default=datetime.now)
    account = relationship(Account, back_populates="invoices")

class Event(Base):
    __tablename__ = "events"
    id = sa.Column(sa.BigInteger, primary_key=True)
    account_id = sa.Column(sa.ForeignKey("accounts.id"))
"""
FROM_MODELS = '''
from thinkingbox_env import Context, Domain, tool
from .models import Account, Base, Event, Invoice, Plan

@tool
def upgrade(ctx: Context, account_id: int, total: float):
    """Move an account to the paid plan."""
    account = ctx.get(Account, account_id)
    account.plan = Plan.PAID
    account.events.append(Event())
    return ctx.add(Invoice(account=account, total=total))

domain = Domain(
    instructions="Bill.", tables=Base, tools=[upgrade], now="2026-01-05",
    ignore=["invoices.created"]
)
'''
FROM_FILE = '''
import sqlalchemy as sa
from thinkingbox_env import Context, Domain, tool

@tool
def lend(ctx: Context, book_id: int):
    """Lend a book."""
    books = ctx.tables["books"]
    ctx.db.execute(books.update().where(books.c.id == book_id).values(state="out"))
    ctx.db.execute(sa.text("INSERT INTO loans (book_id) VALUES (:id)"), {"id": book_id})

domain = Domain(instructions="Lend.", database="library.db", tools=[lend], now="2026-01-05")
'''
LIBRARY = """
CREATE TABLE books (id INTEGER PRIMARY KEY, state TEXT, added DATETIME, due DATE, misc, cover BLOB);
CREATE TABLE loans (id INTEGER PRIMARY KEY AUTOINCREMENT, book_id INT REFERENCES books,
                    at TIMESTAMP DEFAULT CURRENT_TIMESTAMP);
CREATE TABLE "order notes" (text);
CREATE VIEW lent AS SELECT * FROM books WHERE state = 'out';
INSERT INTO books VALUES (1, 'in', '2020-01-02 03:04:05', '2020-02-01', 'x', x'00ff');
"""
LENDING = {
    "domain.py": FROM_FILE,
    "tasks/lend.yaml": "query: Hi\npatch: {books: [{id: 2, due: 2026-02-01}]}\n"
    "reference: [lend: {book_id: 1}]",
}


def test_existing_models_work_as_they_are(tmp_path):
    text = (
        "query: Hi\npatch: {accounts: [{id: 1, name: Jo, plan: free}]}\n"
        "reference: [upgrade: {account_id: 1, total: 9.5}]"
    )
    write_files(tmp_path, {"models.py": MODELS, "domain.py": FROM_MODELS, "tasks/a.yaml": text})
    (task,) = tbe.load_tasks(tmp_path)
    assert_passes(task)
    assert_fails(task, [call("upgrade", account_id=1, total=9)], finding="total is 9.0")
    assert tbe.audit(task).issues == ()


@pytest.mark.parametrize("mode", ["DELETE", "WAL"])
def test_a_sqlite_file_is_copied_and_never_written(tmp_path, mode):
    write_files(tmp_path, LENDING)

    def files():
        return {path.name: path.read_bytes() for path in tmp_path.glob("library.db*")}

    # While this connection is open, a WAL database's rows are only in its journal.
    with closing(sqlite3.connect(tmp_path / "library.db")) as link:
        link.executescript(f"PRAGMA journal_mode = {mode}; {LIBRARY}")
        before = files()
        assert ("library.db-wal" in before) == (mode == "WAL")
        (task,) = tbe.load_tasks(tmp_path)
        verdict = assert_passes(task)
        assert {change.table for change in verdict.changes} == {"books", "loans"}
        assert_fails(task, [call("lend", book_id=2)], finding="books 2")
        assert files() == before


@pytest.mark.parametrize("values", ["'in', 1700000000, ''", "5, 'last week', '01/02/2020'"])
def test_values_that_do_not_fit_their_declared_type_are_kept(tmp_path, values):
    write_files(tmp_path, LENDING)
    with closing(sqlite3.connect(tmp_path / "library.db")) as link:
        link.executescript(f"{LIBRARY} INSERT INTO books VALUES (3, {values}, 1, 'text');")
    (task,) = tbe.load_tasks(tmp_path)
    assert_passes(task)
    assert_fails(task, [*task.reference, call("lend", book_id=3)], finding="books 3")


@pytest.mark.parametrize("content", [None, "not a database, but long enough to be read as one"])
def test_an_unreadable_file_is_named(tmp_path, content):
    write_files(tmp_path, LENDING | ({"library.db": content} if content else {}))
    with pytest.raises(tbe.TaskError, match=r"Cannot read the SQLite file .*library\.db"):
        assert_passes(tbe.load_tasks(tmp_path)[0])
