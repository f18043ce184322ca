"""ThinkingBox datasets, read from a checkout and run without the ThinkingBox framework."""

from thinkingbox_adapters.dataset.checkout import open_checkout
from thinkingbox_adapters.dataset.explain import Explanation, explain_effects

__all__ = ["Explanation", "explain_effects", "open_checkout"]
