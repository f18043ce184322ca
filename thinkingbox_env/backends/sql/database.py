"""Private copies of one domain's database, in memory or in files."""

import shutil
import sqlite3
import tempfile
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import closing
from contextvars import ContextVar
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import Any, cast

import sqlalchemy as sa

from thinkingbox_env.backends.sql import dialect, journal
from thinkingbox_env.backends.sql.decimals import add_decimal_functions, is_wide
from thinkingbox_env.backends.sql.definitions import (
    Definitions,
    find_own_writes,
    quoted,
    read_definitions,
)
from thinkingbox_env.backends.sql.existing import create_tables, reflect
from thinkingbox_env.backends.sql.functions import Clock, Dice
from thinkingbox_env.backends.sql.journal import Tracked
from thinkingbox_env.backends.sql.tables import describe_tables
from thinkingbox_env.backends.sql.values import stored_json
from thinkingbox_env.errors import TaskError
from thinkingbox_env.jsondata import JsonObject, digest

_FEWEST_ROWS_TO_TRACK = 1000
_LISTS_TABLES = sqlite3.sqlite_version_info >= (3, 37)

_file: ContextVar[Path | None] = ContextVar("file", default=None)
"""Where the connection that is being opened leads. None is memory."""


@dataclass(frozen=True)
class Contents:
    """Every table's rows. Never altered, so tables that did not change are shared."""

    tables: dict[str, Sequence[JsonObject]]
    raw: dict[str, list[Any]]
    definitions: Definitions
    tracked: dict[str, Tracked] = field(default_factory=dict)
    """The tables that the journal follows. Any other is read whole."""
    numbered: frozenset[str] = frozenset()
    """Of those, the ones in which SQLite has picked a key since the last reading."""


@dataclass(frozen=True)
class Snapshot:
    image: bytes
    rows: Contents


