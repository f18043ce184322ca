"""Where episodes run."""

import os
import threading
from collections.abc import Sequence
from concurrent.futures import Future
from typing import Protocol

from thinkingbox_env.episode.users import scripted_user
from thinkingbox_env.errors import UsageError
from thinkingbox_env.evaluation.agents import is_harness_agent
from thinkingbox_env.evaluation.jobs import Job, JobOutcome, run_job
from thinkingbox_env.plugins import installed

_BUILT_IN = ("threads", "processes")
# With fewer, a process does not repay its start.
_EPISODES_PER_PROCESS = 200


class Executor(Protocol):
    """A `thinkingbox_env.executors` entry point makes one from a concurrency and an address.

    A concurrency of None asks for an episode on every core.
    """

    @property
    def capacity(self) -> int:
        """How many jobs to keep submitted."""

    def submit(self, job: Job) -> Future[JobOutcome]:
        """The future can be cancelled until the episode starts."""

    def close(self) -> None:
        """Stop without waiting for the jobs in flight."""


class ThreadExecutor:
    """A daemon thread for each episode, so that a hung request cannot keep the process alive."""

    def __init__(self, capacity: int) -> None:
        self.capacity = capacity

    def submit(self, job: Job) -> Future[JobOutcome]:
        future: Future[JobOutcome] = Future()
        future.set_running_or_notify_cancel()

        def work() -> None:
            try:
                future.set_result(run_job(job))
            except BaseException as error:
                future.set_exception(error)

        threading.Thread(target=work, name=f"episode {job.task.id}", daemon=True).start()
        return future

    def close(self) -> None:
        pass


def make_executor(name: str, concurrency: int | None, address: str | None) -> Executor:
    if name not in _BUILT_IN:
        others = installed("executors")
        if name not in others:
            raise UsageError(f"Unknown executor {name!r}. Use {', '.join([*_BUILT_IN, *others])}.")
        executor: Executor = others[name].load()(concurrency, address)
        return executor
    if address is not None:
        raise UsageError("An address is for a cluster. Add --executor ray.")
    if name == "threads":
        return ThreadExecutor(concurrency or usable_cores())

    from thinkingbox_env.evaluation.workers.pool import WorkerPool
    from thinkingbox_env.evaluation.workers.process import ProcessWorker

    return WorkerPool(ProcessWorker, usable_cores(), concurrency or usable_cores())


def default_executor(jobs: Sequence[Job], concurrency: int | None) -> tuple[str, int | None]:
    """A name and a concurrency. The caller's own objects are never copied to a process unasked."""
    agent, user, judge = jobs[0].agent, jobs[0].settings.user, jobs[0].settings.judge
    scripted = is_harness_agent(agent) and judge is None
    scripted = scripted and (isinstance(user, str) or user is scripted_user)
    worth = min(concurrency or usable_cores(), usable_cores(), len(jobs) // _EPISODES_PER_PROCESS)
    if scripted and worth > 1:
        return "processes", concurrency or worth
    return "threads", concurrency


def usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
