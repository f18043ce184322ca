"""The geometry of the report's chart of pass@k and passed-all-k against k."""

from dataclasses import dataclass
from math import ceil

from thinkingbox_env.scores.figures import Scores

_LEFT, _RIGHT, _TOP, _BOTTOM = 56, 404, 12, 162
_MOST_TICKS = 10


@dataclass(frozen=True)
class Chart:
    at_k: list[tuple[float, float]]
    all_k: list[tuple[float, float]]
    k_ticks: dict[int, float]
    share_ticks: dict[int, float]
    left: int = _LEFT
    right: int = _RIGHT
    bottom: int = _BOTTOM


def chart_of(scores: Scores) -> Chart | None:
    """None with a single repeat, where there is no curve."""
    last = max(scores.pass_at_k, default=1)
    if last == 1:
        return None

    def x(k: int) -> float:
        return round(_LEFT + (_RIGHT - _LEFT) * (k - 1) / (last - 1), 1)

    def y(share: float) -> float:
        return round(_BOTTOM - (_BOTTOM - _TOP) * share, 1)

    step = ceil(last / _MOST_TICKS)
    return Chart(
        at_k=[(x(k), y(share)) for k, share in scores.pass_at_k.items()],
        all_k=[(x(k), y(share)) for k, share in scores.pass_all_k.items()],
        k_ticks={k: x(k) for k in (1, *range(step, last + 1, step))},
        share_ticks={percent: y(percent / 100) for percent in range(0, 101, 25)},
    )
