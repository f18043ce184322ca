"""The call or the step behind a finding on rows."""

from collections.abc import Sequence, Set
from typing import NamedTuple

from thinkingbox_env.grading.alignment import Alignment
from thinkingbox_env.grading.history import Entry, History
from thinkingbox_env.grading.moves import Move, Row, Write, plain, plain_parts
from thinkingbox_env.records.verdict import Finding


def is_open(finding: Finding) -> bool:
    return bool(finding.table) and not finding.call_id


def _is_count(finding: Finding) -> bool:
    return finding.kind == "check" and finding.key is None and finding.field is None


def without_reference(findings: Sequence[Finding], history: History) -> list[Finding]:
    """Only a forbidden change has a culprit. A wrong value may have been a first step."""
    lacking = {each.table for each in findings if _is_count(each)}

    def culprits(finding: Finding) -> Set[Move]:
        if finding.kind == "extra_effect" and finding.field:
            return {entry.move for entry in history.behind_field(finding)[-1:]}
        if (
            finding.field
            or _is_count(finding)
            or (finding.kind == "extra_effect" and finding.table in lacking)
        ):
            return set()
        return {entry.move for entry in history.of_row(finding)}

    found = [culprits(finding) if is_open(finding) else set() for finding in findings]
    return [
        finding.updated(call_id=next(iter(calls)).call.id) if len(calls) == 1 else finding
        for finding, calls in zip(findings, found, strict=True)
    ]


class _Lead(NamedTuple):
    call: Move | None = None
    is_proven: bool = False
    """Otherwise the call is named only if another finding proves it wrong."""
    step: Move | None = None


class RowTracer:
    def __init__(
        self, alignment: Alignment, right: Set[Move], ours: History, theirs: History
    ) -> None:
        self._aligned, self._right, self._ours, self._theirs = alignment, right, ours, theirs

    def trace(self, findings: Sequence[Finding]) -> list[Finding]:
        leads = {at: self._lead(each) for at, each in enumerate(findings) if is_open(each)}
        wrong = {lead.call for lead in leads.values() if lead.is_proven}
        traced = list(findings)
        for at, (call, _, step) in leads.items():
            call = call if call in wrong else None
            if not (call or step):
                call, step = self._only_cause(findings[at])
            if call and self._aligned.is_either_of_two(call):
                step = self._aligned.step_of[call]
                call = None
            if call and not call.result.from_history:
                traced[at] = traced[at].updated(call_id=call.call.id)
            elif step:
                traced[at] = self._aligned.left_undone(traced[at], step)
        return traced

    def _lead(self, finding: Finding) -> _Lead:
        if _is_count(finding):
            return _Lead()
        if finding.field is not None:
            return self._of_field(finding, finding.field)
        if finding.kind == "missing_effect":
            return _Lead(step=self._undone(self._theirs.of_row(finding)))
        entries = self._ours.of_row(finding)
        if not entries or (finding.kind == "check" and len({move for move, _ in entries}) > 1):
            return _Lead()
        call, write = next((e for e in reversed(entries) if e.move not in self._right), entries[-1])
        if call in self._right:
            is_untouched = self._right >= self._ours.writers(write.row)
            return _Lead(self._repeat_of(call, write) if is_untouched else None, is_proven=True)
        step = self._aligned.step_of.get(call)
        if step and call.content_of(write) in step.effect:
            return _Lead()
        return _Lead(call, step is None or self._chose(call, step, finding))

    def _of_field(self, finding: Finding, name: str) -> _Lead:
        ours = self._ours.behind_field(finding)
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
        instead = self._aligned.call_of.get(undone) if undone else None
        is_skipped = undone is not None and (instead is None or write.row not in instead.rows)
        if is_skipped and (write.values[name] in route or any(step is s for s, _ in theirs)):
            # The reference too has a value here that it later replaces.
            return _Lead(step=undone)
        skipped = undone if is_skipped else None
        if step is not None:
            if later := self._would_mend(step, write.row, finding):
                return _Lead(step=later)
            return _Lead(call, self._chose(call, step, finding), skipped)
        is_proven = (
            not theirs
            or self._aligned.is_repeat(call)
            or _spoils(write, name, finding)
            or plain(write.change.after[name]) in call.arguments.values()
            or self._ours.before(call) == self._theirs.before(theirs[-1].move)
        )
        return _Lead(call, is_proven, skipped)

    def _would_mend(self, step: Move, row: Row, finding: Finding) -> Move | None:
        """A later step that asks for the right value again, which no call did to this row."""
        wanted = str(finding.field), plain(finding.expected)
        for later in self._aligned.steps[step.at + 1 :]:
            instead = self._aligned.call_of.get(later)
            is_left = row in later.rows and (instead is None or row not in instead.rows)
            if is_left and wanted in ((path[-1], value) for path, value in later.arguments.items()):
                return later
        return None

    def _chose(self, call: Move, step: Move, finding: Finding) -> bool:
        """Whether the fault lies in the call's own arguments, not in the records that it met."""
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

    def _undone(self, entries: Sequence[Entry]) -> Move | None:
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
        """If the episode leaves the reference at one point, all that differs comes from there."""
        call, step = self._aligned.sole_departure
        if not self._comes_of_calls(finding, [each for each in (call, step) if each]):
            return None, None
        if call is None or call in self._right or self._is_on_route(call):
            return None, None if step in self._aligned.done else step
        return call, None

    def _comes_of_calls(self, finding: Finding, departure: Sequence[Move]) -> bool:
        """A program may also write between calls."""
        if _is_count(finding):
            return any(table == finding.table for move in departure for table, _ in move.rows)
        behind = self._ours.behind_field(finding) if finding.field else self._ours.of_row(finding)
        return bool(behind) or finding.kind == "missing_effect"

    def _is_on_route(self, call: Move) -> bool:
        """It writes nothing but what the reference writes too, and is no repeat."""
        return not self._aligned.is_repeat(call) and all(
            change.kind != "delete"
            and any(e.write.values[name] == value for e in self._theirs.of_field(row, name))
            for change, row, values in call.writes
            for name, value in values.items() or [("", None)]
        )


def _spoils(write: Write, name: str, finding: Finding) -> bool:
    """The field held the right value until then."""
    before = write.change.before
    return name in before and plain(before[name]) == plain(finding.expected)
