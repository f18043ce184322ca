"""Passes searches on to a real Typesense, wherever it listens."""

import atexit
import os
import threading
import uuid
from contextlib import suppress

import httpx

from thinkingbox_adapters.hosting.http import key_from, service_client, service_url
from thinkingbox_adapters.search.requests import is_multi_search, searches_in
from thinkingbox_env.errors import BackendError, describe
from thinkingbox_env.jsondata import JsonObject, digest

KEY_VARIABLE = "TYPESENSE_API_KEY"
_UPSTREAM_KEY = "Fake"
_ANSWER_SECONDS = 300.0  # It downloads its model when a first collection is made.
_QUICK_SECONDS = 10.0


class TypesenseSearch:
    """Episodes with the same documents share a collection, which is deleted at exit."""

    name = "typesense"

    def __init__(self, url: str) -> None:
        self._url = service_url(url, "search")
        headers = {"X-TYPESENSE-API-KEY": key_from(KEY_VARIABLE) or _UPSTREAM_KEY}
        self._http = service_client(self._url, headers, _ANSWER_SECONDS)
        self._indexed: dict[str, str] = {}
        self._created: dict[str, int] = {}
        self._indexing = threading.Lock()
        self.check()
        atexit.register(self.close)

    def check(self) -> str:
        """Unlike /health, this route tries the key."""
        self._send("GET", "/collections?limit=1", timeout=_QUICK_SECONDS)
        return f"Typesense at {self._url} answers"

    def answer(self, request: JsonObject) -> JsonObject:
        searches = [
            search | {"collection": self._index(request["collections"][search["collection"]])}
            for search in searches_in(request)
        ]
        results = self._send("POST", "/multi_search", {"searches": searches}).json()["results"]
        for result in results:
            # 400 is a query that it will not take. A tool would pass over any other in silence.
            if "error" in result and result.get("code") != httpx.codes.BAD_REQUEST:
                self._indexed.clear()  # It may have restarted without its collections.
                raise BackendError(f"Typesense at {self._url} said: {result['error']}")
        return {"results": results} if is_multi_search(request) else results[0]

    def close(self) -> None:
        self._indexed.clear()
        with suppress(BackendError):
            while self._created:
                name, creator = self._created.popitem()
                if creator == os.getpid():
                    self._send("DELETE", f"/collections/{name}", timeout=_QUICK_SECONDS)

    def _index(self, collection: JsonObject) -> str:
        schema, documents = collection["schema"], collection["documents"]
        # Servers draw the name and the ids at random in each episode.
        key = digest([schema | {"name": ""}, [document | {"id": ""} for document in documents]])
        with self._indexing:
            if (name := self._indexed.get(key)) is None:
                name = f"tbenv-{uuid.uuid4().hex}"
                self._created[name] = os.getpid()
                self._send("POST", "/collections", schema | {"name": name})
                for document in documents:
                    self._send("POST", f"/collections/{name}/documents", document)
                self._indexed[key] = name
            return name

    def _send(
        self, method: str, path: str, body: object = None, timeout: float = _ANSWER_SECONDS
    ) -> httpx.Response:
        try:
            response = self._http.request(method, path, json=body, timeout=timeout)
        except httpx.HTTPError as error:
            raise BackendError(
                f"Typesense at {self._url} gave no answer ({describe(error)})."
            ) from None
        if response.status_code == httpx.codes.UNAUTHORIZED:
            raise BackendError(f"Typesense at {self._url} refused the key. Set {KEY_VARIABLE}.")
        if not response.is_success and (method, response.status_code) != ("DELETE", 404):
            raise BackendError(
                f"Typesense at {self._url} answered HTTP {response.status_code}: "
                f"{response.text[:200]}"
            )
        return response
