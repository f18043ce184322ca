"""The rows of a state that own or mention a generated id, as a graph."""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from typing import Any, TypeAlias

from thinkingbox_env.grading.schema import Schema, State, TableSchema
from thinkingbox_env.grading.values import canonical, graded_fields
from thinkingbox_env.jsondata import JsonObject

GeneratedId: TypeAlias = tuple[str, Any]
"""A table, and a key that the backend made up for one of its rows."""


@dataclass(frozen=True)
class LinkedRow:
    table: str
    own_id: GeneratedId | None
    fields: JsonObject
    mentions: tuple[GeneratedId, ...]
    shape: Hashable
    """The row's content with every generated id blanked."""


class Links:
    def __init__(self, schema: Schema, state: State) -> None:
        self._schema = schema
        self._state = state
        self.ids = [(table, key) for table, keys in state.generated.items() for key in keys]
        self._id_set = set(self.ids)
        # An id such as "T-104" is recognisable anywhere. A bare number is not: it counts
        # only in a field that is known to refer to its table.
        owners: dict[str, list[GeneratedId]] = {}
        for table, key in self.ids:
            if isinstance(key, str) and not key.isdigit():
                owners.setdefault(key, []).append((table, key))
        self._recognisable = {key: ids[0] for key, ids in owners.items() if len(ids) == 1}

    def rename(self, name: str, row: JsonObject, new: Callable[[GeneratedId], Any]) -> JsonObject:
        """The row's graded fields, with each generated id replaced by `new(id)`."""
        table = self._schema[name]
        fields = graded_fields(row, table)
        if not self.ids:
            return fields
        return {
            field: self._rename(fields[field], _target(name, table, field), new) for field in fields
        }

    def rows(self, tables: Iterable[str]) -> list[LinkedRow]:
        linked = (self._link(name, row) for name in tables for row in self._rows_of(name))
        return [row for row in linked if row.mentions]

    def _rows_of(self, name: str) -> Iterable[JsonObject]:
        return self._state.tables.get(name, ()) if self.ids else ()

    def _link(self, name: str, row: JsonObject) -> LinkedRow:
        mentions: list[GeneratedId] = []

        def blank(generated: GeneratedId) -> JsonObject:
            mentions.append(generated)
            return {"generated in": generated[0]}

        table = self._schema[name]
        blanked = self.rename(name, dict(sorted(row.items())), blank)
        key = row.get(table.key[0]) if len(table.key) == 1 else None
        own_id = (name, key) if (name, key) in mentions else None
        shape = (name, canonical(blanked)) if mentions else None
        return LinkedRow(name, own_id, row, tuple(mentions), shape)

    def _rename(self, value: Any, target: str | None, new: Callable[[GeneratedId], Any]) -> Any:
        if isinstance(value, list):
            return [self._rename(item, target, new) for item in value]
        if isinstance(value, dict):
            return {name: self._rename(value[name], None, new) for name in sorted(value)}
        if target is not None:
            mentioned = (target, value) in self._id_set and not isinstance(value, bool)
            return new((target, value)) if mentioned else value
        return new(self._recognisable[value]) if value in self._recognisable else value


def _target(name: str, table: TableSchema, field: str) -> str | None:
    return table.references.get(field, name if table.key == (field,) else None)
