"""Where derived data is kept between runs. All of it can be deleted at any time."""

import os
from pathlib import Path

from platformdirs import user_cache_path


def cache_dir() -> Path:
    override = os.environ.get("TBENV_CACHE_DIR")
    return Path(override) if override else user_cache_path("thinkingbox-env")
