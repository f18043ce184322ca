"""Small domains over a schema in plain SQL, as a team would bring one."""

import json
import sqlite3
from contextlib import closing
from itertools import count
from textwrap import dedent

import thinkingbox_env as tbe
from thinkingbox_env.testing import call, play

HEAD = """
import datetime as dt, secrets, uuid
from decimal import Decimal
from typing import Any
import sqlalchemy as sa
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column
from thinkingbox_env import Context, Domain, ToolError, tool
from thinkingbox_env.workflows.tools import Tool

class Base(DeclarativeBase):
    pass

@tool
def sql(ctx: Context, text: str):
    "Run a statement."
    result = ctx.db.execute(sa.text(text.replace(":", chr(92) + ":")))
    return result.all() if result.returns_rows else None

@tool
def add(ctx: Context, table: str, row: dict[str, Any]):
    "Insert a row."
    return {"id": ctx.db.execute(ctx.tables[table].insert(), row).lastrowid}
"""
TAIL = """
domain = Domain(
    instructions="Help.", now="2026-03-02T09:00Z", tables=Base,
    tools=[each for each in list(globals().values()) if isinstance(each, Tool)], {options}
)
"""


def sql(text):
    return call("sql", text=text)


def add(table, **row):
    return call("add", table=table, row=row)


class Desk:
    def __init__(self, folder, schema="", code="", options=""):
        self.folder = folder / "desk"
        self._numbers = count()
        (self.folder / "tasks").mkdir(parents=True)
        if schema:
            with closing(sqlite3.connect(self.folder / "desk.db")) as link:
                link.executescript(schema)
            options = f"database='desk.db', {options}"
        source = HEAD + dedent(code) + TAIL.format(options=options)
        (self.folder / "domain.py").write_text(source, encoding="utf-8")

    def task(self, *reference, **fields):
        steps = [{step["tool_name"]: step["arguments"]} for step in reference]
        name = f"case{next(self._numbers)}"
        text = json.dumps({"query": "Hi", "reference": steps, **fields}, ensure_ascii=False)
        (self.folder / "tasks" / f"{name}.yaml").write_text(text, encoding="utf-8")
        return tbe.load_task(f"desk/{name}", self.folder)


def outcome(task, *actions, **options):
    verdict = play(task, actions, **options).verdict
    if verdict.expected_hash and not (task.file.require or task.file.forbid):
        assert (verdict.state_hash == verdict.expected_hash) == verdict.passed
    return verdict.error or verdict.outcome


def messages(task, *actions):
    return [finding.message for finding in play(task, actions).verdict.findings]


def answers(task, *actions):
    return [message for message in play(task, actions).messages if message.role == "tool"]


def marks(task, actions, **options):
    """The calls, steps and attempts that a failed episode's findings name."""
    verdict = play(task, actions, **options).verdict
    assert verdict.outcome == "fail", verdict.error
    return {
        mark
        for found in verdict.findings
        for mark in (
            found.call_id,
            found.reference_step and f"step {found.reference_step}",
            found.attempt_id and f"tried {found.attempt_id}",
        )
        if mark
    }
