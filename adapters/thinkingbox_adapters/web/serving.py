"""Running an ASGI app on a port, in the foreground or on a thread."""

import asyncio
import errno
import signal
import socket
import ssl
import threading
from collections.abc import Callable
from contextlib import AbstractContextManager
from pathlib import Path

import uvicorn
from starlette.types import ASGIApp

from thinkingbox_adapters.addresses import LOOPBACK
from thinkingbox_adapters.web.access import MAX_REQUEST_BYTES
from thinkingbox_env.errors import ThinkingBoxError, UsageError

_SHUTDOWN_GRACE_SECONDS = 5
# For a client that left just before the stop to be seen to have left.
_GOODBYE_SECONDS = 0.2


def run_server(
    app: ASGIApp,
    host: str,
    port: int,
    ssl_pem: str | Path | None = None,
    *,
    on_listening: Callable[[str], None] = lambda url: None,
    on_stopping: Callable[[], None] | None = None,
) -> None:
    """Serve until SIGINT or SIGTERM, then shut the app down and return.

    `ssl_pem` holds the certificate and its key. Port 0 picks a free port, which `on_listening`
    learns from the URL. `on_stopping` is called before any connection is closed.
    """
    server = _Server(app, host, port, ssl_pem, on_stopping)
    # uvicorn raises the signal again once it has stopped, which would skip the caller's clean-up.
    in_main_thread = threading.current_thread() is threading.main_thread()
    stop_signals = (signal.SIGINT, signal.SIGTERM) if in_main_thread else ()
    previous = {number: signal.signal(number, server.handle_exit) for number in stop_signals}
    try:
        on_listening(server.url)
        server.run([server.listener])
    finally:
        server.listener.close()
        for number, handler in previous.items():
            signal.signal(number, handler)


class BackgroundServer(AbstractContextManager["BackgroundServer"]):
    """A server on a thread of this process. It answers at `url` until it is closed."""

    def __init__(
        self,
        app: ASGIApp,
        host: str = LOOPBACK,
        port: int = 0,
        ssl_pem: str | Path | None = None,
        on_stopping: Callable[[], None] | None = None,
    ) -> None:
        self._server = server = _Server(app, host, port, ssl_pem, on_stopping)
        self.url = server.url
        self._thread = threading.Thread(target=server.run, args=([server.listener],), daemon=True)
        self._thread.start()
        while not server.started:
            self._thread.join(0.01)
            if not self._thread.is_alive():
                server.listener.close()
                raise ThinkingBoxError(f"The server for {self.url} did not start.")

    def close(self) -> None:
        self._server.should_exit = True
        self._thread.join()

    def __exit__(self, *_: object) -> None:
        self.close()


class _Server(uvicorn.Server):
    def __init__(
        self,
        app: ASGIApp,
        host: str,
        port: int,
        ssl_pem: str | Path | None,
        on_stopping: Callable[[], None] | None,
    ) -> None:
        self._on_stopping = on_stopping
        config = uvicorn.Config(
            app,
            interface="asgi3",
            log_config=None,
            access_log=False,
            proxy_headers=False,
            ssl_certfile=ssl_pem,
            ws_max_size=MAX_REQUEST_BYTES,
            # A client that is busy generating answers no pings, and must keep its session.
            ws_ping_timeout=None,
            timeout_graceful_shutdown=_SHUTDOWN_GRACE_SECONDS,
        )
        if ssl_pem is not None:
            _check_certificate(ssl_pem)
        super().__init__(config)
        self.listener = _listen(host, port)
        name = f"[{host}]" if ":" in host else host
        scheme = "http" if ssl_pem is None else "https"
        self.url = f"{scheme}://{name}:{self.listener.getsockname()[1]}"

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        if self._on_stopping is not None:
            await asyncio.sleep(_GOODBYE_SECONDS)
            self._on_stopping()
        await super().shutdown(sockets)


def _check_certificate(pem: str | Path) -> None:
    try:
        ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER).load_cert_chain(pem, password="")
    except OSError as error:
        raise UsageError(
            f"{pem} must be a PEM file with a certificate and its unencrypted key: {error}."
        ) from None


def _listen(host: str, port: int) -> socket.socket:
    if not 0 <= port <= 65535:
        raise UsageError(f"A port is a number from 0 to 65535, not {port}.")
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=2048)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise UsageError(f"Port {port} is in use. Choose another with --port.") from None
        raise UsageError(f"Cannot listen on {host}, port {port}: {error}.") from None
    # Connections inherit this. Without it, each small reply waits for a delayed acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
