"""Which warm hosts run. Each imports a server once, and is stopped when it is no longer used."""

import atexit
import os
import threading
import time
from contextlib import suppress
from datetime import datetime

from thinkingbox_adapters.hosting.config import ProcessConfig
from thinkingbox_adapters.hosting.connection import SearchHandler, ServerFailure
from thinkingbox_adapters.hosting.forked import ForkedConnection, HostProcess
from thinkingbox_adapters.hosting.launch import MIN_STARTUP_SECONDS, Launch, prepare_launch
from thinkingbox_env.threads import in_thread

_MAX_IDLE_HOSTS = 16
_PASSED_OVER_SECONDS = 10.0
"""A host is stopped once other hosts have been used for this long without it."""
_UNUSED_SECONDS = 600.0
"""Or once nothing at all has been used for this long."""
_ABSENCES_KEPT = 4
"""One that had to be started again is kept for this many times its absence."""
_SWEEP_SECONDS = 2.0


class _HostSlot:
    """The host of one server, which is started on demand and again after it has gone."""

    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.host: HostProcess | None = None
        self.forkable = True
        self._idle_since: float | None = None
        self._patience = 0.0

    def start(self, launch: Launch, timeout: float) -> None:
        if launch.target_index is None:
            self.forkable = False
            return
        if self._idle_since is not None:
            # A paid run comes back to each server once a round.
            self._patience = _ABSENCES_KEPT * (time.monotonic() - self._idle_since)
            self._idle_since = None
        self.host = HostProcess(launch)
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

    def stop_if_idle(self, latest_use: float, is_one_too_many: bool) -> None:
        if not self.lock.acquire(blocking=False):
            return
        try:
            if (host := self.host) is None or host.episodes:
                return
            if (
                is_one_too_many
                or latest_use - host.used_at > max(self._patience, _PASSED_OVER_SECONDS)
                or time.monotonic() - host.used_at > max(self._patience, _UNUSED_SECONDS)
            ):
                self._idle_since = host.used_at
                self.stop()
        finally:
            self.lock.release()


class _Hosts:
    """One process's hosts, and the thread that stops the idle ones."""

    def __init__(self) -> None:
        # The clock is part of the key because a server may read it while it is imported.
        self.slots: dict[tuple[ProcessConfig, datetime | None], _HostSlot] = {}
        self._lock = threading.Lock()
        self._stopped: threading.Event | None = None

    def slot_for(self, config: ProcessConfig, now: datetime | None) -> _HostSlot:
        with self._lock:
            if self._stopped is None:
                stopped = self._stopped = threading.Event()
                in_thread(lambda: self._sweep_until(stopped), "idle hosts")
            return self.slots.setdefault((config, now), _HostSlot())

    def sweep(self) -> None:
        with self._lock:
            uses = [(host.used_at, slot) for slot in self.slots.values() if (host := slot.host)]
        uses.sort(key=lambda use: use[0], reverse=True)
        for rank, (_, slot) in enumerate(uses):
            slot.stop_if_idle(uses[0][0], rank >= _MAX_IDLE_HOSTS)

    def stop(self) -> None:
        with self._lock:
            slots, self.slots = self.slots, {}
            if self._stopped is not None:
                self._stopped.set()
                self._stopped = None
        for slot in slots.values():
            slot.stop()

    def _sweep_until(self, stopped: threading.Event) -> None:
        while not stopped.wait(_SWEEP_SECONDS):
            self.sweep()


_hosts = _Hosts()


def connect_forked(
    name: str, config: ProcessConfig, now: datetime | None, timeout: float, search: SearchHandler
) -> ForkedConnection | None:
    """A fresh copy of the server, or None if it must be started over stdio instead."""
    if not hasattr(os, "fork"):
        return None
    slot = _hosts.slot_for(config, now)
    for _ in range(2):
        with slot.lock:
            if slot.host is None and slot.forkable:
                slot.start(prepare_launch(name, config, now), max(timeout, MIN_STARTUP_SECONDS))
            if slot.host is None:
                return None
            try:
                return slot.host.connect(timeout, search)
            except (EOFError, ConnectionError, TimeoutError):
                slot.stop()
    raise ServerFailure("could not be forked for an episode")


@atexit.register
def stop_hosts() -> None:
    """End this process's hosts and their episodes. Hosts start again when next needed."""
    _hosts.stop()


def _forget_hosts() -> None:
    global _hosts
    inherited, _hosts = _hosts, _Hosts()
    for slot in inherited.slots.values():
        if slot.host is not None:
            slot.host.disown()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_forget_hosts)
