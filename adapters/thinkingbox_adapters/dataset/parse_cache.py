"""Parsed files, kept on disk under the hash of their text."""

import hashlib
import json
import os
import tempfile
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from pydantic_core import to_jsonable_python

from thinkingbox_env.errors import TaskError
from thinkingbox_env.files.cache import cache_dir
from thinkingbox_env.files.yaml_typed import load_typed

# Raise the number whenever a parser's output changes.
_FOLDER = "datasets-3"


def parse_yaml(text: str, source: str) -> Any:
    """The document as the plain JSON that a tool server would be sent."""
    return cached_yaml(text_hash(text), source, lambda: text)


def cached_yaml(key: str, source: str, text: Callable[[], str]) -> Any:
    """The same, for a text that is known by its hash and costs something to get."""
    return cached(f"yaml-{key}", source, lambda: load_typed(text(), source, allow_duplicates=True))


def text_hash(text: str) -> str:
    return hashlib.sha256(text.encode("utf-8", "surrogatepass")).hexdigest()


def cached(key: str, source: str, parse: Callable[[], Any]) -> Any:
    """A fresh JSON copy of what `parse` gives. The cache only ever saves time."""
    path = cache_dir().joinpath(_FOLDER, key)
    body = _read(path)
    if body is None:
        value = parse()
        try:
            body = json.dumps(value, default=to_jsonable_python).encode()
        except (TypeError, ValueError) as error:
            raise TaskError(f"{source} holds a value that JSON cannot carry: {error}") from None
        _write(path, body)
    return json.loads(body)


def _checksum(data: bytes) -> bytes:
    return b"%08x" % zlib.crc32(data)


def _read(path: Path) -> bytes | None:
    try:
        checksum, _, body = path.read_bytes().partition(b"\n")
    except OSError:
        return None
    return body if checksum == _checksum(body) else None


def _write(path: Path, body: bytes) -> None:
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        descriptor, name = tempfile.mkstemp(dir=path.parent)
        try:
            with os.fdopen(descriptor, "wb") as file:
                file.write(_checksum(body) + b"\n" + body)
            Path(name).replace(path)
        finally:
            Path(name).unlink(missing_ok=True)
