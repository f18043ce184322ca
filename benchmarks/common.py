"""What the measurements are given, and what they give back."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

import psutil

import thinkingbox_env as tbe
from thinkingbox_env.lazy import once

# No reference searches, and the embedding model would only add to start-up and memory.
SEARCH = "keyword"
REPEATS = 20


class Row(NamedTuple):
    measure: str
    ours: str
    baseline: str = ""
    ratio: str = ""


@dataclass
class Setup:
    dataset: Path
    scratch: Path
    tasks_per_domain: int
    peer_url: str | None
    peer_pid: int | None
    peer_load_command: str | None
    postgres: str | None = None
    sakila: Sequence[str] = ()

    @once
    def sample(self) -> list[tbe.Task]:
        """Evenly spaced within each domain."""
        tasks = sorted(tbe.load_tasks(self.dataset), key=lambda task: task.domain)
        domains = [list(group) for _, group in groupby(tasks, lambda task: task.domain)]
        count = self.tasks_per_domain
        picks = (group[len(group) * n // count] for group in domains for n in range(count))
        return list(dict.fromkeys(picks))

    @once
    def peer(self) -> psutil.Process | None:
        if self.peer_url is None:
            return None
        if self.peer_pid is not None and psutil.pid_exists(self.peer_pid):
            return psutil.Process(self.peer_pid)
        port = urlsplit(self.peer_url).port
        for link in psutil.net_connections("tcp") if self.peer_pid is None else ():
            if link.status == psutil.CONN_LISTEN and link.laddr[1:] == (port,) and link.pid:
                return psutil.Process(link.pid)
        raise tbe.UsageError("The peer must be running on this machine. Check --peer-pid.")


def require_right_states(run: tbe.Run) -> None:
    """Episodes that break early are cheap, and must not count as fast."""
    for episode in run.summaries():
        if not episode.verdict.state_passed:
            cause = episode.verdict.error or episode.verdict.findings
            raise tbe.BackendError(f"The reference of {episode.task} did not pass: {cause}")


def seconds(value: float) -> str:
    return f"{value:.2f} s" if value >= 1 else f"{value * 1000:.3g} ms"


def times(larger: float, smaller: float) -> str:
    return f"{larger / smaller:.3g}x"


def built_in_tasks() -> list[tbe.Task]:
    """Without the pharmacy, whose long episodes would measure its tools and not the harness."""
    return [task for task in tbe.load_tasks() if task.domain != "pharmacy"]
