"""The sessions that `tbenv proxy` holds. Any method may block, and may run on any thread."""

import json
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import TypeVar

from pydantic import BaseModel, Field

from thinkingbox_adapters.hosting import open_servers
from thinkingbox_adapters.hosting.bundled import chosen_servers
from thinkingbox_adapters.hosting.config import Servers
from thinkingbox_adapters.hosting.group import HostedGroup
from thinkingbox_adapters.hosting.server_errors import ServerTimeout
from thinkingbox_adapters.search import search_handler
from thinkingbox_env.backends.session import ToolResult, ToolSpec
from thinkingbox_env.errors import BackendError, ThinkingBoxError, UsageError
from thinkingbox_env.jsondata import JsonObject
from thinkingbox_env.limits import DEFAULT_TOOL_TIMEOUT_SECONDS
from thinkingbox_env.options import BackendOptions

_T = TypeVar("_T")
_NO_SESSION = "There is no such session. It may have been destroyed, or idle for too long."


class ProxyFull(ThinkingBoxError):
    pass


class SessionRequest(BaseModel):
    session_id: str


class CreateRequest(SessionRequest):
    server_config: dict[str, JsonObject]
    available_tools: list[str]
    timeout: float = Field(default=DEFAULT_TOOL_TIMEOUT_SECONDS, gt=0, le=1e6)
    always_json_output: bool = False
    geteffects_proxy_info: bool = False


class ProxySession:
    """Its servers are used from a thread of their own, so that a time-out is answered at once.

    To stop a server that hangs takes longer than upstream's client waits.
    """

    def __init__(self, request: CreateRequest, group: HostedGroup) -> None:
        self.info: JsonObject = {}
        allowed = set(request.available_tools)
        self.tools: dict[str, ToolSpec] = {
            tool.name: tool for tool in group.list_tools() if tool.name in allowed
        }
        self.asked_at = time.monotonic()
        """When the current request came. Its client has been waiting since."""
        self._group = group
        self._worker = ThreadPoolExecutor(1, "proxy-session")
        self._timeout = request.timeout
        self._timed_out: str | None = None
        self._always_json = request.always_json_output
        self._calls: list[JsonObject] | None = [] if request.geteffects_proxy_info else None

    def call_listed(self, name: str, arguments: JsonObject) -> ToolResult:
        if name not in self.tools:
            raise UsageError(f"The session has no tool {name!r}.")
        result = self._in_time(f"The tool {name!r}", self._group.call_tool, name, arguments)
        return self.deliver(name, arguments, result)

    def call_unlisted(self, server: str, name: str, arguments: JsonObject) -> ToolResult:
        call = self._group.call_unlisted
        return self._in_time(f"The tool {name!r}", call, server, name, arguments)

    def deliver(self, name: str, arguments: JsonObject, result: ToolResult) -> ToolResult:
        """Apply the session's options to a call's result."""
        if self._always_json:
            try:
                json.loads(result.content)
            except (ValueError, RecursionError):
                result = ToolResult(json.dumps({"result": result.content}), result.error)
        if self._calls is not None:
            call = {"tool_name": name, "arguments": arguments, "response": result.content}
            self._calls.append(call)
        return result

    def effects(self) -> JsonObject:
        effects = self._in_time("Reading the effects", self._group.effects)
        if self._calls is not None:
            effects["__reserved__proxy_info"] = {"tool_calls": list(self._calls)}
        return effects

    def table_schemas(self) -> JsonObject:
        return self._in_time("Reading the table schemas", self._group.table_schemas)

    def close(self) -> None:
        """After a time-out, it does not wait for the servers to stop."""
        if self._timed_out is None:
            self._group.close()
            self._worker.shutdown(wait=False)

    def _in_time(self, what: str, work: Callable[..., _T], *arguments: object) -> _T:
        if self._timed_out is not None:
            raise BackendError(f"{self._timed_out} The session has ended, as its state is unknown.")
        try:
            left = self.asked_at + self._timeout - time.monotonic()
            return self._worker.submit(work, *arguments).result(left)
        except (TimeoutError, ServerTimeout):
            self._timed_out = f"{what} timed out after {self._timeout:g} s."
            self._worker.submit(self._group.close)
            self._worker.shutdown(wait=False)
            raise ServerTimeout(self._timed_out) from None


class _Slot:
    """A session's place, which is taken before its servers start."""

    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.session: ProxySession | None = None
        self.last_active = time.monotonic()

    def close(self) -> None:
        with self.lock:
            session, self.session = self.session, None
            if session is not None:
                session.close()


class Sessions:
    def __init__(
        self, servers: Servers, search: str | None, limit: int, python: str | None = None
    ) -> None:
        self._python = python
        self.limit = limit
        self._servers = servers
        self._search = search
        self._slots: dict[str, _Slot] = {}
        self._lock = threading.Lock()

    def create(self, request: CreateRequest) -> JsonObject:
        """Server -> the result of its init."""
        slot = _Slot()
        with slot.lock:
            with self._lock:
                if request.session_id in self._slots:
                    raise UsageError("A session with that id exists already.")
                if len(self._slots) >= self.limit:
                    raise ProxyFull(f"All {self.limit} sessions are in use. See --max-sessions.")
                self._slots[request.session_id] = slot
            try:
                group = self._open(request)
            except BaseException:
                self._forget(request.session_id, slot)
                raise
            slot.session = ProxySession(request, group)
            slot.last_active = time.monotonic()
            return group.init_results

    @contextmanager
    def using(self, session_id: str, active: bool = True) -> Iterator[ProxySession]:
        """One request at a time. Only an active one puts off the session's reaping."""
        asked_at = time.monotonic()
        if (slot := self._slots.get(session_id)) is None:
            raise UsageError(_NO_SESSION)
        with slot.lock:
            if slot.session is None:
                raise UsageError(_NO_SESSION)
            slot.session.asked_at = asked_at
            try:
                yield slot.session
            finally:
                if active:
                    slot.last_active = time.monotonic()

    def destroy(self, session_id: str) -> None:
        slot = self._slots.get(session_id)
        if slot is None or not self._forget(session_id, slot):
            raise UsageError(_NO_SESSION)
        slot.close()

    def destroy_all(self) -> None:
        with self._lock:
            slots, self._slots = self._slots, {}
        for slot in slots.values():
            slot.close()

    def reap(self, idle_seconds: float) -> list[str]:
        """Destroy the sessions that have been idle for so long, and give their ids."""
        with self._lock:
            idle = {
                session_id: slot
                for session_id, slot in self._slots.items()
                if not slot.lock.locked() and time.monotonic() - slot.last_active >= idle_seconds
            }
            for session_id in idle:
                del self._slots[session_id]
        for slot in idle.values():
            slot.close()
        return list(idle)

    def _forget(self, session_id: str, slot: _Slot) -> bool:
        with self._lock:
            return self._slots.get(session_id) is slot and bool(self._slots.pop(session_id))

    def _open(self, request: CreateRequest) -> HostedGroup:
        group = open_servers(
            chosen_servers(self._servers, request.server_config, self._python),
            request.server_config,
            now=None,
            options=BackendOptions(tool_timeout=request.timeout),
            session_id=request.session_id,
            search=search_handler(self._search, request.server_config),
        )
        served = {tool.name for tool in group.list_tools()}
        if missing := [name for name in request.available_tools if name not in served]:
            group.close()
            raise UsageError(f"No server has a tool {missing[0]!r}.")
        return group
