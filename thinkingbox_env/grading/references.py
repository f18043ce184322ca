"""Infers which fields hold another table's generated keys, where no foreign key says so."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, TypeAlias

from thinkingbox_env.grading.values import canonical
from thinkingbox_env.jsondata import JsonObject
from thinkingbox_env.records.rows import written
from thinkingbox_env.records.schema import Schema, State, Tables, TableSchema, TargetByRow

Targets: TypeAlias = dict[tuple[str, str], str | TargetByRow]
"""A table and a field -> the target."""

_ID_WORDS = frozenset({"fk", "id", "ids", "key", "pk", "ref"})
_KEY_WORDS = _ID_WORDS | {"no", "nr", "num", "number"}
_ANY_ROW_WORDS = frozenset(
    {"affected", "entity", "new", "obj", "object", "record", "related", "row", "subject", "target"}
)
_OWN_TABLE_WORDS = frozenset({"next", "original", "parent", "prev", "previous"})
_MEASURE = re.compile(
    r"amount|balance|cents|cost|count$|days|fee|hours|minutes|points|price|qty|quantity|score|"
    r"size|stock|sum|total|weight|year"
)
# Smaller numbers are too common for a match to mean anything.
LEAST_TELLING_KEY = 100
_NAMED_IN_FULL = 3


def infer_references(schema: Schema, initial: Tables, state: State) -> Targets:
    """Fields that hold a generated key, if their name or all their other values bear that out."""
    inferred = _holding_keys(schema, initial, state)
    for place, owner, is_named in _holding_counters(schema, initial, state):
        if is_named or place not in inferred:
            inferred[place] = owner
    return inferred


def _holding_counters(
    schema: Schema, initial: Tables, state: State
) -> Iterator[tuple[tuple[str, str], str, bool]]:
    """Each field that holds what a sequence gave another, and whether it is named after that."""
    counters = [
        (name, field, owner, {str(each) for each in drawn if str(each).isdigit()})
        for name, table in schema.items()
        for field, owner in table.counters.items()
        if (drawn := _drawn(table, field, state))
    ]
    for name, table in schema.items() if counters else ():
        rows = state.tables.get(name, ())
        for field in table.fields if rows != initial.get(name) else ():
            own_key = table.key == (field,) and name in state.generated
            if own_key or field in table.references or _drawn(table, field, state):
                continue
            new = _held(written(rows), field)
            fits = {
                owner: fit
                for other, column, owner, drawn in counters
                if (shared := drawn & new)
                and _held(rows, field) - _held(initial.get(name, ()), field)
                <= _held(state.tables[other], column) | drawn
                and (fit := _counter_fit(field, other, column, shared))
            }
            best = [owner for owner, fit in fits.items() if fit == max(fits.values())]
            if len(best) == 1:
                yield (name, field), best[0], fits[best[0]] == _NAMED_IN_FULL


def _drawn(table: TableSchema, field: str, state: State) -> Sequence[Any]:
    return state.generated.get(table.counter(field) or "", ())


def names_counter(name: str, table: str, column: str) -> bool:
    """As `rental_number` does for `rentals.number`."""
    noun = _noun(table.rpartition(".")[2])
    return _noun(name).endswith(noun + _noun(column).removeprefix(noun))


def _counter_fit(field: str, table: str, column: str, shared: set[str]) -> int:
    """For `rentals.number`, the best is `rental_number`, then `rental_no`, then a long number."""
    words, noun = _words(field), _noun(table.rpartition(".")[2])
    if names_counter(field, table, column):
        return _NAMED_IN_FULL
    if _noun("_".join(word for word in words if word not in _KEY_WORDS)).endswith(noun):
        return 2
    return int(not is_measure(field) and min(map(int, shared)) >= LEAST_TELLING_KEY)


def _holding_keys(schema: Schema, initial: Tables, state: State) -> Targets:
    new_keys = {
        name: set(map(str, keys))
        for name, keys in state.generated.items()
        if name in schema and any(str(key).isdigit() for key in keys)
    }
    every_new_key = set[str]().union(*new_keys.values())
    inferred: Targets = {}
    for name, table in schema.items() if every_new_key else ():
        rows = state.tables.get(name, ())
        if not rows or rows == initial.get(name):
            continue
        for field in rows[0]:
            own_key = table.key == (field,) and name in state.generated
            if own_key or field in table.references or _drawn(table, field, state):
                continue
            if not every_new_key.isdisjoint(_held(written(rows), field)):
                guess = _Guess(schema, initial, new_keys, name, field, _held(rows, field))
                if target := _named_in_row(schema, new_keys, rows, field) or guess.target():
                    inferred[name, field] = target
    return inferred


def is_measure(name: str) -> bool:
    """Whether a field's name suggests a quantity, which equals a key only by chance."""
    return _MEASURE.search("_".join(_words(name))) is not None


def with_references(schema: Schema, targets: Targets) -> Schema:
    extended = dict(schema)
    for (name, field), target in targets.items():
        if name in extended:
            references = {**extended[name].references, field: target}
            extended[name] = replace(extended[name], references=references)
    return extended


