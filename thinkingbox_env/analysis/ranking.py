"""Runs in order of their scores, and which of them can be told from the best."""

from collections import Counter
from collections.abc import Collection, Sequence
from itertools import combinations
from typing import Literal

from thinkingbox_env.analysis.outlook import Outlook
from thinkingbox_env.analysis.pairing import Direction, Entrant, Pairing, mean
from thinkingbox_env.jsondata import JsonObject
from thinkingbox_env.records import markup
from thinkingbox_env.records.transcript import Frozen
from thinkingbox_env.scores import metrics
from thinkingbox_env.scores.mismatches import injected_faults
from thinkingbox_env.scores.summary import Summary, summarise
from thinkingbox_env.scores.wording import NO_FIGURE, counted, money, percent, points, span


class Gap(Frozen):
    """A run against the best, on their pairs."""

    difference: float | None
    p_value: float
    """Corrected for every pair of runs, since any of them could have come first."""
    conclusion: Direction | Literal["equal"]
    """It is `better` only where episodes outside the pairs, such as errors, put the run lower.

    Only `until_decided` finds two runs `equal`.
    """
    outlook: Outlook | None


class Standing(Frozen):
    """A run's own figures, on the tasks that every run played."""

    name: str
    agent: str | None
    metadata: JsonObject
    episodes: int
    complete: bool
    pass_at_1: float | None
    pass_at_1_ci: metrics.Interval | None
    pass_all_k: float | None
    cost_per_success: float | None
    unpriced: list[str]
    """Roles that used tokens and are not in that cost."""
    tokens_per_success: float | None
    seconds_per_episode: float | None
    flagged_episodes: int
    """The simulated user may have left its brief."""
    injected_faults: str | None
    against_best: Gap | None = None


class TaskScores(Frozen):
    task: str
    passed: list[int]
    """For each run, in the ranking's order."""
    episodes: list[int]

    @property
    def rates(self) -> list[float]:
        return [passed / tried for passed, tried in zip(self.passed, self.episodes, strict=True)]


class Ranking(Frozen):
    ranking: list[Standing] = []
    """Best first."""
    tied_with_best: list[str] = []
    """The other runs that cannot be told from the best. That does not show them to be equal."""
    shared_tasks: int = 0
    k: int = 1
    """Of `pass_all_k`: the fewest episodes that any run has of any of those tasks."""
    comparisons: int = 1
    differing_tasks: list[TaskScores] = []
    """The widest spread first."""
    warnings: list[str]

    def sentences(self) -> list[str]:
        """What was compared and what came of it. The last line is the conclusion."""
        best, *others = self.ranking
        gaps = {each.name: each.against_best for each in others if each.against_best}
        behind, equal, unclear, ahead = (
            ", ".join(name for name, gap in gaps.items() if gap.conclusion == conclusion)
            for conclusion in ("worse", "equal", "unclear", "better")
        )
        parts = [f"{best.name} ranks first by pass@1."]
        parts += [f"It is better than {behind}."] if behind else []
        parts += [f"By --until-decided, it is equal to {equal}."] if equal else []
        parts += [f"It cannot be told from {unclear}."] if unclear else []
        parts += [f"Where both have a result, it is worse than {ahead}."] if ahead else []
        return [
            f"{len(self.ranking)} runs on the {counted(self.shared_tasks, 'task')} that all "
            f"played. The tests are corrected for {self.comparisons} comparisons.",
            " ".join(parts),
        ]

    def advice(self) -> list[str]:
        """What would settle each result that is unclear."""
        return [
            f"{each.name} against {self.ranking[0].name}: {gap.outlook.sentence()}"
            for each in self.ranking
            if (gap := each.against_best) and gap.outlook
        ]

    def table(self) -> tuple[list[str], list[list[str]]]:
        """The column heads, and each run's cells. A run's name is not among them."""
        columns = {
            "pass@1": [percent(e.pass_at_1) + ("" if e.complete else " *") for e in self.ranking],
            "95% interval": [span(each.pass_at_1_ci) for each in self.ranking],
            f"passed-all-{self.k}": [percent(each.pass_all_k) for each in self.ranking],
            "cost per success": [
                NO_FIGURE if each.cost_per_success is None else money(each.cost_per_success)
                for each in self.ranking
            ],
            "time per episode": [duration(each.seconds_per_episode) for each in self.ranking],
            "against the best": [_gap_text(each.against_best) for each in self.ranking],
        }
        return list(columns), [list(cells) for cells in zip(*columns.values(), strict=True)]

    def table_notes(self) -> list[str]:
        notes = []
        if not all(each.complete for each in self.ranking):
            notes.append("* Some episodes were never run, or have no result.")
        if unpriced := [f"{e.name} ({', '.join(e.unpriced)})" for e in self.ranking if e.unpriced]:
            notes.append(f"Tokens that have no price are in no cost: {', '.join(unpriced)}.")
        if unused := [each.name for each in self.ranking if each.tokens_per_success is None]:
            notes.append(f"No cost, as no tokens were counted or none passed: {', '.join(unused)}.")
        return notes

    def _repr_html_(self) -> str:
        heads, rows = self.table()
        named = [(each.name, *cells) for each, cells in zip(self.ranking, rows, strict=True)]
        return markup.block(
            *map(markup.line, self.sentences()),
            markup.table(named, ["run", *heads]),
            *map(markup.line, [*self.table_notes(), *self.advice()]),
            *(markup.line(f"Warning: {text}") for text in self.warnings),
        )


