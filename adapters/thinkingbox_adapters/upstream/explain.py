"""Says in rows and fields why a server's two state hashes differ."""

import json
from collections import Counter
from collections.abc import Callable, Hashable, Mapping, Set
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from thinkingbox_adapters.upstream import tables
from thinkingbox_env.grading.changes import changes_between
from thinkingbox_env.grading.diff import compare
from thinkingbox_env.grading.links import Pairing
from thinkingbox_env.grading.values import canonical, identical
from thinkingbox_env.jsondata import JsonObject, digest
from thinkingbox_env.records.schema import Schema, State, Tables, TableSchema
from thinkingbox_env.records.transcript import Change
from thinkingbox_env.records.verdict import Finding

_RESULT_HASH, _GOLDEN_HASH = "result_db_hash", "golden_db_hash"


@dataclass(frozen=True)
class Explanation:
    state_hash: str
    expected_hash: str
    equivalent: bool
    findings: tuple[Finding, ...] = ()
    """Empty exactly when the hashes are equal."""
    changes: tuple[Change, ...] = ()
    schema: Schema = field(default_factory=dict)
    """With findings: every table's key, and the fields that are known not to be hashed."""
    pairing: Pairing = field(default_factory=dict)

    @property
    def state_passed(self) -> bool:
        return self.state_hash == self.expected_hash


class _Differences(NamedTuple):
    findings: list[Finding]
    equivalent: bool = False
    schema: Schema = {}
    pairing: Pairing = {}


class _States(NamedTuple):
    initial: Tables
    actual: Tables
    expected: Tables

    def versions(self, table: str) -> list[tables.Rows]:
        return [state.get(table, []) for state in self]


def explain_effects(
    effects: Mapping[str, Any], table_schemas: Mapping[str, JsonObject] | None = None
) -> Explanation | None:
    """Explain `{server: effects}`, ours or a ThinkingBox result's. None if it holds no hashes.

    `table_schemas` is `{server: {table: {"key", "ignored", "declared"}}}`. Without it, findings
    keep to the fields that the server's own `diff` shows to be hashed.
    """
    parts = [
        _explain_server(server, report, (table_schemas or {}).get(server) or {})
        for server, report in effects.items()
        if isinstance(report, dict) and report.get(_RESULT_HASH) and report.get(_GOLDEN_HASH)
    ]
    if len(parts) <= 1:
        return parts[0] if parts else None
    return Explanation(
        digest([part.state_hash for part in parts]),
        digest([part.expected_hash for part in parts]),
        all(part.equivalent for part in parts),
        tuple(finding for part in parts for finding in part.findings),
        tuple(change for part in parts for change in part.changes),
        {name: table for part in parts for name, table in part.schema.items()},
        {own: other for part in parts for own, other in part.pairing.items()},
    )


def changes_of(schema: Schema, before: Tables, after: Tables) -> list[Change]:
    """What happened between two of a server's states."""
    changed = {
        name: TableSchema(table.key)
        for name, table in schema.items()
        if not identical(before.get(name), after.get(name))
    }
    return changes_between(changed, before, after)


def _explain_server(server: str, report: JsonObject, schemas: JsonObject) -> Explanation:
    hashes = str(report[_RESULT_HASH]), str(report[_GOLDEN_HASH])
    found: list[Any] = [report.get(f"{name}_db_state") for name in ("initial", "result", "golden")]
    states = _States(*found) if all(map(tables.is_tables, found)) else None
    changes = _changes(states, schemas) if states else ()
    if hashes[0] == hashes[1]:
        return Explanation(*hashes, equivalent=True, changes=changes)
    findings, equivalent, schema, pairing = (
        _differences(states, schemas, report.get("diff")) if states else _Differences([])
    )
    unexplained = Finding(
        kind="check", message=f"The state of {server} does not have the expected hash."
    )
    return Explanation(
        *hashes, equivalent, tuple(findings or [unexplained]), changes, schema, pairing
    )


def _changes(states: _States, schemas: JsonObject) -> tuple[Change, ...]:
    schema = {
        name: TableSchema(_key(states, name, schemas))
        for name in {**states.initial, **states.actual}
        if states.initial.get(name) != states.actual.get(name)
    }
    return tuple(changes_between(schema, states.initial, states.actual))


def _key(states: _States, table: str, schemas: JsonObject) -> tuple[str, ...]:
    return tables.row_key(states.versions(table), schemas.get(table, {}).get("key"))


