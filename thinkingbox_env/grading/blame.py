"""Traces each finding to the call that went wrong, or to the step that was left undone.

It goes by what each call wrote, never by a tool's name, and marks nothing that is in doubt.
"""

import logging
from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence, Set
from copy import deepcopy
from dataclasses import dataclass, field
from typing import NamedTuple

from thinkingbox_env.grading.alignment import Alignment
from thinkingbox_env.grading.links import Pairing
from thinkingbox_env.grading.moves import Move, Reading, Row, Write, plain, plain_parts
from thinkingbox_env.records.schema import DEFINITIONS, Schema
from thinkingbox_env.records.transcript import Message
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


def blame(
    findings: Sequence[Finding], messages: Sequence[Message], standard: Standard
) -> list[Finding]:
    """The same findings, each with what is known of its cause. It never raises."""
    if not any(map(_is_open, findings)):
        return list(findings)
    try:
        return _traced(findings, messages, standard)
    except Exception:
        logger.warning("The findings could not be traced to calls.", exc_info=True)
        return list(findings)


def _is_open(finding: Finding) -> bool:
    """A check on calls has named its own, and a count of rows is no one call's doing."""
    is_count = finding.kind == "check" and finding.key is None
    return bool(finding.table) and not (finding.call_id or finding.attempt_id or is_count)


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
        return _without_reference(findings, _History(calls, ours))
    routes = [theirs.moves(each) for each in (standard.reference, *standard.alternatives)]
    if len(calls) * max(map(len, routes)) > _MOST_PAIRS:
        return list(findings)
    alignment, *others = (Alignment(calls, steps, standard.pairing) for steps in routes)
    right = alignment.right.union(*(other.right for other in others))
    tracer = _Tracer(alignment, right, _History(calls, ours), _History(routes[0], theirs))
    return tracer.trace(findings)


class _Entry(NamedTuple):
    move: Move
    write: Write


class _History:
    """What one side did to each row, in order."""

    def __init__(self, moves: Sequence[Move], reading: Reading) -> None:
        self._moves, self._reading = moves, reading
        self._of_row: defaultdict[Row, list[_Entry]] = defaultdict(list)
        self._before: dict[Move, dict[Hashable, Hashable]] = {}
        for move in moves:
            for write in move.writes:
                self._of_row[write.row].append(_Entry(move, write))

    def row_of(self, finding: Finding) -> Row:
        content = finding.actual or finding.expected if finding.field is None else None
        return self._reading.row(str(finding.table), finding.key, content or {})

    def of_field(self, row: Row, name: str) -> list[_Entry]:
        return [entry for entry in self._of_row.get(row, ()) if name in entry.write.values]

    def of_row(self, finding: Finding) -> list[_Entry]:
        """The inserts or the deletes that a finding about a whole row tells of."""
        entries = [
            entry
            for entry in self._of_row.get(self.row_of(finding), ())
            # An id that was not paired may be spelt like one that was.
            if plain(entry.write.change.key) == plain(finding.key)
        ]
        if finding.table == DEFINITIONS or finding.actual is finding.expected is None:
            return entries
        is_insert = (finding.kind == "extra_effect") == (finding.actual is not None)
        kind = "insert" if is_insert else "delete"
        return [entry for entry in entries if entry.write.change.kind == kind]

    def before(self, move: Move) -> dict[Hashable, Hashable]:
        """All that had been written by then."""
        if move not in self._before:
            cells: dict[Hashable, Hashable] = {}
            for change, row, values in (w for each in self._moves[: move.at] for w in each.writes):
                cells[row] = change.kind == "delete"
                cells.update(((row, name), value) for name, value in values.items())
            self._before[move] = cells
        return self._before[move]


def _without_reference(findings: Sequence[Finding], history: _History) -> list[Finding]:
    """Only a change that must not be made has a culprit. A wrong value may have been a first step."""
    lacking = {each.table for each in findings if each.kind == "check" and each.key is None}

    def culprits(finding: Finding) -> Set[Move]:
        if finding.kind == "extra_effect" and finding.field:
            return {entry.move for entry in _behind_field(finding, history)[-1:]}
        if finding.field or (finding.kind == "extra_effect" and finding.table in lacking):
            return set()
        return {entry.move for entry in history.of_row(finding)}

    found = [culprits(finding) if _is_open(finding) else set() for finding in findings]
    return [
        finding.updated(call_id=next(iter(calls)).call.id) if len(calls) == 1 else finding
        for finding, calls in zip(findings, found, strict=True)
    ]


def _behind_field(finding: Finding, history: _History) -> list[_Entry]:
    """None if the value that stands was written between calls."""
    name = str(finding.field)
    entries = history.of_field(history.row_of(finding), name)
    is_theirs = entries and plain(entries[-1].write.change.after[name]) == plain(finding.actual)
    return entries if is_theirs else []


class _Lead(NamedTuple):
    call: Move | None = None
    is_proven: bool = False
    """Otherwise the call is named only if another finding proves it wrong."""
    step: Move | None = None


