"""Keeps an executor busy, and hands over each outcome exactly once."""

import math
import signal
import sys
import threading
import time
from collections.abc import Generator, Iterable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from queue import Empty, SimpleQueue
from typing import Any

from thinkingbox_env.runs.executors.choice import Executor
from thinkingbox_env.runs.jobs import Job, JobOutcome

INTERRUPTED = "Interrupted."

_POLL_SECONDS = 0.2
# Supervisors send SIGTERM to both a process and its group, which is not insistence.
_ECHO_SECONDS = 0.05


class Dispatcher:
    """Feeds jobs to an executor, and yields their outcomes as they come.

    After `stop`, no job starts, but those in flight are paid for and so are awaited. Ctrl-C or
    SIGTERM is such a stop. A second one abandons the jobs in flight.
    """

    def __init__(self, executor: Executor) -> None:
        self.stopped: str | None = None
        self._executor = executor
        self._interrupts = 0
        self._interrupted_at = -math.inf

    def stop(self, reason: str) -> None:
        self.stopped = self.stopped or reason

    def run(
        self, jobs: Iterable[Job[Any] | None]
    ) -> Generator[tuple[Job[Any], JobOutcome[Any]], None, None]:
        """None among the jobs holds back the rest until another outcome has been handed over."""
        waiting = iter(jobs)
        flying: dict[Future[JobOutcome[Any]], Job[Any]] = {}
        landed: SimpleQueue[Future[JobOutcome[Any]]] = SimpleQueue()
        announced = False
        with self._catching_interrupts():
            while self._interrupts < 2 or not landed.empty():
                while not self.stopped and len(flying) < self._executor.capacity:
                    if (job := next(waiting, None)) is None:
                        break
                    flying[future := self._executor.submit(job)] = job
                    future.add_done_callback(landed.put)
                if self.stopped:
                    flying = {future: job for future, job in flying.items() if not future.cancel()}
                if not flying:
                    return
                try:
                    future = landed.get(timeout=_POLL_SECONDS)
                except Empty:
                    if self._interrupts and not announced:
                        announced = True
                        _announce(len(flying))
                    continue
                if future.cancelled():
                    continue
                job, error = flying.pop(future), future.exception()
                yield job, job.failed(error) if error else future.result()

    @contextmanager
    def _catching_interrupts(self) -> Iterator[None]:
        """A `KeyboardInterrupt` could strike between a result and its commit; a flag cannot."""
        if threading.current_thread() is not threading.main_thread():
            yield
            return

        def interrupt(number: int, _: object) -> None:
            earlier, self._interrupted_at = self._interrupted_at, time.monotonic()
            is_echo = number == signal.SIGTERM and self._interrupted_at - earlier < _ECHO_SECONDS
            self._interrupts += not is_echo
            self.stop(INTERRUPTED)

        previous = {
            number: signal.signal(number, interrupt) for number in (signal.SIGINT, signal.SIGTERM)
        }
        try:
            yield
        finally:
            for number, handler in previous.items():
                signal.signal(number, handler or signal.SIG_DFL)


def _announce(running: int) -> None:
    print(
        f"Finishing the episodes under way ({running}). Ctrl-C again drops them.", file=sys.stderr
    )
