"""Estimators over repeated attempts. Each takes every task's passes and attempts."""

from collections import Counter
from collections.abc import Sequence
from math import ceil, comb, fsum, log2
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Counts: TypeAlias = NDArray[np.int64]
Values: TypeAlias = NDArray[np.float64]
Interval: TypeAlias = tuple[float, float]

LEVEL = 0.05
TAIL = LEVEL / 2
_RESAMPLES = 10_000
_FINEST = 240


def pass_at_k(passes: Counts, attempts: Counts, k: int) -> float:
    """The chance that at least one of k attempts passes: 1 - C(n - c, k) / C(n, k)."""
    if k == 1:  # Spares pass@1 a second spelling that differs in the last digit.
        return pass_all_k(passes, attempts, 1)
    return 1 - pass_all_k(attempts - passes, attempts, k)


def pass_all_k(passes: Counts, attempts: Counts, k: int) -> float:
    """The chance that all of k attempts pass, estimated without bias as C(c, k) / C(n, k)."""
    alike = Counter(zip(passes.tolist(), attempts.tolist(), strict=True))
    return fsum(tasks * comb(c, k) / comb(n, k) for (c, n), tasks in alike.items()) / len(passes)


def pass_power_k(passes: Counts, attempts: Counts, k: int) -> float:
    """Upstream's plug-in (c / n) ** k, which is above zero for any task that ever passed."""
    return fsum((passes / attempts) ** k) / len(passes)


def mean_interval(values: Values, least: float = 0) -> Interval | None:
    """The 95% interval of the mean over tasks like these, whose values lie from `least` to 1.

    It is a Bayesian bootstrap with one more task, which is like the lowest for the lower end and
    like the highest for the upper. On values of 0 and 1 that is the Clopper-Pearson interval.
    It is seeded and blind to the tasks' order. One task gives none.
    """
    if len(values) < 2:
        return None
    distinct, tasks = np.unique(values, return_counts=True)
    chance = np.random.default_rng(0)
    weights = chance.standard_gamma(tasks, (_RESAMPLES, len(tasks)))
    extra = chance.standard_exponential(_RESAMPLES)
    sums, totals = (weights * distinct).sum(axis=1), weights.sum(axis=1) + extra
    low = np.quantile((sums + extra * distinct[0]) / totals, TAIL)
    high = np.quantile((sums + extra * distinct[-1]) / totals, 1 - TAIL)
    # Resampling knows only what it has seen. So large a share of all tasks could have been missed.
    unseen, mean = 1 - TAIL ** (1 / len(values)), fsum(values) / len(values)
    return (
        rounded(min(low, mean + unseen * (least - mean))),
        rounded(max(high, mean + unseen * (1 - mean))),
    )


def paired_interval(differences: Values) -> Interval | None:
    """The interval of a mean difference. It leaves out zero only if the sign-flip test does."""
    interval = mean_interval(differences, -1)
    if interval is None or sign_flip_p_value(differences) < LEVEL:
        return interval
    return min(interval[0], 0), max(interval[1], 0)


def sign_flip_p_value(differences: Values) -> float:
    """The chance that equal agents would move the tasks as far, one way or the other.

    It is exact, at any size: were the agents equal, each task could as well have moved back.
    """
    # The test holds for any whole scores that keep the signs, so rounding does it no harm.
    distinct = np.unique(differences)
    fits = (n for n in range(1, _FINEST) if np.allclose(distinct * n, np.round(distinct * n)))
    scores = np.round(differences * next(fits, _FINEST)).astype(np.int64)
    rarer = min(scores[scores > 0].sum(), -scores[scores < 0].sum())
    # The chance of each sum, up to that one, of the tasks that go down.
    chances = np.zeros(rarer + 1)
    chances[0] = 1
    for size in np.sort(np.abs(scores[scores != 0])):
        chances[size:] += chances[:-size].copy()
        chances /= 2
    return min(1.0, 2 * float(chances.sum()))


def holm(p_values: Sequence[float]) -> list[float]:
    """Corrected for their number, so that `LEVEL` bounds the chance of any false difference."""
    corrected, highest = [1.0] * len(p_values), 0.0
    for place, at in enumerate(np.argsort(p_values)):
        highest = max(highest, p_values[at] * (len(p_values) - place))
        corrected[at] = min(1.0, highest)
    return corrected


def fewest_paired_tasks(level: float = LEVEL) -> int:
    """Even five tasks that all move one way do so by chance in one comparison of sixteen."""
    return ceil(-log2(level / 2))


def rounded(value: float) -> float:
    """Drop rounding noise, which could put a figure on the wrong side of zero or of a gate."""
    return round(float(value), 12) + 0.0
