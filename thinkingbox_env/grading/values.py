"""When two stored values are the same, and how a value reads in a sentence."""

import json
from collections.abc import Hashable
from typing import Any

from thinkingbox_env.grading.schema import TableSchema
from thinkingbox_env.jsondata import JsonObject

_SHOWN_CHARACTERS = 120


def canonical(value: Any) -> Hashable:
    """Equal for `33` and `33.0`, and for `0.3` and `0.1 + 0.2`; unequal for `1` and `true`."""
    if isinstance(value, bool):
        return ("bool", value)
    if isinstance(value, float):
        rounded = value if value.is_integer() else float(f"{value:.15g}")
        if rounded != rounded:
            return ("nan",)
        return int(rounded) if rounded.is_integer() else rounded
    if isinstance(value, dict):
        return ("object", *((name, canonical(value[name])) for name in sorted(value)))
    if isinstance(value, list | tuple):
        return ("list", *map(canonical, value))
    scalar: Hashable = value
    return scalar


def identical(first: Any, second: Any) -> bool:
    """A quick test that implies sameness. `==` alone would take `1` for `true`."""
    return first is second or (first == second and repr(first) == repr(second))


def graded_fields(row: JsonObject, table: TableSchema) -> JsonObject:
    if not table.ignored:
        return row
    return {name: value for name, value in row.items() if name not in table.ignored}


def key_of(row: JsonObject, table: TableSchema) -> Any:
    """The row's key as findings give it: one value, a list of several, or None."""
    values = [row.get(name) for name in table.key]
    return values[0] if len(values) == 1 else values or None


def show(value: Any) -> str:
    return _cut(json.dumps(value, ensure_ascii=False, default=str))


def show_apart(first: Any, second: Any) -> tuple[str, str]:
    """Two values, cut around the point where they differ if they are too long to show whole."""
    texts = [json.dumps(value, ensure_ascii=False, default=str) for value in (first, second)]
    differing = (at for at, (one, other) in enumerate(zip(*texts, strict=False)) if one != other)
    shared = next(differing, min(map(len, texts)))
    if shared < _SHOWN_CHARACTERS // 2 or max(map(len, texts)) <= _SHOWN_CHARACTERS:
        return _cut(texts[0]), _cut(texts[1])
    start = shared - _SHOWN_CHARACTERS // 3
    return _cut(f"…{texts[0][start:]}"), _cut(f"…{texts[1][start:]}")


def _cut(text: str) -> str:
    return text if len(text) <= _SHOWN_CHARACTERS else text[: _SHOWN_CHARACTERS - 1] + "…"


def show_fields(fields: JsonObject) -> str:
    return ", ".join(f"{name}={show(value)}" for name, value in fields.items())


def name_row(table: str, key: Any) -> str:
    if key is None:
        return f"a row of {table}"
    return f"{table} {key if isinstance(key, str) else show(key)}"
