"""Checks on rows: what the final state must hold, and changes that must not happen."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Literal, NamedTuple

from thinkingbox_env.grading.matchers import (
    Matcher,
    as_json,
    asks_judge,
    conditions,
    fits,
    judged_last,
)
from thinkingbox_env.grading.rubrics import no_judge_yet
from thinkingbox_env.grading.sameness import same
from thinkingbox_env.grading.showing import name_row, show, show_apart, show_fields
from thinkingbox_env.grading.values import canonical, graded_fields, key_of
from thinkingbox_env.jsondata import JsonObject
from thinkingbox_env.records.rows import picked
from thinkingbox_env.records.schema import Schema, Tables, TableSchema
from thinkingbox_env.records.transcript import Change
from thinkingbox_env.records.verdict import Finding, Judge

_PAST_TENSE = {"insert": "created", "update": "changed", "delete": "deleted"}
_MOST_FINDINGS = 10


class RowChange(NamedTuple):
    change: Change
    row: JsonObject
    """Whole, as the change left it or, if it was deleted, as it was."""
    call_id: str | None = None


@dataclass(frozen=True)
class Require:
    """Rows that the final state must hold. A value may be a matcher."""

    table: str
    where: JsonObject = field(default_factory=dict)
    count: int | Matcher | None = None
    """None is at least one."""
    fields: JsonObject = field(default_factory=dict)
    others: Sequence["Require"] = ()
    """The same for the further tables of a glob. Their rows are counted together."""

    @property
    def parts(self) -> list["Require"]:
        return [self, *self.others]

    def findings(self, schema: Schema, final: Tables, judge: Judge = no_judge_yet) -> list[Finding]:
        found = [(part, part.rows(schema, final, judge)) for part in self.parts]
        total = sum(len(rows) for _, rows in found)
        findings = [] if count_fits(self.count, total) else [self._wrong_count(total)]
        for is_judged in (False, True):
            findings += [
                part.wrong_field(schema[part.table], row, name)
                for part, rows in found
                for row in rows
                for name, wanted in part.fields.items()
                if asks_judge(wanted) == is_judged
                and not row_fits(schema[part.table], row, {name: wanted}, judge)
            ]
            if findings:
                break
        return folded(findings)

    def rows(self, schema: Schema, final: Tables, judge: Judge) -> list[JsonObject]:
        table = schema[self.table]
        test = partial(row_fits, table, wanted=self.where, judge=judge)
        if asks_judge(self.where):
            return list(filter(test, final[self.table]))
        name = repr([(each, self.where[each], table.magnitudes.get(each)) for each in self.where])
        return picked(final[self.table], test, name)

    def _wrong_count(self, found: int) -> Finding:
        rows = "row" if self.count in (None, 1) else "rows"
        condition = f" with {conditions(self.where)}" if self.where else ""
        tables = " and ".join(part.table for part in self.parts)
        return Finding(
            kind="check",
            message=f"{tables} must hold {count_wording(self.count)} {rows}{condition}, "
            f"but hold{'s' * (not self.others)} {found}.",
            table=self.table,
            expected=1 if self.count is None else as_json(self.count),
            actual=found,
        )

    def wrong_field(self, table: TableSchema, row: JsonObject, field: str) -> Finding:
        key, actual, expected = key_of(row, table), row[field], self.fields[field]
        is_rule = isinstance(expected, Matcher)
        found, wanted = (show(actual), str(expected)) if is_rule else show_apart(actual, expected)
        name = name_row(self.table, key, graded_fields(row, table))
        return Finding(
            kind="check",
            message=f"In {name}, {field} is {found}, but must be {wanted}.",
            table=self.table,
            key=key,
            field=field,
            expected=as_json(expected),
            actual=actual,
        )


@dataclass(frozen=True)
class Forbid:
    """Changes that must not be left behind or, with `ever`, be made at all."""

    table: str
    where: JsonObject = field(default_factory=dict)
    unless: JsonObject = field(default_factory=dict)
    change: Literal["insert", "update", "delete"] | None = None
    fields: Sequence[str] = ()
    ever: bool = False

    def findings(
        self,
        schema: Schema,
        left: Sequence[RowChange],
        made: Sequence[RowChange],
        judge: Judge = no_judge_yet,
    ) -> list[Finding]:
        """`left` leads from the start to the end, and `made` is what each call did."""
        table = schema[self.table]
        findings: dict[Hashable, Finding] = {}
        for at, each in enumerate([*made, *left] if self.ever else left):
            if message := self._breach(table, each, judge):
                key = each.change.key
                found = Finding(kind="check", message=message, table=self.table, key=key)
                # One for each row, although `made` and `left` may both tell of it.
                row = (canonical(key) if table.key else message) if self.ever else at
                findings.setdefault(
                    row, found.updated(call_id=each.call_id) if each.call_id else found
                )
        return folded(list(findings.values()))

    def _breach(self, table: TableSchema, each: RowChange, judge: Judge) -> str | None:
        change, row, _ = each
        if change.table != self.table or self.change not in (None, change.kind):
            return None
        versions, what = [row], _PAST_TENSE[change.kind]
        if change.kind == "update":
            # Ignored fields count only when the check names them.
            if not (fields := updated_fields(table, change, self.fields)):
                return None
            versions.append(row | change.before)
            what += f" ({', '.join(fields)})"
        elif self.fields:
            return None
        covered = [version for version in versions if row_fits(table, version, self.where, judge)]
        if not covered or (
            self.unless and all(row_fits(table, one, self.unless, judge) for one in versions)
        ):
            return None
        # A row that is gone, or that a range picks, cannot be understood from its key.
        if told := [n for n, v in self.where.items() if self.ever or isinstance(v, Matcher)]:
            what += f", with {show_fields({name: covered[0][name] for name in told})}"
        name = name_row(self.table, change.key, graded_fields(row, table))
        return f"{name} was {what}, which is forbidden{' even if it is undone' * self.ever}."


def other_changes(
    schema: Schema, changes: Sequence[RowChange], checks: Sequence[Require], judge: Judge
) -> list[Finding]:
    """The changes that none of the checks asks for."""
    findings: list[Finding] = []
    for change, row, _ in changes:
        table = schema[change.table]
        own = [part for check in checks for part in check.parts if part.table == change.table]
        findings += _unasked(table, change, row, own, judge)
    return folded(findings)


def _unasked(
    table: TableSchema, change: Change, row: JsonObject, checks: Sequence[Require], judge: Judge
) -> Iterator[Finding]:
    def picking(version: JsonObject, to_be_gone: bool) -> list[Require]:
        fitting = (check for check in checks if (check.count == 0) == to_be_gone)
        return [check for check in fitting if row_fits(table, version, check.where, judge)]

    name = name_row(change.table, change.key, graded_fields(row, table))
    found = partial(Finding, kind="extra_effect", table=change.table, key=change.key)
    if change.kind != "update":
        if not picking(row, to_be_gone=change.kind == "delete"):
            yield found(message=f"{name} was {_PAST_TENSE[change.kind]}, which no check asks for.")
        return
    asking = [*picking(row, to_be_gone=False), *picking(row | change.before, to_be_gone=True)]
    for each in updated_fields(table, change):
        if not any(each in check.where or each in check.fields for check in asking):
            actual, expected = change.after[each], change.before[each]
            now, was = show_apart(actual, expected)
            message = f"In {name}, {each} became {now}, but should stay {was}."
            yield found(message=message, field=each, expected=expected, actual=actual)


def updated_fields(table: TableSchema, change: Change, among: Sequence[str] = ()) -> list[str]:
    """Those that now mean something else. By default, among the graded ones."""
    watched = among or change.after.keys() - table.ignored
    return [
        name
        for name, value in change.after.items()
        if name in watched and not same(change.before[name], value, table, name)
    ]


def row_fits(table: TableSchema, row: JsonObject, wanted: JsonObject, judge: Judge) -> bool:
    return all(
        fits(wanted[name], row[name], partial(same, table=table, field=name), judge)
        for name in judged_last(wanted)
    )


def count_fits(wanted: Any, found: int) -> bool:
    return found > 0 if wanted is None else fits(wanted, found)


def count_wording(wanted: Any) -> str:
    if wanted is None:
        return "at least 1"
    return str(wanted) if isinstance(wanted, Matcher) else f"exactly {wanted}"


def folded(findings: list[Finding]) -> list[Finding]:
    """One check on the rows of a cascade would otherwise bury every other finding."""
    if len(findings) <= _MOST_FINDINGS:
        return findings
    message = f"{findings[0].message} The same check fails {len(findings) - 1:,} more times."
    return [findings[0].updated(message=message)]
