import shutil

import pytest

from tests.dataset.support import MINI

# The small checkout's test files are data.
collect_ignore = ["mini"]


@pytest.fixture(scope="module", autouse=True)
def cache_folder(tmp_path_factory):
    folder = tmp_path_factory.getbasetemp() / "dataset-cache"
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TBENV_CACHE_DIR", str(folder))
        patch.delenv("OPENENV_TB_AGENT", raising=False)
        yield folder


@pytest.fixture
def checkout(tmp_path):
    """A copy of the small checkout that a test may edit."""
    return shutil.copytree(MINI, tmp_path / "checkout")
