"""Changes beside their whole rows, since a check may pick a row by a field that did not change."""

from collections.abc import Hashable, Iterator, Sequence

from thinkingbox_env.grading.changes import changes_between
from thinkingbox_env.grading.checks import RowChange
from thinkingbox_env.grading.values import canonical, key_of
from thinkingbox_env.jsondata import JsonObject
from thinkingbox_env.records.rows import narrowed
from thinkingbox_env.records.schema import Schema, Tables
from thinkingbox_env.records.transcript import Change, Message


def left_behind(schema: Schema, initial: Tables, final: Tables) -> Iterator[RowChange]:
    rows = _Rows(schema, final)
    for change in changes_between(schema, initial, final):
        is_update = change.kind == "update"
        yield RowChange(change, rows.of(change) if is_update else change.before or change.after)


def made_by_calls(
    schema: Schema, initial: Tables, messages: Sequence[Message]
) -> Iterator[RowChange]:
    rows = _Rows(schema, initial)
    latest: dict[Hashable, JsonObject] = {}
    for message in messages:
        for change in (each for each in message.changes or () if each.table in schema):
            place = change.table, canonical(change.key)
            if change.kind == "update":
                latest[place] = (latest.get(place) or rows.of(change)) | change.after
            else:
                latest[place] = change.before or change.after
            yield RowChange(change, latest[place], message.call_id)


class _Rows:
    """Finds rows by key, without reading the untouched part of a large table."""

    def __init__(self, schema: Schema, tables: Tables) -> None:
        self._schema, self._tables = schema, tables
        self._known: dict[str, dict[Hashable, JsonObject]] = {}

    def of(self, change: Change) -> JsonObject:
        """A row that a program wrote between two calls is known only by what changed in it."""
        table, key = self._schema[change.table], canonical(change.key)
        known = self._known.setdefault(change.table, {})
        if key not in known and table.key:
            first = change.key[0] if len(table.key) > 1 else change.key
            (rows,) = narrowed([self._tables[change.table]], [(table.key[0], str(first))])
            known |= {canonical(key_of(row, table)): row for row in rows}
        return known.get(key) or dict.fromkeys(table.fields) | change.before | change.after
