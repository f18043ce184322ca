"""Cuts a forked server off from all but its own memory, so that a call can safely be made again.

It guards against a tool's ordinary outside effects. It is no sandbox for hostile code.
"""

import os
import sys
from typing import Any

_WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC
_READING = {"import", "os.listdir", "os.scandir"}
_HARMLESS = {"os.walk", "os.putenv", "os.unsetenv", "os.chdir"}
_OUTWARD = ("open", "os.", "subprocess.", "socket.")
_STANDARD_STREAMS = 3


def seal() -> None:
    """For good. Files can still be read. A server that was forked holds no file or socket yet."""
    import resource

    usual = resource.getrlimit(resource.RLIMIT_NOFILE)

    def shut(*_: Any) -> None:
        # With no descriptor to be had, not even a library in C opens a socket or a file.
        sys.setprofile(None)
        resource.setrlimit(resource.RLIMIT_NOFILE, (_STANDARD_STREAMS, usual[1]))

    def guard(event: str, details: tuple[Any, ...]) -> None:
        if event in _READING or (event == "open" and not details[2] & _WRITING):
            resource.setrlimit(resource.RLIMIT_NOFILE, usual)
            sys.setprofile(shut)  # It runs at the next call or return, when the file is open.
        elif event.startswith(_OUTWARD) and event not in _HARMLESS:
            raise PermissionError(f"A replay has no effect outside its process ({event}).")

    shut()
    sys.addaudithook(guard)
