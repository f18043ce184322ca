"""What a tool is given to work with."""

import re
from collections import Counter
from collections.abc import Mapping, Set
from dataclasses import dataclass, field
from datetime import date, datetime
from typing import Any, TypeVar

import sqlalchemy as sa
from sqlalchemy.orm import Session

from thinkingbox_env.errors import ToolError

Row = TypeVar("Row")

_FIRST_NUMBER = 900_001


@dataclass
class IdSource:
    """One episode's new ids: counted per prefix, and never one that the starting state uses."""

    taken: Set[Any]
    counts: Counter[str] = field(default_factory=Counter)
    issued: set[str] = field(default_factory=set)

    def next(self, prefix: str) -> str:
        while True:
            candidate = f"{prefix}-{_FIRST_NUMBER + self.counts[prefix]}"
            self.counts[prefix] += 1
            if candidate not in self.taken:
                self.issued.add(candidate)
                return candidate

    def copy(self) -> "IdSource":
        return IdSource(self.taken, self.counts.copy(), self.issued.copy())


@dataclass(frozen=True)
class Context:
    """The first argument of every tool. The call is one transaction, which commits on return."""

    db: Session
    now: datetime
    """The episode's clock, in UTC without a time zone, as SQLite returns times."""
    tables: Mapping[str, sa.Table]
    _ids: IdSource

    @property
    def today(self) -> date:
        return self.now.date()

    def new_id(self, prefix: str) -> str:
        """A key such as `T-900001`. Grading accepts any other new key in its place."""
        return self._ids.next(prefix)

    def get(self, model: type[Row], key: Any) -> Row:
        """The row with this key. If there is none, the agent is told so."""
        row = self.db.get(model, key)
        if row is None:
            noun = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", model.__name__).lower()
            raise ToolError(f"There is no {noun} {key!r}.")
        return row

    def find(self, model: type[Row], **equal: Any) -> list[Row]:
        """The rows with these values, in key order. A value of None does not filter."""
        filters = {name: value for name, value in equal.items() if value is not None}
        key = sa.orm.class_mapper(model).primary_key
        return list(self.db.scalars(sa.select(model).filter_by(**filters).order_by(*key)))

    def add(self, row: Row) -> Row:
        """Insert the row now, so that its defaults are filled in and its constraints checked."""
        self.db.add(row)
        self.db.flush()
        return row
