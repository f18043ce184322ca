"""Reading the JSON Schema of a tool's arguments."""

from collections.abc import Iterator
from typing import Any

from thinkingbox_env.jsondata import JsonObject

_DEEPEST_REFERENCE = 8


def schema_forms(schema: Any, root: JsonObject, depth: int = 0) -> Iterator[JsonObject]:
    """The shapes that it allows, through references and unions."""
    if not isinstance(schema, dict) or depth > _DEEPEST_REFERENCE:
        return
    yield schema
    definitions = root.get("$defs") or root.get("definitions") or {}
    named = [definitions.get(str(schema["$ref"]).rpartition("/")[2])] if "$ref" in schema else []
    for part in (
        *named,
        *(p for union in ("anyOf", "oneOf", "allOf") for p in schema.get(union, ())),
    ):
        yield from schema_forms(part, root, depth + 1)