class Database:
    """One domain's tables, of which it opens private copies.

    All copies share one engine, and so its cache of compiled statements.
    """

    def __init__(
        self,
        metadata: sa.MetaData | None,
        file: Path | None,
        now: datetime,
        is_shared: bool = False,
    ) -> None:
        """A database that `is_shared` has its copies in files, for other programs to write."""
        self.is_shared = is_shared
        self.engine = sa.create_engine(dialect.URL, creator=_connect, poolclass=sa.NullPool)
        # The driver's own transaction handling lets a released savepoint survive a rollback.
        sa.event.listen(self.engine, "begin", lambda link: driver(link).execute("BEGIN"))
        with self.open(_read_image(file) if file else None, Clock(now), Dice("")) as connection:
            declared = metadata or sa.MetaData()
            create_tables(declared, connection)
            reflected = reflect(connection)
            self.tables: dict[str, sa.Table] = {
                str(table.name): table
                for table in (*reflected.tables.values(), *declared.tables.values())
            }
            if not self.tables:
                raise TaskError("The domain has no tables. Give it `tables` or a `database`.")
            self.wide_columns = _wide_columns(self.tables.values())
            cast(dialect.Dialect, self.engine.dialect).wide_columns = self.wide_columns
            self.own_writes = find_own_writes(driver(connection), self.tables)
            self.schema = describe_tables(self.tables, self.own_writes.stamps)
            tracked = self._start_journal(connection)
            if not is_shared:
                _watch_numbering(
                    connection, {n: t for n, t in self.tables.items() if n not in tracked}
                )
            connection.commit()
            self._definitions = read_definitions(driver(connection))
            rows: dict[str, Sequence[JsonObject]] = {n: each.rows() for n, each in tracked.items()}
            self.unseeded = self.snapshot(connection, Contents(rows, {}, {}, tracked))

    def _start_journal(self, connection: sa.Connection) -> dict[str, Tracked]:
        """A small database is quicker to read whole."""
        link = driver(connection)
        size = sum(_count(link, name) for name in self.tables)
        if not self.is_shared and size < _FEWEST_ROWS_TO_TRACK:
            return {}
        # A virtual table keeps its rows in others, on which triggers are not allowed.
        listing = "SELECT name FROM pragma_table_list WHERE type = 'shadow'"
        shadows = {name for (name,) in link.execute(listing)} if _LISTS_TABLES else set()
        tables = {
            name: table
            for name, table in self.tables.items()
            if name not in shadows and journal.has_rowid(link, table)
        }
        journal.install(link, tables)
        return {name: Tracked.starting(_by_rowid(connection, t)) for name, t in tables.items()}

    def open(
        self,
        image: bytes | None,
        clock: Clock,
        dice: Dice,
        on_numbering: Callable[[str], Any] = str,
        file: Path | None = None,
    ) -> sa.Connection:
        """`on_numbering` is told the table whenever SQLite picks a new row's key."""
        if file is not None and image:
            file.write_bytes(image)
        chosen = _file.set(file)
        try:
            connection = self.engine.connect()
        finally:
            _file.reset(chosen)
        link = driver(connection)
        link.create_function("thinkingbox_numbering", 1, on_numbering)
        clock.install(link)
        dice.install(link)
        if image and file is None:
            link.deserialize(image)
        return connection

    def snapshot(self, connection: sa.Connection, previous: Contents) -> Snapshot:
        contents = self.read(connection, previous)
        connection.commit()
        return Snapshot(driver(connection).serialize(), contents)

    def read(
        self, connection: sa.Connection, previous: Contents, redefined: bool = False
    ) -> Contents:
        """Only tables that differ from `previous` are converted.

        `redefined` says that the definitions may no longer be the domain's.
        """
        link = driver(connection)
        definitions = read_definitions(link) if redefined else dict(self._definitions)
        tables: dict[str, Sequence[JsonObject]] = {}
        raw, tracked = {}, {}
        # A change of definitions may have renumbered rows, or removed the journal's triggers.
        written = journal.take(link) if previous.tracked and not redefined else None
        for name, table in self.tables.items():
            if definitions.get(f"table {name}") != self._definitions.get(f"table {name}"):
                tables[name] = _what_is_left(connection, table, previous.tables[name])
                continue
            if written is not None and name in previous.tracked:
                tracked[name] = _followed(
                    connection, table, previous.tracked[name], written.get(name)
                )
                is_same = tracked[name] is previous.tracked[name]
                tables[name] = previous.tables[name] if is_same else tracked[name].rows()
                continue
            raw[name] = link.execute(f"SELECT * FROM {quoted(name)}").fetchall()
            same = raw[name] == previous.raw.get(name)
            tables[name] = previous.tables[name] if same else _json_rows(connection, table.columns)
        for title, sql in definitions.items() if redefined else ():
            kind, _, name = title.partition(" ")
            if kind == "table" and sql != self._definitions.get(title):
                definitions[title] += _added_values(link, name, self.tables.get(name))
        numbered = frozenset(name for name, rowids in (written or {}).items() if None in rowids)
        return Contents(tables, raw, definitions, tracked, numbered)


def driver(connection: sa.Connection) -> sqlite3.Connection:
    link = connection.connection.driver_connection
    assert isinstance(link, sqlite3.Connection)
    return link


def _connect() -> sqlite3.Connection:
    link = sqlite3.connect(_file.get() or ":memory:", isolation_level=None, check_same_thread=False)
    link.execute("PRAGMA foreign_keys = ON")
    link.execute("PRAGMA synchronous = OFF")
    link.execute("PRAGMA trusted_schema = ON")
    add_decimal_functions(link)
    return link


