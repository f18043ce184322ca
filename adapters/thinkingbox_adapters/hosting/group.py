"""The servers of one episode, driven by upstream's `__reserved__*` convention."""

import json
import os
import uuid
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from datetime import datetime
from typing import Protocol

from pydantic_core import from_json

from thinkingbox_adapters.hosting.config import RemoteConfig, ServerConfig
from thinkingbox_adapters.hosting.connection import Connection, Reply, SearchHandler, ServerFailure
from thinkingbox_adapters.hosting.forked import ForkedConnection
from thinkingbox_adapters.hosting.launch import prepare_launch
from thinkingbox_adapters.hosting.server_errors import explain
from thinkingbox_adapters.hosting.warm import connect_forked
from thinkingbox_env.backends.session import ToolResult, ToolSpec
from thinkingbox_env.errors import BackendError, UsageError, did_you_mean
from thinkingbox_env.jsondata import JsonObject, scrub
from thinkingbox_env.limits import MAX_TOOL_OUTPUT_CHARACTERS
from thinkingbox_env.options import BackendOptions

FORCE_STDIO_VARIABLE = "THINKINGBOX_FORCE_STDIO"
RESERVED = "__reserved__"


class ServerGroup(Protocol):
    """One episode's private servers. It may be used from any one thread at a time."""

    session_id: str
    init_results: dict[str, JsonObject]

    def list_tools(self) -> list[ToolSpec]:
        """In listing order, without reserved tools. The later server wins a name clash."""

    def call_tool(self, name: str, arguments: JsonObject) -> ToolResult:
        """Run a listed tool. Only the server judges the arguments."""

    def call_unlisted(self, server: str, name: str, arguments: JsonObject) -> ToolResult:
        """Any tool of one server, reserved ones included. Never for an agent."""

    def effects(self) -> dict[str, JsonObject]:
        """Server -> what its `__reserved__geteffects` reports."""

    def table_schemas(self) -> dict[str, JsonObject]:
        """Server -> table -> its `key`, `ignored` and `declared` fields.

        `declared` is None where undeclared fields are hashed too. Callers do not alter these.
        """

    def close(self) -> None:
        """Release everything. Never raises, and may be called twice."""


def open_servers(
    servers: Mapping[str, ServerConfig],
    configs: Mapping[str, JsonObject],
    *,
    now: datetime | None,
    options: BackendOptions,
    session_id: str | None = None,
    search: SearchHandler | None = None,
) -> "HostedGroup":
    """Start and initialise the servers named in `configs`.

    `now` stops the clock of each server that our own interpreter runs. Without `search`, their
    Typesense searches fail.
    """
    for name in configs:
        if name not in servers:
            raise UsageError(f"servers.yaml has no server {name!r}.{did_you_mean(name, servers)}")
    group = HostedGroup(session_id or str(uuid.uuid4()), dict(configs))
    for name in configs:
        with group.watching(name):
            connection = _connect(
                name, servers[name], now, options.tool_timeout, search or no_search
            )
            group.add(name, connection)
    for name in configs:
        group.initialise(name)
    return group


def transportable(arguments: JsonObject) -> JsonObject:
    """MCP carries neither lone surrogates nor NaN, so no transport is given them."""
    text = scrub(json.dumps(arguments, ensure_ascii=False))
    cleaned: JsonObject = json.loads(text, parse_constant=lambda _: None)
    return cleaned


def reports_crash(effects: JsonObject) -> bool:
    return effects.get("status") == "error" and "traceback" in effects


def no_search(request: JsonObject) -> None:
    return None


def fork_if_possible(
    name: str, config: ServerConfig, now: datetime | None, timeout: float, search: SearchHandler
) -> ForkedConnection | None:
    forced = os.environ.get(FORCE_STDIO_VARIABLE, "") not in ("", "0")
    if isinstance(config, RemoteConfig) or forced:
        return None
    return connect_forked(name, config, now, timeout, search)


def _connect(
    name: str, config: ServerConfig, now: datetime | None, timeout: float, search: SearchHandler
) -> Connection:
    if forked := fork_if_possible(name, config, now, timeout, search):
        return forked

    from thinkingbox_adapters.hosting import sdk  # The MCP SDK is slow to import.

    if not isinstance(config, RemoteConfig):
        return sdk.connect_stdio(prepare_launch(name, config, now), timeout, search)
    if config.credential is not None:
        raise UsageError(
            f"Server {name!r}: `credential` is not supported. "
            "Put a token under `headers` instead, as `Authorization: Bearer ...`."
        )
    return sdk.connect_remote(config, timeout)


