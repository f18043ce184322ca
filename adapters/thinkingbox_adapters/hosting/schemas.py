"""Tool schemas in the form that upstream's proxy shows to a model."""

from typing import Any

from thinkingbox_adapters.hosting.connection import ServerFailure
from thinkingbox_env.jsondata import JsonObject


def normalise_tools(listed: list[JsonObject]) -> list[JsonObject]:
    tools: dict[str, JsonObject] = {}
    for tool in listed:
        name = tool["name"]
        if name in tools:
            raise ServerFailure(f"lists the tool {name!r} twice")
        try:
            schema = normalise_schema(tool["inputSchema"])
        except ValueError as error:
            raise ServerFailure(f"gives {name!r} a schema that {error}") from None
        description = tool.get("description") or ""
        tools[name] = {"name": name, "description": description, "inputSchema": schema}
    return list(tools.values())


def normalise_schema(root: JsonObject) -> JsonObject:
    """Inline references, and drop the titles of the root and of its direct properties."""
    schema: JsonObject = _inline(root, root, ())
    schema.pop("$defs", None)
    for node in (schema, *(schema.get("properties") or {}).values()):
        if isinstance(node, dict):
            node.pop("title", None)
    return schema


def _inline(node: Any, root: JsonObject, trail: tuple[str, ...]) -> Any:
    if isinstance(node, list):
        return [_inline(item, root, trail) for item in node]
    if not isinstance(node, dict):
        return node
    reference = node.get("$ref")
    if not isinstance(reference, str):
        return {key: _inline(value, root, trail) for key, value in node.items()}
    if reference in trail:
        raise ValueError(f"refers to itself through {reference}")
    target: Any = root if reference.startswith("#/") else None
    for step in reference.split("/")[1:]:
        key = step.replace("~1", "/").replace("~0", "~")
        target = target.get(key) if isinstance(target, dict) else None
    if target is None:
        raise ValueError(f"refers to {reference}, which it does not define")
    return _inline(target, root, (*trail, reference))
