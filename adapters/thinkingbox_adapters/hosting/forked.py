"""The caller's line to a warm host, and to the copies of its server that it forks."""

import itertools
import json
import socket
import subprocess
import tempfile
import threading
import time
import weakref
from contextlib import suppress
from typing import IO, Any

from pydantic_core import to_json

from thinkingbox_adapters.hosting.connection import (
    Reply,
    SearchHandler,
    ServerFailure,
    read_tail,
    timed_out,
)
from thinkingbox_adapters.hosting.inside import channel
from thinkingbox_adapters.hosting.launch import MIN_STARTUP_SECONDS, Launch
from thinkingbox_adapters.hosting.schemas import normalise_tools
from thinkingbox_env.jsondata import JsonObject

_EXIT_SECONDS = 10.0


class _Child:
    """The host holds the far end of its socket open until it has reaped the process."""

    _numbers = itertools.count()

    def __init__(self, line: socket.socket) -> None:
        self.number = next(self._numbers)
        self.socket = line
        self.log: IO[bytes] = tempfile.TemporaryFile("a+b", buffering=0)  # noqa: SIM115

    def has_ended(self) -> bool:
        """For one that has been asked nothing, and so has nothing to say."""
        self.socket.setblocking(False)
        with suppress(BlockingIOError):
            return not self.socket.recv(1)
        return False

    def await_end(self) -> None:
        self.socket.settimeout(_EXIT_SECONDS)
        while self.socket.recv(1 << 16):
            pass

    def release(self) -> None:
        self.socket.close()
        self.log.close()


class HostProcess:
    """One running host. It keeps a child ready, so that an episode does not wait for a fork."""

    def __init__(self, launch: Launch) -> None:
        self.tools: list[JsonObject] = []
        self.tables: JsonObject = {}
        self.episodes: weakref.WeakSet[ForkedConnection] = weakref.WeakSet()
        self.used_at = time.monotonic()
        self._spare: _Child | None = None
        self._sending = threading.Lock()
        self._control, theirs = socket.socketpair()
        with theirs:
            self._process = subprocess.Popen(
                launch.argv({"control_fd": theirs.fileno()}, keep_fd=theirs.fileno()),
                env=launch.env,
                cwd=launch.cwd,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                pass_fds=[theirs.fileno()],
                start_new_session=True,
            )

    def wait_until_ready(self, timeout: float) -> bool:
        """False for a server that cannot be forked. Raises EOFError if the host crashed."""
        try:
            greeting = channel.receive(self._control, time.monotonic() + timeout)
        except TimeoutError:
            return False
        if greeting is None:
            return False
        self.tools, self.tables = normalise_tools(greeting["tools"]), greeting["tables"]
        self._control.settimeout(MIN_STARTUP_SECONDS)
        return True

    def connect(self, timeout: float, search: SearchHandler) -> "ForkedConnection":
        """For one thread at a time. Raises EOFError or OSError if the host is lost."""
        if self._spare is not None and self._spare.has_ended():
            self._drop_spare()
        if self._spare is None:
            self._spare = self._order_child()
        child, self._spare = self._spare, self._order_child()
        connection = ForkedConnection(self, child, timeout, search)
        self.episodes.add(connection)
        self.used_at = time.monotonic()
        return connection

    def end(self, child: _Child) -> None:
        self.used_at = time.monotonic()
        self._order(child.number)

    def stop(self) -> None:
        self._control.close()
        self._drop_spare()
        self._process.terminate()
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(_EXIT_SECONDS)

    def disown(self) -> None:
        """In a forked caller: the process is our parent's to use and to wait for."""
        self._control.close()
        self._drop_spare()
        self._process.returncode = 0

    def _order_child(self) -> _Child:
        """Its echo shows that the host lives, and has carried out all earlier orders."""
        ours, theirs = socket.socketpair()
        with theirs:
            child = _Child(ours)
            try:
                self._order(child.number, theirs.fileno(), child.log.fileno())
                echo = channel.ORDER.pack(child.number)
                while channel.read_exactly(self._control, len(echo), None) != echo:
                    pass  # That of an order whose caller was interrupted.
            except BaseException:
                child.release()
                raise
        return child

    def _order(self, number: int, *fds: int) -> None:
        """With a socket and a log, fork a child; without, kill that child."""
        with self._sending:
            socket.send_fds(self._control, [channel.ORDER.pack(number)], fds)

    def _drop_spare(self) -> None:
        spare, self._spare = self._spare, None
        if spare is not None:
            spare.release()


class ForkedConnection:
    def __init__(
        self, host: HostProcess, child: _Child, timeout: float, search: SearchHandler
    ) -> None:
        self.tools = host.tools
        self._host = host
        self._child = child
        self._timeout = timeout
        self._search = search
        self._is_mid_call = False

    def call(self, name: str, arguments: JsonObject) -> Reply:
        return Reply(*self._ask(("call", name, to_json(arguments, inf_nan_mode="null"))))

    def table_schemas(self) -> JsonObject:
        # A server that builds its database during init showed the host nothing.
        return self._host.tables or self._ask(("tables",))

    def seal(self) -> None:
        """From now on the server cannot write a file, start a program or reach the network."""
        self._ask(("seal",))

    def changed_tables(self) -> JsonObject | None:
        """Table -> rows, where they differ from the last answer. None if only its report tells."""
        tables: JsonObject | None = json.loads(self._ask(("rows",)))
        return tables

    def close(self) -> None:
        with suppress(OSError):
            self._host.end(self._child)
            # An idle one ends while the episode is graded, and before the host's next begins.
            if self._is_mid_call:
                self._child.await_end()
        self._child.release()
        self._host.episodes.discard(self)

    def _ask(self, message: object) -> Any:
        remaining, line, log = self._timeout, self._child.socket, self._child.log
        self._is_mid_call = True
        while True:
            deadline = time.monotonic() + remaining
            try:
                channel.send(line, message, deadline)
                kind, value = channel.receive(line, deadline)
            except TimeoutError:
                raise timed_out(self._timeout, log) from None
            except (EOFError, OSError):
                raise ServerFailure("stopped unexpectedly", read_tail(log)) from None
            if kind == "done":
                self._is_mid_call = False
                return value
            remaining = deadline - time.monotonic()  # Our own search is not the server's time.
            message = self._search(value)
