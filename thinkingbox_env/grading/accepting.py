"""Lets fields of the reference's changes differ, while everything else must still match."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple, TypeAlias

from thinkingbox_env.grading.assignment import assign
from thinkingbox_env.grading.changes import differing_fields
from thinkingbox_env.grading.checks import Require
from thinkingbox_env.grading.findings import GradedRow
from thinkingbox_env.grading.matchers import Matcher, asks_judge, fits
from thinkingbox_env.grading.sameness import same
from thinkingbox_env.grading.values import canonical, key_of
from thinkingbox_env.jsondata import JsonObject
from thinkingbox_env.records.schema import TableSchema
from thinkingbox_env.records.verdict import Finding, Judge

Accepted: TypeAlias = Mapping[str, Mapping[str, Matcher]]
"""Table -> field -> what it may be."""
Blanking: TypeAlias = Callable[[JsonObject], JsonObject]
"""Gives a row without its generated ids."""

_ANY_THAT_FITS = {"accepted": True}


class Unjudged(NamedTuple):
    """A stored value that is accepted if the judge agrees."""

    name: str
    table: TableSchema
    row: JsonObject
    field: str
    matcher: Matcher

    def findings(self, judge: Judge) -> list[Finding]:
        is_same = partial(same, table=self.table, field=self.field)
        if self.matcher.holds(self.row[self.field], is_same, judge):
            return []
        check = Require(self.name, fields={self.field: self.matcher})
        return [check.wrong_field(self.table, self.row, self.field)]


def loosened(matcher: Matcher, values: Sequence[Any], table: TableSchema, field: str) -> list[bool]:
    """For each value that the reference writes in a field, whether the matcher is meant for it.

    A range around a refund of 10 must not let another refund of 50 shrink.
    """
    is_same = partial(same, table=table, field=field)
    fitting = [fits(matcher.around(value), value, is_same, _agree) for value in values]
    is_one_value = len(set(map(canonical, values))) == 1
    return [True] * len(values) if is_one_value else fitting


class Loosening:
    """Gives an accepted value of the agent's the same comparable form as the reference's."""

    def __init__(
        self,
        name: str,
        table: TableSchema,
        rules: Mapping[str, Matcher],
        start: Sequence[GradedRow],
    ) -> None:
        self.unjudged: list[Unjudged] = []
        self._name, self._table, self._rules = name, table, rules
        self._start = {self._identity(row): row for row in start}

    def apply(
        self, ours: Sequence[GradedRow], theirs: Sequence[GradedRow], blank: Sequence[Blanking]
    ) -> None:
        for field, matcher in self._rules.items():
            written = [row for row in theirs if self._was_written(row, field)]
            values = [row.stored[field] for row in written]
            for row, is_meant in zip(
                written, loosened(matcher, values, self._table, field), strict=True
            ):
                if is_meant:
                    row.accepts[field] = matcher.around(row.stored[field])
        updated = {self._identity(row): row for row in theirs if not self._is_new(row)}
        for row in ours:
            if other := updated.get(self._identity(row)):
                self._take_values(row, other)
        new = [[row for row in rows if self._is_new(row)] for rows in (ours, theirs)]
        for field, matcher in self._rules.items():
            if not matcher.is_relative:
                self._blank_fitting(field, *new)
        if any(matcher.is_relative for matcher in self._rules.values()):
            self._pair_new_rows(new[0], new[1], blank)

    def _identity(self, row: GradedRow) -> Hashable:
        return canonical(key_of(row.stored, self._table) if self._table.key else row.comparable)

    def _is_new(self, row: GradedRow) -> bool:
        return self._identity(row) not in self._start

    def _was_written(self, row: GradedRow, field: str) -> bool:
        start = self._start.get(self._identity(row))
        return start is None or not same(start.stored[field], row.stored[field], self._table, field)

    def _fits(self, row: GradedRow, field: str, matcher: Matcher) -> bool:
        """An old value that happens to fit excuses no skipped update, unless it is named."""
        is_named = not matcher.rules.keys().isdisjoint(("equals", "one_of"))
        if not self._was_written(row, field) and ("within" in matcher.rules or not is_named):
            return False
        return fits(
            matcher, row.stored[field], partial(same, table=self._table, field=field), _agree
        )

    def _accept(self, row: GradedRow, field: str, matcher: Matcher, form: Any) -> None:
        row.comparable[field] = form
        if asks_judge(matcher):
            self.unjudged.append(Unjudged(self._name, self._table, row.stored, field, matcher))

    def _take_values(self, row: GradedRow, other: GradedRow) -> None:
        for field, matcher in other.accepts.items():
            if row.comparable[field] is not _ANY_THAT_FITS and self._fits(row, field, matcher):
                self._accept(row, field, matcher, other.comparable[field])

    def _blank_fitting(
        self, field: str, ours: Sequence[GradedRow], theirs: Sequence[GradedRow]
    ) -> None:
        """Which new row is which is left to the diff, so all that fit must look alike."""
        meant = [row for row in theirs if field in row.accepts]
        own = {canonical(row.comparable[field]) for row in meant}
        for row in ours if meant else ():
            if self._fits(row, field, self._rules[field]):
                self._accept(row, field, self._rules[field], _ANY_THAT_FITS)
            elif canonical(row.comparable[field]) in own:
                row.comparable[field] = _ANY_THAT_FITS
        for row in meant:
            row.comparable[field] = _ANY_THAT_FITS

    def _pair_new_rows(
        self, ours: Sequence[GradedRow], theirs: Sequence[GradedRow], blank: Sequence[Blanking]
    ) -> None:
        """Near a value means near that of the right row: one that is alike in all else."""
        relative = [field for field, matcher in self._rules.items() if matcher.is_relative]
        our_rest, their_rest = (
            [without_ids(row.comparable) | dict.fromkeys(relative) for row in rows]
            for rows, without_ids in zip((ours, theirs), blank, strict=True)
        )
        alike: defaultdict[Hashable, list[int]] = defaultdict(list)
        for at, rest in enumerate(their_rest):
            alike[canonical(rest)].append(at)

        def suits(row: GradedRow, other: GradedRow) -> bool:
            return all(
                canonical(row.comparable[field]) == canonical(other.comparable[field])
                or (field in other.accepts and self._fits(row, field, other.accepts[field]))
                for field in relative
            )

        pairs = assign(
            [
                [at for at in alike[canonical(rest)] if suits(row, theirs[at])]
                for row, rest in zip(ours, our_rest, strict=True)
            ]
        )
        spare = set(range(len(theirs))) - set(pairs.values())
        for at, row in enumerate(ours):
            if at not in pairs and spare:
                # It fails anyway. Its likeliest partner keeps a fitting value out of the findings.
                gaps = {to: len(differing_fields(our_rest[at], their_rest[to])) for to in spare}
                pairs[at] = min(gaps, key=gaps.__getitem__)
                spare.remove(pairs[at])
            if at in pairs:
                self._take_values(row, theirs[pairs[at]])


def _agree(text: str, question: str) -> bool:
    return True
