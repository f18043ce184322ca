"""Probes that play the same calls again, at the same time and at another."""

from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from functools import partial
from typing import Any

import time_machine

from thinkingbox_env.audit.ids import answer_values, field_name, renamed
from thinkingbox_env.audit.lookups import lookups
from thinkingbox_env.audit.report import Issue
from thinkingbox_env.audit.trials import Prober, Step, Trial
from thinkingbox_env.audit.writes import is_timestamp
from thinkingbox_env.backends.tokens import LEAST_ID_LENGTH, swapped
from thinkingbox_env.grading.showing import show_apart
from thinkingbox_env.jsondata import JsonPath

# Past every expiry date, and on a weekend's night in case a tool keeps office hours.
_FAR_FUTURE = datetime(2077, 8, 14, 3, 17, tzinfo=UTC)


class StabilityProbes:
    def __init__(self, prober: Prober, steps: list[Step], reference: Trial) -> None:
        self._prober = prober
        self._steps = steps
        self._reference = reference
        self._differences = partial(_differences, prober.task.abilities.has_real_clock)

    def issues(self) -> Iterator[Issue]:
        reads = lookups(self._prober, self._reference)
        steps = [*reads, *self._steps]
        present, future = self._at(steps, None), self._at(steps, _FAR_FUTURE)
        if not (differences := self._differences(steps, present, future)):
            again = self._prober.play(self._steps)
            yield from self._nondeterministic(self._steps, self._reference, again)
            return
        # Chance would make the two differ as well, so each must first agree with itself.
        for trial, moment in ((present, None), (future, _FAR_FUTURE)):
            if random := list(self._nondeterministic(steps, trial, self._at(steps, moment))):
                yield from random
                return
        for subject, (at, detail) in differences.items():
            message = (
                f"{subject} depends on the real date. At the task's time and on "
                f"{_FAR_FUTURE:%Y-%m-%d}, {detail}."
            )
            shown = (
                [present.actions[at]] if at < len(reads) else present.actions[len(reads) : at + 1]
            )
            yield self._prober.issue("clock_dependent", message, shown)

    def _nondeterministic(self, steps: list[Step], first: Trial, second: Trial) -> Iterator[Issue]:
        for subject, (at, detail) in list(self._differences(steps, first, second).items())[:1]:
            message = f"{subject} differs between two runs of the same calls: {detail}."
            yield self._prober.issue("nondeterministic", message, first.actions[: at + 1])

    def _at(self, steps: list[Step], moment: datetime | None) -> Trial:
        """Play while the machine's clock reads `moment`, or else the task's own time."""
        if not self._prober.task.abilities.in_process:
            return self._prober.play(steps, moment.isoformat() if moment else None)
        # Here the `clock` option would move `ctx.now`, which a tool is right to follow.
        stated = self._prober.task.opening.now or datetime.now(UTC)
        with time_machine.travel((moment or stated).timestamp(), tick=False):
            return self._prober.play(steps)


def _differences(
    has_real_clock: bool, steps: Sequence[Step], first: Trial, second: Trial
) -> dict[str, tuple[int, str]]:
    """For each tool that answered differently, its first such step and what differed."""
    ignored = {name for table in first.records.schema.values() for name in table.ignored}
    made_up = [
        (name, values)
        for trial in (first, second)
        for fields in trial.records.made_up.values()
        for name, values in fields.items()
    ]
    same_ids: dict[Any, Any] = {}
    found: dict[str, tuple[int, str]] = {}
    for at, (step, *answers) in enumerate(zip(steps, first.results, second.results, strict=False)):
        given = [renamed(step.creates, answer) for answer in answers]
        same_ids |= {str(given[1][new]): given[0][new] for new in given[0].keys() & given[1].keys()}
        for each in first.task.stand_ins:
            values = [each.value_in(got) for got in answers if got.tool_name == each.call]
            same_ids |= {values[1]: values[0]} if len(values) == 2 and all(values) else {}
        in_text = {new: str(old) for new, old in same_ids.items() if len(new) >= LEAST_ID_LENGTH}
        ours, theirs = map(answer_values, answers)
        for path in ours | theirs:
            one, other = ours.get(path), theirs.get(path)
            if repr(one) == repr(other) or same_ids.get(str(other), other) == one:
                continue
            if swapped(other, in_text) == one:
                continue
            if any(field_name(path) == name or one in values for name, values in made_up):
                continue
            if not ((has_real_clock or field_name(path) in ignored) and is_timestamp(one)):
                subject = f"The answer of {step.action['tool_name']}"
                found.setdefault(subject, (at, _detail(path, one, other)))
    ends = [(trial.verdict.state_hash, trial.verdict.outcome) for trial in (first, second)]
    if not found and ends[0] != ends[1]:
        detail = f"the verdicts are {ends[0][1]} and {ends[1][1]}"
        for change in second.graded(second.changes_since(first))[:1]:
            detail = f"{change.table} differs in {', '.join(change.after or change.before)}"
        found["The final state"] = (len(first.actions) - 1, detail)
    return found


def _detail(path: JsonPath, one: Any, other: Any) -> str:
    return "{} is {} and then {}".format(field_name(path) or "it", *show_apart(one, other))
