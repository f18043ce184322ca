"""Private in-memory copies of one domain's database."""

import shutil
import sqlite3
import tempfile
from collections.abc import Callable, Mapping
from contextlib import closing
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any

import sqlalchemy as sa

from thinkingbox_env.backends.sql.existing import create_tables, number_all_integer_keys, reflect
from thinkingbox_env.backends.sql.values import to_json
from thinkingbox_env.errors import TaskError
from thinkingbox_env.jsondata import JsonObject


@dataclass(frozen=True)
class Rows:
    """Every table's rows. Never altered, so tables that did not change are shared."""

    tables: dict[str, list[JsonObject]]
    raw: dict[str, list[Any]]


@dataclass(frozen=True)
class Snapshot:
    image: bytes
    rows: Rows


class Database:
    """All copies share one engine, and so its cache of compiled statements."""

    def __init__(self, metadata: sa.MetaData | None, file: Path | None, now: datetime) -> None:
        self._engine = sa.create_engine("sqlite://", creator=_connect, poolclass=sa.NullPool)
        number_all_integer_keys(self._engine)
        # The driver's own transaction handling lets a released savepoint survive a rollback.
        sa.event.listen(self._engine, "begin", lambda link: driver(link).execute("BEGIN"))
        with self.open(_read_image(file) if file else None, now) as connection:
            declared = metadata or sa.MetaData()
            create_tables(declared, connection)
            reflected = reflect(connection)
            self.tables: dict[str, sa.Table] = {
                str(table.name): table
                for table in (*reflected.tables.values(), *declared.tables.values())
            }
            if not self.tables:
                raise TaskError("The domain has no tables. Give it `tables` or a `database`.")
            quote = self._engine.dialect.identifier_preparer.quote
            self._dumps = {name: f"SELECT * FROM {quote(name)}" for name in self.tables}
            _watch_numbering(connection, self.tables)
            connection.commit()
            self.unseeded = self.snapshot(connection, Rows({}, {}))

    def open(
        self, image: bytes | None, now: datetime, on_numbering: Callable[[str], Any] = str
    ) -> sa.Connection:
        """`on_numbering` is told the table whenever SQLite picks a new row's key."""
        connection = self._engine.connect()
        if image:
            driver(connection).deserialize(image)
        driver(connection).create_function("thinkingbox_numbering", 1, on_numbering)
        # Columns that default to the current time follow the episode's clock too.
        for name, form in (("timestamp", "%F %T"), ("date", "%F"), ("time", "%T")):
            text = now.strftime(form)
            driver(connection).create_function(f"current_{name}", 0, text.__str__)
        return connection

    def snapshot(self, connection: sa.Connection, previous: Rows) -> Snapshot:
        return Snapshot(driver(connection).serialize(), self.read(connection, previous))

    def read(self, connection: sa.Connection, previous: Rows) -> Rows:
        """Only tables that differ from `previous` are converted."""
        raw = {
            name: driver(connection).execute(sql).fetchall() for name, sql in self._dumps.items()
        }
        tables = {
            name: previous.tables[name]
            if raw[name] == previous.raw.get(name)
            else _json_rows(connection, table)
            for name, table in self.tables.items()
        }
        return Rows(tables, raw)


def driver(connection: sa.Connection) -> sqlite3.Connection:
    link = connection.connection.driver_connection
    assert isinstance(link, sqlite3.Connection)
    return link


def _connect() -> sqlite3.Connection:
    link = sqlite3.connect(":memory:", isolation_level=None, check_same_thread=False)
    link.execute("PRAGMA foreign_keys = ON")
    link.execute("PRAGMA trusted_schema = ON")
    return link


def _watch_numbering(connection: sa.Connection, tables: Mapping[str, sa.Table]) -> None:
    """Until SQLite has picked a key, a trigger sees it as -1."""
    quote = connection.dialect.identifier_preparer.quote
    for name, table in tables.items():
        if (key := table.autoincrement_column) is not None:
            text = name.replace("'", "''")
            driver(connection).execute(
                f"CREATE TRIGGER {quote(f'thinkingbox_numbering_{name}')} "
                f"BEFORE INSERT ON {quote(name)} WHEN NEW.{quote(key.name)} = -1 "
                f"BEGIN SELECT thinkingbox_numbering('{text}'); END"
            )


def _json_rows(connection: sa.Connection, table: sa.Table) -> list[JsonObject]:
    names = [str(column.name) for column in table.columns]
    return [
        dict(zip(names, map(to_json, row), strict=True))
        for row in connection.execute(sa.select(table))
    ]


def _read_image(file: Path) -> bytes:
    """Read from a copy: even a read-only connection leaves journal files beside the original."""
    try:
        with tempfile.TemporaryDirectory() as folder:
            copy = shutil.copyfile(file, Path(folder, "copy"))
            if (journal := Path(f"{file}-wal")).exists():
                shutil.copyfile(journal, f"{copy}-wal")
            with closing(sqlite3.connect(copy)) as link:
                link.execute("PRAGMA journal_mode = DELETE")
                return link.serialize()
    except (OSError, sqlite3.Error) as error:
        raise TaskError(f"Cannot read the SQLite file {file}: {error}") from None
