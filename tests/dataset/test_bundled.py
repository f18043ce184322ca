"""Servers that come with ThinkingBox, for which a package of our own stands in."""

import shlex
import shutil
import sys

import pytest

import thinkingbox_env as tbe
from tests.dataset.support import HOLD, MINI, play, say
from tests.proxy.support import running_proxy
from thinkingbox_adapters.hosting.bundled import PYTHON_VARIABLE


@pytest.fixture(autouse=True)
def no_named_python(monkeypatch):
    monkeypatch.delenv(PYTHON_VARIABLE, raising=False)


@pytest.fixture
def python(checkout, tmp_path):
    """It alone has the package, to which the checkout's server has moved."""
    (tools := tmp_path / "{site}" / "thinkingbox" / "tools").mkdir(parents=True)
    shutil.move(checkout / "servers/desk_tools/desk_tools/mcp_desk.py", tools)
    shutil.rmtree(checkout / "servers")
    site, ours = shlex.quote(str(tools.parents[1])), shlex.quote(sys.executable)
    (program := tmp_path / "python").write_text(f'#!/bin/sh\nPYTHONPATH={site} exec {ours} "$@"\n')
    program.chmod(0o755)
    return program


def test_it_runs_on_the_named_python_and_an_edit_stops_a_resume(checkout, python, tmp_path):
    task, options = tbe.load_task(HOLD, checkout), {"thinkingbox_python": python}
    assert tbe.evaluate("reference", task, out=tmp_path / "run", **options).summary().passed == 1
    with next(tmp_path.rglob("mcp_desk.py")).open("a") as server:
        server.write("# edited\n")
    with pytest.raises(tbe.UsageError, match="bundled_servers was"):
        tbe.evaluate("reference", task, 2, out=tmp_path / "run", **options)


@pytest.mark.parametrize(
    ("named", "cause"),
    [
        (None, "server 'desk'. If it is bundled .* --thinkingbox-python"),
        ("nowhere/python", "not a program"),
        (sys.executable, "no Python with ThinkingBox installed"),
    ],
)
def test_without_such_a_python_no_run_starts(checkout, python, named, cause):
    with pytest.raises(tbe.UsageError, match=cause):
        tbe.evaluate("reference", tbe.load_task(HOLD, checkout), thinkingbox_python=named)


def test_a_listing_can_rule_them_out(checkout, python):
    (checkout / "servers").mkdir()
    (checkout / "servers/servers.yaml").write_text("use_internal_servers: false")
    with pytest.raises(tbe.UsageError, match=r"has no server 'desk'\.$"):
        play(HOLD, [say()], checkout, thinkingbox_python=python)


@pytest.mark.thorough
def test_the_proxy_serves_them_without_a_listing(python, monkeypatch):
    monkeypatch.delenv("THINKINGBOX_DATA", raising=False)
    monkeypatch.setenv(PYTHON_VARIABLE, str(python))
    with running_proxy(dataset=None) as (url, _):
        assert tbe.evaluate("reference", tbe.load_task(HOLD, MINI), proxy=url).summary().passed == 1
