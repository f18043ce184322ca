"""`/mcp/`: a session's listed tools over streamable HTTP. No reserved tool is reachable here."""

import json
from contextlib import suppress

from anyio import CapacityLimiter, to_thread
from mcp import McpError, types
from mcp.server.lowlevel import Server
from mcp.server.streamable_http_manager import StreamableHTTPSessionManager

from thinkingbox_adapters.proxy.sessions import Sessions
from thinkingbox_env.errors import ThinkingBoxError, UsageError
from thinkingbox_env.jsondata import JsonObject

SESSION_HEADER = "X-TB-Session-Id"


def mcp_manager(sessions: Sessions, threads: CapacityLimiter) -> StreamableHTTPSessionManager:
    # The SDK's decorators keep one tool list for all clients, so the handlers are set directly.
    server: Server[object] = Server("tbenv-proxy")

    def session_id() -> str:
        request = server.request_context.request
        if request is None or SESSION_HEADER not in request.headers:
            raise UsageError(f"Name a session in the {SESSION_HEADER} header.")
        return str(request.headers[SESSION_HEADER])

    def answer(name: str, request: object) -> types.ServerResult:
        calling = isinstance(request, types.CallToolRequest)
        with sessions.using(name, active=calling) as session:
            if not isinstance(request, types.CallToolRequest):
                tools = [
                    types.Tool(name=t.name, description=t.description, inputSchema=t.input_schema)
                    for t in session.tools.values()
                ]
                return types.ServerResult(types.ListToolsResult(tools=tools))
            try:
                result = session.call_listed(request.params.name, request.params.arguments or {})
            except UsageError as error:
                return _tool_result(str(error), is_error=True)
            return _tool_result(result.content, is_error=result.error is not None)

    async def handle(request: object) -> types.ServerResult:
        try:
            return await to_thread.run_sync(answer, session_id(), request, limiter=threads)
        except ThinkingBoxError as error:
            code = types.INVALID_REQUEST if isinstance(error, UsageError) else types.INTERNAL_ERROR
            raise McpError(types.ErrorData(code=code, message=str(error))) from None

    server.request_handlers[types.ListToolsRequest] = handle
    server.request_handlers[types.CallToolRequest] = handle
    return StreamableHTTPSessionManager(server, json_response=True, stateless=True)


def _tool_result(text: str, is_error: bool) -> types.ServerResult:
    structured: JsonObject | None = None
    with suppress(ValueError, RecursionError):
        structured = parsed if isinstance(parsed := json.loads(text), dict) else None
    content: list[types.ContentBlock] = [types.TextContent(type="text", text=text)]
    return types.ServerResult(
        types.CallToolResult(content=content, structuredContent=structured, isError=is_error)
    )
