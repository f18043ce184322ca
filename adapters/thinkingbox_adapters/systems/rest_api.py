"""A REST service that the user already has, whose OpenAPI document gives its tools."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

import httpx

from thinkingbox_adapters.addresses import is_this_machine
from thinkingbox_adapters.systems.launch import Launch, Launchable
from thinkingbox_env.backends.session import ToolResult, ToolSpec
from thinkingbox_env.errors import TaskError, describe
from thinkingbox_env.files.text import read_text
from thinkingbox_env.jsondata import JsonObject
from thinkingbox_env.workflows.programs import Place, RunningProgram

if TYPE_CHECKING:
    from fastmcp.utilities.openapi import HTTPRoute

_LONGEST_QUOTE = 300


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class RestApi(Launchable):
    """Each operation is a tool, named by its `operationId`."""

    openapi: str = "/openapi.json"
    """A file, relative to the domain's folder, or else a route of the service."""

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.url is None and not self.holds("{port}"):
            raise TaskError(f"{self} needs {{port}} in its command or env, to listen on.")

    @contextmanager
    def running(self, place: Place) -> Iterator[RunningProgram]:
        with self.launch(place) as launch, launch.listening() as url:
            is_local = is_this_machine(urlsplit(url).hostname or "")
            options: JsonObject = {"timeout": place.timeout, "trust_env": not is_local}
            # Certificates take long to load, and plain HTTP needs none.
            with httpx.Client(verify=url.startswith("https"), **options) as client:
                yield _Service(launch, client, url, self.openapi)


class _Service:
    def __init__(self, launch: Launch, client: httpx.Client, url: str, openapi: str) -> None:
        from thinkingbox_adapters.systems.openapi_document import read_operations

        self.processes = launch.processes
        self._launch, self._client = launch, client
        file = launch.place.folder / openapi
        if file.is_file() or not openapi.startswith("/"):
            text = read_text(file)
        else:
            answer = self._send(httpx.Request("GET", url + openapi), f"GET {openapi}")
            if not answer.is_success:
                raise launch.failure(
                    f"has no OpenAPI document at {openapi} (HTTP {answer.status_code})"
                )
            text = answer.text
        self._routes, self._director, prefix = read_operations(text, openapi)
        self._url = url if urlsplit(url).path else url + prefix
        self.specs = [_spec(name, route) for name, route in self._routes.items()]
        self.only_reads = {
            name: route.method in ("GET", "HEAD") for name, route in self._routes.items()
        }

    def call(self, name: str, arguments: JsonObject) -> ToolResult:
        route = self._routes[name]
        schema = route.flat_param_schema
        # The request would leave these out, and the service would never know.
        is_open = schema.get("additionalProperties")
        unknown = [] if is_open else arguments.keys() - schema.get("properties", {})
        missing = [
            p.name
            for p in route.parameters
            if p.location == "path"
            and all(arguments.get(n) in (None, "") for n in (p.name, f"{p.name}__path"))
        ]
        try:
            for fault, names in (("Unknown", unknown), ("Missing", missing)):
                if names:
                    raise ValueError(f"{fault}: {', '.join(sorted(names))}")
            request = self._director.build(route, arguments, self._url)
        except Exception as error:
            return ToolResult(json.dumps({"error": f"Invalid arguments. {error}"}), "invalid_args")
        answer = self._send(request, name)
        if answer.status_code >= 500:
            said = " ".join(answer.text.split())[:_LONGEST_QUOTE]
            raise self._launch.failure(f"answered {name} with HTTP {answer.status_code}: {said}")
        if answer.status_code >= 400:
            return ToolResult(f"HTTP {answer.status_code}: {answer.text}", "execution_error")
        bare: JsonObject = {"status": answer.status_code}
        if location := answer.headers.get("location"):
            bare["location"] = location
        return ToolResult(answer.text or json.dumps(bare))

    def _send(self, request: httpx.Request, what: str) -> httpx.Response:
        request.headers.update(dict(self._launch.program.headers))
        request.extensions["timeout"] = self._client.timeout.as_dict()
        try:
            answer = self._client.send(request)
            # Frameworks redirect to add a slash. Another host could be the real service.
            if (onward := answer.next_request) and onward.url.netloc == request.url.netloc:
                return self._client.send(onward)
            return answer
        except httpx.TimeoutException:
            cause = f"no answer within {self._launch.place.timeout:g} seconds"
        except httpx.HTTPError as error:
            cause = describe(error)
        raise self._launch.failure(f"failed in {what}: {cause}")


def _spec(name: str, route: "HTTPRoute") -> ToolSpec:
    about = route.description or route.summary or f"{route.method} {route.path}"
    return ToolSpec(name, about, {"type": "object", "properties": {}, **route.flat_param_schema})
