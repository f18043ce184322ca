"""Bytes that are costly to derive. A damaged or unwritable cache costs time, and nothing else."""

import os
import tempfile
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from thinkingbox_env.files.cache import cache_dir


def cached_bytes(name: str, derive: Callable[[], bytes]) -> bytes:
    """`name` is a path within the cache folder, and must change whenever the bytes would."""
    path = cache_dir() / name
    with suppress(OSError):
        checksum, _, body = path.read_bytes().partition(b"\n")
        if checksum == _checksum(body):
            return body
    body = derive()
    with suppress(OSError):
        _write_whole(path, _checksum(body) + b"\n" + body)
    return body


def _checksum(data: bytes) -> bytes:
    return b"%08x" % zlib.crc32(data)


def _write_whole(path: Path, data: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    descriptor, draft = tempfile.mkstemp(dir=path.parent)
    try:
        with os.fdopen(descriptor, "wb") as file:
            file.write(data)
        Path(draft).replace(path)
    finally:
        Path(draft).unlink(missing_ok=True)
