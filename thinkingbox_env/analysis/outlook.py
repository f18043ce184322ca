"""What it would take to settle a comparison that came out unclear."""

from math import sqrt
from statistics import NormalDist

import numpy as np

from thinkingbox_env.records.transcript import Frozen
from thinkingbox_env.scores import metrics
from thinkingbox_env.scores.wording import counted

_LIKELY = 0.8
_MOST_REPEATS = 100


class Outlook(Frozen):
    """An estimate, which takes the gap to be as large as it looks."""

    more_repeats: int | None
    """Of both runs, for four chances in five. None if only more tasks can settle it."""
    from_one_repeat: bool = False
    """One repeat cannot tell luck from tasks that suit one agent, and all was taken for luck."""

    def sentence(self) -> str:
        if self.more_repeats is None:
            return (
                "Only more tasks can settle it, if the gap is no larger than it looks: even "
                f"{_MOST_REPEATS} repeats of these would be unlikely to."
            )
        text = (
            f"If the gap is as large as it looks, about {counted(self.more_repeats, 'more repeat')}"
            " of both runs would be likely to settle it."
        )
        doubt = " One repeat cannot show whether it will take more tasks too."
        return text + doubt * self.from_one_repeat


def outlook(
    gains: metrics.Counts, losses: metrics.Counts, pairs: metrics.Counts, level: float
) -> Outlook:
    """From each task's pairs that were won, lost and played, for a sign-flip test at `level`.

    Repeats average out luck. They leave the true differences between tasks, which the test must
    also overcome.
    """
    tasks, differences = len(pairs), (gains - losses) / pairs
    gap, fewest = abs(metrics.rounded(differences.mean())), metrics.fewest_paired_tasks(level)
    if not gap or tasks < fewest:
        return Outlook(more_repeats=None)
    squares = gains + losses - pairs * differences**2
    spare = int((pairs - 1).sum())
    luck = float(squares.sum() / spare if spare else differences.var())
    lasting = max(float(np.mean(differences**2 - luck / pairs)), gap**2)
    # The gap must be spread over enough tasks, however surely each one's share is known.
    if metrics.rounded(tasks * gap**2 / lasting) < fewest or not luck:
        return Outlook(more_repeats=None)
    hurdle, slack = NormalDist().inv_cdf(1 - level / 2), NormalDist().inv_cdf(_LIKELY)
    played = round(float(pairs.mean()))
    for repeats in range(played + 1, _MOST_REPEATS + 1):
        noise = luck / repeats
        if gap * sqrt(tasks) >= hurdle * sqrt(lasting + noise) + slack * sqrt(noise):
            return Outlook(more_repeats=repeats - played, from_one_repeat=not spare)
    return Outlook(more_repeats=None)
