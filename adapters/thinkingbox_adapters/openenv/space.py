"""Serving as a Hugging Face Space."""

import os

from starlette.types import ASGIApp, Receive, Scope, Send


def trusting_own_page(app: ASGIApp) -> ASGIApp:
    """Lets through the requests of a page at the names that the Space says it has.

    The guard cannot tell such a name from one that a stranger's page has pointed at this machine.
    """
    names = filter(None, map(str.strip, os.environ.get("SPACE_HOST", "").lower().split(",")))
    own = {(b"origin", f"https://{name}".encode()) for name in names}

    async def without_own_origin(scope: Scope, receive: Receive, send: Send) -> None:
        if "headers" in scope:
            scope = {**scope, "headers": [h for h in scope["headers"] if tuple(h) not in own]}
        await app(scope, receive, send)

    return without_own_origin if own else app
