"""Finds the columns that sequences fill, such as an invoice's number beside its key."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import psycopg

from thinkingbox_env.records.schema import SEQUENCE

_NAME = r"""(?:"[^"']+"|\w+)"""
NEXTVAL = re.compile(
    rf"\bnextval\s*\(\s*\(?'({_NAME}(?:\.{_NAME})?)'(?:::text\))?(?:::regclass)?\s*\)", re.I
)
_ASSIGNMENT = re.compile(
    r'(?:^|;|\b(?:BEGIN|THEN|ELSE)\b)\s*NEW\.(?:"([^"]+)"|(\w+))\s*:?=([^;]*)', re.I | re.M
)
_ROUTINES = """
    SELECT adrelid, attname::text, prosrc FROM pg_attrdef d
    JOIN pg_attribute ON attrelid = adrelid AND attnum = adnum
    JOIN pg_depend ON classid = 'pg_attrdef'::regclass AND objid = d.oid
        AND refclassid = 'pg_proc'::regclass
    JOIN pg_proc p ON p.oid = refobjid
    UNION ALL SELECT tgrelid, NULL, prosrc FROM pg_trigger JOIN pg_proc p ON p.oid = tgfoid
    WHERE NOT tgisinternal AND tgenabled IN ('O', 'A') AND tgtype & 3 = 3
"""


@dataclass(frozen=True)
class Counter:
    """How a column is filled."""

    owner: str
    """Under which a state lists its values."""
    sequence: str | None = None
    """None for a text that is computed from such a column."""
    formula: str = ""
    """Its default, if that makes something else of the number."""
    routine: str = ""
    """The code of the function or trigger that draws the number."""

    @classmethod
    def of_default(cls, sequence: str, default: str, type: str) -> "Counter":
        is_bare = not default or (NEXTVAL.fullmatch(default) and type.endswith(("int", "integer")))
        return cls(SEQUENCE + sequence, sequence, "" if is_bare else f"({default})::{type}")


def filled_by_routines(link: psycopg.Connection[Any]) -> Iterator[tuple[int, str, Counter]]:
    """Each table and column whose default's function, or a trigger, calls `nextval`."""
    for table, column, code in link.execute(_ROUTINES).fetchall():
        assigned = (
            (quoted or bare.lower(), text) for quoted, bare, text in _ASSIGNMENT.findall(code)
        )
        for name, text in [(column, code)] if column else assigned:
            if found := NEXTVAL.search(text):
                query = "SELECT to_regclass(%s)::text"
                ((sequence,),) = link.execute(query, [found[1]])
                if sequence:
                    yield table, name, Counter(SEQUENCE + sequence, sequence, routine=text)
