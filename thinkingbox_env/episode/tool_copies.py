"""Each observation needs its own copy of the tools, which can be most of what a step costs."""

import marshal
from functools import lru_cache
from typing import Any

from thinkingbox_env.jsondata import JsonObject


class ToolCopier:
    """It finds the lists and dicts once, and copies only those."""

    def __init__(self, tools: list[JsonObject]) -> None:
        self._containers: list[Any] = [tools]
        self._links: list[tuple[int, str | int, int]] = []
        for parent, container in enumerate(self._containers):
            items = container.items() if isinstance(container, dict) else enumerate(container)
            for place, item in items:
                if isinstance(item, dict | list):
                    self._links.append((parent, place, len(self._containers)))
                    self._containers.append(item)

    def copy(self) -> list[JsonObject]:
        copies = [container.copy() for container in self._containers]
        for parent, place, child in self._links:
            copies[parent][place] = copies[child]
        tools: list[JsonObject] = copies[0]
        return tools


def copier_of(tools: list[JsonObject]) -> ToolCopier:
    """The episodes of a domain share one."""
    # In later versions of the format, equal values may give different bytes.
    return _copier_of(marshal.dumps(tools, 2))


@lru_cache(maxsize=32)
def _copier_of(packed: bytes) -> ToolCopier:
    return ToolCopier(marshal.loads(packed))
