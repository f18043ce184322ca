"""What a copy's catalogue says: its tables, their keys and types, and its definitions."""

import re
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import psycopg

from thinkingbox_env.backends.postgres.counters import NEXTVAL, Counter, filled_by_routines
from thinkingbox_env.records.schema import SEQUENCE, ForeignKey, Schema, TableSchema

OWN_SCHEMA = "thinkingbox_journal"
_THEIRS = f"n.nspname !~ '^(pg_|information_schema$|{OWN_SCHEMA}$)'"
_IN_SCHEMA = f"JOIN pg_namespace n ON n.oid = c.relnamespace AND {_THEIRS}"
_TABLES = f"""
    SELECT c.oid, format('%I.%I', n.nspname, c.relname), c.relkind = 'r',
        coalesce(pg_partition_root(c.oid), c.oid)::oid,
        CASE WHEN n.nspname = current_schema() THEN '' ELSE n.nspname || '.' END || c.relname
    FROM pg_class c {_IN_SCHEMA}
    WHERE c.relkind IN ('r', 'p') ORDER BY n.nspname <> current_schema(), n.nspname, c.relname
"""
_COLUMNS = """
    WITH RECURSIVE plain(type, base) AS (
        SELECT oid, oid FROM pg_type WHERE typtype <> 'd'
        UNION ALL SELECT d.oid, base FROM pg_type d JOIN plain ON d.typbasetype = plain.type
    )
    SELECT attrelid, attname, format_type(atttypid, atttypmod),
        coalesce(element.typname, t.typname), element.oid IS NOT NULL,
        attgenerated <> '', attidentity = 'a', coalesce(pg_get_expr(adbin, adrelid), ''),
        coalesce(
            pg_get_serial_sequence(attrelid::regclass::text, attname)::regclass::text,
            (SELECT min(refobjid)::regclass::text FROM pg_depend
             JOIN pg_sequence ON seqrelid = refobjid
             WHERE classid = 'pg_attrdef'::regclass AND objid = d.oid))
    FROM pg_attribute JOIN plain ON plain.type = atttypid JOIN pg_type t ON t.oid = base
    LEFT JOIN pg_type element ON element.typarray = t.oid
    LEFT JOIN pg_attrdef d ON adrelid = attrelid AND adnum = attnum
    WHERE attrelid = ANY(%s::oid[]) AND attnum > 0 AND NOT attisdropped ORDER BY attrelid, attnum
"""
_NAMES_OF = """ARRAY(
    SELECT attname::text FROM unnest({0}) WITH ORDINALITY k(number, place)
    JOIN pg_attribute ON attrelid = {1} AND attnum = number ORDER BY place)"""
