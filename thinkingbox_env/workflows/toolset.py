"""What a workflow's agent calls."""

import json
from collections.abc import Callable, Collection, Mapping
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from typing import Any, Protocol, TypeAlias

from sqlalchemy import Row, RowMapping

from thinkingbox_env.backends.backend import Copy
from thinkingbox_env.backends.session import ToolResult, ToolSpec
from thinkingbox_env.backends.sql.values import to_json
from thinkingbox_env.errors import BackendError, SystemStopError, ToolError, describe
from thinkingbox_env.jsondata import JsonObject, dump_exactly
from thinkingbox_env.workflows.context import Context
from thinkingbox_env.workflows.refusals import reports_error
from thinkingbox_env.workflows.tools import Tool

Call: TypeAlias = Callable[[str, JsonObject], ToolResult]
"""Raises `ToolError` to refuse, and `BackendError` for a fault that is not the agent's."""


class Toolset(Protocol):
    """Tools that act on an episode's copy of the state."""

    specs: Mapping[str, ToolSpec]
    has_programs: bool
    """They run from the episode's start, and so may write before any call."""

    def plain_arguments(self, name: str, written: JsonObject) -> JsonObject:
        """The arguments as the tool reads them, in JSON. Raises `ToolError` if they do not fit."""

    def plain_argument(self, name: str, argument: str, written: Any) -> Any:
        """The same for one of a tool's known arguments, as a check has it."""

    def running(self, copy: Copy, timeout: float) -> AbstractContextManager[Call]:
        """The tools of one episode. `timeout` is for those that can be cut off."""

    def trying_reference(self, steps: Collection[str]) -> AbstractContextManager[None]:
        """Encloses a reference's replay. `steps` names its tools."""

    def note(self, name: str, result: ToolResult) -> None:
        """Is told each result, with what its call changed."""


class FunctionTools:
    """`@tool` functions, each call of which is one transaction."""

    has_programs = False

    def __init__(self, tools: Mapping[str, Tool[..., Any]]) -> None:
        self.specs: Mapping[str, ToolSpec] = {name: tool.spec for name, tool in tools.items()}
        self._tools = tools

    def plain_arguments(self, name: str, written: JsonObject) -> JsonObject:
        typed = self._tools[name].read_arguments(written)
        plain: JsonObject = to_json(typed, as_arguments=True, exact=True)
        return plain

    def plain_argument(self, name: str, argument: str, written: Any) -> Any:
        typed = self._tools[name].read_argument(argument, written)
        return to_json(typed, as_arguments=True, exact=True)

    def running(self, copy: Copy, timeout: float) -> AbstractContextManager[Call]:
        return nullcontext(partial(self._call, copy))

    def trying_reference(self, steps: Collection[str]) -> AbstractContextManager[None]:
        return nullcontext()

    def note(self, name: str, result: ToolResult) -> None:
        pass

    def _call(self, copy: Copy, name: str, arguments: JsonObject) -> ToolResult:
        """Returning `{"error": ...}` refuses the call. Any other error's writes stand."""
        tool = self._tools[name]
        try:
            with copy.transaction() as (db, tables, ids, exact):
                returned = tool.run(Context(db, copy.now, tables, ids), arguments)
                db.flush()
                result = {"status": "ok"} if returned is None else to_json(returned, exact=exact)
                if isinstance(result, dict) and result.get("error") and len(result) == 1:
                    raise ToolError(str(result["error"]))
                text = _as_text(result, exact)
                is_row = hasattr(returned, "__mapper__") or isinstance(returned, Row | RowMapping)
                failed = not is_row and reports_error(result, name, arguments, copy.tables)
        except (ToolError, SystemStopError, KeyboardInterrupt):
            raise
        except BaseException as error:
            raise BackendError(f"The tool {name} has a bug: {describe(error)}") from error
        return ToolResult(text, "execution_error" if failed else None)


def _as_text(result: Any, exact: bool) -> str:
    if isinstance(result, str):
        return str(result)
    return dump_exactly(result) if exact else json.dumps(result, ensure_ascii=False)
