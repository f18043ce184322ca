"""`tbenv proxy`"""

import os
from pathlib import Path
from typing import Annotated

from typer import Option

from thinkingbox_adapters.cli import options, server_options
from thinkingbox_adapters.cli.output import print_note
from thinkingbox_adapters.proxy import KEY_VARIABLE
from thinkingbox_env.errors import UsageError
from thinkingbox_env.limits import DEFAULT_MAX_SESSIONS

_DATA_VARIABLE = "THINKINGBOX_DATA"


def command(
    listening: server_options.Listening,
    dataset: Annotated[
        Path | None, Option(help=f"A ThinkingBox checkout. Default: ${_DATA_VARIABLE}.")
    ] = None,
    servers: Annotated[
        Path | None, Option(help="A servers.yaml. Default: the checkout's own.")
    ] = None,
    port: server_options.Port = 7111,
    search: options.Search = None,
    # Not TBENV_TOKEN: agents hold that one, and this key gives the expected states.
    api_key: Annotated[
        str | None,
        Option("--api-key", "--token", help=f"Demand this bearer key. Default: ${KEY_VARIABLE}."),
    ] = None,
    require_auth: Annotated[
        bool, Option("--require-auth", help="Refuse to start without a key.")
    ] = False,
    max_sessions: server_options.MaxSessions = DEFAULT_MAX_SESSIONS,
    gc_minutes: Annotated[
        float | None,
        Option(help="Destroy a session after this long idle. Default: 60, or 15 with --gc-enable."),
    ] = None,
    gc_enable: Annotated[
        bool, Option("--gc-enable", help="As in tb mcp-start. Reaping is on without it too.")
    ] = False,
) -> None:
    """Serve a checkout's tools as a Session Proxy, to trusted harnesses only."""
    from thinkingbox_adapters.hosting import load_servers
    from thinkingbox_adapters.hosting.http import key_from
    from thinkingbox_adapters.proxy.app import HEALTH_PATH, create_app
    from thinkingbox_adapters.proxy.sessions import Sessions
    from thinkingbox_adapters.search import open_search
    from thinkingbox_adapters.web import guard, run_server

    key = api_key if api_key is not None else key_from(KEY_VARIABLE) or None
    if require_auth and key is None:
        raise UsageError(f"--require-auth needs --api-key or {KEY_VARIABLE}.")
    if gc_minutes is None:
        gc_minutes = 15 if gc_enable else 60
    if not gc_minutes > 0:
        raise UsageError("--gc-minutes must be above 0. Give inf to keep idle sessions.")
    listing, checkout = _locate(dataset, servers)
    configs = load_servers(listing, checkout)
    app = guard(
        create_app(Sessions(configs, search, max_sessions), gc_minutes * 60),
        host=listening.host,
        token=key,
        allow_unauthenticated=listening.allow_unauthenticated,
        open_paths=[HEALTH_PATH],
    )
    if search is not None:
        open_search(search)

    def announce(url: str) -> None:
        print_note(f"Session Proxy at {url} with the servers of {listing}.")
        print_note("It can reveal expected states. Keep agents away from it.", "dim")

    run_server(app, listening.host, port, listening.ssl_pem, on_listening=announce)


def _locate(dataset: Path | None, listing: Path | None) -> tuple[Path, Path]:
    """The servers.yaml, and the checkout that its servers belong to."""
    from thinkingbox_adapters.dataset.checkout import checkout_root

    if dataset is None and os.environ.get(_DATA_VARIABLE):
        dataset = Path(os.environ[_DATA_VARIABLE])
    if dataset is not None:
        checkout = checkout_root(dataset.expanduser().resolve())
        return listing or checkout / "servers" / "servers.yaml", checkout
    if listing is None:
        raise UsageError(f"Give --dataset or --servers, or set {_DATA_VARIABLE}.")
    folder = listing.resolve().parent
    return listing, folder.parent if folder.name == "servers" else Path.cwd()
