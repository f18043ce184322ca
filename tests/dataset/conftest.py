import shutil

import pytest

from tests.dataset.support import MINI

# The small checkout's test files are data.
collect_ignore = ["mini"]


@pytest.fixture
def checkout(tmp_path):
    """A copy of the small checkout that a test may edit."""
    return shutil.copytree(MINI, tmp_path / "checkout")
