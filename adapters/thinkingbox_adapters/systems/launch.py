"""Starts a program on its episode's copy, with no way to the real database, and ends it."""

import os
import re
import socket
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO
from urllib.parse import unquote, urlsplit

import psutil

from thinkingbox_adapters.addresses import LOOPBACK
from thinkingbox_adapters.commands import SCRIPT_SUFFIXES, under_keeper, words_of
from thinkingbox_env.errors import BackendError, TaskError
from thinkingbox_env.workflows.programs import Place, Program

LEAST_START_SECONDS = 60
_DATABASE_PLACEHOLDERS = ("{database_url}", "{database_path}")
_LOG_BYTES = 2000


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Launchable(Program):
    """Either a `command` to start for each episode, or the `url` of one that is running."""

    command: str | Sequence[str] | None = None
    """It may hold `{database_url}`, `{database_path}` (for SQLite) and `{port}`, as may `env`."""
    env: Mapping[str, str] = field(default_factory=dict)
    cwd: str | os.PathLike[str] = "."
    """Relative to the domain's folder."""
    url: str | None = None
    database: str | None = None
    """With `url`: the name of a database for us to create, which the service is pointed at."""
    headers: Mapping[str, str] = field(default_factory=dict)
    tools: Sequence[str] | None = None
    settle: float = 0.0
    """Seconds to wait after each call, for a program that writes after it has answered."""
    check: bool = True
    """Stop unless it is seen to use its copy."""

    def __post_init__(self) -> None:
        kind = type(self).__name__
        if (self.command is None) == (self.url is None) or self.command in ("", [], ()):
            raise TaskError(f"{kind} takes either a command or a url.")
        if (self.url is None) != (self.database is None):
            raise TaskError(
                f"{kind} takes url= and database= together: a running service needs the name of a "
                "database that we may create and overwrite."
            )
        if isinstance(self.tools, str):
            raise TaskError(f"{kind}'s tools must be a list of names.")
        if self.command and self.check and not any(map(self.holds, _DATABASE_PLACEHOLDERS)):
            raise TaskError(
                f"{self} is not told where its copy is, and would use the real database. Give it "
                'env={"DATABASE_URL": "{database_url}"}, under the name that it reads.'
            )

    def __repr__(self) -> str:
        where = (
            urlsplit(self.url).netloc.rpartition("@")[2]
            if self.url
            else " ".join(Path(word).name for word in self._words()[:3])
        )
        return f"{type(self).__name__}({where})"

    def holds(self, placeholder: str) -> bool:
        return any(placeholder in str(each) for each in (*self._words(), *self.env.values()))

    def code_files(self, folder: Path) -> set[Path]:
        modules = [f"{word.partition(':')[0].replace('.', '/')}.py" for word in self._words()]
        named = (folder / self.cwd / word for word in (*self._words(), *modules) if len(word) < 250)
        return {
            path.resolve() for path in named if path.suffix in SCRIPT_SUFFIXES and path.is_file()
        }

    @contextmanager
    def launch(self, place: Place) -> Iterator["Launch"]:
        with _port(self.holds("{port}")) as port, tempfile.TemporaryFile("a+b", buffering=0) as log:
            values = {"database_url": place.database_url, "port": str(port)}
            values["database_path"] = place.database_url.removeprefix("sqlite:///")

            def filled(text: object) -> str:
                if _names_source(str(text), place.source):
                    raise TaskError(f"{self} is given the real database. Give it {{database_url}}.")
                return re.sub(r"\{(\w+)\}", lambda found: values.get(found[1], found[0]), str(text))

            inherited = {
                name: value
                for name, value in os.environ.items()
                if not name.startswith("PG")
                and not _names_source(value, place.source, loosely=True)
            }
            # A program that is installed beside us is found, even if the virtualenv is not active.
            inherited["PATH"] = os.pathsep.join(
                [*filter(None, [inherited.get("PATH")]), str(Path(sys.executable).parent)]
            )
            env = inherited | {name: filled(value) for name, value in self.env.items()}
            if not (cwd := place.folder / self.cwd).is_dir():
                raise TaskError(f"{self} is to run in {cwd}, which is no folder.")
            words = under_keeper(list(map(filled, self._words())))
            yield Launch(self, words, env, cwd, port, log, place)

    def _words(self) -> list[str]:
        try:
            return words_of(self.command or ())
        except ValueError as error:
            raise TaskError(f"Cannot read {type(self).__name__}'s command: {error}.") from None


@dataclass(frozen=True, repr=False)
class Launch:
    program: Launchable
    words: list[str]
    env: dict[str, str]
    cwd: Path
    port: int
    log: IO[bytes]
    place: Place

    @contextmanager
    def listening(self) -> Iterator[str]:
        """Gives its URL, once it accepts connections."""
        if self.program.url is not None:
            yield self.program.url.rstrip("/")
            return
        process = subprocess.Popen(
            self.words,
            env=self.env,
            cwd=self.cwd,
            stdin=subprocess.DEVNULL,
            stdout=self.log,
            stderr=self.log,
            start_new_session=True,
        )
        try:
            deadline = time.monotonic() + max(self.place.timeout, LEAST_START_SECONDS)
            while not _accepts(self.port):
                if process.poll() is not None:
                    raise self.failure(f"exited with status {process.returncode} as it started")
                if time.monotonic() > deadline:
                    raise self.failure(f"did not listen on {LOOPBACK} at its {{port}}")
                time.sleep(0.02)
            yield f"http://{LOOPBACK}:{self.port}"
        finally:
            process.terminate()
            process.wait()

    def processes(self) -> list[int]:
        """The program's own, and any that it has started."""
        found = []
        for child in psutil.Process().children():
            with suppress(psutil.Error):
                if child.cmdline() == self.words:
                    found += [each.pid for each in child.children(recursive=True)]
        return found

    def failure(self, what: str) -> BackendError:
        time.sleep(0.1)  # A server may log an error after it has answered with it.
        size = os.fstat(self.log.fileno()).st_size
        tail = os.pread(self.log.fileno(), _LOG_BYTES, max(size - _LOG_BYTES, 0))
        said = tail.decode(errors="replace").strip()
        text = f"{self.program} {what}." + (f" Its log ends: {said}" if said else "")
        return BackendError(self.place.without_password(text))


def _names_source(text: str, source: str | None, loosely: bool = False) -> bool:
    """`loosely` also takes any other address of PostgreSQL, or another path to such a file."""
    if not source:
        return False
    if "://" not in source:
        return source in text or (loosely and text.endswith(Path(source).name))
    name = unquote(urlsplit(source).path.lstrip("/"))
    if loosely and (re.search(r"postgres(ql)?(\+\w+)?://|\bdbname=", text)):
        return True
    return bool(re.search(rf"postgres\S*://[^/\s]*/{re.escape(name)}(\?|\s|$)", unquote(text)))


_given_ports: set[int] = set()
_choosing = threading.Lock()


@contextmanager
def _port(is_wanted: bool) -> Iterator[int]:
    """A free one, which no other episode of this process has while its program is starting."""
    if not is_wanted:
        yield 0
        return
    with _choosing:
        port = 0
        while not port or port in _given_ports:
            with socket.create_server((LOOPBACK, 0)) as spare:
                port = spare.getsockname()[1]
        _given_ports.add(port)
    try:
        yield port
    finally:
        _given_ports.discard(port)


def _accepts(port: int) -> bool:
    with suppress(OSError), socket.create_connection((LOOPBACK, port), timeout=1) as link:
        # A connection to a port that nobody has can be given that very port.
        return bool(link.getsockname() != link.getpeername())
    return False
