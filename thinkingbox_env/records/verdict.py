"""The result of grading one episode."""

from collections.abc import Callable
from typing import Any, Literal, TypeAlias

from thinkingbox_env.errors import describe
from thinkingbox_env.jsondata import JsonObject
from thinkingbox_env.records import markup
from thinkingbox_env.records.transcript import Change, Frozen, Message

Outcome: TypeAlias = Literal["pass", "fail", "ungraded", "error"]
FindingKind: TypeAlias = Literal["wrong_value", "extra_effect", "missing_effect", "check", "rubric"]

SYSTEM_ERROR = "system_error"
AGENT_ERROR = "agent_error"
ABANDONED = "abandoned"
_AMBER = "#9a6700"
_SIGNS = {
    "pass": ("✓", "#1a7f37"),
    "fail": ("✗", "#cf222e"),
    "ungraded": ("?", _AMBER),
    "error": ("!", _AMBER),
}

Judge: TypeAlias = Callable[[str, str], bool]
"""Answers a yes/no question (second argument) about a text (first). Raises if it cannot."""


class Evidence(Frozen):
    """All that an episode leaves for grading, so that it can be graded again later."""

    messages: tuple[Message, ...]
    state: JsonObject
    finish_reason: str


class Finding(Frozen):
    """One thing that is wrong. Only the fields that apply are set."""

    kind: FindingKind
    message: str
    table: str | None = None
    key: Any = None
    field: str | None = None
    expected: Any = None
    actual: Any = None
    call_id: str | None = None
    """The tool call that did what the reference does not, or that broke a check."""
    reference_step: int | None = None
    """For something left undone: the step of the reference that does it, counted from 1."""
    reference_call: JsonObject | None = None
    """That step's `name` and `arguments`."""
    attempt_id: str | None = None
    """The agent's own call that tried that step, and failed."""
    is_guess: bool = False
    """Release 0.1.0 stored this `call_id`, and it may be a right call."""

    @property
    def blamed_call(self) -> str | None:
        """`call_id`, where it is known. Only this is shown or counted."""
        return None if self.is_guess else self.call_id

    def to_json(self) -> JsonObject:
        return self.model_dump(mode="json", exclude_unset=True)


class Verdict(Frozen):
    outcome: Outcome
    finish_reason: str
    state_passed: bool = False
    equivalent: bool = False
    state_hash: str | None = None
    expected_hash: str | None = None
    findings: tuple[Finding, ...] = ()
    changes: tuple[Change, ...] = ()
    """What the episode did to the starting state, right or wrong."""
    judged: bool = False
    """Grading reached a question for the judge, so another judge could change the outcome."""
    error: str | None = None
    agent_error: bool = False
    """The error is the agent's own: it raised, gave no action, ran out of time or left."""
    score: float | None = None
    """The partial reward that a ThinkingBox check returned. No outcome depends on it."""
    notes: JsonObject = {}
    """What such a check wrote to its `x.metadata`, and the judge's reasons."""

    @property
    def passed(self) -> bool:
        return self.outcome == "pass"

    @property
    def is_result(self) -> bool:
        """It stands: no judge is awaited, and no fault of anyone else's is to be made good."""
        return self.outcome in ("pass", "fail") or self.agent_error

    @property
    def is_regradable(self) -> bool:
        return self.judged or self.outcome == "error"

    def to_json(self) -> JsonObject:
        """Plain JSON, without `notes`. Every key has one type, as vector envs require."""
        unshown = {"findings", "notes", *["score"] * (self.score is None)}
        fields = self.model_dump(mode="json", exclude=unshown)
        findings = [finding.to_json() for finding in self.findings]
        return {"outcome": self.outcome, "passed": self.passed, **fields, "findings": findings}

    def with_guessed_blame(self) -> "Verdict":
        """For a verdict of release 0.1.0. What it stored stays, but is not taken as known."""
        if not any(finding.call_id for finding in self.findings):
            return self
        marked = (each.updated(is_guess=True) if each.call_id else each for each in self.findings)
        return self.updated(findings=tuple(marked))

    def remarks(self) -> list[tuple[str, str]]:
        """What a reader is told beside the outcome: each finding with its kind, and any cause."""
        ungraded = self.outcome == "ungraded" and "The state is right, but a rubric needs a judge."
        causes = [("", text) for text in (self.error, ungraded) if text]
        return [*((finding.kind, finding.message) for finding in self.findings), *causes]

    def _repr_html_(self) -> str:
        sign, colour = _SIGNS[self.outcome]
        heading = markup.line(f"{sign} {self.outcome} (ended with {self.finish_reason})", "b")
        bar = f'<div style="border-left:4px solid {colour};padding-left:.6em">'
        return markup.block(bar, heading, markup.table(self.remarks()), "</div>")

    @classmethod
    def of_error(cls, error: BaseException, reason: str = SYSTEM_ERROR) -> "Verdict":
        own = reason == AGENT_ERROR
        return cls(outcome="error", finish_reason=reason, error=describe(error), agent_error=own)

    @classmethod
    def from_json(cls, data: JsonObject) -> "Verdict":
        return cls.model_validate({name: data[name] for name in data if name != "passed"})
