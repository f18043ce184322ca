"""Servers whose calls have no effect outside their own memory, and can therefore be made again."""

import uuid
from collections.abc import Mapping
from datetime import datetime

from thinkingbox_adapters.hosting.config import ServerConfig
from thinkingbox_adapters.hosting.forked import ForkedConnection
from thinkingbox_adapters.hosting.group import HostedGroup, fork_if_possible, no_search
from thinkingbox_env.jsondata import JsonObject


class SealedGroup(HostedGroup):
    def __init__(self, configs: Mapping[str, JsonObject]) -> None:
        super().__init__(str(uuid.uuid4()), dict(configs))
        self._forks: dict[str, ForkedConnection] = {}

    def add_sealed(self, server: str, fork: ForkedConnection) -> None:
        self.add(server, fork)
        self._forks[server] = fork
        fork.seal()

    def changed_tables(self) -> JsonObject | None:
        """Table -> rows, where they differ from the last answer. None if only `effects` tells."""
        tables: JsonObject = {}
        for server, fork in self._forks.items():
            with self.watching(server):
                if (changed := fork.changed_tables()) is None:
                    return None
            tables |= changed
        return tables


def open_sealed(
    servers: Mapping[str, ServerConfig],
    configs: Mapping[str, JsonObject],
    now: datetime | None,
    timeout: float,
) -> SealedGroup | None:
    """None, and nothing has been asked of any server, unless every one of them can be forked."""
    group = SealedGroup(configs)
    for name in configs:
        with group.watching(name):
            # A search writes nothing, and may go to someone's service.
            if (fork := fork_if_possible(name, servers[name], now, timeout, no_search)) is None:
                group.close()
                return None
            group.add_sealed(name, fork)
    for name in configs:
        group.initialise(name)
    return group
