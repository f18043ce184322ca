"""One episode on the SQL backend."""

import json
from collections.abc import Mapping
from datetime import datetime
from typing import Any

import sqlalchemy as sa
from sqlalchemy.orm import Session

from thinkingbox_env.backends.session import ToolResult, ToolSpec
from thinkingbox_env.backends.sql.context import Context, IdSource
from thinkingbox_env.backends.sql.database import Database, Snapshot, driver
from thinkingbox_env.backends.sql.tables import makes_own_keys
from thinkingbox_env.backends.sql.tools import Tool
from thinkingbox_env.backends.sql.values import to_json
from thinkingbox_env.errors import BackendError, ToolError, describe
from thinkingbox_env.grading.changes import changes_between
from thinkingbox_env.grading.schema import Schema
from thinkingbox_env.jsondata import JsonObject
from thinkingbox_env.transcript import Change, ToolErrorKind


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
        self._generated: dict[str, list[Any]] = {}
        self._ids = IdSource(
            {
                row[table.key[0]]
                for name, table in schema.items()
                if table.key
                for row in start.rows.tables[name]
            }
        )
        self._connection = database.open(start.image, now)

    def list_tools(self) -> list[ToolSpec]:
        return [tool.spec for tool in self._tools.values()]

    def call_tool(self, name: str, arguments: JsonObject) -> ToolResult:
        tool = self._tools[name]
        try:
            typed = tool.read_arguments(arguments)
        except ToolError as error:
            return _refusal(str(error), "invalid_args")
        writes_before = driver(self._connection).total_changes
        try:
            content = self._run(tool, typed)
        except ToolError as error:
            return _refusal(str(error))
        except sa.exc.IntegrityError as error:
            return _refusal(f"The records cannot be changed in that way: {error.orig}.")
        except OverflowError:
            return _refusal("A number or date is out of range.")
        except Exception as error:
            raise BackendError(f"The tool {name} has a bug: {describe(error)}") from error
        wrote = driver(self._connection).total_changes != writes_before
        return ToolResult(content, changes=self._record_writes() if wrote else ())

    def state(self) -> JsonObject:
        return {
            "tables": self._rows.tables,
            "generated": self._generated,
            "now": self._now.isoformat(),
        }

    def close(self) -> None:
        self._connection.close()

    def _run(self, tool: Tool[..., Any], arguments: dict[str, Any]) -> str:
        """One transaction. The savepoint keeps a tool's own `commit()` inside it.

        Returning `{"error": ...}` refuses the call, just as raising `ToolError` does.
        """
        ids, link = self._ids.copy(), self._connection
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
        finally:
            # A deferred constraint that fails at COMMIT leaves SQLite's transaction open.
            driver(link).rollback()
        self._ids = ids
        return content

    def _record_writes(self) -> tuple[Change, ...]:
        before, self._rows = self._rows, self._database.read(self._connection, self._rows)
        changes = changes_between(self._schema, before.tables, self._rows.tables)
        for change in changes:
            if change.kind == "insert" and self._is_generated(change):
                self._generated.setdefault(change.table, []).append(change.key)
            elif change.kind == "delete" and change.key in self._generated.get(change.table, ()):
                self._generated[change.table].remove(change.key)
        return tuple(changes)

    def _is_generated(self, insert: Change) -> bool:
        table = self._schema[insert.table]
        if len(table.key) != 1 or table.key[0] in table.references:
            return False
        return insert.key in self._ids.issued or makes_own_keys(self._database.tables[insert.table])


def _refusal(message: str, kind: ToolErrorKind = "execution_error") -> ToolResult:
    return ToolResult(json.dumps({"error": message}, ensure_ascii=False), kind, changes=())
