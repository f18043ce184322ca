"""A test of a run against a baseline that stays valid however many rounds it looks at.

It is a test by betting. A pair of episodes, of one task and repeat, differs by D: -1, 0 or 1.
Against the claim that the mean of D over the tasks is at most m, each pair multiplies a capital
of 1 by `1 - stake + stake * (D + 1) / (m + 1)`. Pairs are independent, so a round's expected
factor is the product of its tasks' own. If the claim is true, the mean of those is at most 1, and
so is their product, however the tasks differ. By Ville's inequality the capital, also as a mean
over stakes, then ever reaches 40 with a chance of at most 1 in 40. The same goes for -D.

That holds after whole rounds only. Part of one may be the tasks that favour either run.
"""

from collections.abc import Iterable, Sequence
from itertools import count
from math import exp, log, nan
from typing import NamedTuple

import numpy as np

from thinkingbox_env.jsondata import digest
from thinkingbox_env.records.decision import Conclusion, Decision
from thinkingbox_env.records.results import EpisodeSummary
from thinkingbox_env.scores.metrics import TAIL, Counts, Interval, Values, rounded

DEFAULT_MARGIN = 0.03

# Small stakes find small gaps in the end, and large ones find large gaps at once.
_STAKES = np.geomspace(0.02, 0.95, 12)[:, None]
_HALVINGS = 32


class Look(NamedTuple):
    conclusion: Conclusion
    difference: float
    interval: Interval
    p_value: float
    unknown_pairs: int


class Outcomes:
    """A run's episodes as 1 for a pass, 0 for another result, and NaN where none is known."""

    def __init__(
        self, episodes: Iterable[EpisodeSummary], replaced: Iterable[EpisodeSummary]
    ) -> None:
        self._values: dict[tuple[str, int], float] = {}
        self._crashed: set[tuple[str, int]] = set()
        for episode in (*replaced, *episodes):
            self.add(episode)

    def add(self, episode: EpisodeSummary) -> None:
        key, verdict = (episode.task, episode.repeat), episode.verdict
        # A pass that replaced the agent's own error was a second try, which others did not get.
        is_known = verdict.is_result and not (verdict.passed and key in self._crashed)
        self._values[key] = float(verdict.passed) if is_known else nan
        if verdict.agent_error:
            self._crashed.add(key)

    def whole_rounds(self, tasks: Sequence[str]) -> int:
        return next(n for n in count() if any((task, n) not in self._values for task in tasks))

    def table(self, tasks: Sequence[str], rounds: int) -> Values:
        return np.array([[self._values.get((t, n), nan) for n in range(rounds)] for t in tasks])

    def digest(self, tasks: Iterable[str], rounds: int) -> str:
        names = sorted(tasks)
        return digest([names, np.nan_to_num(self.table(names, rounds), nan=-1).tolist()])

    def were_baseline_of(self, decision: Decision, tasks: Iterable[str]) -> bool:
        return self.digest(tasks, decision.rounds) == decision.baseline_digest


def look(baseline: Values, run: Values, margin: float) -> Look:
    """What whole rounds show, given as `Outcomes.table` gives them.

    For each end of the interval, an unknown outcome is taken to be whichever widens it.
    """
    gains, losses = _least_lead(run, baseline), _least_lead(baseline, run)
    low, high = rounded(_lower_end(gains)), rounded(-_lower_end(losses))
    conclusion: Conclusion = "undecided"
    if low > 0 or high < 0:
        conclusion = "better" if low > 0 else "worse"
    elif -margin < low and high < margin:
        conclusion = "equal"
    return Look(
        conclusion,
        difference=rounded((np.nansum(run) - np.nansum(baseline)) / run.size),
        interval=(low, high),
        p_value=min(1.0, 2 * exp(-max(_log_capital(gains, 0), _log_capital(losses, 0), 0))),
        unknown_pairs=int(np.isnan(baseline + run).sum()),
    )


def can_decide(pairs: int) -> bool:
    """Whether so many pairs would settle it, if one run won them all."""
    return _log_capital(np.array([0, 0, pairs]), 0) > -log(TAIL)


def _least_lead(ours: Values, theirs: Values) -> Counts:
    """The pairs that we lost, drew and won, if all that is unknown went their way."""
    leads = np.nan_to_num(ours, nan=0) - np.nan_to_num(theirs, nan=1)
    return np.bincount(leads.astype(np.int64).ravel() + 1, minlength=3)


def _log_capital(pairs: Counts, claim: float) -> float:
    by_stake = np.log(1 - _STAKES + _STAKES * np.arange(3) / (claim + 1)) @ pairs
    return float(np.logaddexp.reduce(by_stake)) - log(len(by_stake))


def _lower_end(pairs: Counts) -> float:
    """The highest claim that is refuted. The capital falls as the claim rises."""
    refuted, standing = -1.0, 1.0
    for _ in range(_HALVINGS):
        claim = (refuted + standing) / 2
        if _log_capital(pairs, claim) > -log(TAIL):
            refuted = claim
        else:
            standing = claim
    return refuted
