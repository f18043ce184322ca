"""Two runs' episodes, paired by task and repeat, and the test on those pairs."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from statistics import fmean
from typing import Literal, TypeAlias

import numpy as np

from thinkingbox_env.analysis.outlook import Outlook, outlook
from thinkingbox_env.records.decision import Decision
from thinkingbox_env.records.results import EpisodeSummary
from thinkingbox_env.records.transcript import Frozen
from thinkingbox_env.records.verdict import Outcome
from thinkingbox_env.runs.results import Run
from thinkingbox_env.scores import metrics
from thinkingbox_env.scores.sequential import Outcomes

Direction: TypeAlias = Literal["better", "worse", "unclear"]


class Entrant:
    """A run in a comparison, read once."""

    def __init__(self, name: str, run: Run) -> None:
        self.name, self.manifest = name, run.manifest
        self.episodes, self.replaced = list(run.summaries()), list(run.superseded())
        self.results = {(each.task, each.repeat): _result(each) for each in self.episodes}

    def decision_against(self, other: "Entrant", tasks: Collection[str]) -> Decision | None:
        """What `until_decided` settled, if its baseline was that run and its tasks were these."""
        found = self.manifest.decision
        return found if found and found.is_settled and self.has_baseline(other, tasks) else None

    def has_baseline(self, other: "Entrant", tasks: Collection[str] | None = None) -> bool:
        """Whether `until_decided` saw that run's outcomes, as they stand now."""
        if (found := self.manifest.decision) is None:
            return False
        theirs = Outcomes(other.episodes, other.replaced)
        return theirs.were_baseline_of(found, tasks or self.manifest.tasks)


class TaskChange(Frozen):
    task: str
    pairs: int
    passed_a: int
    passed_b: int

    @property
    def difference(self) -> float:
        return (self.passed_b - self.passed_a) / self.pairs


class Pairing:
    """B against A, on the pairs in which both episodes have a result."""

    def __init__(self, a: Entrant, b: Entrant, tasks: Collection[str]) -> None:
        self.shared = sorted(key for key in a.results.keys() & b.results.keys() if key[0] in tasks)
        paired: defaultdict[str, list[tuple[bool, bool]]] = defaultdict(list)
        for key in self.shared:
            if {a.results[key], b.results[key]} <= {"pass", "fail"}:
                paired[key[0]].append((a.results[key] == "pass", b.results[key] == "pass"))
        self._paired = paired
        self.changes = [
            TaskChange(
                task=task,
                pairs=len(pairs),
                passed_a=sum(first for first, _ in pairs),
                passed_b=sum(second for _, second in pairs),
            )
            for task, pairs in paired.items()
        ]
        self._differences = np.array([change.difference for change in self.changes])
        self.difference = mean(self._differences.tolist())
        self.may_hide_a_change = any(
            {a.results[key], b.results[key]} == {"fail", "ungraded"} for key in self.shared
        )
        # A run that stopped on what it saw would fool a test that is meant for one look.
        of_b = b.decision_against(a, tasks)
        self.decision = of_b or a.decision_against(b, tasks)
        if self.decision:
            self.p_value = self.decision.p_value
            self._lead = self.decision.difference * (1 if of_b else -1)
        else:
            self.p_value = metrics.sign_flip_p_value(self._differences)
            self._lead = self.difference or 0

    @property
    def is_equal(self) -> bool:
        return self.decision is not None and self.decision.conclusion == "equal"

    def interval(self) -> metrics.Interval | None:
        return metrics.paired_interval(self._differences)

    def direction(self, p_value: float) -> Direction:
        if not self._lead or p_value >= metrics.LEVEL:
            return "unclear"
        return "better" if self._lead > 0 else "worse"

    def outlook(self, level: float) -> Outlook | None:
        if not self.changes or self.is_equal:
            return None
        counts = [
            (pairs.count((False, True)), pairs.count((True, False)), len(pairs))
            for pairs in self._paired.values()
        ]
        gains, losses, played = np.array(counts).T
        return outlook(gains, losses, played, level)


def mean(values: Sequence[float]) -> float | None:
    return metrics.rounded(fmean(values)) if values else None


def _result(episode: EpisodeSummary) -> Outcome:
    return "fail" if episode.verdict.agent_error else episode.verdict.outcome
