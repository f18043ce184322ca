"""Puts a validation error in the words of someone who is writing YAML."""

from typing import Any

from pydantic import BaseModel
from pydantic_core import ErrorDetails

from thinkingbox_env.errors import one_of
from thinkingbox_env.files.yaml_tree import Location
from thinkingbox_env.jsondata import JsonObject


def explain(error: ErrorDetails, model: type[BaseModel]) -> str:
    kind, found = error["type"], error["input"]
    if kind == "extra_forbidden":
        return f"unknown field.{_field_hint(model.model_json_schema(), error['loc'])}"
    if kind == "missing":
        return "this field is required."
    if kind in ("model_type", "dict_type"):
        fields = _fields_at(model.model_json_schema(), error["loc"])
        hint = f" Its fields are {', '.join(fields)}." if fields else ""
        return f"expected a mapping of `name: value` pairs.{hint}"
    if kind == "list_type":
        return "expected a list. Start each item with '- ', or put the items in [brackets]."
    if kind == "string_type":
        hint = " Quote text that holds ': '." if isinstance(found, dict) else ""
        return f"expected text.{hint}"
    problem = f"{error['msg'].removeprefix('Value error, ')}."
    return f"{problem} Found {str(found)!r}." if isinstance(found, str) else problem


def punctuation_hint(data: Any, where: Location, lines: dict[Location, int]) -> str:
    """Inside {braces}, a stray comma or a missing space makes a key that has no value."""
    try:
        for part in where[:-1]:
            data = data[part]
        if not isinstance(data, dict) or data[where[-1]] is not None:
            return ""
    except (LookupError, TypeError):
        return ""
    if ":" in str(where[-1]):
        return " Put a space after the colon."
    earlier = list(data)[: list(data).index(where[-1])]
    if earlier and lines.get((*where[:-1], earlier[-1])) == lines.get(where):
        return f" If this is the rest of {earlier[-1]}, quote that value: a comma ends it."
    return ""


def _field_hint(schema: JsonObject, where: Location) -> str:
    name, allowed = str(where[-1]), _fields_at(schema, where[:-1])
    top = _fields_at(schema, ())
    if where[:-1] and name in top:
        return " It belongs at the top level, with no indent."
    for section in top if not where[:-1] else ():
        if name in _fields_at(schema, (section,)):
            return f" It belongs under `{section}:`."
    return one_of(name, allowed)


def _fields_at(schema: JsonObject, where: Location) -> list[str]:
    def resolved(part: JsonObject) -> JsonObject:
        part = next((form for form in part.get("anyOf", ()) if "$ref" in form), part)
        target: JsonObject = schema.get("$defs", {}).get(part.get("$ref", "").rpartition("/")[2])
        return target or part

    part = resolved(schema)
    for step in where:
        inner = part.get("items") if isinstance(step, int) else part.get("properties", {}).get(step)
        part = resolved(inner or {})
    return list(part.get("properties", ()))