class HostedGroup:
    """A `ServerGroup` whose servers this process started or connected to."""

    def __init__(self, session_id: str, configs: dict[str, JsonObject]) -> None:
        self.session_id = session_id
        self.init_results: dict[str, JsonObject] = {}
        self._configs = configs
        self._connections: dict[str, Connection] = {}
        self._tools: dict[str, tuple[str, ToolSpec]] = {}
        self._owner = os.getpid()
        self._closed = False

    def add(self, server: str, connection: Connection) -> None:
        self._connections[server] = connection
        for tool in connection.tools:
            if not tool["name"].startswith(RESERVED):
                spec = ToolSpec(tool["name"], tool["description"], tool["inputSchema"])
                self._tools[spec.name] = (server, spec)

    def initialise(self, server: str) -> None:
        with self.watching(server):
            reply = self._call_reserved(server, "init", {"config": self._configs[server]})
            result = _parse_object(reply.text)
            if result is None or (result and result.pop("status", None) != "ok"):
                said = (result or {}).get("message", reply.text)
                raise ServerFailure("refused its initial state", str(said))
            self.init_results[server] = result

    def list_tools(self) -> list[ToolSpec]:
        return [spec for _, spec in self._tools.values()]

    def call_tool(self, name: str, arguments: JsonObject) -> ToolResult:
        if name not in self._tools:
            return ToolResult(f"There is no tool named {name!r}.", error="tool_not_found")
        return self._call(self._tools[name][0], name, arguments)

    def call_unlisted(self, server: str, name: str, arguments: JsonObject) -> ToolResult:
        tools = self._connections[server].tools if server in self._connections else []
        if not any(tool["name"] == name for tool in tools):
            raise UsageError(f"There is no server {server!r} with a tool {name!r}.")
        return self._call(server, name, arguments)

    def _call(self, server: str, name: str, arguments: JsonObject) -> ToolResult:
        arguments = transportable(arguments)
        with self.watching(server):
            reply = self._connections[server].call(name, arguments)
            if len(reply.text) > MAX_TOOL_OUTPUT_CHARACTERS:
                raise ServerFailure(
                    f"answered {name!r} with more than {MAX_TOOL_OUTPUT_CHARACTERS:,} characters"
                )
        return ToolResult(scrub(reply.text), error="execution_error" if reply.is_error else None)

    def effects(self) -> dict[str, JsonObject]:
        effects = {}
        for server in self._configs:
            with self.watching(server):
                reply = self._call_reserved(server, "geteffects", {})
                found = effects[server] = _parse_object(reply.text) or {}
                # Grading these as if they were a state would blame the agent for the server.
                if reply.is_error or reports_crash(found):
                    said = found.get("message", reply.text)
                    raise ServerFailure("could not report its effects", str(said))
        return effects

    def table_schemas(self) -> dict[str, JsonObject]:
        schemas = {}
        for server in self._configs:
            with self.watching(server):
                schemas[server] = self._connections[server].table_schemas()
        return schemas

    def close(self) -> None:
        self._close(lost=None)

    @contextmanager
    def watching(self, server: str) -> Iterator[None]:
        """Any failure ends the group: after a lost reply, the state is unknown."""
        if self._owner != os.getpid():
            raise BackendError("These tool servers belong to the process that opened them.")
        if self._closed:
            raise BackendError("This episode's tool servers have been stopped.")
        try:
            yield
        except BaseException as error:
            self._close(lost=server)
            if isinstance(error, ServerFailure):
                raise explain(server, error, self._configs) from None
            raise

    def _close(self, lost: str | None) -> None:
        if self._closed or self._owner != os.getpid():
            return
        self._closed = True
        try:
            for server in self.init_results:
                if server != lost:
                    with suppress(Exception):
                        self._call_reserved(server, "teardown", {})
        finally:
            for connection in self._connections.values():
                connection.close()

    def _call_reserved(self, server: str, action: str, arguments: JsonObject) -> Reply:
        connection = self._connections[server]
        for tool in connection.tools:
            if tool["name"] == RESERVED + action:
                if "session_id" in (tool["inputSchema"].get("properties") or {}):
                    arguments = {**arguments, "session_id": self.session_id}
                return connection.call(tool["name"], arguments)
        return Reply("{}", is_error=False)


def _parse_object(text: str) -> JsonObject | None:
    try:
        value = _parse(text)
    except (ValueError, RecursionError):
        return None
    return value if isinstance(value, dict) else None


def _parse(text: str) -> object:
    """Pydantic's reader is the quicker, but refuses lone surrogates and very deep values."""
    try:
        return from_json(text)
    except (ValueError, TypeError):
        return json.loads(text)
