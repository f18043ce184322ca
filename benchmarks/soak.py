"""A whole benchmark run, watched from outside."""

import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from statistics import median

import psutil

import thinkingbox_env as tbe
from benchmarks.common import REPEATS, SEARCH, Row, Setup, require_right_states, seconds
from benchmarks.meters import MB, measuring, over_tree

_PARTS = 5
_ROUNDS = 5
_PAUSE_SECONDS = 2.0
_GAUGES: dict[str, Callable[[psutil.Process], float]] = {
    "memory (MB)": lambda process: process.memory_full_info().pss / MB,
    "processes": lambda process: 1,
    "descriptors": lambda process: process.num_fds(),
}


def whole_run(setup: Setup) -> Iterator[Row]:
    """A harness check, which goes task by task."""
    yield from _watched(setup, "reference", REPEATS)


def rounds(setup: Setup) -> Iterator[Row]:
    """Any other agent goes round by round, and so comes back to each server."""
    yield from _watched(setup, f"{__name__}:leave", _ROUNDS, "--user", "none", "--judge", "none")


def leave(observation: object) -> dict[str, str]:
    return {"type": "finish"}


def _watched(setup: Setup, agent: str, repeat: int, *flags: str) -> Iterator[Row]:
    out = setup.scratch / f"whole run of {repeat}"
    command = [sys.executable, "-m", "thinkingbox_adapters.cli", "run", "--agent", agent, *flags]
    command += ["--dataset", str(setup.dataset), "--repeat", str(repeat), "--search", SEARCH]
    samples: list[list[float]] = []
    hosts: set[psutil.Process] = set()
    watching = time.process_time()
    with (
        measuring(psutil.Process()) as cost,
        psutil.Popen([*command, "--out", str(out)], stdout=subprocess.DEVNULL) as process,
    ):
        while process.poll() is None:
            with suppress(psutil.Error):
                samples.append([over_tree(process, read) for read in _GAUGES.values()])
                hosts.update(filter(_guards_a_host, process.children(recursive=True)))
                process.wait(_PAUSE_SECONDS)
    cost.cpu -= time.process_time() - watching
    run = tbe.open_run(out)
    if agent == "reference":
        require_right_states(run)
    episodes = sum(each.verdict.outcome != "error" for each in run.summaries())
    if episodes != len(run.manifest.tasks) * repeat:
        raise tbe.BackendError(f"Only {episodes} episodes were played to their end.")
    title = f"{len(run.manifest.tasks)} x {repeat} episodes"
    yield Row(f"{title}, wall", seconds(cost.wall))
    yield Row(f"{title}, CPU per episode", seconds(cost.cpu / episodes))
    yield Row(f"{title}, hosts started", str(len(hosts)))
    for name, values in zip(_GAUGES, zip(*samples, strict=True), strict=True):
        size = -(-len(values) // _PARTS)
        parts = (median(values[at : at + size]) for at in range(0, len(values), size))
        yield Row(f"{title}, {name} in each fifth", ", ".join(f"{part:.0f}" for part in parts))


def _guards_a_host(process: psutil.Process) -> bool:
    with suppress(psutil.Error):
        return any(word.endswith("guard.py") for word in process.cmdline())
    return False
