import os
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def benchmark_checkout():
    """A checkout of microsoft/thinkingbox-data at thinkingbox-bench-v1.0."""
    path = os.environ.get("THINKINGBOX_DATA")
    if not path:
        pytest.skip("THINKINGBOX_DATA is not set")
    return Path(path)
