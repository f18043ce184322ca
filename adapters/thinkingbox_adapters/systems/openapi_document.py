"""The operations of an OpenAPI document, each under the name of its tool."""

import json
import logging
import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Any, NamedTuple
from urllib.parse import urljoin, urlsplit

from fastmcp.utilities.openapi import HTTPRoute, parse_openapi_to_http_routes
from fastmcp.utilities.openapi.director import RequestDirector
from jsonschema_path import SchemaPath
from pydantic import ValidationError

from thinkingbox_env.errors import TaskError
from thinkingbox_env.files.yaml_typed import load_typed
from thinkingbox_env.jsondata import JsonObject

_LONGEST_CAUSE = 300

# Before it raises for an invalid document, the library prints every problem with all its input.
logging.getLogger(parse_openapi_to_http_routes.__module__).addFilter(
    lambda record: record.funcName != parse_openapi_to_http_routes.__name__
)


class Operations(NamedTuple):
    routes: dict[str, HTTPRoute]
    director: RequestDirector
    prefix: str
    """The path of the document's first server. Its host may be the real one, and is never used."""


@lru_cache(maxsize=16)
def read_operations(text: str, source: str) -> Operations:
    document: Any = None
    try:
        is_json = text.lstrip().startswith("{")
        document = json.loads(
            text if is_json else json.dumps(load_typed(text, source), default=str)
        )
        if not isinstance(document, dict) or "openapi" not in document:
            raise ValueError("it has no `openapi` version. Swagger 2 has to be converted first")
        if not isinstance(document["openapi"], str):
            raise ValueError("its `openapi` version needs three parts, as in 3.0.3")
        routes = parse_openapi_to_http_routes(document)
    except (ValueError, TypeError) as error:
        invalid = error.__cause__
        cause = (
            _first_problem(invalid, document)
            if isinstance(invalid, ValidationError)
            else str(error)
        )
        raise TaskError(f"{source} is no OpenAPI 3 document: {cause[:_LONGEST_CAUSE]}") from None
    director = RequestDirector(SchemaPath.from_dict(document))
    return Operations(_by_name(routes), director, _prefix(document))


def _first_problem(error: ValidationError, document: JsonObject) -> str:
    """Most parts may also be a `$ref`, but that one is none is not what is wrong with it."""
    problem = min(error.errors(), key=lambda each: each["loc"][-1:] == ("$ref",))
    part: Any = document
    place = []
    # The steps that the document lacks are the names of the library's own types.
    for step in problem["loc"]:
        if (isinstance(part, dict) and step in part) or isinstance(step, int):
            part = part[step]
            place.append(step)
    if problem["type"] == "missing":
        place.append(problem["loc"][-1])
    return f"{'.'.join(map(str, place))}: {problem['msg']}"


def _by_name(routes: Iterable[HTTPRoute]) -> dict[str, HTTPRoute]:
    """Frameworks give one id to every method of a handler. The first keeps it, and none is lost."""
    named: dict[str, HTTPRoute] = {}
    for route in routes:
        name = route.operation_id
        if not name or name in named:
            name = re.sub(r"\W+", "_", f"{route.method} {route.path}".lower()).strip("_")
        while name in named:
            name += "_"
        named[name] = route
    return named


def _prefix(document: JsonObject) -> str:
    server = next(iter(document.get("servers") or [{}]))
    url = server.get("url", "")
    for name, variable in (server.get("variables") or {}).items():
        url = url.replace(f"{{{name}}}", variable["default"])
    return str(urljoin("/", urlsplit(url).path)).rstrip("/")
