"""Serves a running agent its own episode, over streamable HTTP on loopback.

A process's episodes share one port, which is open only while one of them needs it. Each has a
secret path of its own.
"""

import secrets
import threading
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from typing import Any

from mcp.server.lowlevel import Server
from mcp.server.streamable_http_manager import StreamableHTTPSessionManager
from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from thinkingbox_adapters.addresses import LOOPBACK
from thinkingbox_adapters.mcp.frames import screening
from thinkingbox_adapters.mcp.server import build_server
from thinkingbox_adapters.web import BackgroundServer, guard
from thinkingbox_adapters.web.access import MAX_REQUEST_BYTES
from thinkingbox_env.episode.tool_view import ToolReply, ToolView
from thinkingbox_env.runs.agents.attempt import Attempt


@dataclass(frozen=True)
class _RunningEpisode:
    view: ToolView
    attempt: Attempt

    def note_contact(self) -> None:
        pass

    def submit(self, name: str, arguments: Any) -> Future[ToolReply]:
        self.attempt.admit_call()
        return self.attempt.submit(partial(self.view.call, name, arguments))


class _Port:
    def __init__(self) -> None:
        self.episodes: dict[str, tuple[Server[Any, Any], Attempt]] = {}
        self.server = BackgroundServer(guard(screening(self._answer), host=LOOPBACK), LOOPBACK)

    async def _answer(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return
        episode, attempt = self.episodes.get(scope["path"].rstrip("/"), (None, None))
        if episode is None or attempt is None or attempt.is_endless:
            await Response("No episode is running at this address.", 404)(scope, receive, send)
        elif scope["method"] != "POST":
            # With no session there is none to end, and this server never speaks first.
            await Response(status_code=405, headers={"Allow": "POST"})(scope, receive, send)
        else:
            manager = StreamableHTTPSessionManager(
                episode, json_response=True, stateless=True, max_request_body_size=MAX_REQUEST_BYTES
            )
            async with manager.run():
                await manager.handle_request(scope, receive, send)


_open_port: _Port | None = None
_changing = threading.Lock()


@contextmanager
def serving(view: ToolView, attempt: Attempt) -> Iterator[str]:
    """Gives the URL."""
    global _open_port
    path, episode = f"/{secrets.token_hex(16)}/mcp", build_server(_RunningEpisode(view, attempt))
    with _changing:
        port = _open_port = _open_port or _Port()
        port.episodes[path] = episode, attempt
    try:
        yield port.server.url + path
    finally:
        with _changing:
            del port.episodes[path]
            if is_last := not port.episodes:
                _open_port = None
        if is_last:
            port.server.close()
