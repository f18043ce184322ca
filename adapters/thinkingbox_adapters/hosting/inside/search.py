"""Stands in for the Typesense service, beneath the `typesense` client library.

Collections live in this process. A search goes to the caller, together with their documents.
"""

import json
from collections.abc import Callable
from typing import Any
from urllib.parse import unquote

from .imports import after_import

ask_caller: Callable[[dict[str, Any]], Any] | None = None
"""Set by the transport. Gives Typesense's reply, or None if the caller has no search."""

_collections: dict[str, dict[str, Any]] = {}


def intercept_typesense() -> None:
    async def answer_async(*arguments: Any, **options: Any) -> Any:
        return _answer(*arguments, **options)

    after_import("typesense.sync.api_call", lambda module: _replace(module.ApiCall, _answer))
    after_import(
        "typesense.async_.api_call", lambda module: _replace(module.AsyncApiCall, answer_async)
    )


def _replace(api_call: Any, answer: Callable[..., Any]) -> None:
    def without_http(self: Any, config: Any, *_: Any, **__: Any) -> None:
        # With no HTTP client, no request can leave by any path, and no SSL context is built.
        self.config = config
        self._owns_client = False

    api_call.__init__ = without_http
    api_call._execute_request = answer


def _answer(_: Any, method: str, endpoint: str, *__: Any, **options: Any) -> Any:
    from typesense import exceptions

    body: Any = options.get("data", options.get("body"))
    route = [unquote(part) for part in endpoint.strip("/").split("/")]
    if route[0] == "collections" and len(route) > 1 and route[1] not in _collections:
        raise exceptions.ObjectNotFound(404, "No such collection.")
    match method, route:
        case "POST", ["collections"]:
            if body["name"] in _collections:
                raise exceptions.ObjectAlreadyExists(409, "The collection exists.")
            _collections[body["name"]] = {"schema": body, "documents": []}
            return body
        case "GET", ["collections", name]:
            collection = _collections[name]
            return {**collection["schema"], "num_documents": len(collection["documents"])}
        case "DELETE", ["collections", name]:
            return _collections.pop(name)["schema"]
        case "POST", ["collections", name, "documents"]:
            _collections[name]["documents"].append(dict(body))
            return body
        case ("POST", ["multi_search"]) | ("GET", ["collections", _, "documents", "search"]):
            request = {
                "path": endpoint,
                "params": options.get("params") or {},
                "body": body,
                "collections": _collections,
            }
            reply = ask_caller(json.loads(json.dumps(request))) if ask_caller else None
            if reply is not None:
                return reply
    # Not a 503, which servers retry with long pauses.
    raise exceptions.TypesenseClientError("Search is not available.")
