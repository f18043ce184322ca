import pytest


@pytest.fixture(scope="module", autouse=True)
def shared_cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TBENV_CACHE_DIR", str(tmp_path_factory.getbasetemp() / "dataset-cache"))
        yield
