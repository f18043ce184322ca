import shutil
from pathlib import Path

import psutil
import pytest
import yaml

from thinkingbox_adapters.hosting import (
    FORCE_STDIO_VARIABLE,
    load_servers,
    open_servers,
    stop_hosts,
)
from thinkingbox_env.backends.session import BackendOptions

TRAITS = ("lifespan", "thread", "open-file", "no-run", "seeded", "late-database")
CONTEXT_SERVER = """
from mcp.server.fastmcp import Context, FastMCP
app = FastMCP("context")
@app.tool()
async def request(context: Context):
    await context.info("hello")
    return f"request {context.request_id}"
app.run()
"""
SERVER_WITHOUT_ITS_EXTRA = """
import sys
from shop_tools.server import app
path, sys.path = sys.path, []
try:
    import odata_query
except Exception:
    sys.path = path
app.run()
"""


def shop(library, trait=""):
    return {
        "type": "mcp-process",
        "command": ["{python}", "-m", "shop_tools.server"],
        "env": {"LIBRARY": library, "TRAIT": trait},
    }


@pytest.fixture(scope="package", autouse=True)
def _hosts():
    before = set(psutil.Process().children(recursive=True))
    yield
    stop_hosts()
    assert set(psutil.Process().children(recursive=True)) <= before


@pytest.fixture(scope="package")
def checkout(tmp_path_factory):
    root = tmp_path_factory.mktemp("checkout")
    package = root / "servers" / "shop" / "shop_tools"
    package.mkdir(parents=True)
    (package / "__init__.py").touch()
    shutil.copy(Path(__file__).with_name("shop_server.py"), package / "server.py")
    (package / "context.py").write_text(CONTEXT_SERVER)
    (package / "needs_extra.py").write_text(SERVER_WITHOUT_ITS_EXTRA)
    entries = {
        "sdk": shop("sdk"),
        "fastmcp": shop("fastmcp"),
        **{trait: shop("sdk", trait) for trait in TRAITS},
        "fastmcp-lifespan": shop("fastmcp", "lifespan"),
        "context": {"command": ["{python}", "-u", "servers/shop/shop_tools/context.py"]},
        "needs-extra": {**shop("sdk"), "command": ["{python}", "-m", "shop_tools.needs_extra"]},
        "shell": {
            **shop("sdk", "quiet"),
            "command": ["sh", "-c", "'{python}' -m shop_tools.server"],
        },
        "absent": {"command": ["no-such-program"]},
    }
    (root / "servers" / "servers.yaml").write_text(yaml.safe_dump({"servers": entries}))
    return root


@pytest.fixture(scope="package")
def servers(checkout):
    return load_servers(checkout / "servers" / "servers.yaml", checkout)


@pytest.fixture
def start(servers, monkeypatch):
    """Opens one server, and closes it after the test."""
    groups = []

    def start(name="sdk", config=None, *, stdio=False, timeout=60, now=None, **more):
        monkeypatch.setenv(FORCE_STDIO_VARIABLE, str(int(stdio)))
        options = BackendOptions(tool_timeout=timeout)
        groups.append(open_servers(servers, {name: config or {}}, now=now, options=options, **more))
        return groups[-1]

    yield start
    for group in groups:
        group.close()


@pytest.fixture(params=[False, True], ids=["forked", "stdio"])
def stdio(request):
    return request.param
