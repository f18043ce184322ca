"""Arithmetic for checks that return a partial reward."""

from collections.abc import Mapping
from typing import Any


def average_reward(
    rewards: Mapping[str, float], weights: Mapping[str, float] | None = None
) -> float:
    """With weights, a reward that has none is left out."""
    weights = weights or dict.fromkeys(rewards, 1)
    counted = [name for name in rewards if name in weights]
    if not counted:
        return 0.0
    total = sum(rewards[name] * weights[name] for name in counted)
    return total / sum(weights[name] for name in counted)


def match_score(
    result: Any, expected: Any, partial: bool = False, is_critical: bool = False
) -> float:
    """1 or 0; with `partial`, the share of the expected keys that have their value."""
    if type(result) is not type(expected):
        kinds = f"{type(result).__name__} with {type(expected).__name__}"
        raise ValueError(f"match_score cannot compare {kinds}.")
    if not partial:
        score = float(result == expected)
    elif isinstance(expected, dict):
        right = [key for key, value in expected.items() if key in result and result[key] == value]
        score = len(right) / len(expected)
    else:
        raise ValueError("Only a dict can match in part.")
    if is_critical and score < 1:
        raise AssertionError(f"Expected {expected!r}, but found {result!r}.")
    return score
