"""One database that we made, which serves one episode after another."""

import os
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import psycopg
import sqlalchemy as sa
from psycopg import sql

from thinkingbox_env.backends.postgres.address import Address
from thinkingbox_env.backends.postgres.catalog import UNLOGGED, VERSION, Table
from thinkingbox_env.backends.postgres.journal import (
    IMAGE_SETTINGS,
    TAKE,
    Difference,
    Template,
    read_definitions,
)
from thinkingbox_env.backends.postgres.values import row_from
from thinkingbox_env.grading.values import canonical

TOOLS_NAME = "tbenv_tools"
_VISITORS = f"""
    FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()
        AND backend_type = 'client backend' AND application_name <> '{TOOLS_NAME}'
"""
_SEQUENCES = """
    SELECT seqrelid::regclass::text, coalesce(pg_sequence_last_value(seqrelid), 0),
        pg_sequence_last_value(seqrelid) IS NOT NULL
    FROM pg_sequence JOIN pg_class c ON c.oid = seqrelid WHERE relpersistence <> 't'
"""
_SET_SEQUENCES = """
    SELECT setval(name, last, is_called)
    FROM unnest(%s::text[]::regclass[], %s::bigint[], %s::bool[]) s(name, last, is_called)
"""
_FILLED_VIEWS = """
    SELECT oid::regclass::text FROM pg_class WHERE relkind = 'm' AND relispopulated ORDER BY 1
"""
# With row security off, a read that it would have filtered fails instead.
_OWN_SETTINGS = {"lock_timeout": "10s", "jit": "off", "row_security": "off"}
_LONGEST_WAIT_SECONDS = 5

Sequences = dict[str, tuple[int, bool]]
"""By name: the last value, and whether that has been given out."""


@dataclass(frozen=True)
class Start:
    """A task's starting state."""

    difference: Difference
    sequences: Sequences
    stages: tuple[Difference, ...] = ()
    """On the way there. A unique index may allow a patch's updates in their own order only."""


def connect(address: Address) -> psycopg.Connection[Any]:
    link = address.connect(client_encoding="UTF8")
    for name, value in (IMAGE_SETTINGS | _OWN_SETTINGS).items():
        link.execute("SELECT set_config(%s, %s, false)", [name, value])
    return link


def read_sequences(link: psycopg.Connection[Any], earlier: Sequences | None = None) -> Sequences:
    """`earlier` saves a query for each sequence that has still given nothing."""
    found = {}
    for name, last, is_called in link.execute(_SEQUENCES).fetchall():
        if not is_called and earlier and name in earlier and not earlier[name][1]:
            last = earlier[name][0]
        elif not is_called:
            ((last,),) = link.execute(f"SELECT last_value FROM {name}".encode())
        found[name] = (last, is_called)
    return found


