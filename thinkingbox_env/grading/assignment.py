"""Pairs items with partners that suit them, as many as can be."""

from collections import deque
from collections.abc import Sequence


def assign(suitable: Sequence[Sequence[int]]) -> dict[int, int]:
    """Item -> partner, given each item's suitable partners. No partner serves two."""
    partner_of: dict[int, int] = {}
    item_of: dict[int, int] = {}
    for item in range(len(suitable)):
        reached_from: dict[int, int] = {}
        waiting, free = deque([item]), None
        while waiting and free is None:
            asking = waiting.popleft()
            for partner in (each for each in suitable[asking] if each not in reached_from):
                reached_from[partner] = asking
                if partner not in item_of:
                    free = partner
                    break
                waiting.append(item_of[partner])
        # Each item on the way gives up its partner for the next one.
        while free is not None:
            asking = reached_from[free]
            item_of[free], given_up = asking, partner_of.get(asking)
            partner_of[asking], free = free, given_up
    return partner_of
