"""`tbenv serve`"""

import logging
import os
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial, wraps
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Option, Typer

from thinkingbox_adapters.cli import options, server_options
from thinkingbox_adapters.cli.episode_options import EpisodeFlags, proxy_in
from thinkingbox_adapters.cli.extras import require_for_tool_servers
from thinkingbox_adapters.cli.option_groups import flattened
from thinkingbox_adapters.cli.output import print_note
from thinkingbox_env.limits import DEFAULT_IDLE_SECONDS, DEFAULT_MAX_SESSIONS

if TYPE_CHECKING:
    from starlette.types import ASGIApp

UPSTREAM_VARIABLES = {
    "dataset": "OPENENV_TB_DATASET",
    "proxy": "OPENENV_TB_PROXY_URL",
    "tool_timeout": "OPENENV_TB_PROXY_TIMEOUT",
    "max_sessions": "OPENENV_TB_MAX_CONCURRENT_ENVS",
}
_CONFIG_VARIABLE = "OPENENV_TB_CONFIG"


def _prepare(
    choice: options.TaskChoice,
    episode: EpisodeFlags,
    listening: server_options.Listening,
    labels: options.Labels,
    out: server_options.Out = None,
    port: server_options.Port = 8000,
    token: server_options.Token = None,
    verdicts: server_options.Verdicts = None,
    reveal_expected: Annotated[
        bool, Option("--reveal-expected", help="Send clients full verdicts, with expected values.")
    ] = False,
    max_sessions: server_options.MaxSessions = DEFAULT_MAX_SESSIONS,
    idle_timeout: server_options.IdleTimeout = DEFAULT_IDLE_SECONDS,
) -> tuple["ASGIApp", Callable[[], None]]:
    """Serve episodes over OpenEnv."""
    from thinkingbox_adapters.web import check_access, run_server

    check_access(listening.host, token, listening.allow_unauthenticated)
    tasks = choice.load()
    if episode.config is None and os.environ.get(_CONFIG_VARIABLE):
        # Unlike --config, the variable brings its proxy along, as it does in upstream's adapter.
        config = Path(os.environ[_CONFIG_VARIABLE])
        episode = replace(episode, config=config)
        if episode.proxy is None and (proxy := proxy_in(config, tasks)):
            episode = replace(episode, proxy=proxy)  # type: ignore[call-arg]
            print_note(f"The tools run on the mcp_proxy in {config}.", "dim")
    settings = episode.for_serving(tasks)
    require_for_tool_servers(tasks, settings.backend)

    from thinkingbox_adapters.openenv.service import Service

    service = Service(
        tasks,
        settings,
        dataset=choice.dataset,
        config=episode.config,
        seed=episode.seed,
        verdicts=verdicts,
        reveal_expected=reveal_expected,
        out=out,
        **labels.as_options(),
    )

    # Last, so that a mistake in the options is reported before this slow import.
    print_note("Loading OpenEnv, which can take a while.", "dim")
    from thinkingbox_adapters.openenv.server import build_app

    app = build_app(
        service,
        host=listening.host,
        token=token,
        allow_unauthenticated=listening.allow_unauthenticated,
        max_sessions=max_sessions,
        idle_timeout=idle_timeout,
    )
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")

    def announce(url: str) -> None:
        print_note(f"Serving OpenEnv at {url} with {len(tasks)} task(s).")

    return app, partial(
        run_server,
        app,
        listening.host,
        port,
        listening.ssl_pem,
        on_listening=announce,
        on_stopping=service.note_stopping,
    )


@wraps(_prepare)
def command(**flags: Any) -> None:
    _, serve = _prepare(**flags)
    serve()


def asgi_app(flags: Sequence[str]) -> "ASGIApp":
    """What the command would serve, for another program to listen with."""
    apps = []

    @wraps(_prepare)
    def keep(**given: Any) -> None:
        apps.append(_prepare(**given)[0])

    parser = Typer(add_completion=False)
    parser.command()(flattened(keep, UPSTREAM_VARIABLES))
    # Where that program listens is not known, so other machines are taken to reach it.
    parser([*flags, "--host", "0.0.0.0"], standalone_mode=False)
    return apps[0]
