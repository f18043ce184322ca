"""Tasks as a folder that OpenEnv's `validate`, `build` and `push` accept."""

from thinkingbox_adapters.sharing.folder import Package, write_package

__all__ = ["Package", "write_package"]
