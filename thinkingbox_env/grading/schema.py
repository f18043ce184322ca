"""What the diff must know about a backend's tables."""

from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass, field
from typing import Any, TypeAlias

from thinkingbox_env.jsondata import JsonObject

Tables: TypeAlias = Mapping[str, Sequence[JsonObject]]


@dataclass(frozen=True)
class TableSchema:
    key: tuple[str, ...]
    """The fields that identify a row. With none, a row is identified by its whole content."""
    ignored: Set[str] = frozenset()
    references: Mapping[str, str] = field(default_factory=dict)
    """Field -> the table whose key it holds (or holds a list of)."""


Schema: TypeAlias = Mapping[str, TableSchema]


@dataclass(frozen=True)
class State:
    tables: Tables
    generated: Mapping[str, Sequence[Any]] = field(default_factory=dict)
    """The ids that the backend made up: single-field keys by table, others under any other name."""


@dataclass(frozen=True)
class Records:
    """A backend's rows, beside how they are graded. An ignored table is not in the schema."""

    tables: Tables
    schema: Schema
