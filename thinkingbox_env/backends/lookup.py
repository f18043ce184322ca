"""Checks the tables and fields that an author names, and adjusts a schema as they say."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from fnmatch import fnmatchcase

from thinkingbox_env.errors import TaskError, did_you_mean
from thinkingbox_env.grading.references import Targets, with_references
from thinkingbox_env.records.schema import NO_TARGET, Schema, TableSchema


def table_named(schema: Schema, name: str, *fields: str) -> TableSchema:
    """Raises `TaskError`, with a hint, unless the table exists and has these fields."""
    if name not in schema:
        hint = did_you_mean(name, schema) or f" The tables are {', '.join(schema)}."
        raise TaskError(f"there is no table {str(name)!r}.{hint}")
    known = schema[name].fields
    for field in (field for field in fields if field not in known):
        hint = did_you_mean(field, known) or f" Its fields are {', '.join(known)}."
        raise TaskError(f"{name} has no field {str(field)!r}.{hint}")
    return schema[name]


def split_place(schema: Schema, place: str) -> tuple[str, str]:
    """A table, whose name may hold dots, and a field or nothing."""
    fitting = [name for name in schema if f"{place}.".startswith(f"{name}.")]
    name = max(fitting, key=len, default=place.partition(".")[0])
    return name, place[len(name) + 1 :]


def referring(schema: Schema, references: Mapping[str, str | None]) -> Schema:
    """The schema with these `table.field` entries holding the key of a table, or of none."""
    targets: Targets = {}
    for place, target in references.items():
        name, field = split_place(schema, place)
        table_named(schema, name, field)
        other, column = split_place(schema, target or NO_TARGET)
        if target and (owner := table_named(schema, other).counters.get(column)):
            other = owner
        elif target and (
            len(key := table_named(schema, other).key) != 1 or column not in ("", *key)
        ):
            raise TaskError(f"{place} can refer only to a key of one column, unlike {target}.")
        targets[name, field] = other
    return with_references(schema, targets)


def is_glob(name: str) -> bool:
    return not set(name).isdisjoint("*?[")


def tables_matching(schema: Schema, pattern: str, *fields: str) -> list[str]:
    """The table of that name, or those that fit the glob and have these fields."""
    if pattern in schema or not is_glob(pattern):
        table_named(schema, pattern, *fields)
        return [str(pattern)]
    fitting = [name for name in schema if fnmatchcase(name, pattern)]
    if not fitting:
        raise TaskError(f"no table matches {str(pattern)!r}. The tables are {', '.join(schema)}.")
    if not (having := [name for name in fitting if set(fields) <= set(schema[name].fields)]):
        raise TaskError(f"no table that matches {str(pattern)!r} has {' and '.join(fields)}.")
    return having


def places_matching(schema: Schema, entry: str) -> list[tuple[str, str]]:
    """Tables, each with a field or nothing. A glob stands for no key."""
    name, field = split_place(schema, entry)
    is_exact = name in schema and field in ("", *schema[name].fields)
    if is_exact or not is_glob(entry):
        if field in table_named(schema, name, *filter(None, [field])).key:
            raise TaskError(f"{entry} is a key, so it is always graded as it is.")
        return [(name, field)]
    tables, _, fields = entry.rpartition(".")
    # A table's own name may hold dots, as `audit.log` does.
    places = [(name, "") for name in schema if fnmatchcase(name, entry)] + [
        (name, field)
        for name, table in schema.items()
        if fnmatchcase(name, tables)
        for field in table.fields
        if fnmatchcase(field, fields) and field not in table.key
    ]
    if not places:
        raise TaskError(f"no table or field matches {str(entry)!r}.")
    return places


def ignoring(schema: Schema, entries: Iterable[str]) -> Schema:
    """The schema without these `table.field` and `table` entries."""
    result = dict(schema)
    for name, field in (place for entry in entries for place in places_matching(schema, entry)):
        if not field:
            result.pop(name, None)
        elif name in result:
            result[name] = replace(result[name], ignored={*result[name].ignored, field})
    return result
