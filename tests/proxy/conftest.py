import pytest

from tests.proxy.support import KEY, running_proxy, sweep
from thinkingbox_adapters.hosting import stop_hosts
from thinkingbox_adapters.proxy import KEY_VARIABLE


@pytest.fixture(scope="package")
def shared_proxy():
    with running_proxy("--require-auth", "--api-key", KEY, "--max-sessions", "4") as (url, _):
        yield url
    stop_hosts()


@pytest.fixture
def proxy(shared_proxy, monkeypatch):
    """A test that leaves a session behind fails."""
    monkeypatch.setenv(KEY_VARIABLE, KEY)
    yield shared_proxy
    assert sweep(shared_proxy) == []
