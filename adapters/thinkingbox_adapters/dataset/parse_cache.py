"""Parsed files, kept on disk under the hash of their text."""

import hashlib
import json
from collections.abc import Callable
from typing import Any

from pydantic_core import to_jsonable_python

from thinkingbox_adapters.disk_cache import cached_bytes
from thinkingbox_env.errors import TaskError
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

    def as_json() -> bytes:
        value = parse()
        try:
            return json.dumps(value, default=to_jsonable_python).encode()
        except (TypeError, ValueError) as error:
            raise TaskError(f"{source} holds a value that JSON cannot carry: {error}") from None

    return json.loads(cached_bytes(f"{_FOLDER}/{key}", as_json))