_KEYS = f"""
    SELECT conrelid, confrelid, {_NAMES_OF.format("conkey", "conrelid")},
        {_NAMES_OF.format("confkey", "confrelid")}
    FROM pg_constraint WHERE contype = 'p' OR (contype = 'f' AND conparentid = 0) ORDER BY conname
"""
_REACTIONS = f"""
    SELECT tgrelid, format('TRIGGER %I', tgname), tgenabled = 'A',
        CASE WHEN tgtype & 19 = 19 AND tgqual IS NULL THEN prosrc ELSE '' END
    FROM pg_trigger JOIN pg_proc p ON p.oid = tgfoid
    WHERE NOT tgisinternal AND tgenabled IN ('O', 'A') AND tgname <> '{OWN_SCHEMA}'
    UNION ALL SELECT ev_class, format('RULE %I', rulename), ev_enabled = 'A', '' FROM pg_rewrite
    WHERE ev_enabled IN ('O', 'A') AND ev_class >= 16384
"""
_STAMPING = re.compile(
    r'\bNEW\."?([^\s":=]+)"?\s*:?=\s*(now|current_timestamp|clock_timestamp|localtimestamp)', re.I
)
LIST_DEFINITIONS = f"""
    SELECT 'table ' || c.oid::regclass, (
        SELECT string_agg(
            concat_ws(' ', quote_ident(attname), format_type(atttypid, atttypmod),
                CASE WHEN attnotnull THEN 'not null' END, pg_get_expr(adbin, adrelid)),
            ', ' ORDER BY attnum)
        FROM pg_attribute LEFT JOIN pg_attrdef ON adrelid = attrelid AND adnum = attnum
        WHERE attrelid = c.oid AND attnum > 0 AND NOT attisdropped
    ) || concat_ws(', ', '', CASE WHEN relrowsecurity THEN 'row security' END,
        CASE WHEN relforcerowsecurity THEN 'forced' END, relacl::text)
    FROM pg_class c {_IN_SCHEMA} WHERE relkind IN ('r', 'p')
    UNION ALL SELECT 'schema ' || nspname, 'a schema' FROM pg_namespace n WHERE {_THEIRS}
    UNION ALL SELECT format('policy %s on %s', polname, polrelid::regclass),
        concat_ws(' ', polcmd, pg_get_expr(polqual, polrelid), pg_get_expr(polwithcheck, polrelid))
    FROM pg_policy
    UNION ALL SELECT 'view ' || c.oid::regclass, pg_get_viewdef(c.oid)
    FROM pg_class c {_IN_SCHEMA} WHERE relkind IN ('v', 'm')
    UNION ALL SELECT 'index ' || c.oid::regclass, pg_get_indexdef(c.oid)
    FROM pg_class c {_IN_SCHEMA} WHERE relkind = 'i'
    UNION ALL SELECT 'sequence ' || c.oid::regclass,
        format('from %s to %s by %s, cycle %s', seqmin, seqmax, seqincrement, seqcycle)
    FROM pg_sequence JOIN pg_class c ON c.oid = seqrelid {_IN_SCHEMA}
    UNION ALL SELECT format('constraint %s on %s', conname, conrelid::regclass),
        pg_get_constraintdef(k.oid)
    FROM pg_constraint k JOIN pg_class c ON c.oid = conrelid {_IN_SCHEMA}
    WHERE contype IN ('c', 'f')
    UNION ALL SELECT format('trigger %s on %s', tgname, tgrelid::regclass),
        pg_get_triggerdef(t.oid) || CASE WHEN tgenabled = 'D' THEN ' (disabled)' ELSE '' END
    FROM pg_trigger t WHERE NOT tgisinternal AND tgname <> '{OWN_SCHEMA}'
    UNION ALL SELECT format('rule %s on %s', rulename, ev_class::regclass), pg_get_ruledef(r.oid)
    FROM pg_rewrite r JOIN pg_class c ON c.oid = ev_class {_IN_SCHEMA} WHERE relkind IN ('r', 'p')
    UNION ALL SELECT 'function ' || p.oid::regprocedure, md5(prosrc)
    FROM pg_proc p JOIN pg_namespace n ON n.oid = pronamespace AND {_THEIRS}
    UNION ALL SELECT 'type ' || enumtypid::regtype,
        string_agg(enumlabel, ', ' ORDER BY enumsortorder)
    FROM pg_enum GROUP BY enumtypid
"""
UNLOGGED = f"""
    SELECT FROM pg_class c {_IN_SCHEMA} WHERE relkind = 'r' AND NOT EXISTS (
        SELECT FROM pg_trigger WHERE tgrelid = c.oid AND tgname = '{OWN_SCHEMA}'
            AND tgenabled = 'A')
"""
_LASTING = "SELECT oid FROM pg_class WHERE oid >= 16384 AND relpersistence <> 't'"
# Any change to a definition, and any TRUNCATE, writes a new version of a row of the catalogue.
VERSION = f"""
    SELECT count(*), sum(xmin::text::bigint) FROM (
        SELECT xmin FROM pg_class WHERE oid >= 16384 AND relpersistence <> 't'
        UNION ALL SELECT xmin FROM pg_attribute WHERE attrelid >= 16384 AND attrelid IN ({_LASTING})
        UNION ALL SELECT xmin FROM pg_trigger
        UNION ALL SELECT xmin FROM pg_constraint WHERE oid >= 16384
        UNION ALL SELECT xmin FROM pg_rewrite WHERE oid >= 16384
        UNION ALL SELECT xmin FROM pg_proc WHERE oid >= 16384
        UNION ALL SELECT xmin FROM pg_enum
        UNION ALL SELECT xmin FROM pg_sequence
        UNION ALL SELECT xmin FROM pg_policy
        UNION ALL SELECT xmin FROM pg_namespace WHERE nspname !~ '^pg_'
    ) versions
"""


@dataclass(frozen=True)
class Column:
    name: str
    type: str
    """As SQL writes it."""
    base_type: str
    """Under any domain, and of an array's elements."""
    is_array: bool
    is_computed: bool
    is_always_identity: bool
    default: str
    sequence: str | None


