"""Follows the ids that a backend generates, from the call that made one to those that use it."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from thinkingbox_env.jsondata import JsonObject, JsonPath, leaves
from thinkingbox_env.transcript import Change, Message


@dataclass(frozen=True)
class NewId:
    table: str
    key: str
    path: JsonPath
    """Where the answer to the call gives it."""

    def is_meant(self, name: str, value: Any) -> bool:
        """A bare number is an id in many tables, so the argument's name must fit as well."""
        if str(value) != self.key:
            return False
        return not self.key.isdigit() or name == "id" or names_key_of(name, self.table)


def names_key_of(name: str, table: str) -> bool:
    """Whether a name such as `original_order_id` suggests a table such as `shop_orders`."""
    stem, _, ending = name.rpartition("_")
    noun = stem.rpartition("_")[2]
    return ending in ("id", "ids") and bool(noun) and noun.removesuffix("y") in table


def field_name(path: JsonPath) -> str:
    return next((part for part in reversed(path) if isinstance(part, str)), "")


def answer_values(answer: Message) -> dict[JsonPath, Any]:
    try:
        return dict(leaves(json.loads(answer.content)))
    except ValueError:
        return {(): answer.content}


def new_ids(arguments: JsonObject, answer: Message, unclaimed: list[Change]) -> tuple[NewId, ...]:
    """The ids that this call made. Their inserts are taken out of `unclaimed`."""
    found = []
    for insert in list(unclaimed):
        for path, value in _candidates(answer).items():
            new = NewId(insert.table, str(insert.key), path)
            recorded = answer.changes is not None
            if recorded:
                made_here = path[0] == insert.table and value == insert.key
            else:
                made_here = new.is_meant(field_name(path), value) and not mentions(arguments, [new])
            if made_here:
                found.append(new)
                unclaimed.remove(insert)
                break
    return tuple(found)


def renamed(created: Sequence[NewId], answer: Message) -> dict[NewId, object]:
    """What the same call's ids turned out to be in another trial."""
    values = _candidates(answer) if created else {}
    return {new: values[new.path] for new in created if new.path in values}


def mentions(arguments: JsonObject, created: Sequence[NewId]) -> bool:
    return any(
        new.is_meant(field_name(path), value)
        for path, value in leaves(arguments)
        for new in created
    )


def follow(value: Any, given: Mapping[NewId, object], name: str = "") -> Any:
    if isinstance(value, dict):
        return {field: follow(item, given, field) for field, item in value.items()}
    if isinstance(value, list):
        return [follow(item, given, name) for item in value]
    for new, actual in given.items():
        if new.is_meant(name, value) and str(actual) != new.key:
            return str(actual) if isinstance(value, str) else actual
    return value


def _candidates(answer: Message) -> dict[JsonPath, Any]:
    """The keys of the rows that the call inserted; where that is unknown, all that it returned."""
    if answer.changes is None:
        return answer_values(answer)
    inserts = [change for change in answer.changes if change.kind == "insert"]
    return {(change.table, index): change.key for index, change in enumerate(inserts)}