class _Guess:
    """The one table that a field refers to."""

    def __init__(
        self,
        schema: Schema,
        initial: Tables,
        new_keys: Mapping[str, set[str]],
        name: str,
        field: str,
        held: set[str],
    ) -> None:
        self._schema, self._initial, self._name, self._held = schema, initial, name, held
        self._field = field
        self._new_keys = new_keys
        words = _words(field)
        self._stem = [word for word in words if word not in _KEY_WORDS]
        self._is_named_as_key = self._stem != words
        if len(words) == 1 and len(words[0]) > 2 and words[0].endswith("id"):
            self._stem, self._is_named_as_key = [words[0][:-2]], True
        self._says_id = field.lower().endswith("id") or not _ID_WORDS.isdisjoint(words)
        self._matches = {
            table: keys & held
            for table, keys in new_keys.items()
            if keys & held and not self._is_own_number(table)
        }
        self._is_measure = not self._is_named_as_key and is_measure(field)

    def target(self) -> str | None:
        if self._is_measure:
            return None
        fits = {
            name: self._fit(name) for name, table in self._schema.items() if len(table.key) == 1
        }
        if best := max(fits.values(), default=0):
            named = [name for name in self._matches if fits.get(name) == best]
            if len(named) == 1 and best > 1:
                return named[0]
            candidates = [name for name in named if self._holds_only_keys_of(name)]
            if candidates or best > 1:
                return self._only(candidates)
        any_row = _ANY_ROW_WORDS.issuperset(self._stem) and bool(self._stem or self._says_id)
        return self._only(
            name
            for name, keys in self._matches.items()
            if (any_row or all(int(key) >= LEAST_TELLING_KEY for key in keys if key.isdigit()))
            and self._holds_only_keys_of(name)
        )

    def _only(self, names: Iterable[str]) -> str | None:
        found = list(names)
        found = [name for name in found if name != self._name] or found
        return found[0] if len(found) == 1 else None

    def _fit(self, table: str) -> int:
        """How well the field's name fits the table's: 3 is the same, and 1 an abbreviation."""
        nouns = [_stem_of(word) for word in _words(table)]
        others = {word for word in self._stem[:-1] if _stem_of(word) not in nouns}
        # Without a word such as id, `sort_order` is no order.
        is_plain = self._is_named_as_key or others <= _OWN_TABLE_WORDS | _ANY_ROW_WORDS
        if not self._stem or not is_plain:
            return 0
        noun = _stem_of(self._stem[-1])
        if "".join(map(_stem_of, self._stem)).endswith("".join(nouns)):
            return 3
        if nouns[-1:] == [noun] or (table == self._name and self._stem[-1] in _OWN_TABLE_WORDS):
            return 2
        letters = ".*".join(map(re.escape, noun))
        is_short = self._is_named_as_key or len(noun) > 2
        return int(is_short and any(re.match(letters, "".join(nouns[at:])) for at in (0, -1)))

    def _holds_only_keys_of(self, table: str) -> bool:
        old_keys = _held(self._initial.get(table, ()), self._schema[table].key[0])
        strays = self._held - old_keys - self._new_keys[table]
        # A few rows of the starting state may have lost their parent.
        orphans = _held(self._initial.get(self._name, ()), self._field)
        return strays <= orphans and 2 * len(strays) < len(self._held)

    def _is_own_number(self, table: str) -> bool:
        """Whether the table numbers its rows in a field of this name, as with `line_no`."""
        is_twin = self._field in set(self._schema[table].fields) - set(self._schema[table].key)
        return is_twin and not self._says_id and _OWN_TABLE_WORDS.isdisjoint(self._stem)


def _named_in_row(
    schema: Schema, new_keys: Mapping[str, set[str]], rows: Sequence[JsonObject], field: str
) -> TargetByRow | None:
    """A log's `row_id`, beside a field that holds the name of a table."""
    if not (_KEY_WORDS | _ANY_ROW_WORDS).issuperset(set(_words(field)) - {"item", "resource"}):
        return None
    nouns = {_noun(name): name for name in schema}
    for other in rows[0]:
        labels = {row[other] for row in rows if isinstance(row[other], str)}
        tables = {label: table for label in labels if (table := _table_in(label, nouns))}
        if any(
            str(row[field]) in new_keys.get(tables[row[other]], ())
            for row in rows
            if isinstance(row[other], str) and row[other] in tables
        ):
            return TargetByRow(other, tables)
    return None


def _table_in(label: str, nouns: Mapping[str, str]) -> str | None:
    """The table in `orders`, `Order` or `order.created`."""
    first, *_ = re.split(r"[.: ]", label)
    return nouns.get(_noun(first)) or nouns.get(_noun(first.rpartition("_")[0]))


def _held(rows: Sequence[JsonObject], field: str) -> set[str]:
    cells = (row.get(field) for row in rows)
    values: Iterable[Any] = (
        v for cell in cells for v in (cell if isinstance(cell, list) else [cell])
    )
    spelt = (canonical(value) for value in values if value)
    return {str(value) if type(value) in (int, str) else "?" for value in spelt}


def _words(name: str) -> list[str]:
    return [word.lower() for word in re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+", name)]


def _noun(name: str) -> str:
    return "".join(map(_stem_of, _words(name)))


def _stem_of(word: str) -> str:
    """A stem that a noun shares with its plural."""
    return re.sub(r"(ies|y)$", "i", word).rstrip("es") or word
