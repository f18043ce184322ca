"""What grading learns from a domain's tables."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

import sqlalchemy as sa

from thinkingbox_env.errors import TaskError, did_you_mean
from thinkingbox_env.grading.schema import Schema, TableSchema

IGNORED: dict[str, Any] = {"graded": False}
"""`mapped_column(info=IGNORED)` leaves a column, such as free text, out of grading."""


def describe_tables(tables: Mapping[str, sa.Table]) -> Schema:
    return {
        name: TableSchema(
            key=tuple(str(column.name) for column in table.primary_key),
            ignored={column.name for column in table.columns if column.info.get("graded") is False},
            references={
                key.parent.name: _owner(key.column).table.name
                for key in table.foreign_keys
                if key.column.primary_key and len(_owner(key.column).table.primary_key) == 1
            },
        )
        for name, table in tables.items()
    }


def ignoring(schema: Schema, tables: Mapping[str, sa.Table], names: Iterable[str]) -> Schema:
    """The schema without these `table.field` and `table` entries."""
    result = dict(schema)
    for name in names:
        table_name, _, field = name.partition(".")
        table = table_named(tables, table_name)
        if not field:
            result.pop(table_name, None)
        elif column_named(table, field).primary_key:
            raise TaskError(f"{name} is a key, so it cannot be ignored.")
        elif table_name in result:
            ignored = {*result[table_name].ignored, field}
            result[table_name] = replace(result[table_name], ignored=ignored)
    return result


def table_named(tables: Mapping[str, sa.Table], name: str) -> sa.Table:
    if name not in tables:
        hint = did_you_mean(name, tables) or f" The tables are {', '.join(tables)}."
        raise TaskError(f"there is no table {str(name)!r}.{hint}")
    return tables[name]


def column_named(table: sa.Table, name: str) -> sa.Column[Any]:
    columns = {column.name: column for column in table.columns}
    if name not in columns:
        hint = did_you_mean(name, columns) or f" Its fields are {', '.join(columns)}."
        raise TaskError(f"{table.name} has no field {str(name)!r}.{hint}")
    return columns[name]


def _owner(column: sa.Column[Any]) -> sa.Column[Any]:
    """Follow a key that is itself a reference to the table in which it is made."""
    seen = {column}
    while column.foreign_keys and (target := next(iter(column.foreign_keys)).column) not in seen:
        seen.add(column := target)
    return column
