import pytest

import thinkingbox_adapters.openenv  # noqa: F401  (switches telemetry off before openenv loads)
import thinkingbox_env as tbe
from tests.core.support import SHOP
from tests.dataset.support import MINI
from tests.openenv_adapter.support import MINI_TASKS


def _serve(tmp_path_factory, dataset, **options):
    path = tmp_path_factory.mktemp("served") / "verdicts.jsonl"
    with tbe.serve_openenv(dataset, verdicts=path, **options) as server:
        server.log = path
        yield server


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    yield from _serve(tmp_path_factory, SHOP)


@pytest.fixture(scope="module")
def mini(tmp_path_factory):
    yield from _serve(tmp_path_factory, MINI, task=MINI_TASKS)
