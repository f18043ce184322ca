import os

import pytest

from tests.models.mock_endpoint import PROVIDERS, MockEndpoint
from tests.models.support import KEY
from thinkingbox_adapters.models import endpoint as endpoint_module


@pytest.fixture(autouse=True)
def endpoint(monkeypatch):
    """Every provider's name leads here, so that no test can reach a real one."""
    for name in list(os.environ):
        if name.startswith(("OPENAI_", "ANTHROPIC_", "OPENENV_TB_")):
            monkeypatch.delenv(name)
    monkeypatch.setattr(endpoint_module, "FIRST_WAIT_SECONDS", 1e-5)
    with MockEndpoint(key=KEY) as server:
        for name, value in server.environment().items():
            monkeypatch.setenv(name, value)
        yield server


@pytest.fixture(params=PROVIDERS)
def provider(request):
    return request.param
