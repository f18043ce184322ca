"""Triggers that log every written row, and how a copy differs from its template by that log.

A row goes by its image, which is its text form. A difference is a count for each image, so the
order in which triggers fire does not matter, nor whether a table has a key.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import psycopg
from psycopg import sql

from thinkingbox_env.backends.postgres.catalog import LIST_DEFINITIONS, OWN_SCHEMA, Catalog, Table
from thinkingbox_env.backends.postgres.values import row_from
from thinkingbox_env.jsondata import JsonObject, digest
from thinkingbox_env.records.rows import BaseRows, Rows

# An image must not depend on the settings of whoever wrote the row.
IMAGE_SETTINGS = {
    "DateStyle": "ISO,YMD",
    "TimeZone": "UTC",
    "IntervalStyle": "postgres",
    "extra_float_digits": "3",
    "bytea_output": "hex",
}
TAKE = f"DELETE FROM {OWN_SCHEMA}.log RETURNING part, sign, image, fields::text"
_INSTALL = f"""
    CREATE SCHEMA {OWN_SCHEMA};
    CREATE UNLOGGED TABLE {OWN_SCHEMA}.log (part text, sign int, image text, fields jsonb);
    CREATE FUNCTION {OWN_SCHEMA}.note() RETURNS trigger LANGUAGE plpgsql SECURITY DEFINER
    {" ".join(f"SET {name} = '{value}'" for name, value in IMAGE_SETTINGS.items())} AS $$
    BEGIN
        IF TG_OP <> 'INSERT' THEN
            INSERT INTO {OWN_SCHEMA}.log VALUES (TG_ARGV[0], -1, OLD::text, to_jsonb(OLD));
        END IF;
        IF TG_OP <> 'DELETE' THEN
            INSERT INTO {OWN_SCHEMA}.log VALUES (TG_ARGV[0], 1, NEW::text, to_jsonb(NEW));
        END IF;
        RETURN NULL;
    END $$;
"""

Place = tuple[str, str]
"""A table or partition that holds rows, and an image."""


def install(link: psycopg.Connection[Any], catalog: Catalog) -> None:
    triggers = (
        f"CREATE TRIGGER {OWN_SCHEMA} AFTER INSERT OR UPDATE OR DELETE ON {part.sql_name} "
        f"FOR EACH ROW EXECUTE FUNCTION {OWN_SCHEMA}.note({sql.quote(part.sql_name)}); "
        f"ALTER TABLE {part.sql_name} ENABLE ALWAYS TRIGGER {OWN_SCHEMA};"
        for part in catalog.parts.values()
    )
    link.execute(" ".join([_INSTALL, *triggers]).encode())


def read_whole(link: psycopg.Connection[Any], part: Table) -> Iterator[tuple[str, str]]:
    """Each row's image and JSON."""
    query = f"SELECT (t.*)::text, to_jsonb(t.*)::text FROM ONLY {part.sql_name} t"
    return iter(link.execute(query.encode()))


def _in_new_partitions(
    link: psycopg.Connection[Any], table: Table, known: set[str]
) -> list[tuple[str, str]]:
    if link.execute("SELECT to_regclass(%s)", [table.sql_name]).fetchone() == (None,):
        return []
    return link.execute(
        f"SELECT (t.*)::text, to_jsonb(t.*)::text FROM {table.sql_name} t "
        f"WHERE tableoid <> ALL({sql.quote(list(known))}::text[]::regclass[])".encode()
    ).fetchall()


@dataclass
class Difference:
    counts: Counter[Place] = field(default_factory=Counter)
    """How many more of the row there are than in the template. It is never 0."""
    rows: dict[Place, JsonObject] = field(default_factory=dict)

    def note(self, place: Place, sign: int, row: JsonObject) -> None:
        self.counts[place] += sign
        self.rows.setdefault(place, row)
        if not self.counts[place]:
            del self.counts[place], self.rows[place]

    def copy(self) -> "Difference":
        return Difference(self.counts.copy(), dict(self.rows))


class Template:
    """The rows and definitions that every copy starts from."""

    def __init__(self, link: psycopg.Connection[Any], catalog: Catalog) -> None:
        self.catalog = catalog
        self.definitions = read_definitions(link)
        every = (*catalog.parts.values(), *catalog.tables.values())
        self._names = {each.sql_name: each.name for each in every}
        self._positions: defaultdict[Place, list[int]] = defaultdict(list)
        rows: dict[str, list[JsonObject]] = {name: [] for name in catalog.tables}
        images = {}
        for home, part in catalog.parts.items():
            # Sorted, so that a stored episode's positions mean the same rows in a later process.
            found = sorted(
                read_whole(link, part), key=lambda pair: (len(pair[0].partition(",")[0]), pair)
            )
            images[part.sql_name] = digest([image for image, _ in found])
            for image, text in found:
                self._positions[home, image].append(len(rows[part.name]))
                rows[part.name].append(row_from(catalog.tables[part.name], text))
        self._untouched = {name: Rows(BaseRows(each)) for name, each in rows.items()}
        self.fingerprint = digest([images, self.definitions])[:16]

    def tables(self, difference: Difference) -> dict[str, Rows]:
        dropped: defaultdict[str, list[int]] = defaultdict(list)
        added: defaultdict[str, list[JsonObject]] = defaultdict(list)
        for place, count in difference.counts.items():
            name = self._names[place[0]]
            if count < 0:
                dropped[name] += self._positions.get(place, [])[:-count]
            else:
                added[name] += [difference.rows[place]] * count
        touched = dropped.keys() | added.keys()
        return self._untouched | {
            name: Rows(self._untouched[name].base, dropped[name], added[name]) for name in touched
        }

    def difference_in(self, link: psycopg.Connection[Any], earlier: Difference) -> Difference:
        """By reading everything, when the log is incomplete. A dropped table keeps its rows."""
        found, parts = Difference(), self.catalog.parts
        query = "SELECT name FROM unnest(%s::text[]) name WHERE to_regclass(name) IS NOT NULL"
        left = {home for (home,) in link.execute(query, [list(parts)])}
        seen: Counter[Place] = Counter()
        for home in left:
            for image, text in read_whole(link, parts[home]):
                seen[home, image] += 1
                if seen[home, image] > len(self._positions.get((home, image), ())):
                    found.note(
                        (home, image), 1, row_from(self.catalog.tables[parts[home].name], text)
                    )
        for place, positions in self._positions.items():
            if place[0] in left and (missing := len(positions) - seen[place]) > 0:
                found.note(
                    place, -missing, self._untouched[parts[place[0]].name].base.rows[positions[0]]
                )
        for place, count in earlier.counts.items():
            if place[0] in parts and place[0] not in left:
                found.note(place, count, earlier.rows[place])
        for table in self.catalog.tables.values():
            for image, text in () if table.holds_rows else _in_new_partitions(link, table, left):
                found.note((table.sql_name, image), 1, row_from(table, text))
        return found


def read_definitions(link: psycopg.Connection[Any]) -> dict[str, str]:
    return {name: " ".join((text or "").split()) for name, text in link.execute(LIST_DEFINITIONS)}
