import asyncio
import socket
import threading

import pytest
import uvicorn
from mcp.server.fastmcp import Context, FastMCP

from tests.hosting.support import eventually
from thinkingbox_adapters.hosting import load_servers, open_servers
from thinkingbox_env.backends.session import BackendOptions
from thinkingbox_env.errors import BackendError, UsageError


@pytest.fixture
def port():
    with socket.socket() as bound:
        bound.bind(("127.0.0.1", 0))
        yield bound


def connect(folder, port, path, settings):
    endpoint = f"http://127.0.0.1:{port.getsockname()[1]}/{path}"
    listing = folder / "servers.yaml"
    listing.write_text(
        f"servers: {{far: {{type: mcp-remote, endpoint: '{endpoint}', {settings}}}}}"
    )
    servers = load_servers(listing, folder)
    return open_servers(servers, {"far": {}}, now=None, options=BackendOptions(tool_timeout=2))


@pytest.mark.parametrize(("transport", "path"), [("streamable-http", "mcp"), ("sse", "sse")])
def test_a_remote_server_gets_its_headers_and_a_time_limit(tmp_path, port, transport, path):
    app = FastMCP("far", log_level="CRITICAL")

    @app.tool()
    async def team(context: Context, pause: float = 0):
        await asyncio.sleep(pause)
        return context.request_context.request.headers["x-team"]

    asgi = app.sse_app() if transport == "sse" else app.streamable_http_app()
    server = uvicorn.Server(uvicorn.Config(asgi, log_config=None, timeout_graceful_shutdown=1))
    thread = threading.Thread(target=server.run, args=([port],), daemon=True)
    thread.start()
    try:
        assert eventually(lambda: server.started)
        group = connect(tmp_path, port, path, f"transport: {transport}, headers: {{x-team: blue}}")
        assert group.call_tool("team", {}).content == "blue"
        assert group.table_schemas() == {"far": {}}
        with pytest.raises(BackendError, match="no answer within 2 s"):
            group.call_tool("team", {"pause": 60})
    finally:
        server.should_exit = True
        thread.join(30)


def test_an_unreachable_server_is_a_backend_error(tmp_path, port):
    with pytest.raises(BackendError, match="'far' could not be reached"):
        connect(tmp_path, port, "mcp", "timeout: 30")


def test_a_credential_is_refused_by_name(tmp_path, port):
    with pytest.raises(UsageError, match="`credential` is not supported"):
        connect(tmp_path, port, "mcp", "credential: {type: azure-interactive}")
