import pytest

import thinkingbox_adapters.openenv  # noqa: F401  (switches telemetry off before openenv loads)
from tests.sharing.support import make_project, package


@pytest.fixture(scope="package")
def packaged(tmp_path_factory):
    """The folder, and what the command said."""
    root = make_project(tmp_path_factory.mktemp("project"))
    done = package(root)
    assert done.returncode == 0, done.stderr
    return root / "shop_env", done.stdout