def _differences(states: _States, schemas: JsonObject, diff: Any) -> _Differences:
    keys: dict[str, tuple[str, ...]] = {}
    ignored: dict[str, set[str]] = {}
    doubtful: dict[str, set[str]] = {}
    for name in {**states.initial, **states.actual, **states.expected}:
        initial, actual, expected = versions = states.versions(name)
        if identical(initial, actual) and identical(initial, expected):
            continue
        keys[name] = _key(states, name, schemas)
        if name in schemas:
            doubtful[name] = ignored[name] = tables.declared_ignored(versions, schemas[name])
        else:
            hashed = tables.fields_in_diff(diff, name) | set(keys[name])
            doubtful[name] = set(tables.fields_of(versions)) - hashed
            ignored[name] = tables.fields_differing_by_position(actual, expected) - hashed

    if (found := _compare(_as_hashed(states, doubtful), keys, doubtful)).findings:
        return found._replace(schema=_whole_schema(states, schemas, found.schema))
    # A doubtful field cannot be named, but it may still tell two rows apart.
    view = _as_hashed(states, ignored)
    why = _why_equivalent_states_differ(view)
    if why is None or (doubtful != ignored and _compare(view, keys, ignored).findings):
        return _Differences([])
    message = f"The records are equivalent to the expected ones, but their hash differs: {why}."
    return _Differences([Finding(kind="check", message=message)], equivalent=True)


def _whole_schema(states: _States, schemas: JsonObject, compared: Schema) -> Schema:
    """Also the tables that ended as they began, since a call may have written to them meanwhile."""
    schema = {}
    for name in {**states.initial, **states.actual, **states.expected}:
        table = compared.get(name) or TableSchema(_key(states, name, schemas))
        ignored = tables.declared_ignored(states.versions(name), schemas.get(name, {}))
        schema[name] = replace(table, ignored=ignored)
    return schema


def _as_hashed(states: _States, ignored: Mapping[str, Set[str]]) -> _States:
    def view(state: Tables) -> Tables:
        return {name: tables.hashed_rows(state.get(name, []), ignored[name]) for name in ignored}

    return _States(*map(view, states))


def _compare(
    view: _States, keys: Mapping[str, tuple[str, ...]], ignored: Mapping[str, Set[str]]
) -> _Differences:
    keys = {name: key if ignored[name].isdisjoint(key) else () for name, key in keys.items()}
    with_ids = [name for name, key in keys.items() if key == ("id",)]
    ours, theirs = (
        {name: tables.new_ids(view.initial[name], state[name]) for name in with_ids}
        for state in (view.actual, view.expected)
    )
    generated = {name: ours[name] + theirs[name] for name in with_ids}
    schema = {}
    for name, key in keys.items():
        references = dict(tables.references(view.versions(name), generated))
        # The hash makes no allowance for rounding or spelling, so its explanation makes none.
        fields = tables.fields_of(view.versions(name))
        schema[name] = TableSchema(key, references=references, exact=set(fields))
        for referring, target in references.items():
            for state in view:
                tables.respell_references(state, name, referring, generated[target])
    diff = compare(schema, view.initial, State(view.actual, ours), State(view.expected, theirs))
    # A starting row may point to an id that only one side went on to create. It is not at fault.
    telling = [
        finding
        for finding in diff.findings
        if finding.kind == "wrong_value" or not identical(finding.actual, finding.expected)
    ]
    return _Differences(telling or diff.findings, schema=schema, pairing=diff.pairing)


def _why_equivalent_states_differ(view: _States) -> str | None:
    """None when nothing that we can see accounts for it."""

    def exactly(row: JsonObject) -> str:
        return json.dumps(row, sort_keys=True)

    def same_rows(name: str, spell: Callable[[JsonObject], Hashable]) -> bool:
        return Counter(map(spell, view.actual[name])) == Counter(map(spell, view.expected[name]))

    causes: dict[str, list[str]] = {}
    for name, rows in view.actual.items():
        if not same_rows(name, canonical):
            cause = "generated ids are assigned differently"
        elif not same_rows(name, exactly):
            cause = "a number is spelt differently, such as 33 for 33.0,"
        elif rows != view.expected[name] and "id" not in tables.fields_of([rows]):
            cause = "the rows are in another order"
        else:
            continue
        causes.setdefault(cause, []).append(name)
    return "; ".join(f"{cause} in {', '.join(names)}" for cause, names in causes.items()) or None
