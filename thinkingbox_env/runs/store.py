"""A run on disk: a folder with one SQLite file, to which each episode is committed as it ends."""

import json
import os
import sqlite3
import threading
import weakref
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeVar

import sqlalchemy as sa
from filelock import FileLock, Timeout

from thinkingbox_env.errors import StoreError, UsageError
from thinkingbox_env.jsondata import JsonObject, digest, scrub
from thinkingbox_env.records.manifest import Manifest
from thinkingbox_env.records.results import EpisodeResult, EpisodeSummary
from thinkingbox_env.records.transcript import Frozen, Message
from thinkingbox_env.runs.packing import pack, unpack
from thinkingbox_env.runs.results import Run

FORMAT_VERSION = 2
"""Format 2 only adds fields that have defaults, so format 1 is read as it stands."""
FILE_NAME = "run.sqlite"

Summary = TypeVar("Summary", bound=EpisodeSummary)

_PAGE_ROWS = 200
_PATIENCE_SECONDS = 30

_metadata = sa.MetaData()
_run = sa.Table(
    "run",
    _metadata,
    sa.Column("format", sa.Integer, nullable=False),
    sa.Column("manifest", sa.Text, nullable=False),
)
_episodes = sa.Table(
    "episodes",
    _metadata,
    sa.Column("task", sa.Text, primary_key=True),
    sa.Column("repeat", sa.Integer, primary_key=True),
    sa.Column("summary", sa.Text, nullable=False),
    sa.Column("body", sa.LargeBinary, nullable=False),
)
_superseded = sa.Table(
    "superseded",
    _metadata,
    sa.Column("summary", sa.Text, nullable=False),
    sa.Column("body", sa.LargeBinary, nullable=False),
)
# Thousands of episodes share a few long system messages, so each is kept once.
_instructions = sa.Table(
    "instructions",
    _metadata,
    sa.Column("digest", sa.Text, primary_key=True),
    sa.Column("text", sa.Text, nullable=False),
)


class _Body(Frozen):
    messages: list[Message]
    """A system message holds the digest of its text."""
    actions: tuple[JsonObject, ...] | None = None
    agent_log: str = ""
    state: str | None
    """As ASCII JSON, so that it is graded again exactly, even with text that is not Unicode."""


