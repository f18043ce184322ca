"""Arguments for a tool that has only a JSON Schema."""

from collections.abc import Iterator
from typing import Any

from thinkingbox_env.files.yaml_literal import Unquoted, typed_as_json
from thinkingbox_env.jsondata import JsonObject
from thinkingbox_env.records.json_schema import schema_forms

_EXAMPLES: JsonObject = {"integer": 1, "number": 1, "boolean": False, "array": [], "object": {}}
_FORMATS = {"date": "2000-01-01", "date-time": "2000-01-01T00:00:00Z"}
_FORMATS |= {"uuid": "00000000-0000-4000-8000-000000000000", "email": "a@example.com"}


def typed_by_schema(value: Any, schema: Any, root: JsonObject | None = None) -> Any:
    """A task file's values. `007` stays text where the tool takes text and no number."""
    root = schema if root is None else root
    forms = schema_forms(schema, root)
    if isinstance(value, dict):
        known = {name: each for form in forms for name, each in form.get("properties", {}).items()}
        other: Any = next(
            (form["additionalProperties"] for form in forms if "additionalProperties" in form), {}
        )
        return {
            str(n): typed_by_schema(item, known.get(n, other), root) for n, item in value.items()
        }
    if isinstance(value, list):
        items: Any = next((form["items"] for form in forms if "items" in form), {})
        return [typed_by_schema(item, items, root) for item in value]
    if not isinstance(value, Unquoted):
        return value
    kinds, typed = set(_kinds(forms)), typed_as_json(value)
    wanted = {"boolean"} if isinstance(typed, bool) else {"integer", "number"}
    return str(value) if "string" in kinds and not kinds & wanted else typed


def takes_object(schema: Any, root: JsonObject) -> bool:
    kinds = set(_kinds(schema_forms(schema, root)))
    return not kinds or "object" in kinds


def example_arguments(schema: JsonObject) -> JsonObject:
    """The least that the schema asks for."""
    examples = {}
    for name in schema.get("required", ()):
        forms = schema_forms(schema.get("properties", {}).get(name), schema)
        listed = [form["enum"][0] for form in forms if form.get("enum")]
        listed += [_FORMATS[form["format"]] for form in forms if form.get("format") in _FORMATS]
        examples[name] = listed[0] if listed else _EXAMPLES.get(next(_kinds(forms), ""), "1")
    return examples


def _kinds(forms: list[JsonObject]) -> Iterator[str]:
    for form in forms:
        kind = form.get("type", [])
        yield from [kind] if isinstance(kind, str) else kind
        yield from ("string" for choice in form.get("enum", ()) if isinstance(choice, str))
