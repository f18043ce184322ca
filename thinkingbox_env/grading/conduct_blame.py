"""The call or the step behind a failed check on calls.

A check knows the call at which it broke. That may be a right call, after a step was left out.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace

from thinkingbox_env.grading.alignment import Alignment, unmarked
from thinkingbox_env.grading.conduct import Breach, Calls, Deed, ForbiddenDeed
from thinkingbox_env.grading.moves import Move
from thinkingbox_env.jsondata import JsonObject
from thinkingbox_env.records.transcript import ToolCall
from thinkingbox_env.records.verdict import Finding


class ConductTracer:
    def __init__(self, alignment: Alignment, read: Callable[[ToolCall], JsonObject]) -> None:
        self._aligned, self._read = alignment, read

    def trace(self, finding: Finding, breach: Breach) -> Finding:
        written, own = breach
        call = self._aligned.named_in(finding)
        if call and call.took_effect and not self._aligned.is_asked_for(call):
            return finding
        if isinstance(own, ForbiddenDeed):
            lacking = self._lacking(finding, written.before, own.before)
            return lacking or (finding if self._is_at_fault(call, own) else unmarked(finding))
        if not (isinstance(written.subject, Calls) and isinstance(own.subject, Calls)):
            return finding
        made = self._picked(own.subject, self._aligned.calls)
        if call in made:
            return self._lacking(finding, written.after, own.after) or finding
        if (lacking := self._lacking(finding, written.subject, own.subject)) or call:
            return lacking or finding
        surplus = [each for each in made if each not in self._aligned.step_of]
        return finding.updated(call_id=surplus[-1].call.id) if surplus else finding

    def _is_at_fault(self, call: Move | None, check: ForbiddenDeed) -> bool:
        """Whether one of the reference's calls came too often, out of turn or in other words."""
        if call is None or check.more_than or check.before:
            return True
        if check.after:
            return self._aligned.right.issuperset(self._picked(check.after, self._aligned.calls))
        return not any(call.is_identical(step) for step in self._aligned.steps)

    def _lacking(
        self, finding: Finding, written: Calls | None, own: Calls | None
    ) -> Finding | None:
        """Marked with the first of these steps that the agent lacks. None if it lacks none."""
        if written is None or own is None:
            return None
        aligned = self._aligned
        steps, made = self._picked(written, aligned.steps), self._picked(own, aligned.calls)
        if len(made) >= len(steps):
            return None
        step = next(each for each in steps if aligned.call_of.get(each) not in made)
        bare = unmarked(finding)
        call = aligned.call_of.get(step)
        if call is None or call.call.name != step.call.name or aligned.is_either_of_two(call):
            return aligned.left_undone(bare, step)
        if call.is_identical(step):
            # Its result differs, because of something that came before.
            return bare
        if not self._picked(replace(own, returns=None), [call]):
            return bare.updated(call_id=call.call.id)
        return bare if call in aligned.right else aligned.left_undone(bare, step, call)

    def _picked(self, calls: Calls, moves: Sequence[Move]) -> list[Move]:
        """Those that succeeded. No judge is asked: whatever it would read is taken to fit."""
        deeds = ((move, Deed(move.result, move.call, self._read(move.call))) for move in moves)
        return [
            move for move, deed in deeds if deed.succeeded and calls.picks(deed, lambda *_: True)
        ]
