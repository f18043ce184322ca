"""`SessionClientFixture`, with which a check calls the episode's servers.

A verdict rests on stored evidence alone. So the calls are made once, while the servers still run,
and every grading is answered from that record.
"""

import json
from collections import Counter
from collections.abc import Callable
from contextvars import ContextVar
from typing import Any, TypeAlias

from thinkingbox_env.errors import BackendError, TaskError, ThinkingBoxError
from thinkingbox_env.jsondata import JsonObject

ServerCall: TypeAlias = Callable[[str, str, JsonObject], str]
"""From a server, a tool and its arguments to the result."""


class RecordedCalls:
    """One run of a check. With `live`, a call that `record` lacks is made, and added to it."""

    def __init__(self, record: JsonObject, live: ServerCall | None = None) -> None:
        self._record, self._live = record, live
        self._made: Counter[str] = Counter()
        self.failure: ThinkingBoxError | None = None
        """Kept here because the check may swallow the exception."""

    def answer(self, server: str, tool: str, arguments: JsonObject) -> str:
        call = json.dumps([server, tool, arguments], sort_keys=True)
        self._made[call] += 1
        key = f"{self._made[call]} {call}"
        if key not in self._record and self._live is not None:
            try:
                self._record[key] = {"result": self._live(server, tool, arguments)}
            except ThinkingBoxError as error:
                kind = "lost" if isinstance(error, BackendError) else "refused"
                self._record[key] = {kind: str(error)}
        match self._record.get(key):
            case {"result": str(result)}:
                return result
            case {"refused": cause}:
                raise TaskError(cause)
            case {"lost": cause}:
                self.failure = BackendError(cause)
            case _:
                self.failure = TaskError(
                    f"The check did not make this call of {tool!r} while its session was open."
                )
        raise self.failure


current_calls: ContextVar[RecordedCalls] = ContextVar("current_calls")


class SessionClientFixture:
    """It reaches the servers of the episode that is being graded, whatever `endpoint` says."""

    def __init__(self, endpoint: str, timeout: float = 120.0) -> None:
        self.endpoint = endpoint
        self.session_id: str | None = None
        self._calls = current_calls.get()

    def set_session(self, session_id: str) -> None:
        self.session_id = session_id

    def call_tool(self, server_name: str, tool_name: str, arguments: JsonObject) -> str:
        if self.session_id is None:
            raise RuntimeError("Call set_session(x.session_id) first.")
        return self._calls.answer(server_name, tool_name, arguments)

    def call_json_tool(self, server_name: str, tool_name: str, arguments: JsonObject) -> Any:
        value = json.loads(text := self.call_tool(server_name, tool_name, arguments))
        if not isinstance(value, dict | list):
            raise ValueError(f"{tool_name} gave {text!r:.80}, which is no JSON object or array.")
        return value
