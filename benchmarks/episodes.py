"""The time and memory of one episode, here and on the peer."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from tempfile import mkdtemp
from typing import Any

import psutil

import thinkingbox_env as tbe
from benchmarks.common import (
    REPEATS,
    SEARCH,
    Row,
    Setup,
    built_in_tasks,
    require_right_states,
    seconds,
    times,
)
from benchmarks.meters import MB, Cost, measuring, over_tree
from thinkingbox_env.episode.engine import Episode
from thinkingbox_env.episode.settings import EpisodeSettings


def episode_cost(setup: Setup) -> Iterator[Row]:
    ours = _cost(setup, setup.sample, REPEATS, [], search=SEARCH)
    built_in = _cost(setup, built_in_tasks(), REPEATS, [])
    # The peer starts a new server for every episode, so repeats would cost it the same again.
    peer = setup.peer and _cost(setup, setup.sample, 1, [setup.peer], proxy=setup.peer_url)
    for measure, own, theirs in (
        ("Benchmark episode, CPU", ours.cpu, peer and peer.cpu),
        ("Benchmark episode, wall", ours.wall, peer and peer.wall),
        ("Built-in episode, CPU", built_in.cpu, peer and peer.cpu),
    ):
        comparison = (f"peer {seconds(theirs)}", f"{times(theirs, own)} less") if theirs else ()
        yield Row(measure, seconds(own), *comparison)


def episode_memory(setup: Setup) -> Iterator[Row]:
    ours = _memory(setup.sample, [], search=SEARCH)
    peer = setup.peer and _memory(setup.sample, [setup.peer], proxy=setup.peer_url)
    comparison = (f"peer {peer / MB:.1f} MB", f"{times(peer, ours)} less") if peer else ()
    yield Row("Private memory per live episode", f"{ours / MB:.1f} MB", *comparison)


def _cost(
    setup: Setup,
    tasks: Sequence[tbe.Task],
    repeat: int,
    others: list[psutil.Process],
    **options: Any,
) -> Cost:
    """One episode at a time, each committed to disk, after one to warm up in each domain."""
    tbe.evaluate("reference", {task.domain: task for task in tasks}.values(), **options)
    out = mkdtemp(dir=setup.scratch)
    with measuring(psutil.Process(), *others) as cost:
        run = tbe.evaluate("reference", tasks, repeat, concurrency=1, out=out, **options)
    require_right_states(run)
    return cost.per(len(tasks) * repeat)


def _memory(tasks: Sequence[tbe.Task], others: list[psutil.Process], **options: Any) -> float:
    """What each further episode adds, once it has made all its tool calls."""
    settings = EpisodeSettings.from_options(**options)
    held = []
    with ExitStack() as live:
        # A first round pays for what episodes share, such as a warm host.
        for batch in ({task.domain: task for task in tasks}.values(), tasks):
            for task in batch:
                episode = live.enter_context(Episode(task, settings))
                for action in task.reference:
                    episode.step(action)
                if episode.verdict is not None:
                    raise tbe.BackendError(f"{task.id} ended early: {episode.verdict.error}")
            held.append(sum(over_tree(root, _private) for root in (psutil.Process(), *others)))
    return (held[1] - held[0]) / len(tasks)


def _private(process: psutil.Process) -> float:
    return process.memory_full_info().uss
