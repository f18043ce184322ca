"""What a run that went round by round found about itself and its baseline."""

from typing import Literal, TypeAlias

from thinkingbox_env.records.transcript import Frozen

Conclusion: TypeAlias = Literal["better", "worse", "equal", "undecided"]

DECIDED = "--until-decided has its answer."
"""A manifest's `stopped`, where that rule spared the remaining rounds."""
VOIDED = "A regrade has voided the answer of --until-decided. Resume the run to decide again."
OUTDATED = (
    "The baseline's verdicts have changed, which voids the answer of --until-decided. Resume the "
    "run to decide again."
)


class BaselineEntry(Frozen):
    """Where a stored baseline lay, and when it was made, since another run may take its place."""

    path: str
    created: str


class Decision(Frozen):
    """It holds for the run's own tasks, and says nothing of others."""

    conclusion: Conclusion
    baseline: str
    baseline_digest: str
    """Of the baseline's outcomes that were used, by which it is known wherever it is kept."""
    tasks: int
    rounds: int
    margin: float
    difference: float
    """The run's pass@1 minus the baseline's, over those rounds."""
    interval: tuple[float, float]
    """At 95%, for all rounds at once."""
    p_value: float
    unknown_pairs: int
    """Either episode has no result, so the pair was counted against each conclusion."""
    warnings: list[str] = []
    """How the runs differ beyond the agent."""

    @property
    def is_settled(self) -> bool:
        return self.conclusion != "undecided"
