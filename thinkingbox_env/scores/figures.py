"""The figures of a run, as plain data."""

from thinkingbox_env.jsondata import JsonObject
from thinkingbox_env.records.decision import DECIDED, Decision
from thinkingbox_env.records.transcript import Frozen
from thinkingbox_env.records.usage import Role, Tokens
from thinkingbox_env.scores import metrics
from thinkingbox_env.scores.findings import FindingGroup


class Scores(Frozen):
    """The scores of some tasks. Each attempted one weighs the same, and only a `pass` counts."""

    tasks: int
    episodes: int
    planned: int
    never_run: int
    passed: int
    errors: int
    agent_errors: int = 0
    """Those of the errors that are the agent's own results."""
    ungraded: int
    graded: int
    state_passed: int
    complete: bool
    """Every planned episode was run, and passed, failed or ended in the agent's own error."""
    pass_at_1: float | None
    pass_at_1_ci: metrics.Interval | None
    graded_pass_at_1: float | None
    """pass@1 without the ungraded episodes and the errors that are to be run again."""
    pass_at_k: dict[int, float]
    """This and the next two end at the fewest attempts that any task had."""
    pass_all_k: dict[int, float]
    pass_power_k: dict[int, float]

    @property
    def errors_to_retry(self) -> int:
        return self.errors - self.agent_errors


class Cost(Frozen):
    total: float
    per_success: float | None
    """One round of the tasks, over the passes that it is expected to bring."""
    per_dependable_task: float | None
    """The total, over the tasks that passed every repeat."""
    unpriced: list[Role]
    """Roles that used tokens but have no price, and so are not in these figures."""
    guessed_write_price: bool = False
    """There were cache writes, and no price was given for them."""


class UserFaults(Frozen):
    """Episodes in which the simulated user may have left its brief, and the score without them."""

    flagged: int
    flagged_passed: int
    by_rule: int
    by_judge: int
    """Model-labelled. An episode may be flagged both ways."""
    reviewed: dict[str, int]
    """Judge -> the episodes that it has read."""
    unsupported: int
    """Those that a judge would have flagged, in words that the user never said."""
    review_tokens: Tokens
    """They are in no other figure."""
    unflagged_pass_at_1: float | None
    unflagged_tasks: int
    """That mean is over these: the tasks with an episode that is not flagged."""


class Figures(Scores):
    """The scores of a whole run, with all else that its summary tells."""

    agent: str | None
    name: str | None = None
    metadata: JsonObject = {}
    domains: dict[str, Scores]
    tokens: Tokens
    tokens_by_role: dict[Role, Tokens]
    cache_share: float | None = None
    """The share of the agent's input that was read from cache."""
    cost: Cost | None
    findings: list[FindingGroup]
    error_messages: dict[str, int]
    replaced: dict[str, int] = {}
    """Cause -> attempts that ended in that error and were run again."""
    warnings: dict[str, int]
    user_faults: UserFaults | None = None
    """None if nothing is flagged and nothing was reviewed."""
    harness_check: bool
    departures: list[str]
    stopped: str | None
    decision: Decision | None = None
    unplayed_tasks: int = 0
    """Tasks that were served, and that no client played."""
    unplayed_resets: int = 0
    """Resets that a client left before any step. They are no episodes."""

    @property
    def stopped_once_decided(self) -> bool:
        return self.stopped == DECIDED and self.decision is not None
