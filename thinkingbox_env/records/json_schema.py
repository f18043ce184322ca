"""Reading the JSON Schema of a tool's arguments."""

from typing import Any

from thinkingbox_env.jsondata import JsonObject

_DEEPEST_REFERENCE = 8


def schema_forms(schema: Any, root: JsonObject, depth: int = 0) -> list[JsonObject]:
    """The shapes that it allows, through references and unions."""
    if not isinstance(schema, dict) or depth > _DEEPEST_REFERENCE:
        return []
    definitions = root.get("$defs") or root.get("definitions") or {}
    named = [definitions.get(str(schema["$ref"]).rpartition("/")[2])] if "$ref" in schema else []
    united = [part for union in ("anyOf", "oneOf", "allOf") for part in schema.get(union, ())]
    inner = [form for part in (*named, *united) for form in schema_forms(part, root, depth + 1)]
    return [schema, *inner]
