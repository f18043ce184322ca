from tests.dataset.conftest import cache_folder  # noqa: F401