class _Tracer:
    def __init__(
        self, alignment: Alignment, right: Set[Move], ours: _History, theirs: _History
    ) -> None:
        self._aligned, self._right, self._ours, self._theirs = alignment, right, ours, theirs

    def trace(self, findings: Sequence[Finding]) -> list[Finding]:
        leads = {at: self._lead(each) for at, each in enumerate(findings) if _is_open(each)}
        wrong = {lead.call for lead in leads.values() if lead.is_proven}
        traced = list(findings)
        for at, (call, _, step) in leads.items():
            call = call if call in wrong else None
            if not (call or step):
                call, step = self._only_cause(findings[at])
            if call and not call.result.from_history:
                traced[at] = traced[at].updated(call_id=call.call.id)
            elif step:
                traced[at] = self._left_undone(traced[at], step)
        return traced

    def _left_undone(self, finding: Finding, step: Move) -> Finding:
        written = {"name": step.call.name, "arguments": deepcopy(step.call.arguments)}
        finding = finding.updated(reference_step=step.at + 1, reference_call=written)
        attempt = self._aligned.attempt_at(step)
        return finding.updated(attempt_id=attempt.call.id) if attempt else finding

    def _lead(self, finding: Finding) -> _Lead:
        if finding.field is not None:
            return self._of_field(finding, finding.field)
        if finding.kind == "missing_effect":
            return _Lead(step=self._undone(self._theirs.of_row(finding)))
        entries = self._ours.of_row(finding)
        if not entries or (finding.kind == "check" and len({move for move, _ in entries}) > 1):
            return _Lead()
        call, write = next((e for e in reversed(entries) if e.move not in self._right), entries[-1])
        if call in self._right:
            return _Lead(self._repeat_of(call, write), is_proven=True)
        step = self._aligned.step_of.get(call)
        if step and call.content_of(write) in step.effect:
            return _Lead()
        return _Lead(call, step is None or self._chose(call, step, finding))

    def _of_field(self, finding: Finding, name: str) -> _Lead:
        ours = _behind_field(finding, self._ours)
        theirs = self._theirs.of_field(self._ours.row_of(finding), name)
        route = [write.values[name] for _, write in theirs]
        undone = self._undone(theirs[-1:])
        remaining = iter(route)
        if all(write.values[name] in remaining for _, write in ours):
            # It has only gone part of the reference's way.
            return _Lead(step=undone)
        for call, write in reversed(ours):
            step = self._aligned.step_of.get(call)
            if call not in self._right:
                break
            if write.values[name] in route:
                return _Lead(step=undone)
            # A right call carried on from a wrong value, as when it adds to a balance.
        else:
            return _Lead(step=self._undone(theirs))
        is_skipped = undone is not None and undone not in self._aligned.call_of
        if is_skipped and (write.values[name] in route or any(step is s for s, _ in theirs)):
            # The reference too has a value here that it later replaces.
            return _Lead(step=undone)
        if step is not None:
            return _Lead(call, self._chose(call, step, finding), undone)
        is_proven = (
            not theirs
            or self._aligned.is_repeat(call)
            or plain(write.change.after[name]) in call.arguments.values()
            or self._ours.before(call) == self._theirs.before(theirs[-1].move)
        )
        return _Lead(call, is_proven, undone)

    def _chose(self, call: Move, step: Move, finding: Finding) -> bool:
        """Whether the fault lies in the call's own arguments, and not in the records that it met."""
        ours, theirs = plain_parts(finding.actual, finding.key), plain_parts(finding.expected)
        return self._ours.before(call) == self._theirs.before(step) or any(
            path[-1] == finding.field
            or (path in call.arguments and call.arguments[path] in ours)
            or (path in step.arguments and step.arguments[path] in theirs)
            for path in self._aligned.differences(call, step)
        )

    def _repeat_of(self, call: Move, write: Write) -> Move | None:
        """Of two calls that made equal rows, the one too many, whichever row was used later."""
        content = call.content_of(write)
        surplus = (
            other
            for other in self._aligned.calls
            if other not in self._right and other not in self._aligned.step_of
        )
        return next((other for other in surplus if content in other.effect), None)

    def _undone(self, entries: Sequence[_Entry]) -> Move | None:
        """The last of these steps that no call did. An equal step may stand in for it."""
        done = self._aligned.done
        for step, _ in reversed(entries):
            equal = (
                each
                for each in self._aligned.steps
                if each.effect == step.effect and each.arguments == step.arguments
            )
            if undone := next((each for each in (step, *equal) if each not in done), None):
                return undone
        return None

    def _only_cause(self, finding: Finding) -> tuple[Move | None, Move | None]:
        """Where the episode leaves the reference at one point, all that differs comes from there."""
        call, step = self._aligned.sole_departure
        behind = _behind_field(finding, self._ours) if finding.field else self._ours.of_row(finding)
        if not (behind or finding.kind == "missing_effect"):
            return None, None
        if call is None or call in self._right or self._is_on_route(call):
            return None, None if step in self._aligned.done else step
        return call, None

    def _is_on_route(self, call: Move) -> bool:
        """It writes nothing but what the reference writes too, and is no repeat."""
        return not self._aligned.is_repeat(call) and all(
            change.kind != "delete"
            and any(e.write.values[name] == value for e in self._theirs.of_field(row, name))
            for change, row, values in call.writes
            for name, value in values.items() or [("", None)]
        )
