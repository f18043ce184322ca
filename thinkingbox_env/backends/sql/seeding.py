"""Lays rows from YAML files over a database, and points at the line of any that does not fit."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

import sqlalchemy as sa

from thinkingbox_env.backends.backend import Patch
from thinkingbox_env.backends.patch_rows import PatchRow, checked_rows
from thinkingbox_env.backends.sql.database import Database, Snapshot, driver
from thinkingbox_env.backends.sql.decimals import is_wide
from thinkingbox_env.backends.sql.defaults import function_of, steady_value
from thinkingbox_env.backends.sql.functions import Clock, Dice
from thinkingbox_env.backends.sql.tables import column_named
from thinkingbox_env.backends.sql.values import column_value, stored_json
from thinkingbox_env.jsondata import digest
from thinkingbox_env.records.schema import Tables


def apply_patches(
    database: Database, start: Snapshot, patches: Sequence[Patch], now: datetime
) -> Snapshot:
    def typed(table: str, field: str, written: Any) -> Any:
        return column_value(column_named(database.tables[table], field).type, written)

    rows = [row for patch in patches for row in checked_rows(database.schema, patch, typed)]
    if not rows:
        return start
    # Each layer has dice of its own, or two rows could be given the same token.
    dice = Dice(digest([row.values for row in rows]))
    with database.open(start.image, Clock(now), dice) as connection:
        # References are checked afterwards, so that tables may be written in any order.
        driver(connection).execute("PRAGMA foreign_keys = OFF")
        for row in rows:
            try:
                _upsert(connection, database.tables[row.table], row, now, dice)
            except sa.exc.StatementError as error:
                problem = str(error.orig).replace("NOT NULL constraint failed:", "give a value for")
                raise row.error(f"{problem}.") from None
        connection.commit()
        snapshot = database.snapshot(connection, start.rows)
    _check_references(database, rows, snapshot.rows.tables)
    return snapshot


def _upsert(
    connection: sa.Connection, table: sa.Table, row: PatchRow, now: datetime, dice: Dice
) -> None:
    def with_defaults(updating: bool) -> dict[str, Any]:
        """A stored episode is graded again against the same start, in whichever process."""
        missing = (column for column in table.columns if column.key not in values)
        functions = {column.key: function_of(column, updating) for column in missing}
        steady = {key: steady_value(each, now, dice) for key, each in functions.items() if each}
        return {key: value for key, value in steady.items() if value is not None} | values

    values = {column_named(table, name).key: value for name, value in row.values.items()}
    if table.primary_key and all(column.key in values for column in table.primary_key):
        same_key = [column == values[column.key] for column in table.primary_key]
        if connection.execute(sa.select(*table.primary_key).where(*same_key)).first():
            connection.execute(table.update().where(*same_key), with_defaults(updating=True))
            return
    connection.execute(table.insert(), with_defaults(updating=False))


def _check_references(database: Database, rows: Sequence[PatchRow], tables: Tables) -> None:
    present: dict[sa.ForeignKey, set[Any]] = {}
    for row in rows:
        for key in database.tables[row.table].foreign_keys:
            value, target = row.values.get(key.parent.name), key.column
            value = stored_json(value, is_wide(target.type))
            if key not in present:
                present[key] = {parent[target.name] for parent in tables[target.table.name]}
            if value is not None and value not in present[key]:
                problem = f"no row of {target.table.name} has {target.name} {value!r}. Add one."
                raise row.error(problem, key.parent.name)
