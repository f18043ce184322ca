"""A forked child: it answers one episode's calls through the server's own MCP handlers."""

import asyncio
import json
import socket
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from . import apps, channel, search
from .rows import changed_tables
from .sealing import seal
from .tables import find_tables

_QUESTIONS: dict[str, Callable[[], Any]] = {
    "tables": find_tables,
    "seal": seal,
    "rows": changed_tables,
}


async def warm_up(app: Any) -> list[dict[str, Any]]:
    """List the tools, and load the code that a call needs without running any of them."""
    from mcp import types

    handlers = apps.request_handlers(app)
    tools: list[dict[str, Any]] = []
    cursor = None
    while True:
        request = types.ListToolsRequest(params=types.PaginatedRequestParams(cursor=cursor))
        page = (await handlers[types.ListToolsRequest](request)).root
        tools += [tool.model_dump(mode="json") for tool in page.tools]
        if not (cursor := page.nextCursor):
            break

    async def rehearse(config: dict[str, Any]) -> str:
        return "{}"

    stand_in = type(app)("stand-in")
    stand_in.tool()(rehearse)
    await _call(stand_in, "rehearse", {"config": {}})
    with suppress(ImportError, AttributeError, TypeError):  # Another version only runs slower.
        await apps.build_validators(app)
    return tools


def serve_episode(app: Any, caller: socket.socket) -> None:
    def ask_caller(request: dict[str, Any]) -> Any:
        channel.send(caller, ("search", request))
        return channel.receive(caller)

    search.ask_caller = ask_caller
    asyncio.new_event_loop().run_until_complete(_serve(app, caller))


async def _serve(app: Any, caller: socket.socket) -> None:
    """Waiting in the loop lets the server's background tasks run between calls."""
    loop = asyncio.get_running_loop()
    orders: asyncio.Queue[Any] = asyncio.Queue()

    def take_order() -> None:
        try:
            orders.put_nowait(channel.receive(caller))
        except (EOFError, OSError):
            loop.remove_reader(caller.fileno())
            orders.put_nowait(None)

    loop.add_reader(caller.fileno(), take_order)
    while order := await orders.get():
        kind, *details = order
        if kind == "call":
            # A task of its own, as on stdio, so that context variables do not outlive the call.
            answer = await loop.create_task(_call(app, details[0], json.loads(details[1])))
        else:
            answer = _QUESTIONS[kind]()
        channel.send(caller, ("done", answer))


async def _call(app: Any, name: str, arguments: dict[str, Any]) -> tuple[str, bool]:
    from mcp import types

    request = types.CallToolRequest(
        params=types.CallToolRequestParams(name=name, arguments=arguments)
    )
    result = (await apps.request_handlers(app)[types.CallToolRequest](request)).root
    return getattr(result.content[0], "text", "") if result.content else "", result.isError
