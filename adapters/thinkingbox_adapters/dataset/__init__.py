"""ThinkingBox datasets, read from a checkout and run without the ThinkingBox framework."""

from thinkingbox_adapters.dataset.checkout import open_checkout

__all__ = ["open_checkout"]
