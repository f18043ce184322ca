"""Puts the differences between two states into sentences."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from thinkingbox_env.grading.changes import differing_fields
from thinkingbox_env.grading.retelling import Retelling
from thinkingbox_env.grading.sameness import FRESH
from thinkingbox_env.grading.showing import name_row, show, show_apart, show_fields
from thinkingbox_env.grading.values import canonical, graded_fields, identical, key_of
from thinkingbox_env.jsondata import JsonObject
from thinkingbox_env.records.schema import DEFINITIONS, Schema, TableSchema
from thinkingbox_env.records.verdict import Finding, FindingKind

_UNFOLLOWED = "cannot be followed in this field. If that is all, ignore the field"


class GradedRow(NamedTuple):
    stored: JsonObject
    comparable: JsonObject
    """The graded fields, spelt the same way wherever they mean the same."""
    accepts: JsonObject
    """In an expected row: field -> a matcher for what else it may hold."""


@dataclass(frozen=True, eq=False)
class Difference:
    """One row as it started, as it is, and as it should be. None is a row that does not exist."""

    table: str
    start: GradedRow | None
    ours: GradedRow | None
    theirs: GradedRow | None

    @property
    def is_deletion(self) -> bool:
        """Exactly one of the two sides deleted the row."""
        return self.start is not None and not (self.ours and self.theirs)


def explain(
    schema: Schema, differences: Sequence[Difference], retelling: Retelling
) -> list[Finding]:
    """Rows that went, or lost their parent, with a deleted row are told in its finding."""
    causes = _causes(schema, differences)
    followers: defaultdict[Difference, Counter[tuple[str, bool]]] = defaultdict(Counter)
    for difference, cause in causes.items():
        followers[cause][difference.table, difference.is_deletion] += 1
    findings: list[Finding] = []
    for difference in differences:
        table = schema[difference.table]
        if difference in causes:
            continue
        if difference.ours and difference.theirs:
            findings += _field_findings(
                table, difference, difference.ours, difference.theirs, retelling
            )
        else:
            findings.append(_row_finding(table, difference, followers[difference], retelling))
    return findings


def definition_findings(
    actual: Mapping[str, str | None], expected: Mapping[str, str | None]
) -> list[Finding]:
    findings = []
    for name in {**actual, **expected}:
        kind: FindingKind
        if name not in expected:
            kind, text = "extra_effect", f"should not have been {_fate(actual[name])}"
        elif name not in actual:
            kind, text = "missing_effect", f"should have been {_fate(expected[name])}"
        elif actual[name] != expected[name]:
            found, wanted = show_apart(actual[name], expected[name])
            kind, text = "wrong_value", f"is {found}, but should be {wanted}"
        else:
            continue
        message = f"The schema's {name} {text}."
        findings.append(Finding(kind=kind, message=message, table=DEFINITIONS, key=name))
    return findings


def _fate(definition: str | None) -> str:
    return "dropped" if definition is None else f"changed ({definition})"


def _causes(schema: Schema, differences: Sequence[Difference]) -> dict[Difference, Difference]:
    """For each row that follows from a deletion, the deletion at the top of that cascade."""
    targets = {(key.table, key.target_fields) for t in schema.values() for key in t.foreign_keys}
    deleted: dict[Hashable, Difference] = {
        (table, fields, canonical([each.start.stored.get(f) for f in fields]), not each.ours): each
        for each in differences
        if each.start and each.is_deletion
        for table, fields in targets
        if table == each.table
    }
    parents = {}
    for each in differences:
        for key in schema[each.table].foreign_keys if deleted and each.start else ():
            assert each.start is not None
            held = canonical([each.start.stored.get(field) for field in key.fields])
            for by_agent, row in ((True, each.ours), (False, each.theirs)):
                parent = deleted.get((key.table, key.target_fields, held, by_agent))
                if parent and (row is None or _only_lost(key.fields, each, row)):
                    parents[each] = parent
    causes: dict[Difference, Difference] = {}
    for each in list(parents):
        path = {each: None}
        while (top := next(reversed(path))) in parents and top not in causes:
            if parents[top] in path:  # Rows that refer to each other: any of them will do.
                del parents[top]
            else:
                path[parents[top]] = None
        causes |= {step: causes.get(top, top) for step in path if step in parents}
    return causes


def _only_lost(fields: Sequence[str], difference: Difference, row: GradedRow) -> bool:
    """Whether the two sides differ only in that this one's foreign key was cleared."""
    if not (difference.ours and difference.theirs):
        return False
    differing = differing_fields(difference.ours.comparable, difference.theirs.comparable)
    return all(
        row.comparable.get(field) == FRESH or (field in fields and row.stored.get(field) is None)
        for field in differing
    )


