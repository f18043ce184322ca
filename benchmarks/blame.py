"""Places a slip at a known step of each task, and counts how well the findings trace it."""

import argparse
import random
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import chain, cycle, repeat
from pathlib import Path
from typing import NamedTuple

import thinkingbox_env as tbe
from benchmarks.slips import KINDS, Call, Route, Slip, reworded_route, roundabout_route, slips_of
from thinkingbox_env.episode.engine import Episode
from thinkingbox_env.episode.settings import EpisodeSettings
from thinkingbox_env.episode.start import open_episode
from thinkingbox_env.records.verdict import Finding
from thinkingbox_env.tasks.task import Task
from thinkingbox_env.testing import say

AGENTS = ("direct", "roundabout", "retrying")
TWO_SLIPS = "two slips"
_FAULTS = 0.3
_BATCH = 3


class Trial(NamedTuple):
    task: str
    agent: str
    slips: Sequence[Slip]
    findings: Sequence[Finding]
    is_traced: bool
    blames_right_call: bool
    names_only_other_steps: bool


def _labelled(route: Route, slips: Sequence[Slip]) -> Iterator[tuple[str, Call]]:
    """The label becomes the call's id, and is all that the judging below goes by."""
    for at, call in enumerate(route):
        slip = next((each for each in slips if each.at == at), None)
        if slip is None or slip.kind == "extra write":
            yield f"right{at}", call
        if slip and slip.call:
            yield f"slip{at}", slip.call


def _make(episode: Episode, calls: Sequence[tuple[str, Call]], agent: str) -> None:
    size = _BATCH if agent == "roundabout" else 1
    for start in range(0, len(calls), size):
        # Like a careful agent, it tries again after a fault unless a write may have landed.
        for attempt in range(10):
            batch = [
                {"name": call.name, "arguments": call.arguments, "call_id": f"{label}.{attempt}"}
                for label, call in calls[start : start + size]
            ]
            if episode.done:
                return
            *_, result = episode.step({"type": "call_tool", "parallel_tool_calls": batch})
            if not result.fault or (result.fault == "timeout_after" and result.changes != ()):
                break


def _label(call_id: str | None) -> str:
    return (call_id or "").partition(".")[0]


def try_slips(task: Task, route: Route, slips: Sequence[Slip], agent: str) -> Trial:
    faults = _FAULTS if agent == "retrying" else None
    settings = EpisodeSettings.from_options(user="none", faults=faults)
    with open_episode(task, settings, seed=slips[0].at) as episode:
        _make(episode, list(_labelled(route, slips)), agent)
        if not episode.done:
            episode.step(say(task.reference_reply))
    verdict = episode.verdict
    assert verdict is not None
    assert verdict.outcome != "error", (task.id, verdict.error)
    findings = verdict.findings
    blamed = {_label(each.blamed_call) for each in findings}
    steps = {each.reference_step for each in findings if each.reference_step}
    refused = {_label(each.call_id) for each in episode.messages if each.tool_error}

    def is_traced(slip: Slip) -> bool:
        label = f"slip{slip.at}"
        if label in blamed or slip.kind == "extra write":
            return label in blamed
        named = [each for each in findings if each.reference_step in route[slip.at].steps]
        if slip.kind == "failed attempt" and label in refused:
            return any(_label(each.attempt_id) == label for each in named)
        return bool(named)

    is_unjust = any(label.startswith("right") for label in blamed)
    traced = any(map(is_traced, slips))
    own = {step for slip in slips for step in route[slip.at].steps}
    misleads = bool(steps) and not traced and steps.isdisjoint(own)
    return Trial(task.id, agent, slips, findings, traced, is_unjust, misleads)


def _trials(task: Task, agents: Sequence[str], each_kind: int | None) -> Iterator[Trial]:
    # A task's own faults would put retries into its reference. The retrying agent meets faults.
    task, chance = task.without_faults(), random.Random(task.id)
    direct = reworded_route(task)
    for agent in agents:
        route = roundabout_route(task, direct, chance) if agent == "roundabout" else direct
        slips = slips_of(task, route)
        chance.shuffle(slips)
        drawn = [[each for each in slips if each.kind == kind][:each_kind] for kind in KINDS]
        singles = [slip for of_kind in drawn for slip in of_kind]
        yield from (try_slips(task, route, [slip], agent) for slip in singles)
        chance.shuffle(singles)
        pairs = zip(singles[::2], singles[1::2], strict=False)
        for pair in [(a, b) for a, b in pairs if a.at != b.at][:each_kind]:
            yield try_slips(task, route, pair, agent)


def sweep(
    tasks: Sequence[Task], each_kind: int | None = None, in_turn: bool = False, threads: int = 1
) -> Iterator[Trial]:
    """`each_kind` is how many slips of a kind are drawn for a task and agent. By default, all."""
    agents = cycle([agent] for agent in AGENTS) if in_turn else repeat(AGENTS)
    with ThreadPoolExecutor(threads) as pool:
        of_tasks = pool.map(lambda *case: list(_trials(*case, each_kind)), tasks, agents)
        yield from chain.from_iterable(of_tasks)


def _tell(trial: Trial) -> None:
    what = "blames a right call" if trial.blames_right_call else "not traced"
    slips = " and ".join(f"{slip.kind} at call {slip.at + 1}" for slip in trial.slips)
    print(f"{trial.task}, {trial.agent}, {slips}: {what}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.blame", description=__doc__)
    add = parser.add_argument
    add("--dataset", type=Path, help="a checkout of ThinkingBox-Bench (default: built-in tasks)")
    add("--each-kind", type=int, help="slips of each kind for a task and agent (default: all)")
    add("--every", type=int, default=1, help="take every nth task")
    add("--in-turn", action="store_true", help="give each task one agent, not all three")
    add("--threads", type=int, default=1)
    given = parser.parse_args()
    tasks = tbe.load_tasks(given.dataset)[:: given.every]
    counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for trial in sweep(tasks, given.each_kind, given.in_turn, given.threads):
        figures = {
            "Placed": True,
            "Failed": bool(trial.findings),
            "Traced": trial.is_traced,
            "Right call blamed": trial.blames_right_call,
            "Only other steps named": trial.names_only_other_steps,
        }
        is_single = len(trial.slips) == 1
        for label in (trial.slips[0].kind, trial.agent, "one slip") if is_single else [TWO_SLIPS]:
            counts[label].update({name: int(count) for name, count in figures.items()})
        if trial.blames_right_call or (trial.findings and not trial.is_traced):
            _tell(trial)
    columns = list(counts["one slip"])
    print(f"\n{len(tasks)} tasks\n\n| | {' | '.join(columns)} |\n|---|{'---|' * len(columns)}")
    for label in (*KINDS, *AGENTS, "one slip", TWO_SLIPS):
        print(f"| {label} | {' | '.join(f'{counts[label][name]:,}' for name in columns)} |")


if __name__ == "__main__":
    main()
