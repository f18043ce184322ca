"""Follows the ids that a backend generates, from the call that made one to those that use it."""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from thinkingbox_env.backends.tokens import as_word
from thinkingbox_env.grading.references import LEAST_TELLING_KEY, is_measure
from thinkingbox_env.jsondata import JsonObject, JsonPath, leaves
from thinkingbox_env.records.schema import Schema, TableSchema
from thinkingbox_env.records.transcript import Change, Message


@dataclass(frozen=True)
class NewId:
    table: str
    key: str
    path: JsonPath
    """Where the answer to the call gives it."""
    names: frozenset[str] = frozenset()
    """The arguments through which the reference is seen to pass it."""
    is_certain: bool = True
    """The backend recorded the insert. A guessed id is sought only under a fitting name."""

    def is_meant(self, name: str, value: Any) -> bool:
        """A small number is an id in many tables, so the argument's name must fit as well."""
        if str(value) != self.key:
            return False
        if not self.key.isdigit() or name in ("id", *self.names) or names_key_of(name, self.table):
            return True
        return self.is_certain and int(self.key) >= LEAST_TELLING_KEY and not is_measure(name)

    def in_text(self) -> str:
        """A pattern for the id inside a longer text."""
        if not self.is_certain:
            return "(?!)"
        is_small = self.key.isdigit() and int(self.key) < LEAST_TELLING_KEY
        return ("(?<=#)" if is_small else "") + as_word(self.key)


def with_names(new: NewId, calls: Sequence[tuple[JsonObject, Message]], schema: Schema) -> NewId:
    """The id, with the arguments that calls wrote into fields which refer to its table."""
    names = set()
    for arguments, answer in calls:
        for change in answer.changes or ():
            table = schema.get(change.table, TableSchema(()))
            row = {**change.after, **dict.fromkeys(table.key[:1], change.key)}
            holding = {field for field in row if str(row[field]) == new.key}
            referring = {f for f in holding if table.target(change.table, f, row) == new.table}
            if referring and (change.table, change.kind) != (new.table, "insert"):
                given = {field_name(at) for at, value in leaves(arguments) if str(value) == new.key}
                names |= given - (holding - referring)
    return replace(new, names=frozenset(names))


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
            new = NewId(insert.table, str(insert.key), path, is_certain=answer.changes is not None)
            if new.is_certain:
                made_here = path[0] == insert.table and value == insert.key
            else:
                made_here = new.is_meant(field_name(path), value) and not any(
                    new.is_meant(field_name(at), given) for at, given in leaves(arguments)
                )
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
        or (isinstance(value, str) and re.search(new.in_text(), value))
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
    moved = {new: str(actual) for new, actual in given.items() if str(actual) != new.key}
    if not moved or not isinstance(value, str) or value.isdigit():
        return value
    swaps = {new.key: actual for new, actual in moved.items()}
    return re.sub("|".join(new.in_text() for new in moved), lambda found: swaps[found[0]], value)


def _candidates(answer: Message) -> dict[JsonPath, Any]:
    """The keys of the rows that the call inserted; where that is unknown, all that it returned."""
    if answer.changes is None:
        return answer_values(answer)
    inserts = [change for change in answer.changes if change.kind == "insert"]
    return {(change.table, index): change.key for index, change in enumerate(inserts)}
