"""Tells the ids that a backend made up, which grading may rename, from those an agent chose."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence, Set
from typing import Any

import sqlalchemy as sa

from thinkingbox_env.jsondata import JsonObject, leaves
from thinkingbox_env.transcript import Change

# Versions 3 and 5 are derived from a name, and so carry meaning.
_RANDOM_UUID = re.compile(r"[\da-f]{8}(-?)[\da-f]{4}\1[1467][\da-f]{3}\1[\da-f]{4}\1[\da-f]{12}")


class GeneratedIds:
    """One episode's record of them."""

    def __init__(self, tables: Mapping[str, sa.Table]) -> None:
        self._tables = tables
        self._keys: defaultdict[str, list[Any]] = defaultdict(list)

    def note(
        self, changes: Sequence[Change], arguments: JsonObject, issued: Set[str], numbered: Set[str]
    ) -> None:
        """Follow one call. `numbered` names the tables in which it left a key to SQLite."""
        for change in changes:
            if change.kind == "delete" and change.key in self._keys.get(change.table, ()):
                self._keys[change.table].remove(change.key)
            column = self._own_key(change.table) if change.kind == "insert" else None
            if column is not None and (
                change.key in issued
                or change.table in numbered
                or (_may_be_made_up(column, change.key) and not _given(change.key, arguments))
            ):
                self._keys[change.table].append(change.key)

    def by_owner(self, issued: Set[str]) -> dict[str, list[Any]]:
        """Keys by table. A new id that is no row's whole key goes by its prefix."""
        owners = {table: list(keys) for table, keys in self._keys.items()}
        for loose in sorted(set(issued).difference(*owners.values())):
            owners.setdefault(loose.rstrip("0123456789"), []).append(loose)
        return owners

    def _own_key(self, table: str) -> sa.Column[Any] | None:
        """The table's key, if that is one column which refers to no other row."""
        columns = list(self._tables[table].primary_key)
        return columns[0] if len(columns) == 1 and not columns[0].foreign_keys else None


def _may_be_made_up(column: sa.Column[Any], key: Any) -> bool:
    return (
        column.default is not None
        or column.server_default is not None
        or column is column.table.autoincrement_column
        or _RANDOM_UUID.fullmatch(str(key)) is not None
    )


def _given(key: Any, arguments: JsonObject) -> bool:
    return any(value in (key, str(key)) for _, value in leaves(arguments))
