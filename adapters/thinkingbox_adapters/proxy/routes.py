"""The JSON routes of the Session Proxy protocol."""

import json
from collections.abc import Callable
from typing import Any

from pydantic import BaseModel, Field, ValidationError

from thinkingbox_adapters.hosting.server_errors import ServerTimeout
from thinkingbox_adapters.proxy import ANY_TOOL
from thinkingbox_adapters.proxy.sessions import CreateRequest, ProxyFull, SessionRequest, Sessions
from thinkingbox_env.errors import ThinkingBoxError, UsageError, describe, list_problems
from thinkingbox_env.jsondata import JsonObject


class _CallRequest(SessionRequest):
    tool_name: str
    arguments: JsonObject


class _AnyToolArguments(BaseModel):
    server_name: str
    tool_name: str
    arguments: JsonObject = {}


class _InfoRequest(SessionRequest):
    update: JsonObject = {}


class _CollectRequest(BaseModel):
    inactivity_minutes: float = Field(allow_inf_nan=False)


def _session_create(sessions: Sessions, body: Any) -> JsonObject:
    return sessions.create(CreateRequest.model_validate(body))


def _list_tools(sessions: Sessions, body: Any) -> JsonObject:
    with sessions.using(_session_id(body), active=False) as session:
        return {
            "tools": {
                name: {"description": tool.description, "inputSchema": tool.input_schema}
                for name, tool in session.tools.items()
            }
        }


def _call_tool(sessions: Sessions, body: Any) -> str:
    call = _CallRequest.model_validate(body)
    with sessions.using(call.session_id) as session:
        if call.tool_name != ANY_TOOL:
            return session.call_listed(call.tool_name, call.arguments).content
        inner = _AnyToolArguments.model_validate(call.arguments)
        result = session.call_unlisted(inner.server_name, inner.tool_name, inner.arguments)
        return session.deliver(call.tool_name, call.arguments, result).content


def _get_effects(sessions: Sessions, body: Any) -> JsonObject:
    with sessions.using(_session_id(body)) as session:
        return session.effects()


def _table_schemas(sessions: Sessions, body: Any) -> JsonObject:
    with sessions.using(_session_id(body)) as session:
        return session.table_schemas()


def _session_info(sessions: Sessions, body: Any) -> JsonObject:
    request = _InfoRequest.model_validate(body)
    with sessions.using(request.session_id, active=False) as session:
        session.info.update(request.update)
        return dict(session.info)


def _session_destroy(sessions: Sessions, body: Any) -> str:
    sessions.destroy(_session_id(body))
    return "Ok"


def _session_destroy_all(sessions: Sessions, body: Any) -> str:
    sessions.destroy_all()
    return "Ok"


def _garbage_collect(sessions: Sessions, body: Any) -> JsonObject:
    reaped = sessions.reap(_CollectRequest.model_validate(body).inactivity_minutes * 60)
    return {"count": len(reaped), "session_ids": reaped}


def _session_id(body: Any) -> str:
    return SessionRequest.model_validate(body).session_id


ROUTES: dict[str, Callable[[Sessions, Any], JsonObject | str]] = {
    "session_create": _session_create,
    "list_tools": _list_tools,
    "call_tool": _call_tool,
    "get_effects": _get_effects,
    "table_schemas": _table_schemas,
    "session_info": _session_info,
    "session_destroy": _session_destroy,
    "session_destroy_all": _session_destroy_all,
    "garbage_collect": _garbage_collect,
}


def answer(route: str, sessions: Sessions, raw: bytes) -> tuple[int, str]:
    """The status and the JSON text of the reply."""
    try:
        return _envelope(200, ROUTES[route](sessions, _parse(raw)))
    except ValidationError as error:
        return _envelope(400, f"Invalid request: {list_problems(error)}.")
    except ProxyFull as error:
        return _envelope(503, str(error))
    except ServerTimeout as error:
        # Upstream's client repeats the call, and is then told that the session has ended.
        return _envelope(504, str(error))
    except ThinkingBoxError as error:
        return _envelope(400, str(error))
    except Exception as error:
        return _envelope(500, describe(error))


def _parse(raw: bytes) -> Any:
    try:
        return json.loads(raw)
    except (ValueError, RecursionError):
        raise UsageError("The request's body must be JSON.") from None


def _envelope(status: int, value: JsonObject | str) -> tuple[int, str]:
    content = {"type": "string" if isinstance(value, str) else "object", "value": value}
    return status, json.dumps({"success": status == 200, "content": content})
