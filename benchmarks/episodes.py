"""The time and memory of one episode, here and on the peer."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from itertools import groupby
from tempfile import mkdtemp
from typing import Any

import psutil

import thinkingbox_env as tbe
from benchmarks.bare_server import bare_server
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
from thinkingbox_env.episode.settings import EpisodeSettings
from thinkingbox_env.episode.start import open_episode

_WARM_UP_REPEATS = 2
_REPEATS_A_TURN = 5


def episode_cost(setup: Setup) -> Iterator[Row]:
    ours, own, forked, stored, peer = Cost(), Cost(), Cost(), Cost(), Cost()
    for _, group in groupby(setup.sample, lambda task: task.domain):
        tasks = list(group)
        _play(tasks, _WARM_UP_REPEATS, search=SEARCH)
        with bare_server(tasks[0]) as alone:
            # In turns, so that a machine whose speed drifts is as slow for the one as the other.
            for _ in range(REPEATS // _REPEATS_A_TURN):
                for task in tasks * _REPEATS_A_TURN:
                    own += alone(task, True)
                    forked += alone(task, False)
                with measuring(psutil.Process()) as cost:
                    _play(tasks, _REPEATS_A_TURN, search=SEARCH)
                ours += cost
        stored += _stored(setup, tasks, search=SEARCH)
        if setup.peer:
            # It starts a new server for every episode, so repeats would cost it the same again.
            _play(tasks[:1], 1, proxy=setup.peer_url)
            with measuring(psutil.Process(), setup.peer) as cost:
                _play(tasks, 1, proxy=setup.peer_url)
            peer += cost
    episodes = len(setup.sample) * REPEATS
    ours, own, forked, stored = (cost.per(episodes) for cost in (ours, own, forked, stored))
    peer = peer.per(len(setup.sample))
    tasks = built_in_tasks()
    tbe.evaluate("reference", {task.domain: task for task in tasks}.values())
    built_in = _stored(setup, tasks).per(len(tasks) * REPEATS)

    for name, cost in (("the server's own work", own), ("the same in a plain fork", forked)):
        for clock, whole, limit in (("wall", ours.wall, cost.wall), ("CPU", ours.cpu, cost.cpu)):
            against = f"{name} {seconds(limit)}"
            yield Row(f"Benchmark episode, {clock}", seconds(whole), against, times(whole, limit))
    for measure, whole, theirs in (
        ("Benchmark episode, wall", ours.wall, peer.wall),
        ("Benchmark episode, CPU", ours.cpu, peer.cpu),
        ("Benchmark episode of a stored run, wall", stored.wall, peer.wall),
        ("Built-in episode of a stored run, CPU", built_in.cpu, peer.cpu),
    ):
        comparison = (f"peer {seconds(theirs)}", f"{times(theirs, whole)} less") if theirs else ()
        yield Row(measure, seconds(whole), *comparison)


def episode_memory(setup: Setup) -> Iterator[Row]:
    _play(setup.sample, _WARM_UP_REPEATS, search=SEARCH)
    ours = _memory(setup.sample, [], search=SEARCH)
    peer = setup.peer and _memory(setup.sample, [setup.peer], proxy=setup.peer_url)
    comparison = (f"peer {peer / MB:.1f} MB", f"{times(peer, ours)} less") if peer else ()
    yield Row("Private memory per live episode", f"{ours / MB:.1f} MB", *comparison)


def _play(tasks: Sequence[tbe.Task], repeat: int, **options: Any) -> None:
    """Each task's reference through Gymnasium, from making the env to closing it."""
    for task in [*tasks] * repeat:
        with tbe.WorkflowEnv(task, user="none", **options) as env:
            env.reset()
            for action in task.reference:
                env.step(action)
            verdict = env.step({"type": "finish"})[-1]["verdict"]
        if not verdict["state_passed"]:
            raise tbe.BackendError(f"The reference of {task.id} did not pass: {verdict}")


def _stored(setup: Setup, tasks: Sequence[tbe.Task], **options: Any) -> Cost:
    """One episode at a time, each committed to disk."""
    out = mkdtemp(dir=setup.scratch)
    with measuring(psutil.Process()) as cost:
        run = tbe.evaluate("reference", tasks, REPEATS, concurrency=1, out=out, **options)
    require_right_states(run)
    return cost


def _memory(tasks: Sequence[tbe.Task], others: list[psutil.Process], **options: Any) -> float:
    """What each further episode adds, once it has made all its tool calls."""
    settings = EpisodeSettings.from_options(**options)
    held = []
    with ExitStack() as live:
        # A first round pays for what episodes share, such as a warm host.
        for batch in ({task.domain: task for task in tasks}.values(), tasks):
            for task in batch:
                episode = live.enter_context(open_episode(task, settings))
                for action in task.reference:
                    episode.step(action)
                if episode.verdict is not None:
                    raise tbe.BackendError(f"{task.id} ended early: {episode.verdict.error}")
            held.append(sum(over_tree(root, _private) for root in (psutil.Process(), *others)))
    return (held[1] - held[0]) / len(tasks)


def _private(process: psutil.Process) -> float:
    return process.memory_full_info().uss
