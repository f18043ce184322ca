"""Compares a final state with the expected one, row by key, and says what differs."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from thinkingbox_env.grading.changes import differing_fields, index_rows
from thinkingbox_env.grading.links import GeneratedId, Links
from thinkingbox_env.grading.matching import pair_ids
from thinkingbox_env.grading.schema import Schema, State, Tables, TableSchema
from thinkingbox_env.grading.values import (
    canonical,
    graded_fields,
    identical,
    key_of,
    name_row,
    show_apart,
    show_fields,
)
from thinkingbox_env.grading.verdict import Finding, FindingKind
from thinkingbox_env.jsondata import JsonObject, digest


@dataclass(frozen=True)
class Comparison:
    findings: list[Finding]
    """Empty exactly when the states are equivalent, which is also when the hashes are equal."""
    actual_hash: str
    expected_hash: str


class _Row(NamedTuple):
    stored: JsonObject
    comparable: JsonObject
    """The graded fields, with generated ids spelt as in the expected state."""


def compare(schema: Schema, initial: Tables, actual: State, expected: State) -> Comparison:
    """Generated ids, row order, number spelling and ignored fields make no difference."""
    touched = [
        name
        for name in schema
        if not identical(actual.tables.get(name, ()), initial.get(name, ()))
        or not identical(expected.tables.get(name, ()), initial.get(name, ()))
    ]
    actual_links, expected_links = Links(schema, actual), Links(schema, expected)
    pairing = pair_ids(actual_links, expected_links, touched)

    # Wrapping keeps a generated id apart from a given key that happens to be spelt the same.
    def as_expected(own: GeneratedId) -> Any:
        return {"generated": pairing[own][1]} if own in pairing else {"unpaired": own[1]}

    def as_generated(own: GeneratedId) -> Any:
        return {"generated": own[1]}

    findings: list[Finding] = []
    actual_changes: list[str] = []
    expected_changes: list[str] = []
    for name in touched:
        table = schema[name]
        start = index_rows([graded_fields(row, table) for row in initial.get(name, ())], table)
        ours = _index(name, table, actual, actual_links, as_expected)
        theirs = _index(name, table, expected, expected_links, as_generated)
        for index in ours | theirs:
            findings += _explain(name, table, start.get(index), ours.get(index), theirs.get(index))
        actual_changes += _departures(name, start, ours)
        expected_changes += _departures(name, start, theirs)
    return Comparison(findings, digest(sorted(actual_changes)), digest(sorted(expected_changes)))


def _index(
    name: str, table: TableSchema, state: State, links: Links, new: Any
) -> dict[Hashable, _Row]:
    stored = state.tables.get(name, ())
    renamed = index_rows([links.rename(name, row, new) for row in stored], table)
    return {index: _Row(row, renamed[index]) for index, row in zip(renamed, stored, strict=True)}


def _departures(
    name: str, start: dict[Hashable, JsonObject], rows: dict[Hashable, _Row]
) -> Iterator[str]:
    """How the table differs from its start, spelt the same way for equivalent tables."""
    for index, row in rows.items():
        if index not in start or differing_fields(start[index], row.comparable):
            fields = {field: value for field, value in row.comparable.items() if value is not None}
            yield repr((name, index, canonical(fields)))
    yield from (repr((name, index)) for index in start if index not in rows)


def _explain(
    name: str, table: TableSchema, start: JsonObject | None, ours: _Row | None, theirs: _Row | None
) -> list[Finding]:
    if ours and theirs:
        return [
            _field_finding(name, table, field, start, ours, theirs)
            for field in differing_fields(ours.comparable, theirs.comparable)
        ]
    row = ours or theirs
    assert row is not None
    key, fields = key_of(row.stored, table), graded_fields(row.stored, table)
    generated = len(table.key) == 1 and row.comparable.get(table.key[0]) != key
    summary = show_fields(
        {
            field: value
            for field, value in fields.items()
            if value is not None and not (generated and field in table.key)
        }
    )
    details = f": {summary}" if summary else ""
    kind: FindingKind
    if ours and start is None:
        kind, text = (
            "extra_effect",
            f"{name_row(name, key)} should not have been created{details}.",
        )
    elif ours:
        kind, text = "missing_effect", f"{name_row(name, key)} should have been deleted."
    elif start is None:
        kind, text = "missing_effect", f"A row should have been created in {name}{details}."
    else:
        kind, text = "extra_effect", f"{name_row(name, key)} should not have been deleted."
    side: dict[str, Any] = {"actual": fields} if ours else {"expected": fields}
    return [Finding(kind=kind, message=text, table=name, key=key, **side)]


def _field_finding(
    name: str, table: TableSchema, field: str, start: JsonObject | None, ours: _Row, theirs: _Row
) -> Finding:
    def unchanged(row: _Row) -> bool:
        return start is not None and (
            canonical(row.comparable.get(field)) == canonical(start.get(field))
        )

    key = key_of(ours.stored, table)
    actual, expected = ours.stored.get(field), theirs.stored.get(field)
    found, wanted = show_apart(actual, expected)
    kind: FindingKind
    if unchanged(ours):
        kind, text = "missing_effect", f"is still {found}, but should be {wanted}"
    elif unchanged(theirs):
        kind, text = "extra_effect", f"became {found}, but should stay {wanted}"
    elif identical(actual, expected):
        kind, text = "wrong_value", f"refers to {found}, which is the wrong new record"
    else:
        kind, text = "wrong_value", f"is {found}, but should be {wanted}"
    return Finding(
        kind=kind,
        message=f"In {name_row(name, key)}, {field} {text}.",
        table=name,
        key=key,
        field=field,
        expected=expected,
        actual=actual,
    )
