"""Measure the harness, and upstream's Session Proxy beside it. Prints a Markdown table."""

import argparse
import os
import platform
import subprocess
import sys
import tempfile
from pathlib import Path

import thinkingbox_env as tbe
from benchmarks import databases, episodes, grading, growth, latency, soak, startup
from benchmarks.common import Row, Setup
from thinkingbox_adapters.hosting import stop_hosts
from thinkingbox_env.runs.executors.choice import usable_cores

MEASUREMENTS = {
    "episode": episodes.episode_cost,
    "memory": episodes.episode_memory,
    "loading": startup.loading,
    "imports": startup.imports,
    "latency": latency.concurrent_episodes,
    "rows": growth.backend_rows,
    "alike": grading.alike_rows,
    "databases": databases.large_databases,
    "report": growth.report_episodes,
    "soak": soak.whole_run,
    "rounds": soak.rounds,
}


def main() -> None:
    given = _parser().parse_args()
    if given.tasks_per_domain < 1:
        raise tbe.UsageError("--tasks-per-domain must be at least 1.")
    if sys.dont_write_bytecode:
        print(
            "Unset PYTHONDONTWRITEBYTECODE, or imports may be measured compiling.", file=sys.stderr
        )
    with tempfile.TemporaryDirectory() as scratch:
        peer = (given.peer, given.peer_pid, given.peer_load_command)
        large = (given.postgres, given.sakila)
        setup = Setup(given.dataset.resolve(), Path(scratch), given.tasks_per_domain, *peer, *large)
        against = f"the peer is process {setup.peer.pid}" if setup.peer else "no peer"
        print(f"{usable_cores()} cores, Python {platform.python_version()}, {against}\n")
        _print(Row("Measure", "Ours", "Against", "Ratio"), "Load before")
        _print(Row("---", "---", "---", "---"), "---")
        for name in given.only or MEASUREMENTS:
            load = f"{os.getloadavg()[0]:.1f}"
            for row in MEASUREMENTS[name](setup):
                _print(row, load)
            stop_hosts()


def _print(row: Row, load: str) -> None:
    print(f"| {' | '.join([*row, load])} |", flush=True)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("python -m benchmarks", description=__doc__)
    add = parser.add_argument
    add("--dataset", type=Path, required=True, help="a checkout of ThinkingBox-Bench")
    add("--peer", metavar="URL", help="upstream's Session Proxy, running idle on this machine")
    add("--peer-pid", type=int, help="its process (default: whichever listens on its port)")
    add("--peer-load-command", metavar="COMMAND", help="makes upstream load the same tasks")
    add("--postgres", metavar="URL", help="a server on which scratch databases may be created")
    add("--sakila", nargs="+", default=(), help="that database, as SQLite files or URLs")
    add("--tasks-per-domain", type=int, default=2, help="the sample for episode and memory")
    add("--only", nargs="+", choices=MEASUREMENTS, help="default: all")
    return parser


if __name__ == "__main__":
    try:
        main()
    except (tbe.ThinkingBoxError, OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"Error: {error}")
