"""The geometry of the comparison's plot of dependability against cost."""

from collections.abc import Callable
from math import ceil, floor, log10
from typing import NamedTuple

from thinkingbox_env.analysis.ranking import Ranking, Standing, duration
from thinkingbox_env.scores.wording import money, percent

# In percent of the plot: how near two marks may be before one hides the other.
_NEAR_ACROSS, _NEAR_UP = 7, 7


class Measure(NamedTuple):
    title: str
    of: Callable[[Standing], float | None]
    text: Callable[[float], str]
    unit: str = ""


_MEASURES = (
    Measure("cost per success", lambda run: run.cost_per_success, money),
    Measure("tokens per success", lambda run: run.tokens_per_success, "{:,.0f}".format),
    Measure("time per episode", lambda run: run.seconds_per_episode, duration, " s"),
)


class Point(NamedTuple):
    place: int
    standing: Standing
    x: float
    """In percent of the plot, from the left. `y` is from the bottom."""
    y: float
    figures: str
    crowd: int
    """How many earlier marks lie here too. Its label moves aside by as many places."""
    is_outdone: bool
    """Another run is cheaper, and no less dependable."""


class Plot(NamedTuple):
    measure: str
    is_money: bool
    points: list[Point]
    ticks: dict[str, float]
    left_out: list[str]


def plot_of(result: Ranking) -> Plot | None:
    """By the first measure that two runs have, or None if there is none."""
    for measure in _MEASURES:
        known = {
            place: (cost, run.pass_all_k)
            for place, run in enumerate(result.ranking, 1)
            if (cost := measure.of(run)) is not None and run.pass_all_k is not None
        }
        if len(known) > 1 and any(cost for cost, _ in known.values()):
            return _plot(result, measure, known)
    return None


def _plot(result: Ranking, measure: Measure, known: dict[int, tuple[float, float]]) -> Plot:
    most = max(cost for cost, _ in known.values())
    power = 10.0 ** floor(log10(most / 4))
    step = next(power * n for n in (1, 2, 5, 10) if power * n * 4 >= most)
    steps = ceil(most * 1.05 / step)
    points: list[Point] = []
    for place, (cost, share) in known.items():
        x, y = round(100 * cost / (steps * step), 2), round(100 * share, 2)
        crowd = sum(abs(x - p.x) < _NEAR_ACROSS and abs(y - p.y) < _NEAR_UP for p in points)
        is_outdone = any(theirs < cost and passes >= share for theirs, passes in known.values())
        figures = f"{percent(share)} at {measure.text(cost)}"
        points.append(Point(place, result.ranking[place - 1], x, y, figures, crowd, is_outdone))
    return Plot(
        measure.title,
        is_money=measure is _MEASURES[0],
        points=points,
        ticks={f"{n * step:,.10g}{measure.unit}": 100 * n / steps for n in range(steps + 1)},
        left_out=[run.name for place, run in enumerate(result.ranking, 1) if place not in known],
    )
