"""`tbenv serve`"""

import logging
import os
from dataclasses import replace
from pathlib import Path
from typing import Annotated

from typer import Option

from thinkingbox_adapters.cli import options, server_options
from thinkingbox_adapters.cli.episode_options import EpisodeFlags, proxy_in
from thinkingbox_adapters.cli.extras import require_for_tool_servers
from thinkingbox_adapters.cli.output import print_note
from thinkingbox_env.limits import DEFAULT_IDLE_SECONDS, DEFAULT_MAX_SESSIONS

UPSTREAM_VARIABLES = {
    "dataset": "OPENENV_TB_DATASET",
    "proxy": "OPENENV_TB_PROXY_URL",
    "tool_timeout": "OPENENV_TB_PROXY_TIMEOUT",
    "max_sessions": "OPENENV_TB_MAX_CONCURRENT_ENVS",
}
_CONFIG_VARIABLE = "OPENENV_TB_CONFIG"


def command(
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
) -> None:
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

    run_server(
        app,
        listening.host,
        port,
        listening.ssl_pem,
        on_listening=announce,
        on_stopping=service.note_stopping,
    )
