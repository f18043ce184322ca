"""Which search the `search` option stands for. Each is opened once in a process."""

import os
import threading
import warnings
from collections.abc import Callable, Mapping
from typing import Protocol

from thinkingbox_adapters.search.names import (
    BENCHMARK_MODEL,
    BENCHMARK_SEARCH,
    KEYWORD,
    has_sources,
)
from thinkingbox_env.errors import BackendError, MissingExtraError, UsageError, describe
from thinkingbox_env.jsondata import JsonObject

_DEFAULT = "embedded"


class Search(Protocol):
    name: str
    """What a manifest records. Two searches that may rank differently have different names."""

    def answer(self, request: JsonObject) -> JsonObject:
        """Typesense's reply to a request, as `hosting.SearchHandler` describes them."""

    def check(self) -> str:
        """Raise if this is not the working search that was asked for; otherwise describe it."""


_opened: dict[str, Search] = {}
_opening = threading.Lock()


def open_search(option: str | os.PathLike[str] | None) -> Search:
    """Only the default falls back on keywords: a search that was asked for by name must load."""
    if not isinstance(option, str | os.PathLike | None):
        raise UsageError(f"search must be a name, a folder or a URL, not {option!r}.")
    with _opening:
        return _open_once(os.fspath(option or _DEFAULT))


def without_fallback(option: str | None, name: str | None) -> str | None:
    """The default, spelled out as what it came to here, so that no worker comes to another."""
    if option not in (None, "", _DEFAULT):
        return option
    return {KEYWORD: KEYWORD, BENCHMARK_SEARCH: BENCHMARK_MODEL}.get(name or "", option)


def search_handler(
    option: str | None, configs: Mapping[str, object]
) -> Callable[[JsonObject], JsonObject]:
    """For `open_servers`. A wrong option is refused now; the default waits for a first search."""
    if option not in (None, _DEFAULT) and has_sources(configs):
        open_search(option)

    def handle(request: JsonObject) -> JsonObject:
        try:
            return open_search(option).answer(request)
        except Exception as error:
            raise BackendError(f"Policy search failed: {describe(error)}") from error

    return handle


def _open_once(choice: str) -> Search:
    if choice not in _opened:
        _opened[choice] = _open(choice)
    return _opened[choice]


def _open(choice: str) -> Search:
    if "://" in choice:
        from thinkingbox_adapters.search.typesense import TypesenseSearch

        return TypesenseSearch(choice)

    from thinkingbox_adapters.search.embedded import EmbeddedSearch
    from thinkingbox_adapters.search.encoder import load_encoder

    if choice == KEYWORD:
        return EmbeddedSearch(None)
    if choice != _DEFAULT:
        return EmbeddedSearch(load_encoder(choice))
    try:
        return _open_once(BENCHMARK_MODEL)
    except UsageError as error:
        # No folder helps where the libraries that would run the model are missing.
        is_runnable = not isinstance(error, MissingExtraError)
        other = "a folder that holds the model" if is_runnable else "the URL of a Typesense"
        warnings.warn(
            "Policy search is falling back on keywords, so agents will see other results than "
            f"in the published benchmark. {error} Give --search {other}, "
            "or choose --search keyword to accept this.",
            stacklevel=1,
        )
        return EmbeddedSearch(None, fallback_cause=str(error))


def _renew_lock() -> None:
    global _opening
    _opening = threading.Lock()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_renew_lock)
