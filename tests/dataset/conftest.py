import shutil
import textwrap

import pytest

from tests.dataset.support import MINI
from thinkingbox_adapters.dataset import open_checkout

# The small checkout's test files are data.
collect_ignore = ["mini"]


@pytest.fixture
def checkout(tmp_path):
    """A copy of the small checkout that a test may edit."""
    return shutil.copytree(MINI, tmp_path / "checkout")


@pytest.fixture
def task_with(checkout):
    def build(body, parameters="x, judge", fixtures=None):
        head = f'def test({parameters}):\n    """!\n    scenario: desk\n    query: Hi\n    """\n'
        code = head + textwrap.indent(textwrap.dedent(body), "    ")
        (checkout / "dataset/test_case/own.py").write_text(code)
        if fixtures:
            (checkout / "dataset/test_case/conftest.yaml").write_text(f"fixtures: {fixtures}")
        return open_checkout(checkout).get("own.py:test")

    return build
