"""Which fields identify a table's rows, and which the server's state hash leaves out.

By convention a database has `_model_cls_to_stem`, which maps pydantic models to table names.
"""

import gc
from contextlib import suppress
from typing import Any

from .imports import own_modules


def find_tables() -> dict[str, Any]:
    own = own_modules()
    objects = gc.get_objects()
    candidates = {
        kind
        for kind in set(map(type, objects))
        if str(kind.__module__) in own or "to_state_dict" in vars(kind)
    }
    tables = {}
    for candidate in objects:
        if type(candidate) in candidates:
            models = getattr(candidate, "__dict__", {}).get("_model_cls_to_stem")
            for model, table in models.items() if isinstance(models, dict) else ():
                tables[table] = _describe(model)
    return tables


def _describe(model: Any) -> dict[str, Any]:
    fields = getattr(model, "model_fields", {})
    return {
        "key": _key(model, fields),
        "ignored": [name for name, field in fields.items() if any(map(_unstable, field.metadata))],
        "declared": [*fields] if getattr(model, "unstable_extra_fields", False) is True else None,
    }


def _unstable(marker: object) -> bool:
    return any(kind.__name__ == "UnstableField" for kind in type(marker).__mro__)


def _key(model: Any, fields: dict[str, Any]) -> list[str]:
    """The fields that `get_id` reads, found by calling it on a stand-in for a row."""
    read: list[str] = []

    class Value:
        def __getattr__(self, name: str) -> "Value":
            return self

        def __call__(self, *_: object) -> "Value":
            return self

    class Row:
        def __getattr__(self, name: str) -> Value:
            read.append(name)
            return Value()

    with suppress(Exception):
        model.get_id(Row())
    return [name for name in dict.fromkeys(read or ["id"]) if name in fields]