def _watch_numbering(connection: sa.Connection, tables: Mapping[str, sa.Table]) -> None:
    """Until SQLite has picked a key, a trigger sees it as -1."""
    for name, table in tables.items():
        if (key := table.autoincrement_column) is not None:
            text = name.replace("'", "''")
            driver(connection).execute(
                f"CREATE TRIGGER {quoted(f'thinkingbox_numbering_{name}')} "
                f"BEFORE INSERT ON {quoted(name)} WHEN NEW.{quoted(key.name)} = -1 "
                f"BEGIN SELECT thinkingbox_numbering('{text}'); END"
            )


def _wide_columns(tables: Iterable[sa.Table]) -> set[str]:
    """The names that stand for a wide decimal, and nowhere for text."""
    columns = [column for table in tables for column in table.columns]
    text = {column.name for column in columns if isinstance(column.type, sa.String)}
    return {column.name for column in columns if is_wide(column.type)} - text


def _json_rows(connection: sa.Connection, columns: Iterable[sa.Column[Any]]) -> list[JsonObject]:
    return list(map(_row_reader(columns), connection.execute(sa.select(*columns))))


def _by_rowid(
    connection: sa.Connection, table: sa.Table, rowids: Iterable[int] | None = None
) -> dict[int, JsonObject]:
    rowid: Any = sa.literal_column("_rowid_")
    query = sa.select(rowid, *table.columns)
    if rowids is not None:
        query = query.where(sa.text(f"_rowid_ IN ({', '.join(map(str, rowids))})"))
    read = _row_reader(table.columns)
    return {number: read(row) for number, *row in connection.execute(query)}


def _row_reader(columns: Iterable[sa.Column[Any]]) -> Callable[[Iterable[Any]], JsonObject]:
    names = [str(column.name) for column in columns]
    exact = [is_wide(column.type) for column in columns]
    return lambda row: dict(zip(names, map(stored_json, row, exact), strict=True))


def _followed(
    connection: sa.Connection, table: sa.Table, before: Tracked, written: set[int | None] | None
) -> Tracked:
    if not written:
        return before
    rowids = [rowid for rowid in written if rowid is not None]
    after = before.edited(dict.fromkeys(rowids) | _by_rowid(connection, table, rowids))
    # `REPLACE` deletes the rows in its way, and tells no trigger.
    if len(after.rows()) != _count(driver(connection), table.name):
        known = dict.fromkeys([*before.positions, *before.edits])
        return before.edited(known | _by_rowid(connection, table))
    return after


def _count(link: sqlite3.Connection, table: str) -> int:
    return int(link.execute(f"SELECT count(*) FROM {quoted(table)}").fetchone()[0])


def _what_is_left(
    connection: sa.Connection, table: sa.Table, earlier: Sequence[JsonObject]
) -> Sequence[JsonObject]:
    """What was dropped keeps its last values, so that the drop is one finding and not hundreds."""
    names = column_names(driver(connection), table.name)
    if not (columns := [column for column in table.columns if column.name in names]):
        return earlier
    key = [column.name for column in table.primary_key or columns]
    last = {repr([row[name] for name in key]): row for row in earlier}
    blank = dict.fromkeys(str(column.name) for column in table.columns)
    return [
        last.get(repr([row.get(name) for name in key]), blank) | row
        for row in _json_rows(connection, columns)
    ]


def _added_values(link: sqlite3.Connection, name: str, declared: sa.Table | None) -> str:
    """A mark of what new tables and columns hold, since no rows are read from them."""
    known = {column.name for column in declared.columns} if declared is not None else set()
    if not (added := [quoted(each) for each in column_names(link, name) if each not in known]):
        return ""
    key = [quoted(each.name) for each in declared.primary_key] if declared is not None else []
    rows = link.execute(f"SELECT {', '.join(added + key)} FROM {quoted(name)}")
    values = sorted(repr(row) for row in rows if set(row[: len(added)]) != {None})
    return f" with values #{digest(values)[:12]}" if values else ""


def column_names(link: sqlite3.Connection, table: str) -> list[str]:
    return [row[1] for row in link.execute(f"PRAGMA table_xinfo({quoted(table)})")]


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
