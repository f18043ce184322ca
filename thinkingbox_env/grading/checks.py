"""Declared checks: rows that the final state must hold, and changes that must not happen."""

from collections.abc import Sequence
from typing import Any, Literal

from pydantic import Field

from thinkingbox_env.grading.schema import Schema, Tables
from thinkingbox_env.grading.values import canonical, key_of, name_row, show, show_fields
from thinkingbox_env.grading.verdict import Finding
from thinkingbox_env.jsondata import JsonObject
from thinkingbox_env.transcript import Change, Record

_PAST_TENSE = {"insert": "created", "update": "changed", "delete": "deleted"}


class Require(Record):
    """Rows that the final state must hold."""

    table: str
    where: JsonObject = Field({}, description="Picks rows by equal values; by default, all rows.")
    count: int | None = Field(None, ge=0, description="How many; by default, at least one.")
    fields: JsonObject = Field({}, description="Values that every picked row must have.")

    def findings(self, schema: Schema, final: Tables) -> list[Finding]:
        rows = [row for row in final[self.table] if _matches(row, self.where)]
        findings = [
            self._wrong_field(key_of(row, schema[self.table]), field, row[field])
            for row in rows
            for field, value in self.fields.items()
            if canonical(row[field]) != canonical(value)
        ]
        count_holds = bool(rows) if self.count is None else len(rows) == self.count
        return findings if count_holds else [self._wrong_count(len(rows)), *findings]

    def _wrong_count(self, found: int) -> Finding:
        wanted = "at least 1" if self.count is None else f"exactly {self.count}"
        rows = "row" if self.count in (None, 1) else "rows"
        condition = f" with {show_fields(self.where)}" if self.where else ""
        message = f"{self.table} must hold {wanted} {rows}{condition}, but holds {found}."
        expected = 1 if self.count is None else self.count
        return Finding(
            kind="check", message=message, table=self.table, expected=expected, actual=found
        )

    def _wrong_field(self, key: Any, field: str, actual: Any) -> Finding:
        expected = self.fields[field]
        return Finding(
            kind="check",
            message=f"In {name_row(self.table, key)}, {field} is {show(actual)}, "
            f"but must be {show(expected)}.",
            table=self.table,
            key=key,
            field=field,
            expected=expected,
            actual=actual,
        )


class Forbid(Record):
    """Changes that must not be left behind."""

    table: str
    where: JsonObject = Field({}, description="Only rows with these values, before or after.")
    unless: JsonObject = Field({}, description="Spares rows with these values, before and after.")
    change: Literal["insert", "update", "delete"] | None = Field(
        None, description="Only this kind of change; by default, any."
    )
    fields: list[str] = Field([], description="Only updates to these fields.")

    def findings(self, schema: Schema, final: Tables, changes: Sequence[Change]) -> list[Finding]:
        table = schema[self.table]
        rows = {canonical(key_of(row, table)): row for row in final[self.table] if table.key}
        findings = []
        for change in changes:
            if change.table != self.table or self.change not in (None, change.kind):
                continue
            versions = [change.before or change.after]
            what = _PAST_TENSE[change.kind]
            if change.kind == "update":
                # Ignored fields count only when the check names them.
                watched = self.fields or change.after.keys() - table.ignored
                fields = [field for field in change.after if field in watched]
                if not fields:
                    continue
                now = rows[canonical(change.key)]
                versions = [now, now | change.before]
                what += f" ({', '.join(fields)})"
            elif self.fields:
                continue
            if self._covers(versions):
                message = f"{name_row(self.table, change.key)} was {what}, which is forbidden."
                findings.append(
                    Finding(kind="check", message=message, table=self.table, key=change.key)
                )
        return findings

    def _covers(self, versions: Sequence[JsonObject]) -> bool:
        spared = bool(self.unless) and all(_matches(row, self.unless) for row in versions)
        return not spared and any(_matches(row, self.where) for row in versions)


def _matches(row: JsonObject, values: JsonObject) -> bool:
    return all(canonical(row[field]) == canonical(value) for field, value in values.items())
