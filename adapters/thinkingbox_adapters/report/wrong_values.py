"""Where a finding's wrong value stands in the arguments or the result of the call behind it."""

import json
from collections.abc import Iterator, Sequence
from contextlib import suppress
from decimal import Decimal, InvalidOperation
from typing import Any

from thinkingbox_env.grading.showing import show
from thinkingbox_env.jsondata import JsonObject, JsonPath
from thinkingbox_env.records.verdict import Finding
from thinkingbox_env.scores.findings import place_of


def in_arguments(arguments: JsonObject, findings: Sequence[Finding]) -> list[tuple[JsonPath, str]]:
    """Each place with a note. An argument of another name counts if it alone holds the value."""
    marks = []
    for finding in findings:
        places = _holding(arguments, finding)
        is_telling = len(places) == 1 and not isinstance(finding.actual, bool | None)
        if found := _named(places, finding) or (places if is_telling else []):
            marks += [(place, _note(finding)) for place in found]
    return marks


def in_result(text: str, findings: Sequence[Finding]) -> list[tuple[JsonPath, str]]:
    """A result may list other rows too, so a value that stands twice is not marked."""
    with suppress(ValueError, RecursionError):
        result = json.loads(text)
        found = ((_named(_holding(result, each), each), each) for each in findings if each.table)
        return [(places[0], _note(each)) for places, each in found if len(places) == 1]
    return []


def _holding(value: Any, finding: Finding) -> list[JsonPath]:
    if finding.field is None:
        return []
    return [path for path, part in _parts(value) if path and _is_same(part, finding.actual)]


def _named(places: Sequence[JsonPath], finding: Finding) -> list[JsonPath]:
    return [place for place in places if place[-1] == finding.field]


def _parts(value: Any, path: JsonPath = ()) -> Iterator[tuple[JsonPath, Any]]:
    yield path, value
    if isinstance(value, dict | list):
        for name, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _parts(item, (*path, name))


def _is_same(given: Any, stored: Any) -> bool:
    """A tool may store "34" as 34.0."""
    if all(type(each) in (str, int, float) for each in (given, stored)):
        with suppress(InvalidOperation):
            return given == stored or Decimal(str(given)) == Decimal(str(stored))
    return type(given) is type(stored) and given == stored


def _note(finding: Finding) -> str:
    return f"{place_of(finding)} should be {show(finding.expected)}"
