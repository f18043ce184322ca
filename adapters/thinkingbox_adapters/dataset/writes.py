"""Finds what each call wrote, by making the calls again on sealed servers and watching the rows."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import closing

from thinkingbox_adapters.hosting.sealed import SealedGroup
from thinkingbox_adapters.upstream.explain import changes_of
from thinkingbox_adapters.upstream.tables import is_tables
from thinkingbox_env.jsondata import JsonObject
from thinkingbox_env.records.schema import Schema, Tables
from thinkingbox_env.records.transcript import Change, ToolCall


def reported(effects: Mapping[str, JsonObject], which: str) -> Tables | None:
    """The `initial`, `result` or `golden` tables, if every server gives its own."""
    states = [report.get(f"{which}_db_state") for report in effects.values()]
    if not states or not all(map(is_tables, states)):
        return None
    tables = {name: rows for state in states for name, rows in (state or {}).items()}
    return tables if len(tables) == sum(len(state or ()) for state in states) else None


def replay_writes(
    open_fresh: Callable[[], SealedGroup | None],
    calls: Iterable[ToolCall],
    schema: Schema,
    effects: Mapping[str, JsonObject],
    which: str,
) -> dict[str, list[Change]] | None:
    """By call. None unless the calls lead to the `result` or `golden` state of `effects` again."""
    if (group := open_fresh()) is None:
        return None
    with closing(group):

        def read_slowly(_: Tables) -> Tables:
            return reported(group.effects(), "result") or {}

        def read_quickly(before: Tables) -> Tables:
            changed = group.changed_tables()
            return read_slowly(before) if changed is None else {**before, **changed}

        state: Tables = group.changed_tables() or {}
        read = read_quickly if state == reported(effects, "initial") else read_slowly
        if read is read_slowly:
            state = read(state)
        writes = {}
        for call in calls:
            group.call_tool(call.name, call.arguments)
            before, state = state, read(state)
            writes[call.id] = changes_of(schema, before, state)
        if state == reported(effects, which):
            return writes
        # Times and other fields that the hash leaves out may differ.
        again = group.effects()
        is_same = state == reported(again, "result") and all(
            again[server].get("result_db_hash") == report[f"{which}_db_hash"]
            for server, report in effects.items()
        )
        return writes if is_same else None