class LiveDatabase:
    def __init__(self, address: Address, template: Template, is_fresh: bool = True) -> None:
        self.address = address
        self.process = os.getpid()
        self.link = connect(address)
        self.for_tools: sa.Connection | None = None
        """Kept between episodes, since connecting costs more than all the rest of one."""
        self.difference = Difference()
        self.definitions = template.definitions
        self.failure = ""
        """Why it could not be restored, if the server said."""
        self._template = template
        self._version = self._read_version() if is_fresh else None
        self._views = self._read_views()
        self._is_logged = True

    def catch_up(self) -> bool:
        """Learn what has been committed since the last time. Returns whether there was any."""
        catalog = self._template.catalog
        if not self._is_logged or self._read_version() != self._version:
            with self.link.transaction():
                self.link.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
                self._version, self.definitions = self._read_version(), read_definitions(self.link)
                self._is_logged = not self.link.execute(UNLOGGED).rowcount
                self.link.execute(TAKE)
                self.difference = self._template.difference_in(self.link, self.difference)
            return True
        entries = self.link.execute(TAKE).fetchall()
        for home, sign, image, text in entries:
            self.difference.note(
                (home, image), sign, row_from(catalog.tables[catalog.parts[home].name], text)
            )
        return bool(entries)

    def has_visitors(self) -> bool:
        return bool(self.link.execute(f"SELECT {_VISITORS}").rowcount)

    def wait_for_writers(self) -> None:
        """Some frameworks answer first, and commit a moment later."""
        self._wait_while(f"SELECT {_VISITORS} AND backend_xid IS NOT NULL")

    def dismiss_visitors(self) -> None:
        self._wait_while(f"SELECT pg_terminate_backend(pid) {_VISITORS}")

    def clear_tools_session(self) -> None:
        if (link := self.for_tools) is None:
            return
        with suppress(psycopg.Error, sa.exc.SQLAlchemyError):
            if not link.in_transaction():
                raw: Any = link.connection.driver_connection
                raw.autocommit = True
                raw.execute("DISCARD ALL")
                raw.autocommit = False
                return
        self._close_tools_session()

    def close(self) -> None:
        self._close_tools_session()
        self.link.close()

    def _close_tools_session(self) -> None:
        if self.for_tools is not None:
            self.for_tools.invalidate()
            self.for_tools.close()
            self.for_tools = None

    def restore(self, start: Start) -> bool:
        """Undo and redo rows until it is in this state. False if it has to be made anew.

        The log stays on meanwhile, and so shows whether that came out exactly.
        """
        try:
            self.catch_up()
            is_intact = self._is_logged and self.definitions == self._template.definitions
            if not is_intact or self._read_views() != self._views:
                return False
            try:
                self._move_to(start.difference)
            except psycopg.IntegrityError:
                for stage in (*start.stages, start.difference):
                    self._move_to(stage)
            if start.sequences:
                values = map(list, zip(*start.sequences.values(), strict=True))
                self.link.execute(_SET_SEQUENCES, [list(start.sequences), *values])
        except psycopg.Error as error:
            self.failure = str(error)
            return False
        return self.difference.counts == start.difference.counts

    def _move_to(self, target: Difference) -> None:
        if self.difference.counts == target.counts:
            return
        by_part: defaultdict[str, dict[str, int]] = defaultdict(dict)
        for place in self.difference.counts.keys() | target.counts.keys():
            if count := target.counts[place] - self.difference.counts[place]:
                by_part[place[0]][place[1]] = count
        rows, parts = self.difference.rows | target.rows, self._template.catalog.parts
        steps = sorted(
            (
                step
                for home, counts in by_part.items()
                for step in _steps(parts[home], counts, {i: rows[home, i] for i in counts})
            ),
            key=lambda step: step[0],
        )
        # In one statement, foreign keys are checked only at its end. Counting puts it in order.
        named = [f"s{number} AS ({text} RETURNING 1)" for number, (_, text) in enumerate(steps)]
        counted = [f"(SELECT count(*) FROM s{number})" for number in range(len(steps))]
        reactions = [(home, *each) for home in by_part for each in parts[home].reactions]
        statements = [
            "SET CONSTRAINTS ALL IMMEDIATE",
            *(f"ALTER TABLE ONLY {table} DISABLE {what}" for table, what, _ in reactions),
            f"WITH {', '.join(named)} SELECT {', '.join(counted)}",
            *(
                f"ALTER TABLE ONLY {t} ENABLE {'ALWAYS ' * always}{what}"
                for t, what, always in reactions
            ),
        ]
        with self.link.transaction():
            self.link.execute("; ".join(statements).encode())
            self._version = self._read_version()
        self.catch_up()

    def _read_version(self) -> Any:
        return self.link.execute(VERSION).fetchone()

    def _read_views(self) -> list[Any]:
        """A refresh of a materialised view is in no log, and must not reach the next episode."""
        return [
            self.link.execute(
                f"SELECT count(*), sum(xmin::text::bigint) FROM {name}".encode()
            ).fetchone()
            for (name,) in self.link.execute(_FILLED_VIEWS).fetchall()
        ]

    def _wait_while(self, query: str) -> None:
        deadline = time.monotonic() + _LONGEST_WAIT_SECONDS
        while self.link.execute(query.encode()).rowcount and time.monotonic() < deadline:
            time.sleep(0.002)


def _steps(part: Table, counts: dict[str, int], rows: dict[str, Any]) -> Iterator[tuple[int, str]]:
    """Deletes, updates and inserts, numbered in that order. An update sets off no cascade."""

    def key(image: str) -> Any:
        return canonical([rows[image][name] for name in part.key])

    def listed(images: list[str]) -> str:
        return f"unnest({sql.quote(images)}::text[]::{part.sql_name}[]) r"

    def names(columns: Any, owner: str = "") -> str:
        return ", ".join(owner + sql.Identifier(name).as_string() for name in columns)

    gone = [image for image, count in counts.items() if count < 0]
    new = [image for image, count in counts.items() for _ in range(count)]
    kept = set(map(key, gone)) & set(map(key, new)) if part.key else set()
    stored = [name for name, column in part.columns.items() if not column.is_computed]
    same_key = f"({names(part.key, 't.')}) = ({names(part.key, 'r.')})"
    table = f"ONLY {part.sql_name}"
    if not part.key and gone:
        wanted = (
            f"unnest({sql.quote(gone)}::text[], {sql.quote([-counts[i] for i in gone])}::int[])"
        )
        numbered = f"""
            SELECT ctid AS at, (t.*)::text AS image,
                row_number() OVER (PARTITION BY (t.*)::text) AS n
            FROM {table} t WHERE (t.*)::text = ANY({sql.quote(gone)}::text[])"""
        found = f"""
            SELECT at FROM ({numbered}) f JOIN {wanted} w(image, most) USING (image)
            WHERE n <= most"""
        yield 0, f"DELETE FROM {table} WHERE ctid = ANY(ARRAY({found}))"
    elif deleted := [image for image in gone if key(image) not in kept]:
        yield 0, f"DELETE FROM {table} t USING {listed(deleted)} WHERE {same_key}"
    if updated := [image for image in new if key(image) in kept]:
        fields = [n for n in stored if n not in part.key and not part.columns[n].is_always_identity]
        setting = f"({names(fields)}) = ROW({names(fields, 'r.')})"
        yield 1, f"UPDATE {table} t SET {setting} FROM {listed(updated)} WHERE {same_key}"
    if inserted := [image for image in new if key(image) not in kept]:
        values = f"SELECT {names(stored, 'r.')} FROM {listed(inserted)}"
        yield 2, f"INSERT INTO {part.sql_name} ({names(stored)}) OVERRIDING SYSTEM VALUE {values}"
