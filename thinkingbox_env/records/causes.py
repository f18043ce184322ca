"""A verdict's findings, gathered under the call or the step that is known to be behind them."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Literal, NamedTuple, TypeAlias

from thinkingbox_env.jsondata import JsonObject
from thinkingbox_env.records.transcript import Message, ToolCall, calls_with_results
from thinkingbox_env.records.verdict import Finding

CauseKind: TypeAlias = Literal[
    "plain", "wrong_change", "broke_check", "undone", "failed_try", "unknown", "untraced", "guess"
]
"""`plain` is for findings that point at no call by their nature, as an unmet rubric does."""

MARKS: dict[CauseKind, str] = {
    "wrong_change": "made a wrong change",
    "broke_check": "broke a check",
    "undone": "failed attempt at a needed step",
    "failed_try": "failed attempt at a required call",
}
"""What is written on the cause's call."""

WHY_UNMARKED: dict[CauseKind, str] = {
    "unknown": "no one call or step is known to be behind this",
    "untraced": "the episode was imported, or stored by release 0.1.0, and was never traced",
    "guess": "release 0.1.0 stored only a guess, which may be a right call",
}


class Cause(NamedTuple):
    kind: CauseKind
    findings: Sequence[Finding]
    call: ToolCall | None = None
    """The culprit or the failed attempt. None too if it is not among the messages."""
    result: Message | None = None
    step: int | None = None
    step_call: JsonObject | None = None


def causes_of(
    findings: Sequence[Finding], messages: Sequence[Message], was_traced: bool = True
) -> list[Cause]:
    """Plain findings, then calls in the order made, steps in the reference's, and the unknown."""
    answered = {call.id: (call, result) for call, result in calls_with_results(messages)}
    places = {call_id: at for at, call_id in enumerate(answered)}
    groups: defaultdict[tuple[CauseKind, str, int], list[Finding]] = defaultdict(list)
    for finding in findings:
        groups[_lead(finding, was_traced)].append(finding)

    def order(lead: tuple[CauseKind, str, int]) -> tuple[bool, int, int]:
        kind, call_id, step = lead
        return kind in WHY_UNMARKED, step, places.get(call_id, -1)

    causes = []
    for kind, call_id, step in sorted(groups, key=order):
        own = groups[kind, call_id, step]
        call, result = answered.get(call_id, (None, None))
        causes.append(Cause(kind, own, call, result, step or None, own[0].reference_call))
    return causes


def _lead(finding: Finding, was_traced: bool) -> tuple[CauseKind, str, int]:
    if finding.blamed_call:
        return "wrong_change" if finding.table else "broke_check", finding.blamed_call, 0
    if finding.reference_step:
        return "undone", finding.attempt_id or "", finding.reference_step
    if finding.attempt_id:
        return "failed_try", finding.attempt_id, 0
    if finding.is_guess:
        return "guess", "", 0
    if not was_traced and finding.kind != "rubric":
        return "untraced", "", 0
    return "unknown" if finding.table else "plain", "", 0
