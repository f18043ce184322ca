"""`tbenv serve`"""

import logging
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Option

from thinkingbox_adapters.cli import model_options, options
from thinkingbox_adapters.cli.output import print_note
from thinkingbox_env.limits import (
    DEFAULT_IDLE_SECONDS,
    DEFAULT_MAX_SESSIONS,
    DEFAULT_TOOL_TIMEOUT_SECONDS,
)

if TYPE_CHECKING:
    from thinkingbox_env.episode.settings import EpisodeSettings
    from thinkingbox_env.tasks.task import Task

Host = Annotated[str, Option(help="The address to listen on. Beyond loopback, give --token.")]
Token = Annotated[
    str | None, Option(envvar="TBENV_TOKEN", help="The bearer token that clients must send.")
]
AllowUnauthenticated = Annotated[
    bool, Option("--allow-unauthenticated", help="Serve other machines without a token.")
]
SslPem = Annotated[Path | None, Option(help="Serve TLS with this certificate and key.")]
Verdicts = Annotated[
    Path | None, Option(metavar="FILE", help="Append each episode's full verdict, as JSONL.")
]
IdleTimeout = Annotated[
    float, Option(min=0.1, help="End an episode whose agent is silent for this many seconds.")
]


def command(
    dataset: Annotated[
        Path | None,
        Option(
            envvar="OPENENV_TB_DATASET", help="A ThinkingBox checkout or a folder of workflows."
        ),
    ] = None,
    task: options.TaskGlobs = None,
    domain: options.DomainName = None,
    test_list: options.TestList = None,
    user: options.UserName = None,
    judge: options.JudgeName = None,
    config: Annotated[
        Path | None,
        Option(envvar="OPENENV_TB_CONFIG", help="The models' settings, ours or upstream's."),
    ] = None,
    setting: model_options.ModelSettings = None,
    seed: options.Seed = 0,
    faults: options.Faults = None,
    max_steps: options.MaxSteps = None,
    clock: options.Clock = None,
    proxy: Annotated[
        str | None,
        Option(envvar="OPENENV_TB_PROXY_URL", metavar="URL", help="Run tools on a Session Proxy."),
    ] = None,
    search: options.Search = None,
    tool_timeout: Annotated[
        float | None,
        Option(envvar="OPENENV_TB_PROXY_TIMEOUT", help="Seconds for a tool call. Default: 120."),
    ] = None,
    verdicts: Verdicts = None,
    reveal_expected: Annotated[
        bool, Option("--reveal-expected", help="Send clients full verdicts, with expected values.")
    ] = False,
    max_sessions: Annotated[
        int, Option(envvar="OPENENV_TB_MAX_CONCURRENT_ENVS", min=1, help="Clients at once.")
    ] = DEFAULT_MAX_SESSIONS,
    idle_timeout: IdleTimeout = DEFAULT_IDLE_SECONDS,
    host: Host = "127.0.0.1",
    port: Annotated[int, Option(help="0 picks a free port.")] = 8000,
    token: Token = None,
    allow_unauthenticated: AllowUnauthenticated = False,
    ssl_pem: SslPem = None,
) -> None:
    """Serve episodes over OpenEnv."""
    from thinkingbox_adapters.web import check_access, run_server
    from thinkingbox_env.tasks.loading import load_tasks

    check_access(host, token, allow_unauthenticated)
    tasks = load_tasks(dataset, task=task or (), domain=domain, test_list=test_list)
    settings = episode_settings(
        tasks,
        config,
        setting,
        user=user,
        judge=judge,
        proxy=proxy,
        search=search,
        clock=clock,
        faults=faults,
        max_steps=max_steps,
        tool_timeout=tool_timeout,
    )

    from thinkingbox_adapters.openenv.service import Service

    service = Service(
        tasks,
        settings,
        dataset=dataset,
        config=config,
        seed=seed,
        verdicts=verdicts,
        reveal_expected=reveal_expected,
    )

    # Last, so that a mistake in the options is reported before this slow import.
    from thinkingbox_adapters.openenv.server import build_app

    app = build_app(
        service,
        host=host,
        token=token,
        allow_unauthenticated=allow_unauthenticated,
        max_sessions=max_sessions,
        idle_timeout=idle_timeout,
    )
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")

    def announce(url: str) -> None:
        print_note(f"Serving OpenEnv at {url} with {len(tasks)} task(s).")

    run_server(app, host, port, ssl_pem, on_listening=announce)


def episode_settings(
    tasks: Sequence["Task"],
    config: Path | None,
    assignments: list[str] | None,
    *,
    user: str | None,
    judge: str | None,
    proxy: str | None,
    tool_timeout: float | None = None,
    **others: Any,
) -> "EpisodeSettings":
    """The flags laid over the config file. Its proxy counts only for tasks that can use one."""
    from thinkingbox_adapters.dataset.task import DatasetTask
    from thinkingbox_env.episode.settings import EpisodeSettings
    from thinkingbox_env.evaluation.stop_rules import check_roles

    roles, filed = model_options.choose_roles(config, assignments, user=user, judge=judge)
    has_servers = any(isinstance(task, DatasetTask) for task in tasks)
    if has_servers and filed.proxy and proxy is None:
        proxy = filed.proxy
        print_note(f"The tools run on the mcp_proxy in {config}.", "dim")
    if tool_timeout is None:
        tool_timeout = filed.proxy_timeout or DEFAULT_TOOL_TIMEOUT_SECONDS
    settings = EpisodeSettings.from_options(
        **roles, proxy=proxy, tool_timeout=tool_timeout, **others
    )
    if not has_servers:
        settings.backend.refuse_proxy()
    check_roles(tasks, False, **roles)
    return settings
