"""Screens JSON-RPC frames before an MCP library reads them.

A library would repair an agent's mistakes, such as NaN, and would leave a frame that it cannot
parse unanswered. So a call's arguments pass it as the text that the agent wrote, and what it still
could not read is answered here, under the request's id.
"""

import json
import re
from collections.abc import Callable
from typing import Any, TypeAlias

from mcp import types
from pydantic import ValidationError
from starlette.responses import Response
from starlette.types import ASGIApp, Receive, Scope, Send

from thinkingbox_adapters.web.access import replaying
from thinkingbox_env.errors import list_problems
from thinkingbox_env.jsondata import JsonObject, dump_exactly, scrub

_AS_TEXT = "thinkingbox-env/arguments"
_TOKEN = re.compile(r'"[^"\\]*+(?:\\.[^"\\]*+)*+"?|[\[\]{},:]', re.DOTALL)
_AN_ID = re.compile(
    r'"([^"\\\0-\x1f]|\\["\\/bfnrt]|\\u[0-9a-fA-F]{4})*+"'
    r"|-?(0|[1-9]\d*)(\.\d+)?([eE][-+]?\d+)?"
)

Reader: TypeAlias = Callable[[str], object]
"""Reads a request as a library does, and raises `ValueError` where that would."""

_read_as_the_sdk_does: Reader = types.JSONRPCRequest.model_validate_json


class UnreadableFrame(ValueError):
    """`answer` is the error frame to send instead. It is None for a notification."""

    def __init__(self, code: int, cause: str, written_id: str | None) -> None:
        super().__init__(cause)
        self.answer = None
        self.has_id = written_id not in (None, "null")
        if written_id is not None:
            # As it was written, since it may be a number or a text that Python cannot carry.
            echo = written_id if _AN_ID.fullmatch(written_id) else "null"
            error = json.dumps({"code": code, "message": f"Invalid request: {cause}."})
            self.answer = f'{{"jsonrpc": "2.0", "id": {echo}, "error": {error}}}'


def screened(frame: str, read_request: Reader = _read_as_the_sdk_does) -> str:
    """The frame as a library may have it."""
    if not (message := members_of(frame)):
        raise UnreadableFrame(types.PARSE_ERROR, "a frame must be one JSON object", "null")
    if "method" not in message and message.keys() & {"result", "error"}:
        return frame
    parameters = members_of(message.get("params", ""))
    if "call" in message.get("method", "") and parameters.get("arguments", "").startswith("{"):
        parameters["arguments"] = json.dumps({_AS_TEXT: scrub(parameters["arguments"])})
        message["params"] = _object_of(parameters)
    written_id = message.get("id")
    try:
        parsed = json.loads(_object_of(message))
        sound = scrub(json.dumps(parsed, ensure_ascii=False))
        if written_id is not None:
            if json.loads(sound)["id"] != parsed["id"]:
                raise ValueError("its id is not valid Unicode")
            read_request(sound)
    except RecursionError:
        raise UnreadableFrame(types.INVALID_REQUEST, "it nests too deeply", written_id) from None
    except ValueError as error:
        cause = list_problems(error) if isinstance(error, ValidationError) else str(error)
        raise UnreadableFrame(types.INVALID_REQUEST, cause[:300], written_id) from None
    return sound


def members_of(text: str) -> dict[str, str]:
    """An object's names, each with its value as written. It needs no limit on depth or digits."""
    members: dict[str, str] = {}
    text, depth, name, start = text.strip(), 0, None, 0
    if not (text.startswith("{") and text.endswith("}")):
        return {}
    for token in _TOKEN.finditer(text):
        mark = token[0]
        if depth == 1 and mark in ",}" and name is not None:
            members[name], name = text[start : token.start()].strip(), None
        elif depth == 1 and mark == ":":
            start = token.end()
        elif depth == 1 and name is None and mark.startswith('"'):
            try:
                name = json.loads(mark)
            except ValueError:
                return {}
        depth += (mark in ("{", "[")) - (mark in ("}", "]"))
        if depth == 0 and token.end() < len(text):
            return {}
    return members


def as_text(arguments: Any) -> JsonObject:
    """In the wrapping that `unwrap_arguments` takes off."""
    return {_AS_TEXT: dump_exactly(arguments)}


def unwrap_arguments(arguments: Any) -> Any:
    return arguments.get(_AS_TEXT, arguments) if isinstance(arguments, dict) else arguments


def screening(
    app: ASGIApp, read_request: Reader = _read_as_the_sdk_does, status_without_id: int = 400
) -> ASGIApp:
    """For an app that is sent frames by POST, behind the guard that gathers each body."""

    async def screened_app(scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("method") != "POST":
            return await app(scope, receive, send)
        frame = (await receive()).get("body", b"").decode("utf-8-sig", "replace")
        try:
            body = screened(frame, read_request).encode()
        except UnreadableFrame as error:
            status = 200 if error.has_id else status_without_id
            refusal = Response(error.answer, status, media_type="application/json")
            return await refusal(scope, receive, send)
        return await app(scope, replaying(body, receive), send)

    return screened_app


def _object_of(members: dict[str, str]) -> str:
    return f"{{{', '.join(f'{json.dumps(name)}: {value}' for name, value in members.items())}}}"
