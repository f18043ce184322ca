"""Whether run B does better than run A on the tasks that both ran, or which of many is best."""

import os
from collections.abc import Sequence
from typing import TypeAlias, overload

from thinkingbox_env.analysis import doubts
from thinkingbox_env.analysis.outlook import Outlook
from thinkingbox_env.analysis.pairing import Direction, Entrant, Pairing, TaskChange, mean
from thinkingbox_env.analysis.ranking import Ranking, rank, shared_tasks
from thinkingbox_env.errors import UsageError
from thinkingbox_env.records import markup
from thinkingbox_env.records.decision import Decision
from thinkingbox_env.records.manifest import setting_changes
from thinkingbox_env.records.usage import parse_prices
from thinkingbox_env.runs.naming import distinct_names
from thinkingbox_env.runs.results import Run
from thinkingbox_env.runs.store import open_run
from thinkingbox_env.scores import metrics
from thinkingbox_env.scores.wording import counted, gap_span, label, percent, points

RunSource: TypeAlias = Run | str | os.PathLike[str]

_CONCLUSIONS = {
    "better": "B is better.",
    "worse": "B is worse: a regression.",
    "unclear": "No clear difference, and no regression shown.",
}


class Comparison(Ranking):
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
    conclusion: Direction
    better: list[TaskChange]
    worse: list[TaskChange]
    agent_changes: list[str]
    """What is being compared. Every other difference between the runs is a warning."""
    label_a: str = ""
    """The run's name and metadata."""
    label_b: str = ""
    name_a: str = ""
    """What `ranking` calls the run."""
    name_b: str = ""
    decision: Decision | None = None
    """If one run was decided against the other, that test gives the conclusion."""
    outlook: Outlook | None = None

    @property
    def has_too_few_tasks(self) -> bool:
        return self.decision is None and self.tasks < metrics.fewest_paired_tasks()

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
        return [
            *lines,
            f"pass@1 on the pairs: {percent(self.pass_at_1_a)} to {percent(self.pass_at_1_b)}, "
            f"{points(self.difference)} points ({gap_span(self.difference_ci)}).",
            self._conclusion(),
        ]

    def advice(self) -> list[str]:
        if self.decision:
            return [
                "That is the finding of --until-decided, which covers these tasks alone. The "
                "interval above also allows for others, unlike them."
            ]
        if self.outlook:
            return [self.outlook.sentence()]
        low, high = self.difference_ci or (1, 1)
        if self.conclusion != "unclear" and low <= 0 <= high:
            return ["That holds for these tasks. The interval allows for others, unlike them."]
        return []

    def _conclusion(self) -> str:
        if self.decision and self.decision.conclusion == "equal":
            return f"The runs are equal within {percent(self.decision.margin)[:-1]} points."
        return "Too few tasks to tell." if self.has_too_few_tasks else _CONCLUSIONS[self.conclusion]

    def _repr_html_(self) -> str:
        changes = [
            (each.task, f"{each.passed_a} of {each.pairs}", f"{each.passed_b} of {each.pairs}")
            for each in (*self.worse, *self.better)
        ]
        title = f"{len(self.worse)} tasks worse, {len(self.better)} better"
        return markup.block(
            *map(markup.line, [*self.sentences(), *self.advice()]),
            markup.fold(title, markup.table(changes, ["task", "A passed", "B passed"])),
            *(markup.line(f"Warning: {text}") for text in self.warnings),
        )


@overload
def compare(a: RunSource, b: RunSource, *, prices: str | Sequence[str] = ()) -> Comparison: ...
@overload
def compare(
    a: RunSource, b: RunSource, *more: RunSource, prices: str | Sequence[str] = ()
) -> Ranking: ...
def compare(
    a: RunSource, b: RunSource, *more: RunSource, prices: str | Sequence[str] = ()
) -> Ranking:
    """Rank runs, and if there are two, compare `b` with the baseline `a` as well.

    Each is a run, or the folder of one. `prices` serve where a run has none of its own.
    """
    fallback = parse_prices(prices)
    opened = [run if isinstance(run, Run) else open_run(run) for run in (a, b, *more)]
    runs = [Entrant(*named) for named in zip(distinct_names(opened), opened, strict=True)]
    for run in runs:
        run.manifest = run.manifest.updated(prices=fallback | run.manifest.prices)
    if not more:
        return _compare_two(*runs)
    if not (tasks := shared_tasks(runs)):
        played = ", ".join(f"{run.name} {len(shared_tasks([run])):,}" for run in runs)
        raise UsageError(f"No task was played by all of the runs. Their tasks number: {played}.")
    return rank(runs, tasks, list(doubts.about_many(runs, tasks)))


def _compare_two(a: Entrant, b: Entrant) -> Comparison:
    tasks = shared_tasks([a, b])
    pairing = Pairing(a, b, tasks)
    warnings = [*doubts.about_two(a, b), *[doubts.HIDDEN_CHANGE] * pairing.may_hide_a_change]
    changes = sorted(pairing.changes, key=lambda change: -abs(change.difference))
    pair_count = sum(change.pairs for change in changes)
    conclusion = pairing.direction(pairing.p_value)
    before, after = a.manifest, b.manifest
    agents = [manifest.settings.get("agent") for manifest in (before, after)]
    moved = before.changed_attributes(after)
    return Comparison(
        **dict(rank([a, b], tasks, warnings)),
        tasks=len(changes),
        pairs=pair_count,
        excluded=len(pairing.shared) - pair_count,
        unpaired=len(a.results.keys() ^ b.results.keys()),
        pass_at_1_a=mean([change.passed_a / change.pairs for change in changes]),
        pass_at_1_b=mean([change.passed_b / change.pairs for change in changes]),
        difference=pairing.difference,
        difference_ci=pairing.interval(),
        conclusion=conclusion,
        decision=pairing.decision,
        outlook=pairing.outlook(metrics.LEVEL) if conclusion == "unclear" else None,
        better=[change for change in changes if change.difference > 0],
        worse=[change for change in changes if change.difference < 0],
        name_a=a.name,
        name_b=b.name,
        label_a=label(before.name, before.metadata),
        label_b=label(after.name, after.metadata),
        agent_changes=[
            *(setting_changes(agents[0], agents[1], "agent") if all(agents) else ()),
            *(f"{name} changed" for name in moved if name.startswith("agent.")),
        ],
    )
