"""How a server on stdio reaches the caller's search: a loopback port that needs a secret.

MCP cannot carry the question, because the Typesense client blocks the server's event loop.
"""

import asyncio
import secrets
import socket
import time
from contextlib import suppress

from thinkingbox_adapters.hosting.connection import SearchHandler
from thinkingbox_adapters.hosting.inside import channel

_READ_SECONDS = 10.0


class SearchListener:
    def __init__(self, search: SearchHandler) -> None:
        self._search = search
        self._secret = secrets.token_hex()
        self._failure: Exception | None = None
        self._socket = socket.create_server(("127.0.0.1", 0))
        self._socket.setblocking(False)
        self.port: int = self._socket.getsockname()[1]
        self.env = {channel.SECRET_VARIABLE: self._secret}

    async def serve(self) -> None:
        while True:
            peer, _ = await asyncio.get_running_loop().sock_accept(self._socket)
            await asyncio.to_thread(self._answer, peer)

    def raise_failure(self) -> None:
        """A search that broke on our side must not pass for an ordinary tool error."""
        if self._failure is not None:
            raise self._failure

    def close(self) -> None:
        self._socket.close()

    def _answer(self, peer: socket.socket) -> None:
        with peer, suppress(OSError, EOFError):
            deadline = time.monotonic() + _READ_SECONDS
            offered = channel.read_exactly(peer, len(self._secret), deadline)
            if not secrets.compare_digest(offered, self._secret.encode()):
                return
            _, request = channel.receive(peer, deadline)
            try:
                reply = self._search(request)
            except Exception as error:
                self._failure, reply = error, None
            channel.send(peer, reply, time.monotonic() + _READ_SECONDS)
