"""How often an interval holds the true score or difference, and how wide it is."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from benchmarks.simulations.agents import spread
from thinkingbox_env.scores import metrics


class Population(NamedTuple):
    truth: float
    draw: Callable[[np.random.Generator, int], tuple[np.ndarray, ...]]
    """One agent's rates on some tasks, or a baseline's and then an agent's."""


class Measured(NamedTuple):
    coverage: float
    width: float
    """As a multiple of 2 x 1.96 standard errors."""


def _scores(mean: float) -> dict[str, Population]:
    kinds = {
        "alike": lambda chance, n: (np.full(n, mean),),
        "spread": lambda chance, n: (spread(chance, n, mean),),
        "all or nothing": lambda chance, n: (1.0 * (chance.random(n) < mean),),
    }
    return {f"{kind}, {mean:.0%}": Population(mean, draw) for kind, draw in kinds.items()}


def _losing(share: float, mean: float = 0.6) -> Population:
    return Population(-share * mean, lambda c, n: (a := spread(c, n, mean), a * (1 - share)))


def _breaking(share: float, before: float, after: float) -> Population:
    """A share of tasks goes from always passed to never, and the rest from `before` to `after`."""

    def draw(chance: np.random.Generator, tasks: int) -> tuple[np.ndarray, ...]:
        broken = chance.random(tasks) < share
        return np.where(broken, 1, before), np.where(broken, 0, after)

    return Population((1 - share) * (after - before) - share, draw)


SCORES = {
    name: each for mean in (0.01, 0.1, 0.6, 0.9, 0.99) for name, each in _scores(mean).items()
}
DIFFERENCES = {
    "equal": _losing(0),
    "equal, near 0": _losing(0, mean=0.02),
    "loses 10%": _losing(0.1),
    "loses 2%, near 1": _losing(0.02, mean=0.99),
    "loses 95%, near 1": _losing(0.95, mean=0.99),
    "breaks 1%": _breaking(0.01, 0.98, 0.98),
    "breaks 20%": _breaking(0.2, 0.98, 0.98),
    "gains, but breaks 10%": _breaking(0.1, 0.5, 0.8),
    "unrelated": Population(0, lambda chance, n: (spread(chance, n), spread(chance, n))),
}


@lru_cache(maxsize=4096)
def _interval(values: tuple[float, ...], is_difference: bool) -> metrics.Interval | None:
    return (metrics.paired_interval if is_difference else metrics.mean_interval)(np.array(values))


def measure(population: Population, tasks: int, repeats: int, trials: int) -> Measured:
    chance = np.random.default_rng([tasks, repeats])
    variances, intervals = [], []
    for _ in range(trials):
        *baseline, passes = (chance.binomial(repeats, p) for p in population.draw(chance, tasks))
        values = (passes - sum(baseline)) / repeats
        variances.append(values.var(ddof=1) / tasks)
        intervals.append(_interval(tuple(np.sort(values)), is_difference=bool(baseline)))
    low, high = np.transpose(intervals)
    covered = (low <= population.truth) & (population.truth <= high)
    return Measured(covered.mean(), (high - low).mean() / (3.92 * np.sqrt(np.mean(variances))))


def table(trials: int) -> Iterator[list[str]]:
    yield ["Interval of", "Tasks", "Lowest coverage", "In", "Width at 1, 5 and 20 repeats"]
    for kind, populations, usual in (
        ("a score", SCORES, "spread, 60%"),
        ("a difference", DIFFERENCES, "equal"),
    ):
        for tasks in (3, 5, 10, 30, 100, 507):
            found = {
                (name, repeats): measure(population, tasks, repeats, trials)
                for name, population in populations.items()
                for repeats in (1, 5, 20)
            }
            worst = min(found, key=found.__getitem__)
            widths = ", ".join(f"{found[usual, repeats].width:.2f}" for repeats in (1, 5, 20))
            yield [
                kind,
                str(tasks),
                f"{found[worst].coverage:.1%}",
                "{} x {}".format(*worst),
                widths,
            ]
