"""Servers reached through the MCP SDK: over stdio, streamable HTTP or SSE."""

import asyncio
import logging
import tempfile
import threading
from collections.abc import AsyncIterator, Callable, Coroutine
from concurrent.futures import FIRST_COMPLETED, CancelledError, Future, wait
from contextlib import AbstractAsyncContextManager, asynccontextmanager, suppress
from typing import IO, Any, TextIO, TypeAlias, TypeVar, cast

import anyio
import httpx
from mcp import ClientSession, McpError, StdioServerParameters, stdio_client, types
from mcp.client.sse import sse_client
from mcp.client.streamable_http import streamable_http_client

from thinkingbox_adapters.addresses import is_this_machine
from thinkingbox_adapters.hosting.config import RemoteConfig
from thinkingbox_adapters.hosting.connection import (
    Reply,
    SearchHandler,
    ServerFailure,
    read_tail,
    timed_out,
)
from thinkingbox_adapters.hosting.http import trusted_certificates
from thinkingbox_adapters.hosting.launch import MIN_STARTUP_SECONDS, Launch
from thinkingbox_adapters.hosting.schemas import normalise_tools
from thinkingbox_adapters.hosting.search_listener import SearchListener
from thinkingbox_env.errors import describe
from thinkingbox_env.jsondata import JsonObject

_T = TypeVar("_T")
_Transport: TypeAlias = AbstractAsyncContextManager[tuple[Any, ...]]
_CLOSE_SECONDS = 15.0

# Without a handler, Python prints the SDK's traceback for each stray line from a server.
logging.getLogger("mcp.client").addHandler(logging.NullHandler())


def connect_stdio(launch: Launch, timeout: float, search: SearchHandler) -> "SdkConnection":
    log = tempfile.TemporaryFile("a+b", buffering=0)  # noqa: SIM115
    listener = SearchListener(search) if launch.target_index is not None else None

    @asynccontextmanager
    async def transport() -> AsyncIterator[tuple[Any, ...]]:
        program, *arguments = launch.argv({"search_port": listener and listener.port})
        env = {**launch.env, **(listener.env if listener else {})}
        server = StdioServerParameters(
            command=program,
            args=arguments,
            env=env,
            cwd=launch.cwd,
            encoding_error_handler="replace",
        )
        serving = asyncio.create_task(listener.serve()) if listener else None
        try:
            async with stdio_client(server, errlog=cast(TextIO, log)) as streams:
                yield streams
        finally:
            if serving:
                serving.cancel()

    return SdkConnection(transport(), timeout, max(timeout, MIN_STARTUP_SECONDS), log, listener)


def connect_remote(config: RemoteConfig, timeout: float) -> "SdkConnection":
    verify, direct = trusted_certificates(), is_this_machine(httpx.URL(config.endpoint).host)

    def client_for(headers: Any = None, timeout: Any = None, auth: Any = None) -> httpx.AsyncClient:
        return httpx.AsyncClient(
            headers=headers,
            timeout=timeout,
            auth=auth,
            follow_redirects=True,
            verify=verify,
            trust_env=not direct,
        )

    @asynccontextmanager
    async def streamable_http() -> AsyncIterator[tuple[Any, ...]]:
        async with (
            client_for(config.headers, config.timeout) as client,
            streamable_http_client(config.endpoint, http_client=client) as streams,
        ):
            yield streams

    if config.transport == "sse":
        # The stream is silent for as long as the agent thinks, so reading it has no time limit.
        sse = sse_client(
            config.endpoint, config.headers, config.timeout, cast(float, None), client_for
        )
        return SdkConnection(sse, min(timeout, config.timeout), config.timeout)
    return SdkConnection(streamable_http(), min(timeout, config.timeout), config.timeout)


