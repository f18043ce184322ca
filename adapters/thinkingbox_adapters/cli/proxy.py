"""`tbenv proxy`"""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from thinkingbox_adapters.cli import options, server_options
from thinkingbox_adapters.cli.output import print_note
from thinkingbox_adapters.proxy import KEY_VARIABLE
from thinkingbox_env.errors import UsageError
from thinkingbox_env.limits import DEFAULT_MAX_SESSIONS

if TYPE_CHECKING:
    from thinkingbox_adapters.hosting.config import Servers

_DATA_VARIABLE = "THINKINGBOX_DATA"


def command(
    listening: server_options.Listening,
    dataset: Annotated[
        Path | None, Option(help=f"A ThinkingBox checkout. Default: ${_DATA_VARIABLE}.")
    ] = None,
    servers: Annotated[
        Path | None,
        Option(help="A servers.yaml, whose servers start in this folder. Default: the checkout's."),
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
    thinkingbox_python: Annotated[str | None, options.flag("thinkingbox_python")] = None,
) -> None:
    """Serve a checkout's tools as a Session Proxy, to trusted harnesses only."""
    from thinkingbox_adapters.hosting.bundled import bundled_folder, named_interpreter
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
    python = named_interpreter(thinkingbox_python)
    listed, sources = _listed_servers(dataset, servers, is_optional=python is not None)
    if python is not None and listed.allows_bundled:
        sources.append(bundled_folder(python))
    app = guard(
        create_app(Sessions(listed, search, max_sessions, python), gc_minutes * 60),
        host=listening.host,
        token=key,
        allow_unauthenticated=listening.allow_unauthenticated,
        open_paths=[HEALTH_PATH],
    )
    if search is not None:
        open_search(search)

    def announce(url: str) -> None:
        print_note(f"Session Proxy at {url} with the servers of {' and '.join(map(str, sources))}.")
        print_note("It can reveal expected states. Keep agents away from it.", "dim")

    run_server(app, listening.host, port, listening.ssl_pem, on_listening=announce)


def _listed_servers(
    dataset: Path | None, listing: Path | None, is_optional: bool
) -> tuple["Servers", list[Path]]:
    """The servers, and the file that lists them if there is one."""
    from thinkingbox_adapters.dataset.checkout import checkout_root
    from thinkingbox_adapters.hosting.config import Servers, load_servers

    named = dataset or os.environ.get(_DATA_VARIABLE)
    checkout = checkout_root(Path(named).expanduser().resolve()) if named else None
    if listing is not None:
        folder = listing.resolve().parent
        checkout = checkout or (folder.parent if folder.name == "servers" else Path.cwd())
        return load_servers(listing, checkout, cwd=Path.cwd()), [listing]
    own = checkout and checkout / "servers" / "servers.yaml"
    if checkout and own and own.exists():
        return load_servers(own, checkout), [own]
    if is_optional and (checkout is None or checkout.is_dir()):
        return Servers(), []
    raise UsageError(
        f"{f'{own} does not exist. ' if own else ''}Give --dataset or --servers, or set "
        f"{_DATA_VARIABLE}. For ThinkingBox's bundled servers alone, give --thinkingbox-python."
    )
