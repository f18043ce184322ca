"""Gives the reference's generated ids as the episode knows them, for the wording of findings."""

import re
from collections.abc import Callable, Iterable
from typing import Any

from thinkingbox_env.grading.links import GeneratedId, Links, Pairing
from thinkingbox_env.grading.references import is_measure
from thinkingbox_env.grading.showing import Phrase
from thinkingbox_env.grading.values import canonical
from thinkingbox_env.jsondata import JsonObject, map_leaves
from thinkingbox_env.lazy import once
from thinkingbox_env.records.schema import SEQUENCE, Schema, State

_LEAST_TELLING_TEXT = 6


class Retelling:
    def __init__(self, schema: Schema, actual: State, expected: State, pairing: Pairing) -> None:
        self._schema, self._actual, self._expected = schema, actual, expected
        self._ours = {other: own[1] for own, other in pairing.items()}

    def value(self, table: str, row: JsonObject, field: str) -> Any:
        """A field of one of the reference's rows."""
        stored = row.get(field)
        # Links replace an id that stands alone, and none may be replaced twice.
        begun = map_leaves(stored, lambda leaf: leaf if leaf in self._texts else self._inside(leaf))
        told = self._links.rename_field(table, row | {field: begun}, field, self._name)
        if canonical(told) == canonical(begun):
            return begun
        if isinstance(told, Phrase) and self.is_drawn_for(table, row, field):
            return Phrase("a value that the database draws from its sequence")
        return str(told) if isinstance(stored, str) and isinstance(told, int) else told

    def call(self, step: JsonObject, new: Callable[[str, Any], Any]) -> JsonObject:
        """A step of the reference. `new` gives the paired id that a named argument holds."""

        def retold(name: str, value: Any) -> Any:
            if isinstance(value, dict):
                return {field: retold(field, item) for field, item in value.items()}
            if isinstance(value, list):
                return [retold(name, item) for item in value]
            paired = new(name, value)
            return self._inside(value) if paired == value else paired

        return step | {"arguments": retold("", step["arguments"])}

    def _inside(self, value: Any) -> Any:
        """For the ids that can be recognised anywhere, even within a longer text."""
        if not (self._texts and isinstance(value, str)):
            return value
        return self._in_text.sub(lambda found: str(self._name(self._texts[found[0]])), value)

    def is_drawn_for(self, table: str, row: JsonObject, field: str) -> bool:
        """Whether a sequence filled this field of one of the reference's rows."""
        owner = self._schema[table].counter(field)
        return owner is not None and row.get(field) in self._expected.generated.get(owner, ())

    def hides_a_number(self, table: str, field: str, actual: Any, expected: Any) -> bool:
        """Whether two values differ only in what sequences gave, where that is not followed."""
        if is_measure(field) or self._schema[table].target(table, field, {}) is not None:
            return False
        ours, theirs = _undrawn(actual, self._actual), _undrawn(expected, self._expected)
        return canonical(ours) == canonical(theirs) != canonical(expected)

    def _name(self, other: GeneratedId) -> Any:
        if other in self._ours:
            return self._ours[other]
        owner = other[0]
        for name, table in self._schema.items():
            for field in (field for field in table.counters if table.counter(field) == owner):
                return Phrase(f"the {field} of the new row of {name}")
        is_table = owner in self._expected.tables
        return Phrase(f"the new row of {owner}" if is_table else "a newly generated value")

    @once
    def _links(self) -> Links:
        return Links(self._schema, self._expected.generated)

    @once
    def _texts(self) -> dict[str, GeneratedId]:
        return {
            key: (owner, key)
            for owner, keys in self._expected.generated.items()
            if not owner.startswith(SEQUENCE)
            for key in keys
            if isinstance(key, str) and len(key) >= _LEAST_TELLING_TEXT and not key.isdigit()
        }

    @once
    def _in_text(self) -> re.Pattern[str]:
        return re.compile(rf"(?<![^\W_])(?:{_any_of(self._texts)})(?![^\W_])")


def _any_of(texts: Iterable[str]) -> str:
    return "|".join(map(re.escape, sorted(texts, key=len, reverse=True)))


def _undrawn(value: Any, state: State) -> Any:
    """With a blank for each number that a sequence gave."""
    drawn = {
        digits.lstrip("0")
        for owner, values in state.generated.items()
        if owner.startswith(SEQUENCE)
        for each in values
        for digits in re.findall(r"\d+", str(each))[-1:]
    }

    def blanked(leaf: Any) -> Any:
        if type(leaf) not in (int, str):
            return leaf
        text = re.sub(r"\d+", lambda n: "#" if n[0].lstrip("0") in drawn else n[0], str(leaf))
        return leaf if text == str(leaf) else text

    return map_leaves(value, blanked) if drawn else value
