"""One episode on the SQL backend."""

import json
from collections.abc import Mapping
from datetime import datetime
from typing import Any

import sqlalchemy as sa
from sqlalchemy.orm import Session

from thinkingbox_env.backends.session import ToolResult, ToolSpec
from thinkingbox_env.backends.sql.context import Context, IdSource
from thinkingbox_env.backends.sql.database import Database, Rows, Snapshot, driver
from thinkingbox_env.backends.sql.generated import GeneratedIds
from thinkingbox_env.backends.sql.tools import Tool
from thinkingbox_env.backends.sql.values import to_json
from thinkingbox_env.errors import BackendError, ToolError, describe
from thinkingbox_env.grading.changes import changes_between
from thinkingbox_env.grading.schema import Schema
from thinkingbox_env.jsondata import JsonObject
from thinkingbox_env.transcript import ToolErrorKind


class SqlSession:
    def __init__(
        self,
        database: Database,
        schema: Schema,
        tools: Mapping[str, Tool[..., Any]],
        start: Snapshot,
        now: datetime,
    ) -> None:
        self._database = database
        self._schema = schema
        self._tools = tools
        self._now = now
        self._rows = start.rows
        self._generated = GeneratedIds(database.tables)
        self._numbered: set[str] = set()
        self._ids = IdSource(
            {
                row[table.key[0]]
                for name, table in schema.items()
                if table.key
                for row in start.rows.tables[name]
            }
        )
        self._connection = database.open(start.image, now, self._numbered.add)

    def list_tools(self) -> list[ToolSpec]:
        return [tool.spec for tool in self._tools.values()]

    def call_tool(self, name: str, arguments: JsonObject) -> ToolResult:
        tool = self._tools[name]
        try:
            typed = tool.read_arguments(arguments)
        except ToolError as error:
            return _refusal(str(error), "invalid_args")
        before = self._rows
        try:
            content = self._run(tool, typed)
        except ToolError as error:
            return _refusal(str(error))
        except OverflowError:
            return _refusal("A number or date is out of range.")
        except Exception as error:
            cause = error.orig if isinstance(error, sa.exc.StatementError) else error
            # A bare LookupError is SQLAlchemy's word for a value outside an Enum column.
            if isinstance(error, sa.exc.IntegrityError) or type(cause) is LookupError:
                return _refusal(f"The records cannot be changed in that way: {cause}.")
            raise BackendError(f"The tool {name} has a bug: {describe(error)}") from error
        if self._rows is before:
            return ToolResult(content, changes=())
        changes = tuple(changes_between(self._schema, before.tables, self._rows.tables))
        if any(change.kind != "update" for change in changes):
            self._generated.note(changes, to_json(typed), self._ids.issued, self._numbered)
        return ToolResult(content, changes=changes)

    def state(self) -> JsonObject:
        return {
            "tables": self._rows.tables,
            "generated": self._generated.by_owner(self._ids.issued),
            "now": self._now.isoformat(),
        }

    def close(self) -> None:
        self._connection.close()

    def _run(self, tool: Tool[..., Any], arguments: dict[str, Any]) -> str:
        """One transaction. The savepoint keeps a tool's own `commit()` inside it.

        Returning `{"error": ...}` refuses the call, just as raising `ToolError` does.
        """
        ids, link = self._ids.copy(), self._connection
        writes_before = driver(link).total_changes
        self._numbered.clear()
        try:
            with link.begin(), Session(link, join_transaction_mode="create_savepoint") as db:
                result = tool(Context(db, self._now, self._database.tables, ids), **arguments)
                db.flush()
                result = {"status": "ok"} if result is None else to_json(result)
                if isinstance(result, dict) and result.get("error") and len(result) == 1:
                    raise ToolError(str(result["error"]))
                content = (
                    result if isinstance(result, str) else json.dumps(result, ensure_ascii=False)
                )
                db.commit()
                wrote = driver(link).total_changes != writes_before
                rows = self._read_back() if wrote else self._rows
        finally:
            # A deferred constraint that fails at COMMIT leaves SQLite's transaction open.
            driver(link).rollback()
        self._ids, self._rows = ids, rows
        return content

    def _read_back(self) -> Rows:
        """SQLite stores anything, so a value that its column cannot hold shows only now."""
        try:
            return self._database.read(self._connection, self._rows)
        except ValueError as error:
            raise ToolError(f"A value does not fit its field: {error}.") from None


def _refusal(message: str, kind: ToolErrorKind = "execution_error") -> ToolResult:
    return ToolResult(json.dumps({"error": message}, ensure_ascii=False), kind, changes=())
