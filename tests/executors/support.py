"""Agents that report where they run, and ways to compare runs and to watch processes."""

import os
import signal
from contextlib import suppress
from pathlib import Path

from tests.core.support import call, say
from tests.hosting.support import eventually


def results(run):
    """All that a run holds, apart from how long each episode took."""
    return [episode.model_dump(exclude={"seconds"}) for episode in run.episodes()]


def outcomes(run):
    return [episode.verdict.outcome for episode in run.summaries()]


def subscriber_that(act):
    """Solves the runner's `many_tasks`, and calls `act` as each episode starts."""

    def agent(observation):
        if observation["messages"][-1]["role"] != "user":
            return say(f"{os.getpid()} <DONE>")
        act()
        return call("subscribe", email="a@b.c")

    return agent


def worker_ids(run):
    return {int(episode.messages[-1].content.split()[0]) for episode in run.episodes()}


def die_once(marker):
    with suppress(FileExistsError):
        Path(marker).touch(exist_ok=False)
        os.kill(os.getpid(), signal.SIGKILL)


def meet(folder, count):
    """Return once `count` episodes, in whichever processes, are here together."""
    (folder / os.urandom(8).hex()).touch()
    assert eventually(lambda: len(list(folder.iterdir())) >= count, 120)
