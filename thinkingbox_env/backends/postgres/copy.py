"""One episode's copy of a PostgreSQL database."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from contextlib import contextmanager
from datetime import datetime
from typing import Any

import psycopg
import sqlalchemy as sa
from psycopg import sql

from thinkingbox_env.backends.backend import Transaction
from thinkingbox_env.backends.ids import IdSource, by_owner
from thinkingbox_env.backends.postgres.drawn import DrawnValues
from thinkingbox_env.backends.postgres.live import Sequences, Start, read_sequences
from thinkingbox_env.backends.postgres.orm import Orm
from thinkingbox_env.backends.postgres.patching import problem_in
from thinkingbox_env.backends.postgres.pool import Pool
from thinkingbox_env.backends.real_clock import real_time
from thinkingbox_env.backends.sql.definitions import definition_changes, redefined
from thinkingbox_env.backends.sql.orm import ToolSession
from thinkingbox_env.backends.tokens import RANDOM_UUID
from thinkingbox_env.errors import BackendError, ToolError
from thinkingbox_env.grading.changes import changes_between
from thinkingbox_env.grading.values import canonical
from thinkingbox_env.records.rows import Rows
from thinkingbox_env.records.schema import State
from thinkingbox_env.records.transcript import Change

_REFUSALS = (psycopg.IntegrityError, psycopg.DataError, psycopg.errors.RaiseException)


class PostgresCopy:
    def __init__(self, pool: Pool, orm: Orm, start: Start, now: datetime) -> None:
        self.now = now
        self._pool, self._orm, self._start = pool, orm, start
        self._catalog = pool.template.catalog
        self.tables: Mapping[str, Rows] = pool.template.tables(start.difference)
        self._definitions = pool.template.definitions
        self._ids = IdSource.beside(self._catalog.schema, self.tables)
        self._generated: defaultdict[str, dict[Any, None]] = defaultdict(dict)
        self._drawn = DrawnValues(self._catalog, start.sequences)
        self._database = pool.take(start)
        self._is_closed = False

    @property
    def url(self) -> str:
        return self._database.address.url

    def clock_lead(self) -> float:
        with self._reporting():
            before = real_time()
            ((theirs,),) = self._database.link.execute(
                "SELECT extract(epoch FROM clock_timestamp())"
            )
        return float(theirs) - (before + real_time()) / 2

    def has_visitors(self, processes: Iterable[int]) -> bool:
        with self._reporting():
            return self._database.has_visitors()

    @contextmanager
    def hidden(self) -> Iterator[None]:
        switch = sql.SQL("ALTER DATABASE {} ALLOW_CONNECTIONS {}")
        name = sql.Identifier(self._database.address.database)
        self._pool.server.run(switch.format(name, False))
        try:
            yield
        finally:
            self._pool.server.run(switch.format(name, True))

    @contextmanager
    def transaction(self) -> Iterator[Transaction]:
        """The session's savepoint keeps a tool's own `commit()` inside it."""
        database = self._database
        link = database.for_tools = database.for_tools or self._orm.connect(database.address)
        ids, tables = self._ids.copy(), self._orm.tables(link)
        try:
            with link.begin(), ToolSession(link) as db:
                yield Transaction(db, tables, ids, exact=True)
                db.commit()
        except sa.exc.StatementError as error:
            if isinstance(error.orig, _REFUSALS):
                problem = problem_in(error.orig)
                raise ToolError(f"The records cannot be changed in that way: {problem}") from None
            raise
        self._ids = ids

    def changes(self, given: Set[str]) -> tuple[Change, ...]:
        database, before, defined = self._database, self.tables, self._definitions
        with self._reporting():
            database.wait_for_writers()
            if not database.catch_up():
                # A call that was rolled back has still used up its numbers.
                if any(self._catalog.counters.values()):
                    self._drawn.follow(database.link, (), self._sequences(), given)
                return ()
            self.tables = self._pool.template.tables(database.difference)
            self._definitions = database.definitions
            changes = changes_between(self._catalog.schema, before, self.tables)
            sequences = self._sequences()
            inserts = [each for each in changes if each.kind == "insert"]
            self._note_keys(inserts, before, sequences, given)
            self._drawn.follow(database.link, changes, sequences, given)
        return (*changes, *definition_changes(defined, self._definitions))

    def state(self) -> State:
        altered = redefined(self._pool.template.definitions, self._definitions)
        generated = by_owner(self._generated, self._ids.issued) | self._drawn.by_owner()
        return State(self.tables, generated, definitions=altered)

    def close(self) -> None:
        if not self._is_closed:
            self._is_closed = True
            self._pool.give_back(self._database)

    def _sequences(self) -> Sequences:
        return read_sequences(self._database.link, self._start.sequences)

    def _note_keys(
        self,
        inserts: Sequence[Change],
        before: Mapping[str, Rows],
        sequences: Sequences,
        given: Set[str],
    ) -> None:
        """Which new keys the database or the program made up, and the agent did not choose."""
        started = self._start.sequences
        largest: dict[str, int] = {}
        for change in sorted(inserts, key=lambda each: each.key if type(each.key) is int else 0):
            name, key, table = change.table, change.key, self._catalog.schema[change.table]
            if len(table.key) != 1 or table.key[0] in table.references:
                continue
            column, is_new = self._catalog.tables[name].columns[table.key[0]], False
            if type(key) is int and column.sequence in started.keys() & sequences.keys():
                last, is_called = sequences[column.sequence]
                is_new = is_called and started[column.sequence][0] <= key <= last
            elif type(key) is int:
                largest.setdefault(name, _largest(before[name], column.name))
                is_new, largest[name] = key == largest[name] + 1, max(key, largest[name])
            may_be_new = bool(column.default or RANDOM_UUID.fullmatch(str(key)))
            if (
                is_new
                or key in self._ids.issued
                or (may_be_new and str(canonical(key)) not in given)
            ):
                self._generated[name][key] = None
            elif name in self._generated:
                self._generated[name].pop(key, None)

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        if self._is_closed:
            raise BackendError("The episode's copy has been closed.")
        try:
            yield
        except psycopg.Error as error:
            raise BackendError(f"The episode's copy failed: {problem_in(error)}") from None


def _largest(rows: Rows, field: str) -> int:
    start = rows.base.rows
    ranked = rows.base.derived(
        ("ranked", field), lambda: sorted(range(len(start)), key=lambda at: -start[at][field])
    )
    of_start = next((start[at][field] for at in ranked if at not in rows.dropped), 0)
    return int(max([of_start, *(row[field] for row in rows.added)]))
