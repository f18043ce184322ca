"""Middleware that decides which requests reach a server."""

import hmac
from collections.abc import Collection
from dataclasses import dataclass
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from thinkingbox_adapters.addresses import as_address, is_loopback
from thinkingbox_env.errors import UsageError
from thinkingbox_env.limits import MIB

MAX_REQUEST_BYTES = 16 * MIB


def check_access(host: str, token: str | None, allow_unauthenticated: bool) -> None:
    """Refuse to leave a server open to other machines by accident."""
    if token is not None and not (token and all("!" <= letter <= "~" for letter in token)):
        raise UsageError("The token must be printable ASCII without spaces, and not empty.")
    if not (token or allow_unauthenticated or is_loopback(host)):
        raise UsageError(
            f"Other machines can reach {host or 'every address'}. Give a bearer token with "
            "--token, or pass --allow-unauthenticated if the network is trusted."
        )


def guard(
    app: ASGIApp,
    *,
    host: str,
    token: str | None = None,
    allow_unauthenticated: bool = False,
    open_paths: Collection[str] = (),
    max_body_bytes: int = MAX_REQUEST_BYTES,
) -> ASGIApp:
    """Wrap an app that will listen on `host`. Only `open_paths` are served without the token."""
    check_access(host, token, allow_unauthenticated)
    return _Guard(app, is_loopback(host), token, frozenset(open_paths), max_body_bytes)


@dataclass(frozen=True, repr=False)
class _Guard:
    app: ASGIApp
    loopback: bool
    token: str | None
    open_paths: frozenset[str]
    max_body_bytes: int

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self.app(scope, receive, send)
        elif refusal := self._refusal(scope):
            if scope["type"] == "websocket":
                # Closing before the handshake is answered with status 403.
                await send({"type": "websocket.close", "code": 1008})
            else:
                await refusal(scope, receive, send)
        elif scope["type"] == "http":
            await self._forward_whole_body(scope, receive, send)
        else:
            await self.app(scope, receive, send)

    def _refusal(self, scope: Scope) -> JSONResponse | None:
        headers = Headers(scope=scope)
        authority = headers.get("host", "").lower()
        # A web page can point a name of its own at this machine, but not an address.
        name = _host_name(authority)
        if self.loopback and not is_loopback(name):
            return _refuse(403, "The Host header must be localhost or a loopback address.")
        if (origin := headers.get("origin")) is not None:
            trusted_name = self.token or is_loopback(name) or as_address(name)
            if origin.lower().partition("://")[2] != authority or not trusted_name:
                return _refuse(403, "Requests from other web origins are refused.")
        if self.token and scope["path"] not in self.open_paths:
            scheme, _, given = headers.get("authorization", "").partition(" ")
            matches = hmac.compare_digest(given.strip().encode(), self.token.encode())
            if scheme.lower() != "bearer" or not matches:
                return _refuse(401, "Send the server's token as 'Authorization: Bearer TOKEN'.")
        length = headers.get("content-length", "")
        if length.isdecimal() and float(length) > self.max_body_bytes:
            return self._too_large()
        return None

    async def _forward_whole_body(self, scope: Scope, receive: Receive, send: Send) -> None:
        """A chunked body states no length, so it is measured before the app sees any of it."""
        body = bytearray()
        while True:
            message = await receive()
            if message["type"] == "http.disconnect":
                return
            body += message.get("body", b"")
            if len(body) > self.max_body_bytes:
                await self._too_large()(scope, receive, send)
                return
            if not message.get("more_body"):
                break
        await self.app(scope, replaying(bytes(body), receive), send)

    def _too_large(self) -> JSONResponse:
        return _refuse(413, f"The request exceeds the limit of {self.max_body_bytes:,} bytes.")


def replaying(body: bytes, receive: Receive) -> Receive:
    """For the app behind a middleware that has read the request's body."""
    unread: list[Message] = [{"type": "http.request", "body": body}]

    async def replay() -> Message:
        return unread.pop() if unread else await receive()

    return replay


def _refuse(status: int, reason: str) -> JSONResponse:
    headers = {"WWW-Authenticate": "Bearer"} if status == 401 else None
    return JSONResponse({"detail": reason}, status, headers)


def _host_name(authority: str) -> str:
    try:
        return urlsplit(f"//{authority}").hostname or ""
    except ValueError:
        return ""
