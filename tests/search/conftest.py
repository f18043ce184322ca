import shutil
from pathlib import Path

import pytest
import yaml

from tests.dataset.support import MINI
from tests.search.support import POLICIES, untouched_port
from thinkingbox_adapters.hosting import stop_hosts
from thinkingbox_adapters.search import choice

CASE = '''
def test_look_up(x, judge):
    """!
    scenario: library
    query: What is the policy?
    """
    assert x.response
'''


@pytest.fixture(scope="package")
def library(tmp_path_factory):
    """The small checkout, and a task with documents. Its server's Typesense is never reached."""
    root = shutil.copytree(MINI, tmp_path_factory.mktemp("search") / "checkout")
    shutil.copy(Path(__file__).with_name("library_server.py"), root / "servers")
    with (root / "servers" / "servers.yaml").open("a") as listing:
        listing.write('  library: {command: ["{python}", "servers/library_server.py"]}\n')
    (root / "dataset" / "test_case" / "library.py").write_text(CASE)
    shutil.rmtree(root / "releases")
    with untouched_port() as port:
        world = {"library": {"port": port, "sources": POLICIES}}
        scenario = {"world_state": world, "tools": [{"name": "search_policy"}]}
        (root / "dataset" / "scenario" / "library.yaml").write_text(yaml.safe_dump(scenario))
        yield root
        stop_hosts()


@pytest.fixture(autouse=True)
def _no_search_is_open(monkeypatch):
    monkeypatch.setattr(choice, "_opened", {})
