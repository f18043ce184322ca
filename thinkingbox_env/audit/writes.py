"""Probes that reorder, repeat, drop and alter the writes of a reference that passes."""

import re
from collections.abc import Iterable, Iterator, Set
from dataclasses import replace
from datetime import datetime, timedelta
from itertools import combinations
from typing import Any

from thinkingbox_env.audit.hidden_ids import fields_hiding_ids
from thinkingbox_env.audit.ids import mentions
from thinkingbox_env.audit.report import Issue
from thinkingbox_env.audit.restating import restatements
from thinkingbox_env.audit.trials import Prober, Step, Trial
from thinkingbox_env.backends.tokens import holds_word
from thinkingbox_env.grading.moves import plain
from thinkingbox_env.jsondata import JsonObject, leaves
from thinkingbox_env.records.naming import looks_read_only
from thinkingbox_env.records.transcript import Change, Message
from thinkingbox_env.runs.agents.slips import wrong_values

_TIMESTAMP = re.compile(r"\d{4}-\d\d-\d\d[T ]\d\d:\d\d")
# A count of anything else, such as of extensions granted, is the business itself.
_EDIT_COUNTER = re.compile(r"version|revision|update|(?<![a-z])edit|modif|^rev$", re.IGNORECASE)


def is_timestamp(value: Any) -> bool:
    return isinstance(value, str) and bool(_TIMESTAMP.match(value))


def may_write(answer: Message) -> bool:
    """Where no write was recorded, the tool's name must do as a first guess."""
    return bool(answer.changes) or not looks_read_only(answer.tool_name or "")