def shared_tasks(runs: Sequence[Entrant]) -> set[str]:
    return set.intersection(*({task for task, _ in run.results} for run in runs))


def rank(runs: Sequence[Entrant], tasks: Collection[str], warnings: list[str]) -> Ranking:
    summaries = {run: _summary_on(tasks, run) for run in runs}
    k = min(max(summary.pass_all_k, default=1) for summary in summaries.values())
    standings = {run: _standing(run, tasks, summaries[run], k) for run in runs}
    order = sorted(
        runs, key=lambda run: (-(standings[run].pass_at_1 or 0), -(standings[run].pass_all_k or 0))
    )
    pairings = [Pairing(a, b, tasks) for a, b in combinations(order, 2)]
    p_values = metrics.holm([pairing.p_value for pairing in pairings])
    tied = []
    # The pairs with the best run come first.
    for run, pairing, p_value in zip(order[1:], pairings, p_values, strict=False):
        conclusion, outlook = pairing.direction(p_value), None
        if conclusion == "unclear":
            tied.append(run.name)
            outlook = pairing.outlook(metrics.LEVEL / len(pairings))
        gap = Gap(
            difference=pairing.difference,
            p_value=p_value,
            conclusion="equal" if pairing.is_equal else conclusion,
            outlook=outlook,
        )
        standings[run] = standings[run].updated(against_best=gap)
    return Ranking(
        ranking=[standings[run] for run in order],
        tied_with_best=tied,
        shared_tasks=len(tasks),
        k=k,
        comparisons=len(pairings),
        differing_tasks=_differing(order, tasks),
        warnings=warnings,
    )


def duration(seconds: float | None) -> str:
    if seconds is None:
        return NO_FIGURE
    return f"{seconds:,.1f} s" if seconds >= 1 else f"{seconds * 1000:.0f} ms"


def _gap_text(gap: Gap | None) -> str:
    if gap is None:
        return "best"
    return "no pairs" if gap.difference is None else f"{points(gap.difference)}, {gap.conclusion}"


def _summary_on(tasks: Collection[str], run: Entrant) -> Summary:
    entries = {task: entry for task, entry in run.manifest.tasks.items() if task in tasks}
    episodes, replaced = (
        [each for each in attempts if each.task in tasks]
        for attempts in (run.episodes, run.replaced)
    )
    return summarise(run.manifest.updated(tasks=entries), episodes, replaced)


def _standing(run: Entrant, tasks: Collection[str], summary: Summary, k: int) -> Standing:
    tokens, cost = summary.tokens.input + summary.tokens.output, summary.cost
    return Standing(
        name=run.name,
        agent=summary.agent,
        metadata=summary.metadata,
        episodes=summary.episodes,
        complete=summary.complete,
        pass_at_1=summary.pass_at_1,
        pass_at_1_ci=summary.pass_at_1_ci,
        pass_all_k=summary.pass_all_k.get(k),
        cost_per_success=cost.per_success if cost else None,
        unpriced=list(cost.unpriced if cost else summary.tokens_by_role),
        tokens_per_success=tokens / summary.passed if tokens and summary.passed else None,
        seconds_per_episode=mean(
            [e.seconds for e in run.episodes if e.task in tasks and e.seconds]
        ),
        flagged_episodes=summary.user_faults.flagged if summary.user_faults else 0,
        injected_faults=injected_faults(run.manifest),
    )


def _differing(runs: Sequence[Entrant], tasks: Collection[str]) -> list[TaskScores]:
    tried = [Counter(each.task for each in run.episodes) for run in runs]
    passed = [Counter(each.task for each in run.episodes if each.verdict.passed) for run in runs]
    rows = [
        TaskScores(task=task, passed=[n[task] for n in passed], episodes=[n[task] for n in tried])
        for task in sorted(tasks)
    ]
    differing = [row for row in rows if len(set(row.rates)) > 1]
    return sorted(differing, key=lambda row: metrics.rounded(min(row.rates) - max(row.rates)))
