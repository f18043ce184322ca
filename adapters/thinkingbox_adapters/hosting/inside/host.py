"""The warm host: it stops a server at its `run()` call, and forks a child for each episode."""

import asyncio
import ctypes
import gc
import logging
import os
import random
import select
import signal
import socket
import sys
import traceback
from contextlib import suppress
from typing import Any, NamedTuple, NoReturn

from . import channel
from .episode import serve_episode, warm_up
from .forkable import holds_resources, needs_session, open_descriptors
from .imports import after_import
from .memory import WrittenPages, prepare_for_forks
from .tables import find_tables

_PR_SET_PDEATHSIG = 1
# Most children end before a first collection, which would only dirty shared pages.
_GC_THRESHOLD = 100_000


class _Child(NamedTuple):
    episode: int
    socket_fd: int
    log_fd: int


class Host:
    def __init__(self, control_fd: int) -> None:
        os.set_inheritable(control_fd, False)
        self._control = socket.socket(fileno=control_fd)
        self._children: dict[int, _Child] = {}
        self._wakeup = os.pipe()
        self._prctl = ctypes.CDLL(None).prctl if sys.platform == "linux" else None
        self._descriptors = open_descriptors()
        self._written = WrittenPages()
        self._seeded = False
        self._watch_seeding()
        logging.disable()  # Nobody reads it, and a logged traceback costs more than an episode.
        gc.set_threshold(_GC_THRESHOLD)
        for name in ("fastmcp.server.server", "mcp.server.fastmcp.server"):
            after_import(name, self._take_over_run)

    def decline(self) -> None:
        """Tell the caller to use stdio."""
        channel.send(self._control, None)

    def _watch_seeding(self) -> None:
        seed = random.seed

        def noting_seed(a: Any = None, version: int = 2) -> None:
            self._seeded = a is not None
            seed(a, version)

        random.seed = noting_seed

    def _take_over_run(self, module: Any) -> None:
        def run(app: Any, transport: str | None = None, *_: Any, **__: Any) -> NoReturn:
            greeting = None
            # Whatever goes wrong here, stdio will either work or report it.
            with suppress(Exception):
                if transport in (None, "stdio") and not needs_session(app):
                    greeting = {"tools": asyncio.run(warm_up(app)), "tables": find_tables()}
            if greeting is None or holds_resources(self._descriptors):
                self.decline()
                sys.exit(1)
            self._serve(app, greeting)

        module.FastMCP.run = run

    def _serve(self, app: Any, greeting: dict[str, Any]) -> NoReturn:
        os.set_blocking(self._wakeup[1], False)
        signal.set_wakeup_fd(self._wakeup[1], warn_on_full_buffer=False)
        signal.signal(signal.SIGCHLD, lambda *_: None)
        signal.signal(signal.SIGTERM, lambda *_: None)
        sys.stdout.flush()
        prepare_for_forks()
        try:
            channel.send(self._control, greeting)
            waiting = select.poll()
            waiting.register(self._control, select.POLLIN)
            waiting.register(self._wakeup[0], select.POLLIN)
            while all(self._attend(fd, app) for fd, _ in waiting.poll()):
                pass
        finally:
            for pid in list(self._children):
                self._end(pid)
            os._exit(0)

    def _attend(self, fd: int, app: Any) -> bool:
        """False when it is time to stop."""
        if fd == self._wakeup[0]:
            signals = os.read(fd, 4096)
            with suppress(ChildProcessError):
                while (ended := os.waitpid(-1, os.WNOHANG))[0]:
                    self._release(*ended)
            return signal.SIGTERM not in signals
        order, fds, _, _ = socket.recv_fds(self._control, channel.ORDER.size, 2)
        if not order:
            return False
        (episode,) = channel.ORDER.unpack(order)
        if fds:
            self._control.sendall(order)
            self._fork(app, _Child(episode, *fds))
        else:
            for pid in [pid for pid, child in self._children.items() if child.episode == episode]:
                self._written.learn_from(pid)
                self._end(pid)
        return True

    def _fork(self, app: Any, child: _Child) -> None:
        host = os.getpid()
        # Python reseeds `random` in a child, which is wrong only if the server chose a seed.
        chosen = random.getstate() if self._seeded else None
        if pid := os.fork():
            self._children[pid] = child
            return
        try:
            self._detach(child, host)
            if chosen is not None:
                random.setstate(chosen)
            self._written.copy_ahead()
            serve_episode(app, socket.socket(fileno=child.socket_fd))
        except BaseException:
            traceback.print_exc()
        finally:
            os._exit(1)

    def _detach(self, child: _Child, host: int) -> None:
        os.setpgid(0, 0)
        if self._prctl is not None:
            self._prctl(_PR_SET_PDEATHSIG, signal.SIGKILL, 0, 0, 0)
        if os.getppid() != host:
            os._exit(1)
        signal.set_wakeup_fd(-1)
        signal.signal(signal.SIGCHLD, signal.SIG_DFL)
        signal.signal(signal.SIGTERM, signal.SIG_DFL)
        os.dup2(child.log_fd, 1)
        os.dup2(child.log_fd, 2)
        os.set_inheritable(child.socket_fd, False)
        self._control.close()
        others = [fd for other in self._children.values() for fd in (other.socket_fd, other.log_fd)]
        for fd in (*self._wakeup, child.log_fd, *others):
            os.close(fd)

    def _end(self, pid: int) -> None:
        os.kill(pid, signal.SIGKILL)
        self._release(*os.waitpid(pid, 0))

    def _release(self, pid: int, status: int) -> None:
        child = self._children.pop(pid, None)
        if child is None:
            return
        with suppress(OSError):
            os.killpg(pid, signal.SIGKILL)  # Whatever the child started.
        with suppress(OSError):
            os.write(child.log_fd, b"Exit status %d.\n" % os.waitstatus_to_exitcode(status))
        os.close(child.log_fd)
        os.close(child.socket_fd)
