"""The OpenEnv server as an ASGI app, and a way to start it from Python."""

import logging
import os
from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from anyio import to_thread
from fastapi import FastAPI
from fastapi.responses import JSONResponse
from openenv.core.env_server import ConcurrencyConfig, HTTPEnvServer
from starlette.types import ASGIApp

from thinkingbox_adapters.health import probe_all
from thinkingbox_adapters.openenv.environment import ENV_NAME, UncheckedAction, WorkflowEnvironment
from thinkingbox_adapters.openenv.frames import FrameFilter
from thinkingbox_adapters.openenv.models import ThinkingBoxObservation, ThinkingBoxState
from thinkingbox_adapters.openenv.service import Service
from thinkingbox_adapters.openenv.session import ClientSession
from thinkingbox_adapters.openenv.space import trusting_own_page
from thinkingbox_adapters.web import BackgroundServer, guard
from thinkingbox_env.episode.settings import EpisodeSettings
from thinkingbox_env.errors import UsageError
from thinkingbox_env.limits import DEFAULT_IDLE_SECONDS, DEFAULT_MAX_SESSIONS
from thinkingbox_env.tasks.formats import PathLike
from thinkingbox_env.tasks.loading import load_tasks

logger = logging.getLogger(__name__)

_OPENENV_STANDARD = "1.0.0"


def build_app(
    service: Service,
    *,
    host: str,
    token: str | None = None,
    allow_unauthenticated: bool = False,
    max_sessions: int = DEFAULT_MAX_SESSIONS,
    idle_timeout: float = DEFAULT_IDLE_SECONDS,
) -> ASGIApp:
    """Episodes run only in sessions, and on OpenEnv's web page if the environment asks for that."""
    if max_sessions < 1 or not idle_timeout > 0:
        raise UsageError("The limits on sessions and on idle time must be above 0.")
    sessions: set[ClientSession] = set()
    server = HTTPEnvServer(
        partial(WorkflowEnvironment, service, sessions),
        UncheckedAction,
        ThinkingBoxObservation,
        concurrency_config=ConcurrencyConfig(
            max_concurrent_envs=max_sessions, session_timeout=idle_timeout
        ),
        env_name=ENV_NAME,
        state_cls=ThinkingBoxState,
    )
    app = FastAPI(title=ENV_NAME, version=_OPENENV_STANDARD, docs_url=None, redoc_url=None)
    server.register_routes(app, mode="production")

    @app.get("/ready", tags=["Health"])
    def ready() -> JSONResponse:
        """Probe the data, the proxy, the search and the models. 503 names what is down."""
        checks = _probe(service)
        down = [name for name, ok in checks.items() if not ok]
        body = {"ready": not down, "down": down, "checks": checks}
        return JSONResponse(body, 503 if down else 200)

    @app.get("/sessions", tags=["Health"])
    async def slots() -> dict[str, int]:
        """How many sessions are open, and how many may be."""
        return {"active": server.active_sessions, "limit": max_sessions}

    async def close_sessions() -> None:
        for session in sessions.copy():
            await to_thread.run_sync(session.close)

    app.router.on_shutdown.append(close_sessions)
    if os.environ.get("ENABLE_WEB_INTERFACE", "").lower() in ("true", "1", "yes"):
        from thinkingbox_adapters.openenv.web_page import add_web_page

        add_web_page(app, service, sessions)
    guarded = guard(
        FrameFilter(app, idle_timeout),
        host=host,
        token=token,
        allow_unauthenticated=allow_unauthenticated,
        open_paths={"/health"},
    )
    return trusting_own_page(guarded)


def serve_openenv(
    dataset: PathLike | None = None,
    *,
    task: str | Sequence[str] = (),
    domain: str | None = None,
    test_list: PathLike | None = None,
    seed: int = 0,
    port: int = 0,
    token: str | None = None,
    verdicts: PathLike | None = None,
    out: PathLike | None = None,
    name: str | None = None,
    metadata: Mapping[str, Any] | None = None,
    reveal_expected: bool = False,
    max_sessions: int = DEFAULT_MAX_SESSIONS,
    idle_timeout: float = DEFAULT_IDLE_SECONDS,
    **options: Any,
) -> BackgroundServer:
    """Start a server on a thread and a free loopback port. It has a `url`, and must be closed.

    With `out`, its episodes form a run. The other options are those of `gym.make`, such as
    `user`, `judge` and `proxy`.
    """
    service = Service(
        load_tasks(dataset, task=task, domain=domain, test_list=test_list),
        EpisodeSettings.from_options(**options),
        dataset=dataset,
        seed=seed,
        verdicts=verdicts,
        out=out,
        name=name,
        metadata=metadata,
        reveal_expected=reveal_expected,
    )
    host = "127.0.0.1"
    app = build_app(
        service, host=host, token=token, max_sessions=max_sessions, idle_timeout=idle_timeout
    )
    return BackgroundServer(app, host, port, on_stopping=service.note_stopping)


def _probe(service: Service) -> dict[str, bool]:
    """Details can hold paths and addresses, so they go to the operator alone."""
    settings = service.settings
    roles = {"user": settings.user, "judge": settings.judge}
    probes = probe_all(service.dataset, settings.backend, roles)
    for probe in probes:
        if not probe.ok:
            logger.warning("Not ready: %s: %s %s", probe.name, probe.detail, probe.remedy)
    return {probe.name: probe.ok for probe in probes}
