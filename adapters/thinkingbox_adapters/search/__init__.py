"""Answers the Typesense searches of a dataset's tool servers, by default with no service."""

from thinkingbox_adapters.search.choice import (
    BENCHMARK_SEARCH,
    has_sources,
    open_search,
    search_handler,
    without_fallback,
)

__all__ = ["BENCHMARK_SEARCH", "has_sources", "open_search", "search_handler", "without_fallback"]
