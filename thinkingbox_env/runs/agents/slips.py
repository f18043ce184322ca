"""Small, plausible mistakes in a tool call."""

import re
from collections.abc import Iterator
from datetime import date, timedelta
from typing import Any

from thinkingbox_env.jsondata import JsonObject
from thinkingbox_env.records.json_schema import schema_forms

_DATE = re.compile(r"\d{4}-\d\d-\d\d")


def wrong_values(arguments: JsonObject, schema: JsonObject) -> Iterator[tuple[str, JsonObject]]:
    """The arguments with one choice, flag, number or date altered, beside that argument's name.

    Free text and ids are left alone: the first is seldom graded, and a tool refuses the second.
    """

    def alter(values: JsonObject, described: JsonObject) -> Iterator[tuple[str, JsonObject]]:
        for name, value in values.items():
            forms = schema_forms(described.get("properties", {}).get(name), schema)
            if isinstance(value, dict):
                nested = next((form for form in forms if "properties" in form), {})
                for inner, altered in alter(value, nested):
                    yield f"{name}.{inner}", {**values, name: altered}
            elif (other := _other_value(value, forms)) is not None:
                yield name, {**values, name: other}

    return alter(arguments, schema)


def _other_value(value: Any, forms: list[JsonObject]) -> Any:
    if value is None:
        return None
    if choices := [choice for form in forms for choice in form.get("enum", ())]:
        return next((choice for choice in reversed(choices) if choice not in (value, None)), None)
    if isinstance(value, bool):
        return not value
    if isinstance(value, int | float):
        return round(value - 1 if value > 1 else value + 1, 6)
    if isinstance(value, str) and _DATE.match(value):
        try:
            return f"{date.fromisoformat(value[:10]) + timedelta(days=1)}{value[10:]}"
        except (ValueError, OverflowError):
            return None
    return None
