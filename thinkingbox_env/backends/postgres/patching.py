"""Lays rows from YAML files over a copy, and points at the line of any that does not fit."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import datetime
from typing import Any

import psycopg
from psycopg import sql

from thinkingbox_env.backends.backend import Patch
from thinkingbox_env.backends.patch_rows import checked_rows
from thinkingbox_env.backends.postgres.catalog import Catalog, Table
from thinkingbox_env.backends.postgres.values import written_json
from thinkingbox_env.jsondata import JsonObject

_PRESENT = re.compile(r"\(?(now\(\)|CURRENT_(TIMESTAMP|DATE)|LOCALTIMESTAMP|'now'::text\)::\w+)")


def apply_patches(
    link: psycopg.Connection[Any],
    catalog: Catalog,
    patches: Sequence[Patch],
    now: datetime,
    after_update: Callable[[], None],
) -> None:
    """Tables may be written in any order: a row that lacks its parent waits for the others."""
    waiting = [row for patch in patches for row in checked_rows(catalog.schema, patch)]
    for row in waiting:
        _move_sequences_past(link, catalog.tables[row.table], row.values)
    while waiting:
        orphans = []
        for row in waiting:
            try:
                if _upsert(link, catalog.tables[row.table], row.values, now):
                    after_update()
            except psycopg.errors.ForeignKeyViolation as error:
                orphans.append((row, error))
            except psycopg.Error as error:
                raise row.error(problem_in(error)) from None
        if len(orphans) == len(waiting):
            # Through deferred keys, rows may refer to each other.
            with suppress(psycopg.Error):
                with link.transaction():
                    link.execute("SET CONSTRAINTS ALL DEFERRED")
                    for row in waiting:
                        _upsert(link, catalog.tables[row.table], row.values, now)
                return
            row, cause = orphans[0]
            raise row.error(problem_in(cause))
        waiting = [row for row, _ in orphans]


def record_of(table: Table, values: JsonObject) -> str:
    """SQL for a row `r` of these values, each read by its column's type."""
    columns = ", ".join(f"{_name(name)} {table.columns[name].type}" for name in values)
    return f"jsonb_to_record({sql.quote(written_json(table, values))}::jsonb) r({columns})"


def problem_in(error: psycopg.Error) -> str:
    told = error.diag
    return " ".join(filter(None, [f"{told.message_primary or error}.", told.message_detail]))


def _move_sequences_past(link: psycopg.Connection[Any], table: Table, values: JsonObject) -> None:
    """Or a later insert could be given a key that the patch has used."""
    for name, value in values.items():
        if (sequence := table.columns[name].sequence) and str(value).isdecimal():
            behind = f"FROM {sequence} WHERE last_value <= {int(value)}"
            with suppress(psycopg.DataError):  # Beyond its range, and so never given.
                link.execute(
                    f"SELECT setval({sql.quote(sequence)}, {int(value)}) {behind}".encode()
                )


def _upsert(link: psycopg.Connection[Any], table: Table, values: JsonObject, now: datetime) -> bool:
    """Whether the row was there already."""
    if table.key and values.keys() >= set(table.key):
        same = " AND ".join(f"t.{_name(name)} = r.{_name(name)}" for name in table.key)
        given = record_of(table, values)
        if link.execute(f"SELECT FROM {table.sql_name} t, {given} WHERE {same}".encode()).rowcount:
            if fields := [f"{_name(n)} = r.{_name(n)}" for n in values if n not in table.key]:
                update = (
                    f"UPDATE {table.sql_name} t SET {', '.join(fields)} FROM {given} WHERE {same}"
                )
                link.execute(update.encode())
            return True
    # A starting row is made at the task's time.
    stamped = (c.name for c in table.columns.values() if _PRESENT.fullmatch(c.default))
    values = dict.fromkeys(stamped, now.isoformat()) | values
    columns = ", ".join(map(_name, values))
    rows = f"({columns}) OVERRIDING SYSTEM VALUE SELECT * FROM {record_of(table, values)}"
    link.execute(f"INSERT INTO {table.sql_name} {rows if values else 'DEFAULT VALUES'}".encode())
    return False


def _name(column: str) -> str:
    return sql.Identifier(column).as_string()
