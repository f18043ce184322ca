"""A call beside what it wrote, in a form in which the agent's and the reference's compare."""

import re
from collections import Counter
from collections.abc import Hashable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeAlias

from thinkingbox_env.grading.links import Links, Pairing
from thinkingbox_env.grading.values import canonical
from thinkingbox_env.jsondata import JsonObject, JsonPath, leaves
from thinkingbox_env.lazy import once
from thinkingbox_env.records.schema import DEFINITIONS, Schema, TableSchema
from thinkingbox_env.records.transcript import Change, Message, ToolCall, calls_with_results

Row: TypeAlias = tuple[str, Hashable]
"""A table, and a row's key in the reference. Without a key, the row's content."""

_NUMBER = re.compile(r"-?(0|[1-9]\d{0,14})(\.\d+)?")


def plain(value: Any) -> Hashable:
    """Equal for an argument and the value that it becomes: 6 and "6", or a list in any order."""
    if isinstance(value, str) and _NUMBER.fullmatch(value):
        return canonical(float(value))
    if isinstance(value, list):
        return frozenset(Counter(map(plain, value)).items())
    if isinstance(value, dict):
        return frozenset((name, plain(item)) for name, item in value.items())
    return canonical(value)


def plain_parts(*values: Any) -> set[Hashable]:
    """The values, and all that is inside them."""
    return {*map(plain, values), *(plain(leaf) for _, leaf in leaves(list(values)))}


class Write(NamedTuple):
    change: Change
    row: Row
    values: Mapping[str, Hashable]
    """The graded fields that it set, with generated ids as the reference has them."""


@dataclass(frozen=True, eq=False)
class Move:
    """One of the agent's calls, or one of the reference's steps."""

    at: int
    call: ToolCall
    result: Message
    writes: Sequence[Write]
    """Only those that are graded."""

    @property
    def took_effect(self) -> bool:
        """An error does not undo what was written."""
        return not self.result.tool_error or bool(self.writes)

    @once
    def arguments(self) -> dict[JsonPath, Hashable]:
        return dict(_given(self.call.arguments, ()))

    @once
    def rows(self) -> set[Row]:
        return {write.row for write in self.writes}

    @once
    def stored(self) -> set[Hashable]:
        """The values that went into graded fields."""
        return plain_parts(*(w.change.after[name] for w in self.writes for name in w.values))

    @once
    def free_text(self) -> set[Hashable]:
        """The texts that went only where nothing is graded."""
        written = (value for change in self.result.changes or () for value in change.after.values())
        return {plain(value) for value in written if isinstance(value, str)} - self.stored

    @once
    def effect(self) -> Counter[Hashable]:
        """What it wrote, apart from the keys that new rows were given."""
        return Counter(self.content_of(write) for write in self.writes)

    def is_identical(self, other: "Move") -> bool:
        return (self.call.name, self.arguments) == (other.call.name, other.arguments)

    def content_of(self, write: Write) -> Hashable:
        change, row, values = write
        if change.kind != "insert" or plain(change.key) in self.arguments.values():
            return change.kind, row, frozenset(values.items())
        own = next((name for name in values if change.after[name] == change.key), None)
        return change.table, frozenset(pair for pair in values.items() if pair[0] != own)


def _given(value: Any, path: JsonPath) -> Iterator[tuple[JsonPath, Hashable]]:
    """A null is as good as no argument."""
    if isinstance(value, dict):
        for name, item in value.items():
            yield from _given(item, (*path, name))
    elif isinstance(value, list) and any(isinstance(item, dict) for item in value):
        for at, item in enumerate(value):
            yield from _given(item, (*path, at))
    elif value is not None:
        yield path, plain(value)


class Reading:
    """Reads one side's calls. `pairing` takes its generated ids to the reference's."""

    def __init__(self, schema: Schema, ungraded: Mapping[str, Set[str]], pairing: Pairing) -> None:
        self._schema = {DEFINITIONS: TableSchema(("name",)), **schema}
        self._ungraded = ungraded
        self._pairing = pairing
        generated: dict[str, list[Any]] = {}
        for table, key in pairing:
            generated.setdefault(table, []).append(key)
        self._links = Links(self._schema, generated)

    def moves(self, messages: Sequence[Message]) -> list[Move]:
        return [
            Move(at, call, result, list(self._writes(result.changes or ())))
            for at, (call, result) in enumerate(calls_with_results(messages))
        ]

    def row(self, table: str, key: Any, content: JsonObject) -> Row:
        fields = self._schema[table].key if table in self._schema else ()
        if key is None or not fields:
            values = self._values(table, content) if table in self._schema else {}
            return table, frozenset(pair for pair in values.items() if pair[1] is not None)
        parts = dict(zip(fields, key if len(fields) > 1 else [key], strict=True))
        return table, tuple(map(plain, self._renamed(table, parts).values()))

    def _writes(self, changes: Sequence[Change]) -> Iterator[Write]:
        for change in (each for each in changes if each.table in self._schema):
            values = self._values(change.table, change.after)
            if values or change.kind != "update" or change.table == DEFINITIONS:
                row = self.row(change.table, change.key, change.after or change.before)
                yield Write(change, row, values)

    def _values(self, table: str, fields: JsonObject) -> dict[str, Hashable]:
        ungraded = self._ungraded.get(table, ())
        renamed = self._renamed(table, fields)
        return {name: plain(value) for name, value in renamed.items() if name not in ungraded}

    def _renamed(self, table: str, fields: JsonObject) -> JsonObject:
        return self._links.rename(table, fields, lambda own: self._pairing[own][1])
