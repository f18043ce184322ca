"""A backend's tables: how they are laid out, and the states that they can be in."""

from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass, field, fields, replace
from typing import Any, TypeAlias

from thinkingbox_env.jsondata import JsonObject
from thinkingbox_env.records.rows import rows_from_json, rows_to_json

Tables: TypeAlias = Mapping[str, Sequence[JsonObject]]


@dataclass(frozen=True)
class TargetByRow:
    """The target of a reference that another field of its row names, as in an audit log."""

    field: str
    tables: Mapping[Any, str]


DEFINITIONS = "(schema)"
"""The table under which changes and findings give the database's own definitions."""
NO_TARGET = ""
"""The target of a field that is declared to hold no key."""
SEQUENCE = "(sequence) "
"""How the name begins under which a state lists the values that a sequence gave."""
UNPLACED = f"{SEQUENCE}(in no known field) "
"""The same for numbers that are not followed."""


@dataclass(frozen=True)
class ForeignKey:
    fields: tuple[str, ...]
    table: str
    target_fields: tuple[str, ...]


@dataclass(frozen=True)
class TableSchema:
    key: tuple[str, ...]
    """The fields that identify a row. With none, a row is identified by its whole content."""
    ignored: Set[str] = frozenset()
    references: Mapping[str, str | TargetByRow] = field(default_factory=dict)
    """Field -> the table whose key it holds (or holds a list of)."""
    foreign_keys: Sequence[ForeignKey] = ()
    exact: Set[str] = frozenset()
    """Fields that are compared as stored, with no allowance for rounding or spelling."""
    stamps: Set[str] = frozenset()
    """Fields that the database writes by itself when their row is updated."""
    fields: Sequence[str] = ()
    magnitudes: Mapping[str, float] = field(default_factory=dict)
    """The largest number that a field has held, which bounds its rounding error."""
    counters: Mapping[str, str] = field(default_factory=dict)
    """Field that a sequence fills, other than a key of one field -> the owner of its values."""

    def counter(self, field: str) -> str | None:
        """The owner of the field's own values, unless the field is known to hold another's."""
        return None if field in self.references else self.counters.get(field)

    def target(self, name: str, field: str, row: JsonObject) -> str | None:
        """The table whose key the field holds, if known. `name` is this table's."""
        own = name if self.key == (field,) else self.counters.get(field)
        target = self.references.get(field, own)
        return (
            target.tables.get(row.get(target.field)) if isinstance(target, TargetByRow) else target
        )


Schema: TypeAlias = Mapping[str, TableSchema]
FieldValues: TypeAlias = Mapping[str, Mapping[str, Sequence[Any]]]
"""Table -> field -> values."""


@dataclass(frozen=True)
class State:
    tables: Tables
    generated: Mapping[str, Sequence[Any]] = field(default_factory=dict)
    """The ids that the backend made up: single-field keys by table, others under any other name."""
    made_up: FieldValues = field(default_factory=dict)
    """The times and random values that the backend wrote outside a key."""
    definitions: Mapping[str, str | None] = field(default_factory=dict)
    """The tables, indexes and so on that were created or altered. A dropped one has None."""
    tokens: Mapping[str, str] = field(default_factory=dict)
    """Of the made-up values, each text that is random -> what is not random in it."""

    def to_json(self) -> JsonObject:
        """A large table is given by how it differs from the domain's."""
        return vars(self) | {"tables": {name: rows_to_json(r) for name, r in self.tables.items()}}

    @classmethod
    def from_json(cls, state: Mapping[str, Any], start: Tables) -> "State":
        parts = {part.name: state[part.name] for part in fields(cls) if part.name in state}
        stored = state["tables"].items()
        tables = {name: rows_from_json(rows, start.get(name, ())) for name, rows in stored}
        return replace(cls(**parts), tables=tables)


@dataclass(frozen=True)
class Records:
    """A backend's rows, beside how they are graded. An ignored table is not in the schema."""

    tables: Tables
    schema: Schema
    generated: Mapping[str, Sequence[Any]] = field(default_factory=dict)
    made_up: FieldValues = field(default_factory=dict)
    inferred: Mapping[tuple[str, str], str | TargetByRow] = field(default_factory=dict)
    """A table and a field -> what it is taken to refer to, although nothing declares that."""

    def drawn_fields(self) -> list[tuple[str, str]]:
        """Each table and graded field whose sequence has given a value."""
        return [
            (name, field)
            for name, table in self.schema.items()
            for field in table.counters
            if table.counter(field) in self.generated and field not in table.ignored
        ]
