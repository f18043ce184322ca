import os
import shutil
from pathlib import Path

import pytest

BROWSER_FLAGS = (
    "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
    "--disable-component-update --disable-sync --disable-dev-shm-usage --window-size=1280,900"
)


def pytest_addoption(parser):
    parser.addoption("--thorough", action="store_true", help="Also the slowest tests, in full.")


def pytest_configure(config):
    config.addinivalue_line("markers", "thorough: starts many processes; needs --thorough")
    # NumPy's idle threads spin in each of the many processes that the tests start.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


def pytest_collection_modifyitems(items):
    # Its sweep takes minutes, and at the end it would leave the other workers idle.
    items.sort(key=lambda item: item.path.name != "test_oracle.py")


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


@pytest.fixture(scope="module")
def browser():
    from selenium import webdriver

    chromium, driver = shutil.which("chromium"), shutil.which("chromedriver")
    if not (chromium and driver):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("needs chromium and chromedriver")
    options = webdriver.ChromeOptions()
    options.binary_location = chromium
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    for flag in BROWSER_FLAGS.split() + ["--no-sandbox"] * is_root:
        options.add_argument(flag)
    # OpenEnv's page names web fonts, which no test may fetch.
    options.add_argument("--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1")
    with webdriver.Chrome(options, webdriver.ChromeService(driver)) as session:
        yield session
