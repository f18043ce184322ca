"""Compares a final state with the expected one, row by key, and says what differs."""

from collections import Counter
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from operator import is_
from typing import Any

from thinkingbox_env.grading.accepting import Accepted, Loosening, Unjudged
from thinkingbox_env.grading.changes import differing_fields, index_rows
from thinkingbox_env.grading.findings import Difference, GradedRow, definition_findings, explain
from thinkingbox_env.grading.links import GeneratedId, Links, Pairing, Renaming
from thinkingbox_env.grading.matchers import Matcher
from thinkingbox_env.grading.matching import pair_ids
from thinkingbox_env.grading.retelling import Retelling
from thinkingbox_env.grading.sameness import FRESH, Spelling, is_time
from thinkingbox_env.grading.values import canonical, identical, key_of
from thinkingbox_env.jsondata import JsonObject, digest
from thinkingbox_env.records.rows import narrowed
from thinkingbox_env.records.schema import SEQUENCE, Schema, State, Tables, TableSchema
from thinkingbox_env.records.verdict import Finding


@dataclass(frozen=True)
class StateDiff:
    findings: list[Finding]
    """Empty exactly when the states are equivalent, which is also when the hashes are equal."""
    actual_hash: str
    expected_hash: str
    pairing: Pairing
    """From the actual state's generated ids to the expected state's."""
    unjudged: Sequence[Unjudged] = ()


def compare(
    schema: Schema, initial: Tables, actual: State, expected: State, accept: Accepted | None = None
) -> StateDiff:
    """Generated ids, made-up values, row order, spelling and ignored fields make no difference."""
    diff = _with_tokens(schema, initial, actual, expected, accept or {})
    states = _sequences_as_given(actual), _sequences_as_given(expected)
    if not diff.findings or all(map(is_, states, (actual, expected))):
        return diff
    # The very same numbers are right, whether or not a sequence gave them on both sides.
    literal = _with_tokens(schema, initial, *states, accept or {})
    if literal.findings:
        return diff
    return replace(literal, actual_hash=diff.expected_hash, expected_hash=diff.expected_hash)


def _sequences_as_given(state: State) -> State:
    kept = {name: ids for name, ids in state.generated.items() if not name.startswith(SEQUENCE)}
    return state if len(kept) == len(state.generated) else replace(state, generated=kept)


def _with_tokens(
    schema: Schema, initial: Tables, actual: State, expected: State, accept: Accepted
) -> StateDiff:
    diff = _compare(schema, initial, actual, expected, accept)
    if diff.findings or not expected.tokens:
        return diff
    # Tokens are paired only now, since they would otherwise add a finding to each wrong row.
    paired = _compare(schema, initial, _tokens_as_ids(actual), _tokens_as_ids(expected), accept)
    return replace(paired, expected_hash=diff.expected_hash) if paired.findings else diff


def _tokens_as_ids(state: State) -> State:
    generated = {owner: list(ids) for owner, ids in state.generated.items()}
    keys = {key for ids in generated.values() for key in ids}
    for token, form in state.tokens.items():
        if token not in keys:
            generated.setdefault(f"(token) {form}", []).append(token)
    made_up = {
        table: {
            field: [value for value in values if str(value) not in state.tokens]
            for field, values in fields.items()
        }
        for table, fields in state.made_up.items()
    }
    return replace(state, generated=generated, made_up=made_up)


def _compare(
    schema: Schema, initial: Tables, actual: State, expected: State, accept: Accepted
) -> StateDiff:
    links = Links(schema, actual.generated), Links(schema, expected.generated)
    touched = [
        _TouchedTable(name, table, initial.get(name, ()), actual, expected, links)
        for name, table in schema.items()
        if not identical(actual.tables.get(name, ()), initial.get(name, ()))
        or not identical(expected.tables.get(name, ()), initial.get(name, ()))
    ]
    unjudged = [
        each
        for table in touched
        if table.name in accept
        for each in table.loosen(accept[table.name], links)
    ]
    pairing = pair_ids(
        *links,
        {table.name: [row.comparable for row in table.ours] for table in touched},
        {table.name: [row.comparable for row in table.theirs] for table in touched},
    )

    # Wrapping keeps a generated id apart from a given key that happens to be spelt the same.
    def as_expected(own: GeneratedId) -> Any:
        return {"generated": pairing[own][1]} if own in pairing else {"unpaired": own[1]}

    def as_generated(own: GeneratedId) -> Any:
        return {"generated": own[1]}

    differences: list[Difference] = []
    actual_changes, expected_changes = (
        [repr(entry) for entry in state.definitions.items()] for state in (actual, expected)
    )
    for table in touched:
        start = table.index(table.start)
        ours = table.index(table.ours, links[0], as_expected)
        theirs = table.index(table.theirs, links[1], as_generated)
        for index in ours | theirs:
            one, other = ours.get(index), theirs.get(index)
            if not (one and other) or differing_fields(one.comparable, other.comparable):
                differences.append(Difference(table.name, start.get(index), one, other))
        actual_changes += _departures(table.name, start, ours)
        expected_changes += _departures(table.name, start, theirs)
    findings = definition_findings(actual.definitions, expected.definitions)
    findings += explain(schema, differences, Retelling(schema, actual, expected, pairing))
    hashes = digest(sorted(actual_changes)), digest(sorted(expected_changes))
    return StateDiff(findings, *hashes, pairing, unjudged)


