"""The Session Proxy as an ASGI app. It hands out expected states, so put `web.guard` before it."""

import math
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import anyio
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Mount, Route

from thinkingbox_adapters.proxy.mcp_route import mcp_manager
from thinkingbox_adapters.proxy.routes import ROUTES, answer
from thinkingbox_adapters.proxy.sessions import Sessions

HEALTH_PATH = "/health"
_LONGEST_SWEEP_SECONDS = 60.0


def create_app(sessions: Sessions, idle_seconds: float = math.inf) -> Starlette:
    # Enough that every session can hang in a tool while another request destroys it.
    threads = anyio.CapacityLimiter(2 * sessions.limit + 8)
    mcp = mcp_manager(sessions, threads)

    def json_route(name: str) -> Route:
        async def endpoint(request: Request) -> Response:
            raw = await request.body()
            status, text = await anyio.to_thread.run_sync(
                answer, name, sessions, raw, limiter=threads
            )
            return Response(text, status, media_type="application/json")

        return Route(f"/{name}", endpoint, methods=["POST"])

    async def health(_: Request) -> Response:
        return PlainTextResponse("OK")

    async def reap_abandoned() -> None:
        while True:
            await anyio.sleep(min(idle_seconds, _LONGEST_SWEEP_SECONDS))
            await anyio.to_thread.run_sync(sessions.reap, idle_seconds)

    @asynccontextmanager
    async def lifespan(_: Starlette) -> AsyncIterator[None]:
        async with mcp.run(), anyio.create_task_group() as tasks:
            tasks.start_soon(reap_abandoned)
            yield
            tasks.cancel_scope.cancel()
        await anyio.to_thread.run_sync(sessions.destroy_all)

    routes = [
        *map(json_route, ROUTES),
        Route(HEALTH_PATH, health),
        Mount("/mcp", mcp.handle_request),
    ]
    return Starlette(routes=routes, lifespan=lifespan)
