"""A domain's template and its copies. A used copy is put back in order, not made anew."""

import os
import threading
import warnings
from contextlib import closing, suppress
from multiprocessing.util import Finalize

import psycopg

from thinkingbox_env.backends.postgres import journal
from thinkingbox_env.backends.postgres.address import Address
from thinkingbox_env.backends.postgres.catalog import Catalog
from thinkingbox_env.backends.postgres.journal import Difference, Template
from thinkingbox_env.backends.postgres.live import LiveDatabase, Start, connect, read_sequences
from thinkingbox_env.backends.postgres.server import Server
from thinkingbox_env.backends.postgres.source import Source
from thinkingbox_env.errors import BackendError, SystemStopError, TaskError

# Ours, and a guess at its program's.
_CONNECTIONS_A_COPY = 4
_LONGEST_WAIT_SECONDS = 900


class Pool:
    """With a `name`, it has one copy, which a running service is connected to and which stays."""

    def __init__(self, url: str, copies: str | None, name: str | None) -> None:
        self._source = Source.read(Address.parse(url))
        self._address = Address.parse(copies) if copies else self._source.address
        self._name = name
        self._inherited: list[object] = []
        """A forked process keeps its parent's connections, as dropping one would close it."""
        self._beginning = threading.Lock()
        self._begin_in_this_process()
        self._make_template(is_first=True)

    def take(self, start: Start) -> LiveDatabase:
        with self._beginning:
            if self._process != os.getpid():
                self._inherited += [self.server, self._idle]
                self._begin_in_this_process()
        if not self._places.acquire(blocking=False):
            cause = (
                "A running service has one database, so an episode waits until the other is closed."
                if self._name
                else f"The server's free connections allow {self._limit} episodes at once."
            )
            warnings.warn(cause, stacklevel=2)
            if not self._places.acquire(timeout=_LONGEST_WAIT_SECONDS):
                raise SystemStopError(f"No copy came free. {cause}")
        try:
            with self._lock:
                self._lent += 1
                if self._template_name is None:
                    self._make_template()
                used = self._idle.pop() if self._idle else None
            return self._prepared(used, start)
        except BaseException:
            self.give_back(None)
            raise

    def give_back(self, database: LiveDatabase | None) -> None:
        if database is not None:
            if database.process != os.getpid():
                self._inherited.append(database)
                return
            database.clear_tools_session()
        with self._lock:
            self._lent -= 1
            self._idle += [database] if database else []
        self._places.release()

    def release(self) -> None:
        with self._lock:
            if not self._lent and self._process == os.getpid():
                self._drop_all()

    def _begin_in_this_process(self) -> None:
        """Copies and connections are never shared with a process that was forked from this one."""
        self.server = Server(self._address, self._source)
        self._lock = threading.Lock()
        self._idle: list[LiveDatabase] = []
        self._lent = 0
        self._template_name: str | None = None
        # Unlike `atexit`, this also runs in the workers of an async vector env.
        Finalize(None, self._drop_all, exitpriority=0)
        free = self.server.free_connections()
        self._limit = 1 if self._name else max(1, free // _CONNECTIONS_A_COPY)
        self._places = threading.Semaphore(self._limit)
        self._process = os.getpid()

    def _drop_all(self) -> None:
        while self._idle:
            self._idle.pop().close()
        self._template_name = None
        self.server.drop_all()

    def _make_template(self, is_first: bool = False) -> None:
        name = self.server.create()
        address = self.server.address.of(name)
        try:
            self._source.restore_into(address)
            with closing(connect(address)) as link:
                catalog = Catalog.read(link)
                if not catalog.tables:
                    raise TaskError(f"{self._source.address} has no tables.")
                journal.install(link, catalog)
                link.execute("ANALYZE")
                if is_first:
                    self.template = Template(link, catalog)
                    self.unseeded = Start(Difference(), read_sequences(link))
        except BaseException as error:
            self.server.drop(name)
            if isinstance(error, psycopg.Error):
                raise TaskError(f"A copy of {self._source.address} is unusable: {error}") from None
            raise
        self._template_name = name

    def _prepared(self, used: LiveDatabase | None, start: Start) -> LiveDatabase:
        if (
            used is None
            and self._name
            and self.server.claim(self._name) == self.template.fingerprint
        ):
            used = LiveDatabase(self.server.address.of(self._name), self.template, is_fresh=False)
        if used is not None:
            with suppress(psycopg.Error):
                if not self._name:
                    used.dismiss_visitors()
                if used.restore(start):
                    return used
            used.close()
        if stale := self._name or (used and used.address.database):
            self.server.drop(stale)
        name = self.server.create(self._template_name, self._name, self.template.fingerprint)
        fresh = LiveDatabase(self.server.address.of(name), self.template)
        if not fresh.restore(start):
            fresh.close()
            raise BackendError(f"The task's starting rows cannot be put in a copy. {fresh.failure}")
        return fresh
