"""CPU, memory and descriptors of whole process trees. It relies on Linux's accounting."""

import multiprocessing
import re
import resource
import subprocess
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

import psutil

T = TypeVar("T")

MB = 1e6


@dataclass
class Cost:
    cpu: float = 0.0
    wall: float = 0.0

    def __add__(self, other: "Cost") -> "Cost":
        return Cost(self.cpu + other.cpu, self.wall + other.wall)

    def per(self, count: int) -> "Cost":
        return Cost(self.cpu / count, self.wall / count)


def over_tree(root: psutil.Process, read: Callable[[psutil.Process], float]) -> float:
    total = 0.0
    for process in (root, *root.children(recursive=True)):
        with suppress(psutil.NoSuchProcess):
            total += read(process)
    return total


def _cpu_seconds(process: psutil.Process) -> float:
    """Its own, and that of the children that it has reaped."""
    times = process.cpu_times()
    return times.user + times.system + times.children_user + times.children_system


@contextmanager
def measuring(*roots: psutil.Process) -> Iterator[Cost]:
    """The cost of a block to these processes and all their descendants."""
    cost = Cost()
    cpu, started = sum(over_tree(root, _cpu_seconds) for root in roots), time.perf_counter()
    yield cost
    cost.wall = time.perf_counter() - started
    cost.cpu = sum(over_tree(root, _cpu_seconds) for root in roots) - cpu


def reaped_cpu() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def command_cost(command: Sequence[str], env: Mapping[str, str] | None = None) -> Cost:
    cpu, started = reaped_cpu(), time.perf_counter()
    subprocess.run(command, env=env, check=True, stdout=subprocess.DEVNULL)
    return Cost(reaped_cpu() - cpu, time.perf_counter() - started)


def peak_memory() -> int:
    """The most that this process has held."""
    found = re.search(r"VmHWM:\s*(\d+) kB", Path("/proc/self/status").read_text())
    assert found is not None
    return int(found[1]) * 1024


def in_fresh_process(function: Callable[..., T], *arguments: Any) -> T:
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(function, *arguments).result()
