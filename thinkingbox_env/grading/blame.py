"""Traces each finding to the call that went wrong, or to the step that was left undone.

It goes by what each call wrote, never by a tool's name, and marks nothing that is in doubt.
"""

import logging
from collections.abc import Callable, Mapping, Sequence, Set
from dataclasses import dataclass, field

from thinkingbox_env.grading.alignment import Alignment, unmarked
from thinkingbox_env.grading.conduct import Breach
from thinkingbox_env.grading.conduct_blame import ConductTracer
from thinkingbox_env.grading.history import History
from thinkingbox_env.grading.links import Pairing
from thinkingbox_env.grading.moves import Move, Reading
from thinkingbox_env.grading.row_blame import RowTracer, without_reference
from thinkingbox_env.jsondata import JsonObject
from thinkingbox_env.records.schema import Schema
from thinkingbox_env.records.transcript import Message, ToolCall
from thinkingbox_env.records.verdict import Finding

logger = logging.getLogger(__name__)

_MOST_PAIRS = 40_000
"""Of a call and a step. Beyond this, tracing would cost more than grading."""


@dataclass(frozen=True)
class Standard:
    """What the findings were measured against. Every call in it says what it wrote."""

    schema: Schema
    reference: Sequence[Message] | None
    """None where only checks say what is right."""
    pairing: Pairing = field(default_factory=dict)
    alternatives: Sequence[Sequence[Message]] = ()
    loose: Mapping[str, Set[str]] = field(default_factory=dict)
    """Table -> the fields, beside the ignored ones, that may differ from the reference's."""
    breaches: Mapping[str, Breach] = field(default_factory=dict)
    """By a finding's message, the check on calls that it comes from."""
    read_arguments: Callable[[ToolCall], JsonObject] = lambda call: call.arguments


def blame(
    findings: Sequence[Finding], messages: Sequence[Message], standard: Standard
) -> list[Finding]:
    """The same findings, each with what is known of its cause. It never raises."""
    if not any(each.table or each.message in standard.breaches for each in findings):
        return list(findings)
    try:
        return _traced(findings, messages, standard)
    except Exception:
        logger.warning("The findings could not be traced to calls.", exc_info=True)
        return list(findings)


def _traced(
    findings: Sequence[Finding], messages: Sequence[Message], standard: Standard
) -> list[Finding]:
    named = {(finding.table, finding.field) for finding in findings}
    ungraded = {
        name: {
            each
            for each in (*table.ignored, *table.stamps, *standard.loose.get(name, ()))
            if (name, each) not in named
        }
        for name, table in standard.schema.items()
    }
    ours = Reading(standard.schema, ungraded, standard.pairing)
    theirs = Reading(standard.schema, ungraded, {})
    calls = ours.moves(messages)
    if standard.reference is None:
        return without_reference(findings, History(calls, ours))
    routes = [theirs.moves(each) for each in (standard.reference, *standard.alternatives)]
    if len(calls) * max(map(len, routes)) > _MOST_PAIRS:
        return list(findings)
    alignment, *others = (Alignment(calls, steps, standard.pairing) for steps in routes)
    right = alignment.right.union(*(other.right for other in others))
    conduct = ConductTracer(alignment, standard.read_arguments)

    def reviewed(finding: Finding) -> Finding:
        """A check names the call at which it broke, whether or not the fault lay there."""
        if breach := standard.breaches.get(finding.message):
            return conduct.trace(finding, breach)
        call = alignment.named_in(finding)
        return unmarked(finding) if call in right else finding

    rows = RowTracer(alignment, right, History(calls, ours), History(routes[0], theirs))
    traced = rows.trace([reviewed(each) for each in findings])
    is_crossed = any(own != other for own, other in standard.pairing.items())
    if is_crossed and not any(each.call_id or each.reference_step for each in traced):
        return _by_literal_ids(traced, theirs.moves(messages), routes)
    return traced


def _by_literal_ids(
    findings: list[Finding], calls: Sequence[Move], routes: Sequence[Sequence[Move]]
) -> list[Finding]:
    """A call on the wrong one of two new rows may get them paired crosswise, and so look right."""
    literal = [Alignment(calls, steps, {}) for steps in routes]
    call, step = literal[0].sole_departure
    if not (call and step) or call.result.from_history or any(call in a.right for a in literal):
        return findings
    return [each.updated(call_id=call.call.id) if each.table else each for each in findings]
