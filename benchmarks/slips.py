"""Right routes through a task, and the slips that can be placed on them.

It knows nothing of blame: a route is right if it passes, and a slip is what was put in its place.
"""

import random
from collections.abc import Iterator, Sequence
from contextlib import closing
from typing import Any, NamedTuple

from thinkingbox_env.jsondata import JsonObject, map_leaves
from thinkingbox_env.options import BackendOptions
from thinkingbox_env.records.schema import Records
from thinkingbox_env.runs.agents.slips import wrong_values
from thinkingbox_env.tasks.task import Task
from thinkingbox_env.testing import play, say

KINDS = (
    "wrong value",
    "omitted value",
    "wrong row",
    "skipped step",
    "failed attempt",
    "extra write",
)


class Call(NamedTuple):
    name: str
    arguments: JsonObject
    steps: frozenset[int] = frozenset()
    """The reference's steps that it stands for, from 1. Only such a call gets a slip."""

    def given(self, arguments: JsonObject) -> "Call":
        return self._replace(arguments=arguments)


Route = list[Call]


class Slip(NamedTuple):
    kind: str
    at: int
    """The place in the route."""
    call: Call | None
    """It replaces the call there or, if it is an extra write, follows it."""


def reworded_route(task: Task) -> Route:
    """The reference with each sentence in other words, as a model's would be, if that passes."""

    def reword(value: object) -> object:
        return f"In short: {value}" if isinstance(value, str) and value.count(" ") > 3 else value

    route = [
        Call(step["tool_name"], step["arguments"], frozenset({number}))
        for number, step in enumerate(task.reference, start=1)
    ]
    reworded = [call.given(map_leaves(call.arguments, reword)) for call in route]
    return _first_that_passes(task, [reworded]) or route


def roundabout_route(task: Task, route: Route, chance: random.Random) -> Route:
    """With updates merged or split, steps swapped, a call repeated, and mistakes put right."""
    with closing(task.open(BackendOptions())) as session:
        schemas = {tool.name: tool.input_schema for tool in session.list_tools()}

    def corrected(route: Route) -> Iterator[Route]:
        for at, call in enumerate(route):
            wrongs = wrong_values(call.arguments, schemas[call.name]) if call.steps else ()
            for _, wrong in list(wrongs)[:1]:
                pair = [Call(call.name, wrong), Call(call.name, call.arguments)]
                yield [*route[:at], *pair, *route[at + 1 :]]

    def fumbled(route: Route) -> Iterator[Route]:
        for at, call in enumerate(route):
            for name in schemas[call.name].get("required", ())[-1:]:
                yield [*route[:at], Call(call.name, _without(call.arguments, name)), *route[at:]]

    regrouped = chance.choice([_merged, _split])
    for detour in (regrouped, _swapped, _swapped, _repeated, corrected, fumbled):
        others = list(detour(route))
        route = _first_that_passes(task, chance.sample(others, min(2, len(others)))) or route
    return route


def _first_that_passes(task: Task, routes: Sequence[Route]) -> Route | None:
    for route in routes:
        calls = [
            {"type": "call_tool", "tool_name": c.name, "arguments": c.arguments} for c in route
        ]
        verdict = play(task, [*calls, say(task.reference_reply)], user="none").verdict
        if verdict and verdict.state_passed:
            return route
    return None


def _set_in(values: JsonObject) -> JsonObject:
    return {name: value for name, value in values.items() if value is not None}


def _without(values: JsonObject, omitted: str) -> JsonObject:
    return {name: value for name, value in values.items() if name != omitted}


def _merged(route: Route) -> Iterator[Route]:
    for at, call in enumerate(route):
        for before, earlier in enumerate(route[:at]):
            both = {**earlier.arguments, **call.arguments}
            for name, value in earlier.arguments.items():
                if isinstance(value, dict) and isinstance(both[name], dict):
                    both[name] = _set_in(value) | _set_in(both[name])
            if earlier.name == call.name:
                one = Call(call.name, both, earlier.steps | call.steps)
                yield [*route[:before], *route[before + 1 : at], one, *route[at + 1 :]]