class RunStore(Run):
    """A run in its SQLite file, or with no file, in memory."""

    def __init__(self, file: Path | None) -> None:
        self.file = file
        self._lock = threading.RLock()
        self._digests: dict[str, str] = {}
        self._texts: dict[str, str] = {}
        self._engine = sa.create_engine("sqlite://", creator=self._connect, poolclass=sa.StaticPool)
        sa.event.listen(self._engine, "begin", lambda link: link.exec_driver_sql("BEGIN"))
        weakref.finalize(self, self._engine.pool.dispose)

    def summaries(self) -> Iterator[EpisodeSummary]:
        return (_summary(EpisodeSummary, row.summary) for row in self._pages())

    def episodes(self) -> Iterator[EpisodeResult]:
        return (self._unpack(row.summary, row.body) for row in self._pages(_episodes.c.body))

    def episode(self, task: str, repeat: int = 0) -> EpisodeResult | None:
        with self._transaction("read") as link:
            row = link.execute(_episodes.select().filter_by(task=task, repeat=repeat)).first()
        return self._unpack(row.summary, row.body) if row else None

    def superseded(self) -> Iterator[EpisodeSummary]:
        with self._transaction("read") as link:
            summaries = link.scalars(sa.select(_superseded.c.summary)).all()
        return (_summary(EpisodeSummary, summary) for summary in summaries)

    def read_manifest(self) -> Manifest | None:
        """None if nothing has been stored yet."""
        with self._transaction("read") as link:
            if not (tables := set(sa.inspect(link).get_table_names())):
                return None
            if not tables >= {_run.name, _episodes.name}:
                raise self._not_a_run()
            row = link.execute(_run.select()).one()
        if row.format > FORMAT_VERSION:
            raise UsageError(
                f"{self.file} has format {row.format}, but this release reads up to "
                f"{FORMAT_VERSION}. Upgrade thinkingbox-env."
            )
        self.manifest = unpack(Manifest, row.manifest)
        return self.manifest

    def repeats_of(self, task: str) -> int:
        with self._transaction("read") as link:
            last = link.scalar(sa.select(sa.func.max(_episodes.c.repeat)).filter_by(task=task))
        return 0 if last is None else last + 1

    def save_manifest(self, manifest: Manifest, episodes: Sequence[EpisodeResult] = ()) -> None:
        """Store the manifest, and in the same transaction the episodes that changed it."""
        with self._transaction("write") as link:
            _metadata.create_all(link)
            link.execute(_run.delete())
            link.execute(_run.insert(), {"format": FORMAT_VERSION, "manifest": pack(manifest)})
            for result in episodes:
                self._write(link, result)
        self.manifest = manifest

    def save(
        self, result: EpisodeResult, supersedes: bool = False, lost: Sequence[EpisodeResult] = ()
    ) -> None:
        """Commit one episode. With `supersedes`, the attempt that it replaces is set aside.

        `lost` are attempts at it that were replaced before they could be stored.
        """
        with self._transaction("write") as link:
            if supersedes:
                earlier = sa.select(_episodes.c.summary, _episodes.c.body)
                earlier = earlier.filter_by(task=result.task, repeat=result.repeat)
                link.execute(_superseded.insert().from_select(["summary", "body"], earlier))
            for attempt in lost:
                link.execute(_superseded.insert(), self._packed(link, attempt))
            self._write(link, result)

    @contextmanager
    def writing(self, briefly: bool = False) -> Iterator[None]:
        """Be the run's only writer. Readers are welcome meanwhile. Brief writers take turns."""
        if self.file is None:
            yield
            return
        if self.file.is_file():
            # Someone else's file is refused before anything is written to it, or beside it.
            self.read_manifest()
        lock = FileLock(self.file.with_suffix(".lock"), timeout=_PATIENCE_SECONDS if briefly else 0)
        try:
            self.file.parent.mkdir(parents=True, exist_ok=True)
            lock.acquire()
        except Timeout:
            raise UsageError(f"Another process is writing to {self.file.parent}.") from None
        except OSError as error:
            raise StoreError(f"Cannot write to {self.file.parent}: {error.strerror}.") from None
        try:
            # A write-ahead log keeps a slow reader from holding up a commit.
            if not briefly:
                self._set_journal("WAL")
            yield
        finally:
            # Without one, the finished run is a single file that opens on read-only media.
            with suppress(StoreError):
                self._set_journal("DELETE")
            lock.release()

    def _open_baseline(self) -> Run | None:
        if entry := self.manifest.baseline:
            with suppress(UsageError, StoreError, OSError):
                if (found := open_run(entry.path)).manifest.created == entry.created:
                    return found
        return None

    def _connect(self) -> sqlite3.Connection:
        return sqlite3.connect(
            self.file or ":memory:",
            timeout=_PATIENCE_SECONDS,
            isolation_level=None,
            check_same_thread=False,
        )

    def _set_journal(self, mode: str) -> None:
        with self._guarded("write"), self._engine.connect() as link:
            link.connection.cursor().execute(f"PRAGMA journal_mode = {mode}")

    @contextmanager
    def _transaction(self, verb: str) -> Iterator[sa.Connection]:
        with self._guarded(verb), self._engine.begin() as link:
            yield link

    @contextmanager
    def _guarded(self, verb: str) -> Iterator[None]:
        try:
            with self._lock:
                yield
        except (sa.exc.SQLAlchemyError, sqlite3.Error) as error:
            self._digests.clear()
            cause = getattr(error, "orig", error)
            if getattr(cause, "sqlite_errorcode", None) == sqlite3.SQLITE_NOTADB:
                raise self._not_a_run() from None
            kept = " The episodes stored so far are whole." if verb == "write" else ""
            raise StoreError(f"Cannot {verb} the run {self.file}: {cause}.{kept}") from error

    def _not_a_run(self) -> UsageError:
        return UsageError(f"{self.file} is not a run. A run is the folder that --out named.")

    def _pages(self, *columns: sa.Column[bytes]) -> Iterator[sa.Row[*tuple[object, ...]]]:
        """Short reads, so that memory stays flat and the caller may use the store meanwhile."""
        key = (_episodes.c.task, _episodes.c.repeat)
        query = sa.select(*key, _episodes.c.summary, *columns).order_by(*key).limit(_PAGE_ROWS)
        last = ("", -1)
        while True:
            with self._transaction("read") as link:
                rows = link.execute(query.where(sa.tuple_(*key) > last)).all()
            if not rows:
                return
            yield from rows
            last = (rows[-1].task, rows[-1].repeat)

    def _write(self, link: sa.Connection, result: EpisodeResult) -> None:
        row = {"task": result.task, "repeat": result.repeat, **self._packed(link, result)}
        link.execute(_episodes.insert().prefix_with("OR REPLACE"), row)

    def _packed(self, link: sa.Connection, result: EpisodeResult) -> dict[str, str | bytes]:
        messages = _with_instructions(result.messages, lambda text: self._keep_once(link, text))
        summary = pack(result, set(_Body.model_fields), exclude_unset=True)
        state = None if result.state is None else json.dumps(result.state)
        body = _Body(
            messages=messages, actions=result.actions, agent_log=result.agent_log, state=state
        )
        parts = pack(body, exclude_defaults=True)
        return {"summary": summary, "body": zlib.compress(parts.encode(), 1)}

    def _keep_once(self, link: sa.Connection, text: str) -> str:
        if text not in self._digests:
            row = {"digest": digest(text), "text": scrub(text)}
            link.execute(_instructions.insert().prefix_with("OR IGNORE"), row)
            self._digests[text] = row["digest"]
        return self._digests[text]

    def _unpack(self, summary: str, body: bytes) -> EpisodeResult:
        parts = unpack(_Body, zlib.decompress(body))
        return _summary(EpisodeResult, summary).updated(
            messages=tuple(_with_instructions(parts.messages, self._text_of)),
            actions=parts.actions,
            agent_log=parts.agent_log,
            state=None if parts.state is None else json.loads(parts.state),
        )

    def _text_of(self, key: str) -> str:
        if key not in self._texts:
            with self._transaction("read") as link:
                query = sa.select(_instructions.c.text).filter_by(digest=key)
                self._texts[key] = link.execute(query).scalar_one()
        return self._texts[key]


def with_guesses_marked(episode: Summary) -> Summary:
    """A resumed run may hold episodes of several releases. Only 0.1.0's have no fault seed."""
    if episode.fault_seed is not None:
        return episode
    return episode.updated(verdict=episode.verdict.with_guessed_blame())


def _summary(model: type[Summary], text: str) -> Summary:
    return with_guesses_marked(unpack(model, text))


def _with_instructions(messages: Sequence[Message], swap: Callable[[str], str]) -> list[Message]:
    return [
        each.updated(content=swap(each.content)) if each.role == "system" else each
        for each in messages
    ]


def store_file(path: str | os.PathLike[str]) -> Path:
    """A run is named by its folder, or by the SQLite file itself."""
    given = Path(path).expanduser().absolute()
    return given if given.is_file() else given / FILE_NAME


def open_run(path: str | os.PathLike[str]) -> RunStore:
    file = store_file(path)
    store = RunStore(file)
    if not file.is_file() or store.read_manifest() is None:
        raise UsageError(f"There is no run at {path}. A run is the folder that --out named.")
    return store
