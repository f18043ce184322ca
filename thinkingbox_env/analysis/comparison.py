"""Whether run B does better than run A on the tasks that both ran."""

import os
from collections import defaultdict
from collections.abc import Iterator
from statistics import fmean
from typing import Literal

import numpy as np

from thinkingbox_env.records import markup
from thinkingbox_env.records.manifest import Manifest, name_some, setting_changes
from thinkingbox_env.records.transcript import Frozen
from thinkingbox_env.records.verdict import Outcome, Verdict
from thinkingbox_env.runs.results import Run
from thinkingbox_env.runs.store import open_run
from thinkingbox_env.scores import metrics
from thinkingbox_env.scores.summary import replaced_attempts
from thinkingbox_env.scores.wording import counted, label, percent, points

_CONCLUSIONS = {
    "better": "B is better.",
    "worse": "B is worse: a regression.",
    "unclear": "No clear difference, and no regression shown.",
}
_HIDDEN = (
    "Some episodes failed in one run and are ungraded in the other, which may hide a change. "
    "Grade both runs with tbenv regrade."
)


class TaskChange(Frozen):
    task: str
    pairs: int
    passed_a: int
    passed_b: int

    @property
    def difference(self) -> float:
        return (self.passed_b - self.passed_a) / self.pairs


class Comparison(Frozen):
    """A pair is one task and repeat that has a result in both runs. An agent's own error is one."""

    tasks: int
    pairs: int
    excluded: int
    """Would-be pairs in which either episode is ungraded, or an error that is to be run again."""
    unpaired: int
    """Episodes that only one of the runs has."""
    pass_at_1_a: float | None
    """Over the pairs alone, so it may differ from the run's own figure."""
    pass_at_1_b: float | None
    difference: float | None
    """B minus A."""
    difference_ci: metrics.Interval | None
    conclusion: Literal["better", "worse", "unclear"]
    better: list[TaskChange]
    worse: list[TaskChange]
    agent_changes: list[str]
    """What is being compared. Every other difference between the runs is a warning."""
    warnings: list[str]
    label_a: str = ""
    """The run's name and metadata."""
    label_b: str = ""

    @property
    def has_too_few_tasks(self) -> bool:
        return self.tasks < metrics.fewest_paired_tasks()

    def sentences(self) -> list[str]:
        """What was compared and what came of it. The last line is the conclusion."""
        labels = {"A": self.label_a, "B": self.label_b}
        lines = [f"{run}: {text}" for run, text in labels.items() if text]
        lines += [f"From A to B, {'; '.join(self.agent_changes)}."] if self.agent_changes else []
        lines.append(
            f"{counted(self.pairs, 'pair')} of episodes over {counted(self.tasks, 'task')}; "
            f"{self.excluded:,} excluded as errors or ungraded; {self.unpaired:,} unpaired."
        )
        if self.difference is None:
            return [*lines, "There is nothing to compare."]
        interval = self.difference_ci
        spread = f"95% interval {' to '.join(map(points, interval))}" if interval else "no interval"
        return [
            *lines,
            f"pass@1 on the pairs: {percent(self.pass_at_1_a)} to {percent(self.pass_at_1_b)}, "
            f"{points(self.difference)} points ({spread}).",
            "Too few tasks to tell." if self.has_too_few_tasks else _CONCLUSIONS[self.conclusion],
        ]

    def _repr_html_(self) -> str:
        changes = [
            (each.task, f"{each.passed_a} of {each.pairs}", f"{each.passed_b} of {each.pairs}")
            for each in (*self.worse, *self.better)
        ]
        title = f"{len(self.worse)} tasks worse, {len(self.better)} better"
        return markup.block(
            *map(markup.line, self.sentences()),
            markup.fold(title, markup.table(changes, ["task", "A passed", "B passed"])),
            *(markup.line(f"Warning: {text}") for text in self.warnings),
        )


