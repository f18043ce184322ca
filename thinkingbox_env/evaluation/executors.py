"""Where episodes run."""

import threading
from concurrent.futures import Future
from typing import Protocol

from thinkingbox_env.errors import UsageError
from thinkingbox_env.evaluation.jobs import Job, JobOutcome, run_job
from thinkingbox_env.plugins import installed


class Executor(Protocol):
    """A `thinkingbox_env.executors` entry point makes one from a concurrency and an address."""

    capacity: int
    """How many jobs to keep in flight."""

    def submit(self, job: Job) -> Future[JobOutcome]: ...

    def close(self) -> None:
        """Stop without waiting for the jobs in flight."""


class ThreadExecutor:
    """A daemon thread for each episode, so that a hung request cannot keep the process alive."""

    def __init__(self, capacity: int) -> None:
        self.capacity = capacity

    def submit(self, job: Job) -> Future[JobOutcome]:
        future: Future[JobOutcome] = Future()

        def work() -> None:
            try:
                future.set_result(run_job(job))
            except BaseException as error:
                future.set_exception(error)

        threading.Thread(target=work, name=f"episode {job.task.id}", daemon=True).start()
        return future

    def close(self) -> None:
        pass


def make_executor(name: str, concurrency: int, address: str | None) -> Executor:
    if name == "threads":
        return ThreadExecutor(concurrency)
    others = installed("executors")
    if name not in others:
        raise UsageError(f"Unknown executor {name!r}. Use {' or '.join(['threads', *others])}.")
    executor: Executor = others[name].load()(concurrency, address)
    return executor
