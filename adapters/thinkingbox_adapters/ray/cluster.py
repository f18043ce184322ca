"""Joining a Ray cluster, or starting a private one."""

import logging
import os
import signal
import socket
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from unittest.mock import patch
from urllib.parse import urlsplit

import ray

from thinkingbox_env.errors import UsageError, describe

_CONNECT_SECONDS = 10
_NO_STATISTICS = {"RAY_USAGE_STATS_ENABLED": "0"}


@contextmanager
def connected(address: str | None) -> Iterator[None]:
    """A connection that the caller already has is used as it is, and left open."""
    if ray.is_initialized():
        if address is not None:
            raise UsageError("This process is already connected to Ray. Leave out the address.")
        yield
        return
    address = address or os.environ.get("RAY_ADDRESS") or "local"
    with ExitStack() as stack:
        if threading.current_thread() is threading.main_thread():
            # Ray replaces this handler, and does not put it back.
            handler = signal.getsignal(signal.SIGTERM) or signal.SIG_DFL
            stack.callback(signal.signal, signal.SIGTERM, handler)
        stack.callback(ray.shutdown)
        _connect(address)
        yield


@contextmanager
def on_loopback_only() -> Iterator[None]:
    """Nodes that start meanwhile take the loopback address, and contact nothing outside.

    Ray has no option for either. It swaps 127.0.0.1 for the machine's outward address, and its
    dashboard process queries cloud metadata services even when statistics and dashboard are off.
    """
    with (
        patch.dict(os.environ, _NO_STATISTICS, RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER="0"),
        patch("ray._private.ray_constants.ENABLE_RAY_CLUSTER", False),
        patch("ray._private.node.Node.start_api_server"),
    ):
        yield


def _connect(address: str) -> None:
    try:
        if address not in ("local", "auto"):
            _check_listening(address)
        with on_loopback_only() if address == "local" else patch.dict(os.environ, _NO_STATISTICS):
            # Workers' output would land in ours, which may be JSON.
            ray.init(address, logging_level=logging.ERROR, log_to_driver=False)
    except Exception as error:
        raise UsageError(f"Cannot connect to Ray at {address}: {describe(error)}") from error


def _check_listening(address: str) -> None:
    """Ray would try a wrong address for many minutes."""
    parts = urlsplit(address if "://" in address else f"//{address}")
    if not parts.hostname or not parts.port:
        raise UsageError("an address is HOST:PORT, auto or local.")
    socket.create_connection((parts.hostname, parts.port), _CONNECT_SECONDS).close()
