"""Which of the agent's calls stands for which step of a reference."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from copy import deepcopy
from difflib import SequenceMatcher

from thinkingbox_env.grading.links import Pairing
from thinkingbox_env.grading.moves import Move, plain
from thinkingbox_env.jsondata import JsonPath
from thinkingbox_env.lazy import once
from thinkingbox_env.records.verdict import Finding

_LIKE_A_TYPO = 0.8
_AGREEING_FOR_ONE_CONFLICT = 3


class Alignment:
    """Each step has at most one call, so the repeat of a right call is not right."""

    def __init__(self, calls: Sequence[Move], steps: Sequence[Move], pairing: Pairing) -> None:
        self.calls, self.steps = calls, steps
        self._same_ids = {(plain(own[1]), plain(other[1])) for own, other in pairing.items()}
        self._differences: dict[tuple[Move, Move], list[JsonPath]] = {}
        self.step_of: dict[Move, Move] = {}
        self.call_of: dict[Move, Move] = {}
        effective = [call for call in calls if call.took_effect]
        writing = [call for call in effective if call.writes]
        self._pair(writing, lambda *pair: self.asks_the_same(*pair) and _does_the_same(*pair))
        self._pair_in_order([call for call in writing if call not in self.step_of])
        for is_same in (self.asks_the_same, _does_the_same):
            self._pair(sorted(effective, key=lambda call: not call.writes), is_same)
        self.right = set(self.step_of)
        """The calls that ask for what a step asks for, or write what it writes."""
        self.done = set(self.call_of)
        self._pair_the_likeliest(effective)

    def differences(self, call: Move, step: Move) -> list[JsonPath]:
        """The arguments that differ, other than in generated ids and in ungraded text."""
        if (call, step) not in self._differences:
            ours, theirs = call.arguments, step.arguments
            self._differences[call, step] = [
                path
                for path in ours | theirs
                if not self._agree(call, ours.get(path), step, theirs.get(path))
            ]
        return self._differences[call, step]

    def asks_the_same(self, call: Move, step: Move) -> bool:
        return call.call.name == step.call.name and not self.differences(call, step)

    def is_repeat(self, call: Move) -> bool:
        return call not in self.step_of and any(self.asks_the_same(call, s) for s in self.done)

    def is_either_of_two(self, call: Move) -> bool:
        """It stands for one step, but equals the call for another. Either may be the wrong one."""
        return call in self.step_of and any(
            other != call and other.is_identical(call) for other in self.right
        )

    def is_asked_for(self, call: Move) -> bool:
        """Whether or not it went through."""
        return any(self.asks_the_same(call, step) for step in self.steps)

    def named_in(self, finding: Finding) -> Move | None:
        return next((each for each in self.calls if each.call.id == finding.call_id), None)

    def left_undone(self, finding: Finding, step: Move, attempt: Move | None = None) -> Finding:
        written = {"name": step.call.name, "arguments": deepcopy(step.call.arguments)}
        finding = finding.updated(reference_step=step.at + 1, reference_call=written)
        attempt = attempt or self._attempt_at(step)
        return finding.updated(attempt_id=attempt.call.id) if attempt else finding

    def _attempt_at(self, step: Move) -> Move | None:
        """Of the failed calls that are more like this step than any other, the last close one."""
        attempts = (
            call
            for call in reversed(self.calls)
            if not call.took_effect
            and self._resembles(call, step)
            and not self._was_made_good(call)
            and not any(self._is_rival(other, step, call) for other in self.steps if other != step)
        )
        return min(attempts, key=lambda call: self._distance(call, step)[0], default=None)

    def _is_rival(self, other: Move, step: Move, failed: Move) -> bool:
        if other.call.name != failed.call.name:
            return False
        own, usual = self._distance(failed, other), self._distance(failed, step)
        was_done = other in self.call_of and self.call_of[other].at < failed.at
        return own < usual or (own == usual and any(own) and not was_done)

    def _distance(self, call: Move, step: Move) -> tuple[int, int, bool]:
        """Arguments that differ by more than a typo; all that differ; whether some are missing."""
        given = self._conflicts(call, step)
        is_partial = len(given) < len(self.differences(call, step))
        return sum(not _is_typo(call, step, path) for path in given), len(given), is_partial

    def _conflicts(self, call: Move, step: Move) -> list[JsonPath]:
        return [path for path in self.differences(call, step) if path in call.arguments]

    @once
    def sole_departure(self) -> tuple[Move | None, Move | None]:
        """The call and the step, if the episode is the reference but for one of each, or either."""
        calls = [
            call
            for call in self.calls
            if call.writes or call in self.step_of or self._was_refused_as_written(call)
        ]
        steps = [step for step in self.steps if step.writes or step in self.call_of]

        def is_kept(call: Move, step: Move) -> bool:
            return self.asks_the_same(call, step) or _does_the_same(call, step)

        for end in (0, -1):
            while calls and steps and is_kept(calls[end], steps[end]):
                del calls[end], steps[end]
        if len(calls) > 1 or len(steps) > 1:
            return None, None
        return next(iter(calls), None), next(iter(steps), None)

    def _was_refused_as_written(self, call: Move) -> bool:
        """Such a call follows the reference. What went wrong came before it."""
        return not (call.took_effect or call.result.fault) and any(
            step.writes and step not in self.done and self.asks_the_same(call, step)
            for step in self.steps
        )

    def _was_made_good(self, failed: Move) -> bool:
        """The same call went through later, so its failure explains nothing."""
        return any(c.took_effect and c.is_identical(failed) for c in self.calls[failed.at :])

    def _agree(self, call: Move, ours: Hashable, step: Move, theirs: Hashable) -> bool:
        if ours == theirs or (ours, theirs) in self._same_ids:
            return True
        is_graded = (ours is not None and ours in call.stored) or (
            theirs is not None and theirs in step.stored
        )
        return not is_graded and (ours in call.free_text or theirs in step.free_text)

    def _resembles(self, call: Move, step: Move) -> bool:
        if call.call.name != step.call.name:
            return False
        differing, conflicts = self.differences(call, step), len(self._conflicts(call, step))
        if (
            min(len(differing), _AGREEING_FOR_ONE_CONFLICT * conflicts)
            <= len(call.arguments) - conflicts
        ):
            return True
        return len(differing) == 1 and _is_typo(call, step, differing[0])

    def _join(self, call: Move, step: Move) -> None:
        if call not in self.step_of and step not in self.call_of:
            self.step_of[call], self.call_of[step] = step, call

    def _pair(self, calls: Sequence[Move], is_same: Callable[[Move, Move], bool]) -> None:
        for call in calls:
            for step in sorted(self.steps, key=lambda step: bool(step.writes) != bool(call.writes)):
                if call not in self.step_of and step not in self.call_of and is_same(call, step):
                    self._join(call, step)

    def _pair_in_order(self, calls: Sequence[Move]) -> None:
        """Of two equal calls, the one that stands where the reference has it; else the first."""
        steps = [step for step in self.steps if step.writes and step not in self.call_of]
        longest = [[0] * (len(steps) + 1) for _ in range(len(calls) + 1)]
        for i in reversed(range(len(calls))):
            for j in reversed(range(len(steps))):
                paired = longest[i + 1][j + 1] + self.asks_the_same(calls[i], steps[j])
                longest[i][j] = max(paired, longest[i + 1][j], longest[i][j + 1])
        i = j = 0
        while i < len(calls) and j < len(steps):
            if self.asks_the_same(calls[i], steps[j]):
                self._join(calls[i], steps[j])
                i, j = i + 1, j + 1
            elif longest[i + 1][j] >= longest[i][j + 1]:
                i += 1
            else:
                j += 1

    def _pair_the_likeliest(self, calls: Sequence[Move]) -> None:
        def distance(pair: tuple[Move, Move]) -> tuple[bool, int]:
            return pair[0].rows.isdisjoint(pair[1].rows), len(self.differences(*pair))

        for call, step in sorted(self._candidates(calls), key=distance):
            self._join(call, step)

    def _candidates(self, calls: Sequence[Move]) -> Iterator[tuple[Move, Move]]:
        for step in (each for each in self.steps if each not in self.done):
            tables = {table for table, _ in step.rows}
            for call in (each for each in calls if each not in self.right):
                is_near = call.call.name == step.call.name and any(
                    table in tables for table, _ in call.rows
                )
                if is_near or self._resembles(call, step):
                    yield call, step


def unmarked(finding: Finding) -> Finding:
    """Without its call, which is left unset so that it is not stored as a null."""
    return Finding(
        **{name: getattr(finding, name) for name in finding.model_fields_set - {"call_id"}}
    )


def _is_typo(call: Move, step: Move, path: JsonPath) -> bool:
    ours, theirs = (str(move.arguments.get(path))[:200] for move in (call, step))
    return SequenceMatcher(None, ours, theirs).ratio() >= _LIKE_A_TYPO


def _does_the_same(call: Move, step: Move) -> bool:
    return bool(call.writes) and call.effect == step.effect