def _split(route: Route) -> Iterator[Route]:
    for at, call in enumerate(route):
        for name, value in call.arguments.items():
            if isinstance(value, dict) and len(fields := list(_set_in(value).items())) > 1:
                halves = [call.given({**call.arguments, name: dict(fields[n::2])}) for n in (0, 1)]
                yield [*route[:at], *halves, *route[at + 1 :]]


def _swapped(route: Route) -> Iterator[Route]:
    for at in range(1, len(route)):
        yield [*route[: at - 1], route[at], route[at - 1], *route[at + 1 :]]


def _repeated(route: Route) -> Iterator[Route]:
    """Only a look-up or an update that changes nothing still passes.

    That step gets no slip: it would still be done, but late, and the calls between be too early.
    """
    for at, call in enumerate(route):
        twice = Call(call.name, call.arguments)
        yield [*route[:at], twice, *route[at + 1 :], twice]


def slips_of(task: Task, route: Route) -> list[Slip]:
    """At each step that changes the rows. In a workflow at every step, as a check may want it."""
    slips = []
    with closing(task.open(BackendOptions())) as session:
        schemas = {tool.name: tool.input_schema for tool in session.list_tools()}
        records = task.records(session.state())
        for at, call in enumerate(route):
            result = session.call_tool(call.name, call.arguments)
            before, records = records, task.records(session.state())
            writes = bool(result.changes) or before.tables != records.tables
            if call.steps and (writes or result.changes is not None):
                found = _slips_at(route, at, schemas[call.name], before)
                slips += [slip for slip in found if writes or slip.kind != "extra write"]
    return slips


def _slips_at(route: Route, at: int, schema: JsonObject, records: Records) -> Iterator[Slip]:
    call = route[at]
    required = schema.get("required", ())
    values = [call.given(wrong) for _, wrong in wrong_values(call.arguments, schema)]
    yield from (Slip("wrong value", at, each) for each in values)
    for name, value in _set_in(call.arguments).items():
        without = call.given(_without(call.arguments, name))
        yield Slip("failed attempt" if name in required else "omitted value", at, without)
        for field in _set_in(value) if isinstance(value, dict) else ():
            rest = _without(value, field)
            yield Slip("omitted value", at, call.given({**call.arguments, name: rest}))
    rows = []
    for name, value in call.arguments.items():
        if (other := _other_key(name, value, call, records)) is not None:
            rows.append(call.given({**call.arguments, name: other}))
            typo = value * 10 + 7 if isinstance(value, int) else f"{value}7"
            yield Slip("failed attempt", at, call.given({**call.arguments, name: typo}))
    yield from (Slip("wrong row", at, each) for each in rows)
    yield Slip("skipped step", at, None)
    # One that equals a later call would be that step done early, and the later call the repeat.
    later = [each[:2] for each in route[at + 1 :]]
    extras = [each for each in (call, *values[:1], *rows[:1]) if each[:2] not in later]
    yield from (Slip("extra write", at, each) for each in extras)
    if at < len(route) - 1:
        yield Slip("extra write", len(route) - 1, call)


def _other_key(name: str, value: Any, call: Call, records: Records) -> Any:
    """If the argument is a row's key, that of another row in the same table."""
    if not (isinstance(value, str) or (isinstance(value, int) and name.endswith("id"))):
        return None
    named = [each for each in call.arguments.values() if isinstance(each, str)]
    for table in sorted(records.schema, key=lambda t: not any(t.endswith(n) for n in named)):
        for field in records.schema[table].key[:1]:
            keys = [row.get(field) for row in records.tables.get(table, ())]
            if value in keys and len(set(keys)) > 1:
                return next(key for key in reversed(keys) if key != value)
    return None
