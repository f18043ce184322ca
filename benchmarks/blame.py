"""Places one slip at a known step of each task, and counts how well the findings trace it."""

import argparse
import random
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import thinkingbox_env as tbe
from thinkingbox_env.episode.engine import Episode
from thinkingbox_env.episode.settings import EpisodeSettings
from thinkingbox_env.episode.start import open_episode
from thinkingbox_env.jsondata import JsonObject, map_leaves
from thinkingbox_env.options import BackendOptions
from thinkingbox_env.records.verdict import Finding
from thinkingbox_env.runs.agents.slips import wrong_values
from thinkingbox_env.tasks.task import Task
from thinkingbox_env.testing import play, say

KINDS = ("wrong value", "skipped write", "extra write", "failed attempt")
FAULTS = 0.3

Route = list[JsonObject]


class Slip(NamedTuple):
    kind: str
    at: int
    """The step of the reference, from 0."""
    instead: list[JsonObject]


class Trial(NamedTuple):
    task: str
    slip: Slip
    faults: float | None
    findings: Sequence[Finding]
    is_traced: bool
    blames_right_call: bool
    names_other_step: bool


def in_other_words(task: Task) -> Route:
    """The reference with each sentence reworded, as a model's would be, if that still passes."""

    def reword(value: object) -> object:
        return f"In short: {value}" if isinstance(value, str) and value.count(" ") > 3 else value

    route = [{**step, "arguments": map_leaves(step["arguments"], reword)} for step in task.reference]
    verdict = play(task, [*route, say(task.reference_reply)], user="none").verdict
    return route if verdict and verdict.state_passed else task.reference


def slips_of(task: Task, route: Route) -> list[Slip]:
    """Every slip at every step that changes the rows."""
    session, slips = task.open(BackendOptions()), []
    try:
        schemas = {tool.name: tool.input_schema for tool in session.list_tools()}
        rows = task.records(session.state()).tables
        for at, step in enumerate(route):
            result = session.call_tool(step["tool_name"], step["arguments"])
            before, rows = rows, task.records(session.state()).tables
            if not result.changes and before == rows:
                continue
            schema = schemas[step["tool_name"]]
            wrong = [{**step, "arguments": a} for _, a in wrong_values(step["arguments"], schema)]
            slips += [Slip("wrong value", at, [each]) for each in wrong]
            slips += [Slip("skipped write", at, [])]
            slips += [Slip("extra write", at, [step, each]) for each in (step, *wrong[:1])]
            if at < len(route) - 1:
                slips += [Slip("extra write", len(route) - 1, [route[-1], step])]
            slips += [
                Slip("failed attempt", at, [{**step, "arguments": without}])
                for name in schema.get("required", ())[:1]
                for without in [{n: v for n, v in step["arguments"].items() if n != name}]
            ]
    finally:
        session.close()
    return slips


def _make(episode: Episode, action: JsonObject, label: str, gives_up: bool) -> None:
    """Like a careful agent, it tries again after a fault unless the call went through."""
    for attempt in range(10):
        *_, result = episode.step({**action, "call_id": f"{label}.{attempt}"})
        if result.fault in (None, "timeout_after") or gives_up:
            return


def try_slip(task: Task, route: Route, slip: Slip, faults: float | None) -> Trial:
    settings = EpisodeSettings.from_options(user="none", faults=faults)
    with open_episode(task, settings, seed=slip.at) as episode:
        for at, step in enumerate(route):
            actions = slip.instead if at == slip.at else [step]
            for number, action in enumerate(actions, start=1):
                is_slip = at == slip.at and number == len(actions)
                gives_up = is_slip and slip.kind == "failed attempt"
                _make(episode, action, "slip" if is_slip else f"right{at}", gives_up)
        episode.step(say(task.reference_reply))
    assert episode.verdict is not None
    assert episode.verdict.outcome != "error", (task.id, episode.verdict.error)
    findings = episode.verdict.findings
    blamed = {each.call_id.partition(".")[0] for each in findings if each.call_id}
    steps = {each.reference_step for each in findings} - {None}
    attempts = {
        each.attempt_id.partition(".")[0]
        for each in findings
        if each.attempt_id and each.reference_step == slip.at + 1
    }
    is_traced = {
        "wrong value": "slip" in blamed or slip.at + 1 in steps,
        "skipped write": slip.at + 1 in steps,
        "extra write": "slip" in blamed,
        "failed attempt": "slip" in attempts,
    }[slip.kind]
    misled = bool(steps) and not is_traced
    return Trial(task.id, slip, faults, findings, is_traced, bool(blamed - {"slip"}), misled)


def sweep(tasks: Sequence[Task], each_kind: int | None = None) -> Iterator[Trial]:
    """`each_kind` is how many slips of a kind are drawn for a task. By default, all are tried."""
    for task in tasks:
        route = in_other_words(task)
        slips = slips_of(task, route)
        for faults in (None, FAULTS):
            random.Random(f"{task.id}:{faults}").shuffle(slips)
            for kind in KINDS:
                for slip in [each for each in slips if each.kind == kind][:each_kind]:
                    yield try_slip(task, route, slip, faults)


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.blame", description=__doc__)
    add = parser.add_argument
    add("--dataset", type=Path, help="a checkout of ThinkingBox-Bench (default: built-in tasks)")
    add("--each-kind", type=int, help="slips of each kind for a task (default: all)")
    add("--every", type=int, default=1, help="take every nth task")
    given = parser.parse_args()
    tasks = tbe.load_tasks(given.dataset)[:: given.every]
    counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for trial in sweep(tasks, given.each_kind):
        failed = bool(trial.findings)
        figures = {
            "Placed": 1,
            "Failed": failed,
            "Traced": trial.is_traced,
            "Right call blamed": trial.blames_right_call,
            "Only other steps named": trial.names_other_step,
        }
        for label in (trial.slip.kind + (", with faults" if trial.faults else ""), "total"):
            counts[label].update({name: int(count) for name, count in figures.items()})
        if trial.blames_right_call or (failed and not trial.is_traced):
            what = "blames a right call" if trial.blames_right_call else "not traced"
            print(f"{trial.task}, {trial.slip.kind} at step {trial.slip.at + 1}: {what}", flush=True)
            print("   ", trial.faults, str(trial.slip.instead[-1:])[:300], *(f"\n      {f.message[:170]} {f.call_id} {f.reference_step} {f.attempt_id}" for f in trial.findings[:4]))  # DEBUG
    columns = list(counts["total"])
    print(f"\n{len(tasks)} tasks\n\n| Slip | {' | '.join(columns)} |\n|---|{'---|' * len(columns)}")
    for label in sorted(counts, key=lambda label: (label == "total", label)):
        print(f"| {label} | {' | '.join(f'{counts[label][name]:,}' for name in columns)} |")


if __name__ == "__main__":
    main()
