"""The JSON Schema of a task file, for editors."""

import json

from thinkingbox_env.jsondata import JsonObject
from thinkingbox_env.workflows.task_file import FORMAT_VERSION, GRADED_PARTS, TaskFile, WrittenFault

# We read every scalar as text until its use gives it a type. An editor types it at once.
_ANY_SCALAR = {"type": ["string", "number", "boolean"]}
_PLACEHOLDER = {"type": "string", "pattern": r"^\$[a-z_][a-z0-9_]*(\.\w+)?$"}


def task_schema_text() -> str:
    schema = TaskFile.model_json_schema()
    schema["$defs"]["WrittenFault"] = WrittenFault.model_json_schema()
    fields = schema["properties"]
    parts = {name: part["properties"] for name, part in schema["$defs"].items()}
    fields["format"] |= {"minimum": 1, "maximum": FORMAT_VERSION}
    for step in (fields["reference"]["items"], fields["alternatives"]["items"]["items"]):
        step.update(minProperties=1, maxProperties=1)
    listed = {"type": "array", "items": {"$ref": "#/$defs/WrittenFault"}}
    fields["faults"]["anyOf"] = [listed, {"type": ["number", "string", "object", "null"]}]
    parts["UserSection"]["facts"]["additionalProperties"] = _ANY_SCALAR
    parts["Vary"]["ids"]["items"] = _ANY_SCALAR
    counts = [{"type": "integer", "minimum": 0}, {"type": ["object", "null"]}, _PLACEHOLDER]
    parts["WrittenRequire"]["count"]["anyOf"] = counts
    for part in (schema, *schema["$defs"].values()):
        for name, field in part["properties"].items():
            if name not in part.get("required", ()):
                _allow_empty(field)
    schema["anyOf"] = [{"required": [name]} for name in GRADED_PARTS]
    dialect = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
    return json.dumps(dialect | schema, indent=2) + "\n"


def _allow_empty(field: JsonObject) -> None:
    if "$ref" in field:
        field["anyOf"] = [{"$ref": field.pop("$ref")}]
    if "anyOf" in field and {"type": "null"} not in field["anyOf"]:
        field["anyOf"].append({"type": "null"})
    if "type" in field:
        field["type"] = [field["type"], "null"]
    if "enum" in field:
        field["enum"].append(None)