class _TouchedTable:
    """Of a table that either side changed, the rows that are in question, in all three states."""

    def __init__(
        self,
        name: str,
        table: TableSchema,
        initial: Sequence[JsonObject],
        actual: State,
        expected: State,
        links: Sequence[Links],
    ) -> None:
        versions = (initial, expected.tables.get(name, ()), actual.tables.get(name, ()))
        stored = _in_question(name, versions, links)
        spelling = Spelling(name, table, [row for v in stored for row in v], (actual, expected))
        self.name = name
        self.start, self.theirs, self.ours = (
            [GradedRow(row, spelling.of(row), {}) for row in rows] for rows in stored
        )
        self._table = table
        if not spelling.fresh.keys().isdisjoint(table.key):
            self._table = replace(table, key=())
        elif table.key and not spelling.fresh.keys().isdisjoint(table.stamps):
            self._excuse_stamps()

    def index(
        self, rows: list[GradedRow], links: Links | None = None, new: Renaming = str
    ) -> dict[Hashable, GradedRow]:
        renamed = [
            links.rename(self.name, row.comparable, new) if links else row.comparable
            for row in rows
        ]
        indexed = index_rows(renamed, self._table).items()
        return {
            index: row._replace(comparable=comparable)
            for (index, comparable), row in zip(indexed, rows, strict=True)
        }

    def loosen(self, rules: Mapping[str, Matcher], links: Sequence[Links]) -> list[Unjudged]:
        loosening = Loosening(self.name, self._table, rules, self.start)
        blank = [partial(side.rename, self.name, new=lambda _: None) for side in links]
        loosening.apply(self.ours, self.theirs, blank)
        return loosening.unjudged

    def _excuse_stamps(self) -> None:
        """A needless update leaves a new stamp on a row where the reference leaves the old one."""
        start, theirs = (
            {canonical(key_of(row.stored, self._table)): row for row in rows}
            for rows in (self.start, self.theirs)
        )
        for row in self.ours:
            key = canonical(key_of(row.stored, self._table))
            for field in self._table.stamps if key in start and key in theirs else ():
                was = start[key].comparable.get(field)
                is_new = row.comparable.get(field) is FRESH and is_time(row.stored[field])
                if is_new and theirs[key].comparable[field] == was:
                    row.comparable[field] = was


def _in_question(
    name: str, versions: Sequence[Sequence[JsonObject]], links: Sequence[Links]
) -> list[list[JsonObject]]:
    """Each version without the rows that all of them hold, and that no generated id bears on."""
    versions = narrowed(versions, [place for side in links for place in side.places_in(name)])
    spelt = [list(map(repr, rows)) for rows in versions]
    common = Counter(spelt[0]) & Counter(spelt[1]) & Counter(spelt[2])
    for row, text in zip(versions[0], spelt[0], strict=True):
        if any(side.in_keys_of(name, row) for side in links):
            del common[text]
    kept: list[list[JsonObject]] = []
    for rows, texts in zip(versions, spelt, strict=True):
        spare = common.copy()
        kept.append([])
        for row, text in zip(rows, texts, strict=True):
            spare[text] -= 1
            if spare[text] < 0:
                kept[-1].append(row)
    return kept


def _departures(
    name: str, start: dict[Hashable, GradedRow], rows: dict[Hashable, GradedRow]
) -> Iterator[str]:
    """How the table differs from its start, spelt the same way for equivalent tables."""
    for index, row in rows.items():
        if index not in start or differing_fields(start[index].comparable, row.comparable):
            fields = {field: value for field, value in row.comparable.items() if value is not None}
            yield repr((name, index, canonical(fields)))
    yield from (repr((name, index)) for index in start if index not in rows)
