"""Estimators over repeated attempts. Each takes every task's passes and attempts."""

from math import comb

import numpy as np
from numpy.typing import NDArray

Counts = NDArray[np.int64]


def pass_at_k(passes: Counts, attempts: Counts, k: int) -> float:
    """The chance that at least one of k attempts passes."""
    return 1 - pass_all_k(attempts - passes, attempts, k)


def pass_all_k(passes: Counts, attempts: Counts, k: int) -> float:
    """The chance that all of k attempts pass, estimated without bias as C(c, k) / C(n, k)."""
    pairs = zip(passes.tolist(), attempts.tolist(), strict=True)
    return float(np.mean([comb(c, k) / comb(n, k) for c, n in pairs]))


def pass_power_k(passes: Counts, attempts: Counts, k: int) -> float:
    """Upstream's plug-in (c / n) ** k, which is above zero for any task that ever passed."""
    return float(np.mean((passes / attempts) ** k))
