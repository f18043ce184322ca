"""The caller's side of the warm hosts, which import a server once and fork it per episode."""

import atexit
import itertools
import json
import os
import socket
import subprocess
import tempfile
import threading
import time
import weakref
from contextlib import suppress
from datetime import datetime
from typing import IO, Any

from pydantic_core import to_json

from thinkingbox_adapters.hosting.config import ProcessConfig
from thinkingbox_adapters.hosting.connection import (
    Reply,
    SearchHandler,
    ServerFailure,
    read_tail,
    timed_out,
)
from thinkingbox_adapters.hosting.inside import channel
from thinkingbox_adapters.hosting.launch import MIN_STARTUP_SECONDS, Launch, prepare_launch
from thinkingbox_adapters.hosting.schemas import normalise_tools
from thinkingbox_env.jsondata import JsonObject

_MAX_IDLE_HOSTS = 16
_EXIT_SECONDS = 10.0


class _Host:
    """One running host process."""

    def __init__(self, launch: Launch) -> None:
        self.tools: list[JsonObject] = []
        self.tables: JsonObject = {}
        self.episodes: weakref.WeakSet[ForkedConnection] = weakref.WeakSet()
        self._sending = threading.Lock()
        self._control, theirs = socket.socketpair()
        with theirs:
            self.process = subprocess.Popen(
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

    def order(self, episode: int, *fds: int) -> None:
        """With a socket and a log, fork a child for the episode; without, kill that child."""
        with self._sending:
            socket.send_fds(self._control, [channel.ORDER.pack(episode)], fds)

    def stop(self) -> None:
        self._control.close()
        self.process.terminate()
        with suppress(subprocess.TimeoutExpired):
            self.process.wait(_EXIT_SECONDS)

    def disown(self) -> None:
        """In a forked caller: the process is our parent's to use and to wait for."""
        self._control.close()
        self.process.returncode = 0


class ForkedConnection:
    _numbers = itertools.count()

    def __init__(self, host: _Host, timeout: float, search: SearchHandler) -> None:
        self.tools = host.tools
        self._host = host
        self._timeout = timeout
        self._search = search
        self._number = next(self._numbers)
        self._log: IO[bytes] = tempfile.TemporaryFile("a+b", buffering=0)  # noqa: SIM115
        self._socket, theirs = socket.socketpair()
        try:
            with theirs:
                host.order(self._number, theirs.fileno(), self._log.fileno())
            # The greeting shows that the host was alive, while another can still be started.
            channel.receive(self._socket, time.monotonic() + MIN_STARTUP_SECONDS)
        except BaseException:
            self.close()
            raise
        host.episodes.add(self)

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
        # The host holds the far end open until it has reaped the child.
        with suppress(OSError):
            self._host.order(self._number)
            self._socket.settimeout(_EXIT_SECONDS)
            while self._socket.recv(1 << 16):
                pass
        self._socket.close()
        self._log.close()
        self._host.episodes.discard(self)

    def _ask(self, message: object) -> Any:
        remaining = self._timeout
        while True:
            deadline = time.monotonic() + remaining
            try:
                channel.send(self._socket, message, deadline)
                kind, value = channel.receive(self._socket, deadline)
            except TimeoutError:
                raise timed_out(self._timeout, self._log) from None
            except (EOFError, OSError):
                raise ServerFailure("stopped unexpectedly", read_tail(self._log)) from None
            if kind == "done":
                return value
            remaining = deadline - time.monotonic()  # Our own search is not the server's time.
            message = self._search(value)


class _HostSlot:
    """The host of one server, which is started on demand and again after it dies."""

    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.host: _Host | None = None
        self.forkable = True

    def start(self, launch: Launch, timeout: float) -> None:
        if launch.target_index is None:
            self.forkable = False
            return
        self.host = _Host(launch)
        ready = False
        try:
            # After a crash, stdio will meet the same cause and report it.
            with suppress(EOFError, ConnectionError):
                ready = self.forkable = self.host.wait_until_ready(timeout)
        finally:
            if not ready:
                self.stop()

    def stop(self) -> None:
        host, self.host = self.host, None
        if host is not None:
            host.stop()


# The clock is part of the key because a server may read it while it is imported.
_slots: dict[tuple[ProcessConfig, datetime | None], _HostSlot] = {}
_slots_lock = threading.Lock()


def connect_forked(
    name: str, config: ProcessConfig, now: datetime | None, timeout: float, search: SearchHandler
) -> ForkedConnection | None:
    """A fresh copy of the server, or None if it must be started over stdio instead."""
    if not hasattr(os, "fork"):
        return None
    with _slots_lock:
        slot = _slots.pop((config, now)) if (config, now) in _slots else _HostSlot()
        _slots[config, now] = slot
        least_recent = list(_slots.values())[:-_MAX_IDLE_HOSTS]
    for old in least_recent:
        _stop_if_idle(old)
    for _ in range(2):
        with slot.lock:
            if slot.host is None and slot.forkable:
                slot.start(prepare_launch(name, config, now), max(timeout, MIN_STARTUP_SECONDS))
            if slot.host is None:
                return None
            try:
                return ForkedConnection(slot.host, timeout, search)
            except (EOFError, ConnectionError, TimeoutError):
                slot.stop()
    raise ServerFailure("could not be forked for an episode")


def _stop_if_idle(slot: _HostSlot) -> None:
    if slot.lock.acquire(blocking=False):
        try:
            if slot.host is not None and not slot.host.episodes:
                slot.stop()
        finally:
            slot.lock.release()


@atexit.register
def stop_hosts() -> None:
    """End this process's hosts and their episodes. Hosts start again when next needed."""
    with _slots_lock:
        slots = list(_slots.values())
        _slots.clear()
    for slot in slots:
        slot.stop()


def _forget_hosts() -> None:
    global _slots_lock
    _slots_lock = threading.Lock()
    for slot in _slots.values():
        if slot.host is not None:
            slot.host.disown()
    _slots.clear()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_forget_hosts)