class SdkConnection:
    """A session on a thread and event loop of its own, since the caller's may be running."""

    def __init__(
        self,
        transport: _Transport,
        timeout: float,
        startup_timeout: float,
        log: IO[bytes] | None = None,
        listener: SearchListener | None = None,
    ) -> None:
        self._timeout = timeout
        self._log = log
        self._listener = listener
        self._loop = asyncio.new_event_loop()
        self._stop = asyncio.Event()
        self._ended: Future[Any] = Future()
        started: Future[tuple[ClientSession, list[JsonObject]]] = Future()
        self._thread = threading.Thread(target=self._run, args=(transport, started), daemon=True)
        self._thread.start()
        try:
            self._session, listed = self._wait(started, startup_timeout)
            self.tools = normalise_tools(listed)
        except BaseException:
            self.close()
            raise

    def call(self, name: str, arguments: JsonObject) -> Reply:
        return self._ask(lambda: _call(self._session, name, arguments))

    def table_schemas(self) -> JsonObject:
        if self._listener is None:  # Only a server that runs our start-up code can tell.
            return {}
        tables: JsonObject = (self._ask(self._session.send_ping).meta or {}).get("tables", {})
        return tables

    def close(self) -> None:
        with suppress(RuntimeError):
            self._loop.call_soon_threadsafe(self._stop.set)
        self._thread.join(_CLOSE_SECONDS)
        if self._listener is not None:
            self._listener.close()
        if self._log is not None:
            self._log.close()

    def _ask(self, request: Callable[[], Coroutine[Any, Any, _T]]) -> _T:
        coroutine = request()
        try:
            future = asyncio.run_coroutine_threadsafe(coroutine, self._loop)
        except RuntimeError:  # The loop has ended, and `_ended` says why.
            coroutine.close()
            future = Future()
        answer = self._wait(future, self._timeout)
        if self._listener is not None:
            self._listener.raise_failure()
        return answer

    def _wait(self, future: Future[_T], timeout: float) -> _T:
        if not wait([future, self._ended], timeout, FIRST_COMPLETED).done:
            raise timed_out(timeout, self._log)
        try:
            if future.done():
                return future.result()
            self._ended.result()
            cause = ""
        except (Exception, CancelledError) as error:
            cause = _first_cause(error)
        if self._log is None:
            raise ServerFailure("could not be reached, or broke off", cause)
        raise ServerFailure("stopped unexpectedly", f"{read_tail(self._log)}{cause}")

    def _run(self, transport: _Transport, started: Future[Any]) -> None:
        try:
            with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
                runner.run(self._hold_session(transport, started))
        except BaseException as error:
            self._ended.set_exception(error if isinstance(error, Exception) else CancelledError())
        else:
            self._ended.set_result(None)

    async def _hold_session(self, transport: _Transport, started: Future[Any]) -> None:
        async with (
            transport as streams,
            ClientSession(streams[0], streams[1]) as session,
            anyio.create_task_group() as tasks,
        ):
            tasks.start_soon(_start, session, started)
            await self._stop.wait()
            tasks.cancel_scope.cancel()


async def _start(session: ClientSession, started: Future[Any]) -> None:
    await session.initialize()
    page = await session.list_tools()
    tools = list(page.tools)
    while page.nextCursor:
        page = await session.list_tools(params=types.PaginatedRequestParams(cursor=page.nextCursor))
        tools += page.tools
    started.set_result((session, [tool.model_dump() for tool in tools]))


async def _call(session: ClientSession, name: str, arguments: JsonObject) -> Reply:
    try:
        result = await session.call_tool(name, arguments)
    except McpError as error:
        # Some servers refuse bad arguments at the protocol level. That is the agent's to read.
        if error.error.code == types.INVALID_PARAMS:
            return Reply(error.error.message, is_error=True)
        raise
    return Reply(getattr(result.content[0], "text", "") if result.content else "", result.isError)


def _first_cause(error: BaseException) -> str:
    while isinstance(error, BaseExceptionGroup):
        error = error.exceptions[0]
    return describe(error)
