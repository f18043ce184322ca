"""Reads a server's rows straight from its database, which is far quicker than its own report.

That report also works out the expected state, each time.
"""

import json
import sys
from contextlib import suppress
from functools import cache
from typing import Any

from .imports import own_modules

_reported: dict[str, Any] = {}


def changed_tables() -> str:
    """As JSON, the tables that differ from when it was last asked. `null` if it cannot tell."""
    with suppress(Exception):
        tables = _database().to_state_dict()
        texts = {name: json.dumps(rows) for name, rows in tables.items()}
        changed = {name: tables[name] for name in texts if texts[name] != _reported.get(name)}
        _reported.update(texts)
        return json.dumps(changed)
    return "null"


@cache
def _database() -> Any:
    """The one that a global of the server's is, or holds."""
    own = own_modules()
    found = [
        value
        for name in own
        for value in vars(sys.modules[name]).values()
        if type(value).__module__ in own
    ]
    found += [part for value in found for part in getattr(value, "__dict__", {}).values()]
    (database,) = {id(v): v for v in found if hasattr(type(v), "to_state_dict")}.values()
    return database
