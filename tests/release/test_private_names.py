"""The private names of other libraries that we rely on. Each test fails when its name goes."""

import _thread
import asyncio
import inspect
import sys
import tempfile
from importlib import import_module

import fastmcp
import pytest
from mcp import types
from mcp.server.fastmcp import Context, FastMCP

from thinkingbox_adapters.hosting.inside import apps, forkable
from thinkingbox_env import ThinkingBoxEnv


@pytest.mark.parametrize("kind", [fastmcp.FastMCP, FastMCP])
def test_an_apps_handlers_and_what_it_needs_can_be_read(kind):
    app = kind("plain")

    @app.tool()
    def double(number: int) -> int:
        return 2 * number

    asyncio.run(apps.build_validators(app))
    assert types.CallToolRequest in apps.request_handlers(app)
    assert apps.only_answers_calls(app)
    assert not apps.only_answers_calls(kind("with a lifespan", lifespan=lambda app: None))


def test_a_tool_that_takes_a_context_is_seen():
    app = FastMCP("with a context")

    @app.tool()
    def report(context: Context) -> None:
        pass

    assert not apps.only_answers_calls(app)


def test_the_sdks_stdio_transport_takes_its_streams_from_sys():
    module = import_module("mcp.server.stdio")
    assert module.sys is sys and "sys.stdout" in inspect.getsource(module)


@pytest.mark.parametrize(("side", "name"), [("sync", "ApiCall"), ("async_", "AsyncApiCall")])
def test_typesense_sends_through_the_method_that_we_replace(side, name):
    source = inspect.getsource(getattr(import_module(f"typesense.{side}.api_call"), name))
    assert "self._execute_request(" in source and "self._owns_client" in source


def test_the_standard_library_tells_of_threads_and_temporary_names(monkeypatch):
    assert isinstance(_thread._count(), int) and hasattr(tempfile, "_name_sequence")
    monkeypatch.setattr(forkable.threading, "active_count", lambda: 1)
    monkeypatch.setattr(_thread, "_count", lambda: 0)
    monkeypatch.setattr(tempfile, "_name_sequence", None)
    assert not forkable.holds_resources(forkable.open_descriptors())
    monkeypatch.delattr(tempfile, "_name_sequence")
    assert forkable.holds_resources(forkable.open_descriptors())


def test_openenvs_client_keeps_its_blocking_form_where_we_put_ours():
    base = ThinkingBoxEnv.__mro__[1]
    assert "self._sync_client" in inspect.getsource(base.sync)
    assert {"_step_payload", "_parse_result", "_parse_state"} <= base.__abstractmethods__


def test_ray_can_be_kept_to_loopback():
    pytest.importorskip("ray")
    from ray._private import ray_constants

    from thinkingbox_adapters.ray.cluster import on_loopback_only

    with on_loopback_only():
        assert ray_constants.ENABLE_RAY_CLUSTER is False
