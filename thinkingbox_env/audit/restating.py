"""Updates that change nothing: an agent that makes sure sets a new record to what it holds."""

import re
from collections.abc import Iterator

from thinkingbox_env.audit.ids import NewId, mentions, names_key_of
from thinkingbox_env.audit.trials import Step, Trial
from thinkingbox_env.backends.session import ToolSpec
from thinkingbox_env.jsondata import JsonObject
from thinkingbox_env.records.json_schema import schema_forms

_UPDATING_VERBS = frozenset({"edit", "modify", "set", "update"})


def restatements(steps: list[Step], reference: Trial) -> Iterator[Step]:
    """One for each new row and each tool that could update it, but that the reference spares."""
    inserts = {(change.table, str(change.key)): change for change in reference.verdict.changes}
    for new in (new for step in steps for new in step.creates):
        if (table := reference.records.schema.get(new.table)) is None:
            continue
        insert = inserts[new.table, new.key]
        fields = {
            name: value
            for name, value in insert.after.items()
            if value is not None and name not in (*table.key, *table.ignored)
        }
        used = {s.action["tool_name"] for s in steps if mentions(s.action["arguments"], [new])}
        for tool in reference.tools.values():
            if tool.name in used or _UPDATING_VERBS.isdisjoint(re.split(r"[\W_]+", tool.name)):
                continue
            if arguments := _arguments(tool, new, insert.key, fields):
                yield Step({"type": "call_tool", "tool_name": tool.name, "arguments": arguments})


def _arguments(tool: ToolSpec, new: NewId, key: object, fields: JsonObject) -> JsonObject | None:
    """The row's key, its table if the tool serves several, and values that the row holds."""
    schema = tool.input_schema
    arguments: JsonObject = {}
    for name, described in (schema.get("properties") or {}).items():
        forms = schema_forms(described, schema)
        choices = [str(choice) for form in forms for choice in form.get("enum", ())]
        if name in fields:
            arguments[name] = fields[name]
        elif name == "id" or names_key_of(name, new.table):
            arguments[name] = key
        elif tables := [choice for choice in choices if f"_{new.table}".endswith(f"_{choice}")]:
            arguments[name] = max(tables, key=len)
        elif fields and any(form.get("type") == "object" for form in forms):
            field = "status" if "status" in fields else next(iter(fields))
            arguments[name] = {field: fields[field]}
    complete = arguments.keys() >= set(schema.get("required") or ())
    return arguments if complete and mentions(arguments, [new]) else None
