"""What an audit found."""

from collections import Counter
from typing import Literal, TypeAlias

from thinkingbox_env.jsondata import JsonObject
from thinkingbox_env.records.transcript import Frozen

IssueKind: TypeAlias = Literal[
    "reference_fails",
    "idle_passes",
    "nondeterministic",
    "order_sensitive",
    "repeat_sensitive",
    "clock_dependent",
    "unchecked_write",
    "probe_error",
    "broken_check",
    "ungraded_effect",
    "silence_passes",
]


class Issue(Frozen):
    task: str
    kind: IssueKind
    message: str
    trajectory: tuple[JsonObject, ...] = ()
    """The actions that show it, as `step` takes them."""
    seed: int = 0


class Skipped(Frozen):
    """Probes that did not apply to a task, so that their silence proves nothing."""

    task: str
    message: str


class Inferred(Frozen):
    """What grading worked out about a field, for the author to confirm. It is no issue."""

    task: str
    kind: Literal["made_up", "reference"]
    field: str
    """As `table.field`."""
    message: str


class AuditReport(Frozen):
    tasks: int
    episodes: int
    issues: tuple[Issue, ...]
    skipped: tuple[Skipped, ...]
    inferred: tuple[Inferred, ...] = ()

    @property
    def counts(self) -> dict[str, int]:
        """Kind of issue -> how many tasks have it."""
        found = dict.fromkeys((issue.kind, issue.task) for issue in self.issues)
        return dict(Counter(kind for kind, _ in found))

    def to_json(self) -> JsonObject:
        return {"counts": self.counts, **self.model_dump(mode="json")}
