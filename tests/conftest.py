import os
from pathlib import Path

import pytest


def pytest_addoption(parser):
    parser.addoption("--thorough", action="store_true", help="Also the slowest tests, in full.")


def pytest_configure(config):
    config.addinivalue_line("markers", "thorough: starts many processes; needs --thorough")
    # NumPy's idle threads spin in each of the many processes that the tests start.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


def pytest_runtest_setup(item):
    if item.get_closest_marker("thorough") and not item.config.getoption("--thorough"):
        pytest.skip("needs --thorough")


@pytest.fixture(scope="session")
def thorough(request):
    """Sweeps of the built-in suite take a sample unless this is set, to keep CI short."""
    return request.config.getoption("--thorough")


@pytest.fixture(scope="session")
def benchmark_checkout():
    """A checkout of microsoft/thinkingbox-data at thinkingbox-bench-v1.0."""
    path = os.environ.get("THINKINGBOX_DATA")
    if not path:
        pytest.skip("THINKINGBOX_DATA is not set")
    return Path(path)


@pytest.fixture(scope="session", autouse=True)
def cache_folder(tmp_path_factory):
    """One cache for all workers, apart from the user's own: filling it takes several seconds."""
    base = tmp_path_factory.getbasetemp()
    folder = (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "cache"
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TBENV_CACHE_DIR", str(folder))
        patch.delenv("OPENENV_TB_AGENT", raising=False)
        yield folder