def _row_finding(
    table: TableSchema,
    difference: Difference,
    followers: Mapping[tuple[str, bool], int],
    retelling: Retelling,
) -> Finding:
    name, ours = difference.table, difference.ours
    row = ours or difference.theirs
    assert row is not None
    key, fields = key_of(row.stored, table), graded_fields(row.stored, table)
    generated = len(table.key) == 1 and isinstance(row.comparable.get(table.key[0]), dict)
    telling = {
        field: value if ours else retelling.value(name, row.stored, field)
        for field, value in fields.items()
        if value is not None
        and row.comparable.get(field) != FRESH
        and not (generated and field in table.key)
        and (ours or not retelling.is_drawn_for(name, row.stored, field))
    }
    details = f": {show_fields(telling)}" if telling else ""
    kind: FindingKind
    if difference.start is None and ours:
        kind, text = "extra_effect", f"{name_row(name, key)} should not have been created{details}."
    elif difference.start is None:
        kind, text = "missing_effect", f"A row should have been created in {name}{details}."
    elif ours:
        kind, text = "missing_effect", f"{name_row(name, key, telling)} should have been deleted."
    else:
        kind, text = "extra_effect", f"{name_row(name, key, telling)} should not have been deleted."
    if followers:
        counts = (
            f"{count:,} row{'s' * (count > 1)} of {child} {'deleted' if gone else 'unlinked'}"
            for (child, gone), count in followers.items()
        )
        text += f" The same goes for what follows from it: {', '.join(counts)}."
    side: dict[str, Any] = {"actual": fields} if ours else {"expected": fields}
    return Finding(kind=kind, message=text, table=name, key=key, **side)


def _field_findings(
    table: TableSchema,
    difference: Difference,
    ours: GradedRow,
    theirs: GradedRow,
    retelling: Retelling,
) -> Iterator[Finding]:
    start, key = difference.start, key_of(ours.stored, table)
    fields = differing_fields(ours.comparable, theirs.comparable)
    # A stamp only follows the update that is missing or wrong.
    for field in [field for field in fields if not _is_stamp(table, field, ours, theirs)] or fields:
        ours_kept, theirs_kept = (
            start is not None
            and canonical(row.comparable.get(field)) == canonical(start.comparable.get(field))
            for row in (ours, theirs)
        )
        actual, expected = ours.stored.get(field), theirs.stored.get(field)
        retold = retelling.value(difference.table, theirs.stored, field)
        found, wanted = show_apart(actual, retold)
        if theirs.comparable.get(field) == FRESH and not theirs_kept:
            wanted = f"a value that the database makes up, such as {wanted}"
        if matcher := theirs.accepts.get(field):
            wanted = f"{wanted}, or else {matcher}"
        kind: FindingKind
        if ours_kept:
            kind, text = "missing_effect", f"is still {found}, but should be {wanted}"
        elif theirs_kept:
            kind, text = "extra_effect", f"became {found}, but should stay {wanted}"
        elif identical(actual, expected):
            kind, text = "wrong_value", f"refers to {found}, which is the wrong new record"
            text += "" if identical(actual, retold) else f". It should be {wanted}"
        elif identical(actual, retold):
            kind, text = "wrong_value", f"is {show(actual)}, with a generated id that {_UNFOLLOWED}"
        else:
            kind, text = "wrong_value", f"is {found}, but should be {wanted}"
            if retelling.hides_a_number(difference.table, field, actual, expected):
                text += f". A sequence may have given these numbers, which {_UNFOLLOWED}"
        yield Finding(
            kind=kind,
            message=f"In {name_row(difference.table, key)}, {field} {text}.",
            table=difference.table,
            key=key,
            field=field,
            expected=expected,
            actual=actual,
        )


def _is_stamp(table: TableSchema, field: str, *rows: GradedRow) -> bool:
    return field in table.stamps and any(row.comparable.get(field) == FRESH for row in rows)
