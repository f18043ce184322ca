"""What each transport offers: one episode's line to one running server."""

import os
from collections.abc import Callable
from typing import IO, NamedTuple, Protocol, TypeAlias

from thinkingbox_env.jsondata import JsonObject

SearchHandler: TypeAlias = Callable[[JsonObject], JsonObject | None]
"""Answers a server's Typesense search, in the caller's process, during a tool call.

It is given `path`, `params`, `body` and `collections` (name -> `schema` and `documents`), and
returns Typesense's reply. None makes the search fail, which the tool reports as it sees fit.
"""

_TAIL_BYTES = 64 * 1024


class ServerFailure(Exception):
    """A server is lost. `what` is in our words; `output` is its own, and may quote its config."""

    def __init__(self, what: str, output: str = "") -> None:
        super().__init__(what)
        self.what = what
        self.output = output


class ServerSilent(ServerFailure):
    """A server ran out of time."""


class Reply(NamedTuple):
    text: str
    is_error: bool


class Connection(Protocol):
    tools: list[JsonObject]
    """`name`, `description` and normalised `inputSchema`; reserved tools included."""

    def call(self, name: str, arguments: JsonObject) -> Reply: ...

    def table_schemas(self) -> JsonObject: ...

    def close(self) -> None:
        """End the server's process, and wait for that if it may be at work. Never raises."""


def timed_out(seconds: float, log: IO[bytes] | None) -> ServerFailure:
    return ServerSilent(f"gave no answer within {seconds:g} s", read_tail(log))


def read_tail(log: IO[bytes] | None) -> str:
    """The last whole lines that a server wrote."""
    if log is None:
        return ""
    start = max(0, os.fstat(log.fileno()).st_size - _TAIL_BYTES)
    log.seek(start)
    text = log.read(_TAIL_BYTES).decode(errors="replace")
    return text.partition("\n")[2] if start else text