class WriteProbes:
    def __init__(
        self, prober: Prober, steps: list[Step], reference: Trial, checked: Set[tuple[str, str]]
    ) -> None:
        """`checked` are the tools and arguments for which a check says what may be given."""
        self._checked = checked
        self._prober = prober
        self._steps = steps
        self._reference = reference
        self._writes = [at for at, answer in enumerate(reference.results) if may_write(answer)]
        self._graded: set[tuple[str, str | None]] = set()
        """Tools, each with an argument or with None for the call, that a trial showed to matter."""

    def order(self) -> Iterator[Issue]:
        steps = self._steps
        for first, second in combinations(self._writes, 2):
            if not self._may_swap(first, second):
                continue
            moved = [*steps[:first], steps[second], *steps[first:second], *steps[second + 1 :]]
            trial = self._prober.play(moved)
            if trial.accepted or self._only_breaks_checks(trial):
                continue
            hiding = fields_hiding_ids(self._reference.records, trial.records)
            if trial.verdict.equivalent or hiding:
                message = (
                    f"Making {steps[second].name} before {steps[first].name} leaves equivalent "
                    f"records, yet fails. {trial.complaint}"
                )
                if hiding:
                    message += (
                        f" A generated id cannot be followed in {', '.join(hiding)}: ignore that "
                        "field, or if it holds the id alone, list it in the domain's references."
                    )
                yield self._prober.issue("order_sensitive", message, trial.actions)
                return

    def _only_breaks_checks(self, trial: Trial) -> bool:
        """The diff has no objection, so the order is one that the author asked for."""
        verdict, abilities = trial.verdict, self._prober.task.abilities
        return abilities.records_writes and verdict.state_hash == verdict.expected_hash

    def _may_swap(self, first: int, second: int) -> bool:
        """A write and the one before it, or the last that competes with it for ids.

        Going further back moves no other id. A write that needs the earlier one stays behind it.
        """
        late = self._steps[second]
        passed_over = [new for step in self._steps[first:second] for new in step.creates]
        if mentions(late.action["arguments"], passed_over):
            return False
        tokens = [each.text for step in self._steps[first:second] for each in step.gives]
        if any(holds_word(late.action["arguments"], text) for text in tokens):
            return False
        earlier = {at: self._steps[at] for at in self._writes if at < second}
        tables, tool = {new.table for new in late.creates}, late.action["tool_name"]
        kinds: list[Iterable[int]] = [
            earlier,
            (at for at, step in earlier.items() if step.action["tool_name"] == tool),
            (at for at, step in earlier.items() if any(n.table in tables for n in step.creates)),
        ]
        if self._prober.task.abilities.records_writes:
            # The diff is blind to order, unless that moves an id.
            kinds = [
                [at for at in earlier if pool in self._pools(at)] for pool in self._pools(second)
            ]
        return any(first == max(kind, default=None) for kind in kinds)

    def _pools(self, at: int) -> set[str]:
        """What the step draws new keys from: its tables, and prefixes, which tables may share."""
        made = [each for each in self._reference.results[at].changes or () if each.kind == "insert"]
        prefixes = {re.sub(r"\d", "", each.key) for each in made if isinstance(each.key, str)}
        return {each.table for each in made} | prefixes

    def repeats(self) -> Iterator[Issue]:
        steps = self._steps
        for at in (at for at in self._writes if not steps[at].creates):
            trial = self._prober.play([*steps[: at + 1], *steps[at:]])
            if trial.accepted:
                continue
            again = trial.graded(trial.changes_since(self._reference))
            if self._is_bookkeeping(at, again):
                message = (
                    f"Making {steps[at].name} twice with the same values fails. {trial.complaint}"
                )
                yield self._prober.issue("repeat_sensitive", message, trial.actions)

        for step in restatements(steps, self._reference):
            trial = self._prober.play([*steps, step])
            again = trial.graded(trial.changes_since(self._reference))
            if not trial.accepted and _only_stamps_and_counts(again):
                message = (
                    f"Calling {step.action['tool_name']} with values that the new record already "
                    f"holds fails. {trial.complaint}"
                )
                yield self._prober.issue("repeat_sensitive", message, trial.actions)

    def _is_bookkeeping(self, at: int, again: list[Change]) -> bool:
        """Whether the repeat only stamped or counted an update, and did no more business."""
        if not _only_stamps_and_counts(again) or any(_is_extension(*m) for m in _moves(again)):
            return False
        arguments = self._steps[at].action["arguments"]
        amounts = [value for _, value in leaves(arguments) if type(value) in (int, float)]
        counts = any(_is_count(*move) for move in _moves(again))
        if not counts and not amounts:
            return True
        if counts and 1 in amounts:
            return False
        # A call that only ever adds, such as one more guest, sets nothing that then stays put.
        moving = {(change.table, name) for change in again for name in change.after}
        return any(
            (change.table, name) not in moving
            for change in self._effect(at)
            for name in change.after
        )

    def unchecked(self) -> Iterator[Issue]:
        for at in self._writes:
            if issue := self._unchecked(at):
                yield issue
                return

    def _unchecked(self, at: int) -> Issue | None:
        steps, step = self._steps, self._steps[at]
        tool, given = self._reference.tools[step.action["tool_name"]], step.action["arguments"]
        lasting, dropped = self._lasting(at), None
        if not any(lasting) or (tool.name, None) not in self._graded:
            trial = self._prober.trial([*steps[:at], *steps[at + 1 :]])
            dropped = trial if self._passes_as_reference(trial) else None
            self._graded |= set() if trial.accepted else {(tool.name, None)}
        message = f"The task still passes without {step.name}."
        if dropped and self._effect(at):
            # It wrote something, so either that goes unchecked or it was declared ignored.
            matters = self._reference.graded(self._effect(at))
            return (
                self._prober.issue("unchecked_write", message, dropped.actions) if matters else None
            )
        for name, arguments in wrong_values(given, tool.input_schema):
            # A long reference would otherwise try every argument of every call of one tool.
            stands = any(
                name in row and plain(row[name]) == plain(given.get(name)) for row in lasting
            )
            if stands and (tool.name, name) in self._graded:
                continue
            altered = [*steps[:at], replace(step, action={**step.action, "arguments": arguments})]
            trial = self._prober.trial([*altered, *steps[at + 1 :]])
            if dropped and not trial.accepted and trial.changes_since(self._reference):
                message += " It sets what is already there."
                return self._prober.issue("unchecked_write", message, dropped.actions)
            if stands and not (trial.accepted or trial.results[at].tool_error):
                self._graded.add((tool.name, name))
            if dropped or not self._passes_as_reference(trial) or trial.results[at].tool_error:
                continue
            if (tool.name, name.partition(".")[0]) in self._checked:
                continue
            trace = self._prober.trial(altered).changes_since(self._prober.trial(steps[: at + 1]))
            if trial.graded(trace) or not trace:
                why = (
                    "It is overwritten or never checked."
                    if trace
                    else "The tool stores it nowhere."
                )
                message = f"The task still passes with another {name} in {step.name}. {why}"
                return self._prober.issue("unchecked_write", message, trial.actions)
        return None

    def _lasting(self, at: int) -> list[JsonObject]:
        """Of each row that the step is known to have created, the graded fields that stay so."""
        made = self._reference.graded(self._reference.results[at].changes or ())
        return [
            {name: value for name, value in own.after.items() if final.after.get(name) == value}
            for own in made
            for final in self._reference.verdict.changes
            if own.kind == final.kind == "insert" and own.key is not None
            if (own.table, own.key) == (final.table, final.key)
        ]

    def _passes_as_reference(self, trial: Trial) -> bool:
        """An outcome that the task lists as an alternative has an expected hash of its own."""
        expected = self._reference.verdict.expected_hash
        return trial.accepted and trial.verdict.expected_hash == expected

    def _effect(self, at: int) -> list[Change]:
        """What one step of the reference wrote."""
        if (recorded := self._reference.results[at].changes) is not None:
            return list(recorded)
        before, after = (self._prober.trial(self._steps[:end]) for end in (at, at + 1))
        return after.changes_since(before)


def _moves(updates: list[Change]) -> list[tuple[Any, Any]]:
    return [(change.before[name], new) for change in updates for name, new in change.after.items()]


def _only_stamps_and_counts(changes: list[Change]) -> bool:
    if {change.kind for change in changes} != {"update"}:
        return False
    return all(
        is_timestamp(new) or (_EDIT_COUNTER.search(name) and _is_count(change.before[name], new))
        for change in changes
        for name, new in change.after.items()
    )


def _is_extension(old: Any, new: Any) -> bool:
    """A time that a call moves on by a day or more is its business, such as an expiry."""
    try:
        return datetime.fromisoformat(new) - datetime.fromisoformat(old) >= timedelta(days=1)
    except (TypeError, ValueError):
        return False


def _is_count(old: Any, new: Any) -> bool:
    return type(old) is type(new) is int and new == old + 1
