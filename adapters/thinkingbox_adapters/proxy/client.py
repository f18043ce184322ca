"""An episode's tool servers on a Session Proxy."""

import os
import time
import uuid
import weakref
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from typing import Any

import httpx

from thinkingbox_adapters.hosting.group import RESERVED, reports_crash, transportable
from thinkingbox_adapters.hosting.http import (
    CA_FILE_VARIABLE,
    key_from,
    service_client,
    service_url,
)
from thinkingbox_adapters.hosting.launch import MIN_STARTUP_SECONDS
from thinkingbox_adapters.hosting.server_errors import quote_output
from thinkingbox_adapters.proxy import ANY_TOOL, KEY_VARIABLE
from thinkingbox_env.backends.session import ToolResult, ToolSpec
from thinkingbox_env.errors import BackendError, UsageError, describe
from thinkingbox_env.jsondata import JsonObject, scrub
from thinkingbox_env.limits import MAX_TOOL_OUTPUT_CHARACTERS
from thinkingbox_env.options import BackendOptions

# The proxy's own time-out should come first, as it says more than ours.
_GRACE_SECONDS = 30.0
_LONGEST_SECONDS = 1e6
_DESTROY_PAUSES = (0.0, 0.2, 1.0)


class ProxyClient:
    """The routes of one proxy. No request is repeated, since a lost reply may hide a write."""

    def __init__(self, options: BackendOptions) -> None:
        if options.search is not None:
            raise UsageError("A proxy answers searches itself. Give --proxy or --search, not both.")
        if options.clock not in (None, "real"):
            raise UsageError("A proxy's tools run on its real clock. Leave out --clock.")
        self.url = service_url(options.proxy or "", "proxy")
        self.tool_timeout = min(options.tool_timeout, _LONGEST_SECONDS)
        key = key_from(KEY_VARIABLE)
        headers = {"Authorization": f"Bearer {key}"} if key else {}
        self._http = service_client(self.url, headers, self.tool_timeout + _GRACE_SECONDS)

    def check(self) -> None:
        """Raise unless a Session Proxy answers and takes our key. Nothing on it changes."""
        response = self.post("list_tools", {"session_id": str(uuid.uuid4())}, _GRACE_SECONDS)
        if _envelope(response) is None:
            raise self.failure(f"answered HTTP {response.status_code}, as no Session Proxy would.")

    def post(self, route: str, body: JsonObject, timeout: float | None = None) -> httpx.Response:
        try:
            response = self._http.post(
                route, json=body, timeout=timeout or httpx.USE_CLIENT_DEFAULT
            )
        except httpx.HTTPError as error:
            cause = describe(error)
            hint = f" Set {CA_FILE_VARIABLE} to its CA." if "CERTIFICATE_VERIFY" in cause else ""
            raise self.failure(f"gave no answer to /{route} ({cause}).{hint}") from None
        if response.status_code == httpx.codes.UNAUTHORIZED:
            raise self.failure(f"refused access. Set {KEY_VARIABLE} to its key.")
        return response

    def destroy(self, session_id: str) -> None:
        """This alone is tried again: to destroy a session twice does no harm."""
        for pause in _DESTROY_PAUSES:
            time.sleep(pause)
            with suppress(httpx.HTTPError):
                body = {"session_id": session_id}
                response = self._http.post("session_destroy", json=body, timeout=_GRACE_SECONDS)
                if not response.is_server_error:
                    return

    def failure(self, what: str) -> BackendError:
        return BackendError(f"The Session Proxy at {self.url} {what}")

    def close(self) -> None:
        self._http.close()


