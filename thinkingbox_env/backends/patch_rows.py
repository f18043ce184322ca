"""The rows of patches, checked against a schema. Each keeps its place in its file."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from thinkingbox_env.backends.backend import Patch
from thinkingbox_env.backends.lookup import table_named
from thinkingbox_env.errors import TaskError
from thinkingbox_env.files.yaml_literal import Document
from thinkingbox_env.files.yaml_tree import Location
from thinkingbox_env.jsondata import JsonObject
from thinkingbox_env.records.schema import Schema


class PatchRow(NamedTuple):
    table: str
    values: JsonObject
    document: Document
    where: Location

    def error(self, problem: str, *field: str) -> TaskError:
        return self.document.error((*self.where, *field), problem)


def checked_rows(
    schema: Schema, patch: Patch, typed: Callable[[str, str, Any], Any] | None = None
) -> Iterator[PatchRow]:
    """`typed` reads a value by its table and field, and raises `ValueError` if it is unfit."""
    for name, rows in patch.tables.items():
        with patch.document.blaming((*patch.where, name)):
            table = table_named(schema, name)
        keys = set()
        for index, written in enumerate(rows):
            row = PatchRow(name, {}, patch.document, (*patch.where, name, index))
            for field, value in written.items():
                with patch.document.blaming((*row.where, field)):
                    table_named(schema, name, field)
                    row.values[str(field)] = typed(name, field, value) if typed else value
            key = tuple(row.values.get(field) for field in table.key)
            if key and None not in key and key in keys:
                raise row.error("an earlier row has the same key.")
            keys.add(key)
            yield row