@dataclass
class Table:
    """A table, or a partition of one."""

    sql_name: str
    holds_rows: bool
    name: str
    """As tasks and findings give it. A partition has its whole table's."""
    columns: dict[str, Column] = field(default_factory=dict)
    key: tuple[str, ...] = ()
    reactions: list[tuple[str, bool]] = field(default_factory=list)
    """Its triggers and rules, such as `TRIGGER stamp`, and whether each is enabled always."""


@dataclass(frozen=True)
class Catalog:
    """It holds for every copy."""

    parts: Mapping[str, Table]
    """Those that hold rows, by their names in SQL."""
    tables: Mapping[str, Table]
    schema: Schema
    counters: Mapping[str, Mapping[str, Counter]]
    """By table and column."""

    @classmethod
    def read(cls, link: psycopg.Connection[Any]) -> "Catalog":
        listed = link.execute(_TABLES).fetchall()
        names = {oid: name for oid, *_, name in listed}
        every = {oid: Table(sql, holds, names[root]) for oid, sql, holds, root, _ in listed}
        whole = {every[root].name: every[root] for *_, root, _ in listed}
        for oid, *traits in link.execute(_COLUMNS, [list(every)]):
            every[oid].columns[traits[0]] = Column(*traits)
        foreign: defaultdict[str, dict[ForeignKey, None]] = defaultdict(dict)
        for oid, target, fields, target_fields in link.execute(_KEYS):
            if oid in every and not target:
                every[oid].key = tuple(fields)
            elif oid in every and target in every:
                key = ForeignKey(tuple(fields), every[target].name, tuple(target_fields))
                foreign[every[oid].name][key] = None
        stamps: defaultdict[str, set[str]] = defaultdict(set)
        for oid, reaction, is_always, code in link.execute(_REACTIONS):
            if table := every.get(oid):
                table.reactions.append((reaction, is_always))
                if not re.search(r"\b(IF|CASE)\b", code, re.IGNORECASE):
                    stamps[table.name] |= {name for name, _ in _STAMPING.findall(code)}
        keys = {name: list(foreign[name]) for name in whole}
        routines: defaultdict[str, dict[str, Counter]] = defaultdict(dict)
        for oid, column, counter in filled_by_routines(link):
            if oid in every and column in every[oid].columns:
                routines[every[oid].name][column] = counter
        counters = {name: _counters(whole[name], keys[name], routines[name]) for name in whole}
        schema = {
            name: _described(table, whole, keys, stamps[name], counters)
            for name, table in whole.items()
        }
        parts = {table.sql_name: table for table in every.values() if table.holds_rows}
        return cls(parts, whole, schema, counters)


def _counters(
    table: Table, keys: list[ForeignKey], routines: Mapping[str, Counter]
) -> dict[str, Counter]:
    found = dict(routines)
    for name, column in table.columns.items():
        if column.sequence and (not column.default or NEXTVAL.search(column.default)):
            found.setdefault(name, Counter.of_default(column.sequence, column.default, column.type))
    drawing = set(found)
    for name, column in table.columns.items():
        is_text = column.base_type in ("text", "varchar", "bpchar", "citext")
        named = re.findall(r"""'[^']*'|"([^"]+)"|(\w+)""", column.default)
        if column.is_computed and is_text and any(drawing & set(each) for each in named):
            found[name] = Counter(f"{SEQUENCE}{table.name}.{name}")
    return {
        name: counter
        for name, counter in found.items()
        if table.key != (name,)
        and not table.columns[name].is_array
        and not any(name in key.fields for key in keys)
    }


def _described(
    table: Table,
    whole: Mapping[str, Table],
    keys: Mapping[str, list[ForeignKey]],
    stamps: set[str],
    counters: Mapping[str, Mapping[str, Counter]],
) -> TableSchema:
    def owner(name: str, column: str, depth: int = 0) -> str | None:
        """The table or sequence that makes a key, through keys that are references themselves."""
        for key in keys[name] if depth < len(whole) else ():
            if column in key.fields:
                onward = key.target_fields[key.fields.index(column)]
                return owner(key.table, onward, depth + 1)
        if depth and column in counters[name]:
            return counters[name][column].owner
        return name if depth and whole[name].key == (column,) else None

    return TableSchema(
        key=table.key,
        references={name: target for name in table.columns if (target := owner(table.name, name))},
        foreign_keys=keys[table.name],
        exact={
            c.name for c in table.columns.values() if c.base_type == "numeric" and not c.is_array
        },
        stamps=stamps & table.columns.keys(),
        fields=list(table.columns),
        counters={name: counter.owner for name, counter in counters[table.name].items()},
    )
