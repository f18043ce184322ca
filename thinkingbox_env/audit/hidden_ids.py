"""Finds generated ids in places where grading cannot follow them, such as text and JSON."""

import re
from collections import defaultdict
from typing import Any

from thinkingbox_env.backends.tokens import as_word
from thinkingbox_env.grading.diff import compare
from thinkingbox_env.jsondata import map_leaves
from thinkingbox_env.records.schema import Records, State


def fields_hiding_ids(reference: Records, trial: Records) -> list[str]:
    """The fields that hold such ids, if the records differ in nothing else."""
    keys = {
        str(key) for each in (reference, trial) for ids in each.generated.values() for key in ids
    }
    if not keys:
        return []
    pattern = re.compile("|".join(map(as_word, keys)))
    places: dict[tuple[str, str], None] = {}
    expected, actual = (_masked(records, pattern, places) for records in (reference, trial))
    if compare(reference.schema, expected.tables, actual, expected).findings:
        return []
    ours, theirs = [State(each.tables, each.generated, each.made_up) for each in (trial, reference)]
    found = compare(reference.schema, reference.tables, ours, theirs).findings
    tables = {finding.table for finding in found}
    return [f"{table}.{field}" for table, field in places if table in tables]


def _masked(
    records: Records, pattern: re.Pattern[str], places: dict[tuple[str, str], None]
) -> State:
    def mask(value: Any) -> Any:
        if type(value) is int and pattern.fullmatch(str(value)):
            return "#"
        return pattern.sub("#", value) if isinstance(value, str) else value

    tables = defaultdict(list)
    for name, table in records.schema.items():
        for row in records.tables.get(name, ()):
            unfollowed = {
                field: masked
                for field, value in row.items()
                if table.target(name, field, row) is None
                and field not in (*table.ignored, *records.made_up.get(name, ()))
                and (masked := map_leaves(value, mask)) != value
            }
            places.update(dict.fromkeys((name, field) for field in unfollowed))
            tables[name].append(row | unfollowed)
    return State(tables, records.generated, records.made_up)
