"""Simulated agents. Each is its chance of passing every task."""

import numpy as np


def spread(chance: np.random.Generator, tasks: int, mean: float = 0.6) -> np.ndarray:
    """Many tasks are nearly always passed or nearly always failed, and the rest lie between."""
    return chance.beta(mean, 1 - mean, tasks)


def lowered(rates: np.ndarray, gap: float) -> np.ndarray:
    """An agent that is exactly `gap` worse on these tasks, as it loses a share of all passes."""
    return rates * (1 - gap / rates.mean())


def reshuffled(chance: np.random.Generator, rates: np.ndarray, share: float) -> np.ndarray:
    """An agent with the same score, which is good at other tasks among `share` of them."""
    moved, other = round(share * len(rates)), rates.copy()
    other[:moved] = chance.permutation(rates[:moved])
    return other


def play(chance: np.random.Generator, rates: np.ndarray, repeats: int) -> np.ndarray:
    """1 for a pass, by task and repeat."""
    return (chance.random((len(rates), repeats)) < rates[:, None]).astype(np.int64)
