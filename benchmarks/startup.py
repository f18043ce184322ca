"""Whole commands, from the start of the interpreter to its exit."""

import os
import shlex
import sys
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from benchmarks.common import Row, Setup, seconds, times
from benchmarks.meters import command_cost

_TRIES = 5
_LOAD = "import sys, thinkingbox_env as tbe; tbe.load_tasks(sys.argv[1])"


def loading(setup: Setup) -> Iterator[Row]:
    command = [sys.executable, "-c", _LOAD, str(setup.dataset)]
    env = {**os.environ, "TBENV_CACHE_DIR": str(setup.scratch / "empty cache")}
    cold = command_cost(command, env).cpu
    warm = median(command_cost(command, env).cpu for _ in range(_TRIES))
    given = setup.peer_load_command
    peer = command_cost(shlex.split(given)).cpu if given else None
    for state, own in (("cold", cold), ("warm", warm)):
        comparison = (f"upstream {seconds(peer)}", f"{times(peer, own)} less") if peer else ()
        yield Row(f"Loading the tasks, {state}, CPU", seconds(own), *comparison)


def imports(setup: Setup) -> Iterator[Row]:
    commands = {
        "import gymnasium": [sys.executable, "-c", "import gymnasium"],
        "import thinkingbox_env": [sys.executable, "-c", "import thinkingbox_env"],
        "tbenv --help": [str(Path(sys.executable).with_name("tbenv")), "--help"],
    }
    rounds = [[command_cost(command).wall for command in commands.values()] for _ in range(_TRIES)]
    base, *ours = map(median, zip(*rounds, strict=True))
    for name, own in zip(list(commands)[1:], ours, strict=True):
        yield Row(f"`{name}`, wall", seconds(own), f"gymnasium {seconds(base)}", times(own, base))