def compare(a: Run | str | os.PathLike[str], b: Run | str | os.PathLike[str]) -> Comparison:
    """Compare run `b` with the baseline `a`. Each is a run, or the folder of one."""
    runs = [run if isinstance(run, Run) else open_run(run) for run in (a, b)]
    old, new = ({(e.task, e.repeat): _result(e.verdict) for e in run.summaries()} for run in runs)
    shared = sorted(old.keys() & new.keys())
    paired: defaultdict[str, list[tuple[bool, bool]]] = defaultdict(list)
    for key in shared:
        if {old[key], new[key]} <= {"pass", "fail"}:
            paired[key[0]].append((old[key] == "pass", new[key] == "pass"))
    changes = [
        TaskChange(
            task=task,
            pairs=len(pairs),
            passed_a=sum(first for first, _ in pairs),
            passed_b=sum(second for _, second in pairs),
        )
        for task, pairs in paired.items()
    ]
    changes.sort(key=lambda change: -abs(change.difference))
    differences = np.array([change.difference for change in changes])
    sign = differences.sum() * (metrics.sign_flip_p_value(differences) < metrics.LEVEL)
    pair_count = sum(change.pairs for change in changes)
    before, after = (run.manifest for run in runs)
    agents = [manifest.settings.get("agent") for manifest in (before, after)]
    moved = before.changed_attributes(after)
    return Comparison(
        tasks=len(changes),
        pairs=pair_count,
        excluded=len(shared) - pair_count,
        unpaired=len(old.keys() ^ new.keys()),
        pass_at_1_a=_mean([change.passed_a / change.pairs for change in changes]),
        pass_at_1_b=_mean([change.passed_b / change.pairs for change in changes]),
        difference=_mean([change.difference for change in changes]),
        difference_ci=metrics.paired_interval(differences),
        conclusion="worse" if sign < 0 else "better" if sign > 0 else "unclear",
        better=[change for change in changes if change.difference > 0],
        worse=[change for change in changes if change.difference < 0],
        label_a=label(before.name, before.metadata),
        label_b=label(after.name, after.metadata),
        agent_changes=[
            *(setting_changes(agents[0], agents[1], "agent") if all(agents) else ()),
            *(f"{name} changed" for name in moved if name.startswith("agent.")),
        ],
        warnings=[
            *_doubts_about("A", before, len(old), after),
            *_doubts_about("B", after, len(new), before),
            *_replacements("A", runs[0]),
            *_replacements("B", runs[1]),
            *_differences(before, after),
            *([_HIDDEN] if any({old[k], new[k]} == {"fail", "ungraded"} for k in shared) else []),
        ],
    )


def _result(verdict: Verdict) -> Outcome:
    return "fail" if verdict.agent_error else verdict.outcome


def _replacements(name: str, run: Run) -> Iterator[str]:
    if replaced := replaced_attempts(run.superseded()):
        causes = name_some([f"{cause} ({count:,})" for cause, count in replaced.items()])
        total = sum(replaced.values())
        yield f"Attempts that {name} replaced after an error: {total:,}. Causes: {causes}."


def _mean(values: list[float]) -> float | None:
    return metrics.rounded(fmean(values)) if values else None


def _doubts_about(name: str, run: Manifest, episodes: int, other: Manifest) -> Iterator[str]:
    if run.harness_check:
        yield f"{name} is a harness check, not a model score."
    if not run.settings:
        yield f"{name} does not record its settings, so they could not be compared."
    if run.stopped:
        yield f"{name} stopped early: {run.stopped}"
    if run.unplayed_resets:
        yield f"{name} has {counted(run.unplayed_resets, 'reset')} that took no step."
    if not run.served and episodes < (planned := len(run.tasks) * run.repeat):
        yield f"{name} is unfinished: it has {episodes:,} of {planned:,} episodes."
    if own := [task for task in run.tasks if task not in other.tasks]:
        yield f"Tasks that only {name} has are left out: {name_some(own)}."


def _differences(a: Manifest, b: Manifest) -> Iterator[str]:
    if a.settings and b.settings:
        old, new = ({**run.settings, "agent": None} for run in (a, b))
        moved = [f"{n} changed" for n in a.changed_attributes(b) if not n.startswith("agent.")]
        if changes := [*setting_changes(old, new), *moved]:
            yield f"The settings differ beyond the agent: {'; '.join(changes)}."
    if a.repeat != b.repeat:
        yield f"The repeats differ, {a.repeat} and {b.repeat}. Only those in both are paired."
    prints = {t: {a.tasks[t].fingerprint, b.tasks[t].fingerprint} for t in a.tasks if t in b.tasks}
    if edited := [
        task for task, found in prints.items() if len(found - {""}) > 1
    ] + a.edited_helpers(b):
        yield f"Tasks or their tools differ between the runs: {name_some(edited)}."
