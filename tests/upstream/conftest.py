"""Comparisons with the real ThinkingBox. They skip unless both variables below are set."""

import os
import socket
import subprocess
from pathlib import Path

import httpx
import pytest

from tests.hosting.support import eventually


@pytest.fixture(scope="package")
def framework():
    """A checkout of microsoft/thinkingbox, and a Python that has it installed."""
    source, python = os.environ.get("THINKINGBOX_SOURCE"), os.environ.get("THINKINGBOX_PYTHON")
    if not (source and python):
        pytest.skip("THINKINGBOX_SOURCE and THINKINGBOX_PYTHON are not set")
    return Path(source), Path(python)


@pytest.fixture(scope="package")
def tb(framework):
    return framework[1].with_name("tb")


@pytest.fixture(scope="package")
def upstream_proxy(tb):
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    url = f"http://127.0.0.1:{port}"

    def is_up():
        try:
            return httpx.get(f"{url}/health", trust_env=False).is_success
        except httpx.TransportError:
            return False

    command = [tb, "mcp-start", "--host", "127.0.0.1", "--port", str(port)]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            assert any(eventually(is_up) for _ in range(10))
            yield url
        finally:
            process.terminate()