class ProxyGroup:
    """A `hosting.ServerGroup` that offers the named tools."""

    def __init__(
        self, configs: Mapping[str, JsonObject], tools: Sequence[str], options: BackendOptions
    ) -> None:
        self.session_id = str(uuid.uuid4())
        self._configs = dict(configs)
        self._proxy = ProxyClient(options)
        self._owner = os.getpid()
        # Set up first, as a create that fails may still leave a session. It also runs at exit.
        self._release = weakref.finalize(self, _release, self._proxy, self.session_id, self._owner)
        allowed = [name for name in dict.fromkeys(tools) if not name.startswith(RESERVED)]
        request = {
            "server_config": self._configs,
            "available_tools": allowed,
            "timeout": self._proxy.tool_timeout,
        }
        patience = max(self._proxy.tool_timeout, MIN_STARTUP_SECONDS) + _GRACE_SECONDS
        with self._watching():
            self.init_results: dict[str, JsonObject] = self._ask(
                "session_create", dict, request, patience
            )
            self._tools = self._read_tools(allowed)

    def list_tools(self) -> list[ToolSpec]:
        return list(self._tools.values())

    def call_tool(self, name: str, arguments: JsonObject) -> ToolResult:
        if name not in self._tools:
            return ToolResult(f"There is no tool named {name!r}.", error="tool_not_found")
        return self._call(name, arguments)

    def call_unlisted(self, server: str, name: str, arguments: JsonObject) -> ToolResult:
        return self._call(
            ANY_TOOL, {"server_name": server, "tool_name": name, "arguments": arguments}
        )

    def _call(self, name: str, arguments: JsonObject) -> ToolResult:
        request = {"tool_name": name, "arguments": transportable(arguments)}
        with self._watching():
            text = self._ask("call_tool", str, request)
            if len(text) > MAX_TOOL_OUTPUT_CHARACTERS:
                raise self._proxy.failure(
                    f"answered {name!r} with more than {MAX_TOOL_OUTPUT_CHARACTERS:,} characters."
                )
        return ToolResult(scrub(text))

    def effects(self) -> dict[str, JsonObject]:
        with self._watching():
            effects = self._ask("get_effects", dict)
            for server in self._configs:
                found = effects.get(server)
                if not isinstance(found, dict) or reports_crash(found):
                    said = found.get("message", "") if isinstance(found, dict) else ""
                    raise self._failure(f"could not report the effects of {server!r}.", said)
            return {server: effects[server] for server in self._configs}

    def table_schemas(self) -> dict[str, JsonObject]:
        """Only `tbenv proxy` has this route. It sharpens findings, and decides no outcome."""
        with self._watching():
            response = self._proxy.post("table_schemas", {"session_id": self.session_id})
        succeeded, schemas = _envelope(response) or (False, None)
        known = schemas if succeeded and isinstance(schemas, dict) else {}
        return {server: known.get(server, {}) for server in self._configs}

    def close(self) -> None:
        self._release()

    @contextmanager
    def _watching(self) -> Iterator[None]:
        """Any failure ends the session: after a lost reply, the state is unknown."""
        if self._owner != os.getpid():
            raise BackendError("This proxy session belongs to the process that opened it.")
        if not self._release.alive:
            raise BackendError("This episode's proxy session has been destroyed.")
        try:
            yield
        except BaseException:
            self.close()
            raise

    def _read_tools(self, allowed: list[str]) -> dict[str, ToolSpec]:
        try:
            return {
                name: ToolSpec(name, tool["description"] or "", tool["inputSchema"])
                for name, tool in self._ask("list_tools", dict)["tools"].items()
                if name in allowed
            }
        except (LookupError, TypeError, AttributeError):
            raise self._proxy.failure("gave a tool list that cannot be read.") from None

    def _ask(
        self, route: str, kind: type, body: JsonObject | None = None, timeout: float | None = None
    ) -> Any:
        response = self._proxy.post(route, {"session_id": self.session_id, **(body or {})}, timeout)
        succeeded, value = _envelope(response) or (False, response.text[:200])
        if not (succeeded and response.is_success and isinstance(value, kind)):
            said = "" if succeeded else value
            raise self._failure(f"failed on /{route} (HTTP {response.status_code}).", said)
        return value

    def _failure(self, what: str, said: object) -> BackendError:
        return self._proxy.failure(what + quote_output(str(said), self._configs))


def _envelope(response: httpx.Response) -> tuple[bool, Any] | None:
    try:
        body = response.json()
        return body["success"] is True, body["content"]["value"]
    except (ValueError, LookupError, TypeError, RecursionError):
        return None


def _release(proxy: ProxyClient, session_id: str, owner: int) -> None:
    if owner == os.getpid():
        try:
            proxy.destroy(session_id)
        finally:
            proxy.close()
