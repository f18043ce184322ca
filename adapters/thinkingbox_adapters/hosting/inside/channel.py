"""Messages between the caller and a server's process: plain values, which any Python reads."""

import marshal
import socket
import struct
import time
from typing import Any

ORDER = struct.Struct("!Q")
"""What the caller sends to a host: the number of an episode. An order to fork is echoed."""
SECRET_VARIABLE = "THINKINGBOX_SEARCH_SECRET"

_LENGTH = struct.Struct("!Q")
_LONGEST_WAIT_SECONDS = 1e6  # Sockets refuse an infinite timeout.


def send(peer: socket.socket, message: Any, deadline: float | None = None) -> None:
    data = marshal.dumps(message)
    _limit(peer, deadline)
    peer.sendall(_LENGTH.pack(len(data)) + data)


def receive(peer: socket.socket, deadline: float | None = None) -> Any:
    (length,) = _LENGTH.unpack(read_exactly(peer, _LENGTH.size, deadline))
    return marshal.loads(read_exactly(peer, length, deadline))


def read_exactly(peer: socket.socket, length: int, deadline: float | None) -> bytearray:
    data = bytearray(length)
    rest = memoryview(data)
    while rest:
        _limit(peer, deadline)
        count = peer.recv_into(rest)
        if not count:
            raise EOFError
        rest = rest[count:]
    return data


def _limit(peer: socket.socket, deadline: float | None) -> None:
    if deadline is not None:
        peer.settimeout(min(max(deadline - time.monotonic(), 1e-3), _LONGEST_WAIT_SECONDS))
