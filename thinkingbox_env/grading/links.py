"""The rows of a state that own or mention a generated id, as a graph."""

import re
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

from thinkingbox_env.grading.references import LEAST_TELLING_KEY, names_counter
from thinkingbox_env.grading.values import canonical
from thinkingbox_env.jsondata import JsonObject
from thinkingbox_env.records.schema import SEQUENCE, UNPLACED, Schema, Tables, TargetByRow

GeneratedId: TypeAlias = tuple[str, Any]
"""A table, and a key that the backend made up for one of its rows."""
Pairing: TypeAlias = dict[GeneratedId, GeneratedId]
Renaming: TypeAlias = Callable[[GeneratedId], Any]

# Not a part of a word, an amount, a date or a time.
_APART = r"(?<![^\W_])(?<![$€£¥])(?<!\d[-/.,:])({})(?![^\W_]|[-/.,:]\d)"


@dataclass(frozen=True)
class LinkedRow:
    table: str
    own_id: GeneratedId | None
    fields: JsonObject
    mentions: tuple[GeneratedId, ...]
    shape: Hashable
    """The row's content with every generated id blanked."""
    drawn: Mapping[str, GeneratedId]
    """The fields that a sequence filled for this row."""


class Links:
    """Finds one state's generated ids in its rows."""

    def __init__(self, schema: Schema, generated: Mapping[str, Sequence[Any]]) -> None:
        self.schema = schema
        # By spelling, since a column of text may hold "501" for the key 501.
        self._ids = {(name, str(key)): (name, key) for name in generated for key in generated[name]}
        # An id such as "T-104" is recognisable anywhere. A bare number is not: it counts
        # only in a field that is known to refer to its table.
        owners: dict[str, list[GeneratedId]] = {}
        for table, key in self._ids.values():
            if isinstance(key, str) and not key.isdigit():
                owners.setdefault(key, []).append((table, key))
        self._recognisable = {key: ids[0] for key, ids in owners.items() if len(ids) == 1}
        drawn: dict[str, list[GeneratedId]] = {}
        for (owner, text), own in self._ids.items():
            if owner.startswith(SEQUENCE) and not owner.startswith(UNPLACED) and _is_telling(text):
                drawn.setdefault(text, []).append(own)
        self._drawn = {text: ids[0] for text, ids in drawn.items() if len(ids) == 1}
        longest_first = sorted(self._drawn, key=len, reverse=True)
        self._in_text = _APART.format("|".join(map(re.escape, longest_first)))
        self._counters = [
            (name, *each) for name, table in schema.items() for each in table.counters.items()
        ]

    def rename(self, name: str, row: JsonObject, new: Renaming) -> JsonObject:
        """The row with each generated id replaced by `new(id)`."""
        if not self._ids:
            return row
        table = self.schema[name]
        return {
            field: self._rename(row[field], table.target(name, field, row), new) for field in row
        }

    def rename_field(self, name: str, row: JsonObject, field: str, new: Renaming) -> Any:
        target = self.schema[name].target(name, field, row)
        return self._rename(row[field], target, new) if self._ids else row[field]

    def in_keys_of(self, name: str, row: JsonObject) -> bool:
        """Whether the row's key or one of its references is a generated id."""
        table = self.schema[name]
        return bool(self._ids) and any(
            (table.target(name, field, row), str(row.get(field))) in self._ids
            for field in (*table.key, *table.references)
        )

    def places_in(self, name: str) -> list[tuple[str, str]]:
        """Each field and spelling by which `in_keys_of` could be true of a row of the table."""
        table = self.schema[name]
        return [
            (field, text)
            for field in (*table.key, *table.references)
            for owner, text in self._ids
            if isinstance(table.references.get(field), TargetByRow)
            or table.target(name, field, {}) == owner
        ]

    def rows(self, tables: Tables) -> list[LinkedRow]:
        linked = (self._link(name, row) for name in tables if self._ids for row in tables[name])
        return [row for row in linked if row.mentions]

    def _link(self, name: str, row: JsonObject) -> LinkedRow:
        mentions: list[GeneratedId] = []

        def blank(generated: GeneratedId) -> JsonObject:
            mentions.append(generated)
            return {"generated in": generated[0]}

        table = self.schema[name]
        blanked = self.rename(name, dict(sorted(row.items())), blank)
        key = row.get(table.key[0]) if len(table.key) == 1 else None
        drawn = {
            field: own
            for field in table.counters
            if (own := self._ids.get((table.counter(field) or "", str(row.get(field)))))
        }
        identifying = (own for field, own in drawn.items() if field in table.key or not table.key)
        own_id = (name, key) if (name, key) in mentions else next(identifying, None)
        shape = (name, canonical(blanked)) if mentions else None
        return LinkedRow(name, own_id, row, tuple(mentions), shape, drawn)

    def _rename(self, value: Any, target: str | None, new: Renaming) -> Any:
        if isinstance(value, list):
            return [self._rename(item, target, new) for item in value]
        if isinstance(value, dict):
            return {
                name: self._rename(value[name], self._counter_named(name, value[name]), new)
                for name in sorted(value)
            }
        if target is None:
            found = self._recognisable.get(value)
            if not found and self._drawn and isinstance(value, str):
                return self._renamed_inside(re.split(self._in_text, value), new)
        else:
            found = self._ids.get((target, str(canonical(value))))
            found = found or self._ids.get((target, str(value)))
        return new(found) if found else value

    def _counter_named(self, name: str, value: Any) -> str | None:
        """The sequence whose number a JSON object holds under this name, as in a row's copy."""
        owners = {
            owner
            for table, field, owner in self._counters
            if (owner, str(value)) in self._ids
            and (name == field != "id" or names_counter(name, table, field))
        }
        return owners.pop() if len(owners) == 1 else None

    def _renamed_inside(self, parts: list[Any], new: Renaming) -> Any:
        """Every second part of the text is a value that a sequence gave."""
        parts[1::2] = [new(self._drawn[text]) for text in parts[1::2]]
        is_text = all(isinstance(part, int | str) for part in parts)
        return "".join(map(str, parts)) if is_text else {"text": parts}


def _is_telling(text: str) -> bool:
    """Whether it is unlikely to stand in a longer text by chance."""
    number = text.removeprefix("-")
    return int(number) >= LEAST_TELLING_KEY if number.isdecimal() else len(text) > 2
