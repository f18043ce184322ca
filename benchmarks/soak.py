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
_PAUSE_SECONDS = 2.0
_GAUGES: dict[str, Callable[[psutil.Process], float]] = {
    "memory (MB)": lambda process: process.memory_full_info().pss / MB,
    "processes": lambda process: 1,
    "descriptors": lambda process: process.num_fds(),
}


def whole_run(setup: Setup) -> Iterator[Row]:
    out = setup.scratch / "whole run"
    command = [sys.executable, "-m", "thinkingbox_adapters.cli", "run", "--agent", "reference"]
    command += ["--dataset", str(setup.dataset), "--repeat", str(REPEATS), "--search", SEARCH]
    samples: list[list[float]] = []
    watching = time.process_time()
    with (
        measuring(psutil.Process()) as cost,
        psutil.Popen([*command, "--out", str(out)], stdout=subprocess.DEVNULL) as process,
    ):
        while process.poll() is None:
            with suppress(psutil.Error):
                samples.append([over_tree(process, read) for read in _GAUGES.values()])
                process.wait(_PAUSE_SECONDS)
    cost.cpu -= time.process_time() - watching
    run = tbe.open_run(out)
    require_right_states(run)
    episodes = run.summary().episodes
    if episodes != len(run.manifest.tasks) * REPEATS:
        raise tbe.BackendError(f"The run stopped after {episodes} episodes.")
    title = f"{len(run.manifest.tasks)} x {REPEATS} episodes"
    yield Row(f"{title}, wall", seconds(cost.wall))
    yield Row(f"{title}, CPU per episode", seconds(cost.cpu / episodes))
    for name, values in zip(_GAUGES, zip(*samples, strict=True), strict=True):
        size = -(-len(values) // _PARTS)
        parts = (median(values[at : at + size]) for at in range(0, len(values), size))
        yield Row(f"{title}, {name} in each fifth", ", ".join(f"{part:.0f}" for part in parts))
