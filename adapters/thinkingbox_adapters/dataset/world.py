"""What the tests of one scenario have in common."""

import re
from dataclasses import dataclass
from datetime import datetime, timedelta, timezone
from pathlib import Path
from typing import TYPE_CHECKING

from thinkingbox_adapters.dataset.config import Agent, AllowedTool, BuiltinTool, Scenario
from thinkingbox_adapters.dataset.provenance import digest_files, source_files
from thinkingbox_env.jsondata import digest
from thinkingbox_env.lazy import once

if TYPE_CHECKING:
    from thinkingbox_adapters.hosting.config import Servers

_ZONE_HOURS = {
    "EST": -5,
    "EDT": -4,
    "CST": -6,
    "CDT": -5,
    "MST": -7,
    "MDT": -6,
    "PST": -8,
    "PDT": -7,
    "CET": 1,
    "CEST": 2,
}
_STATED_TIME = re.compile(
    r"(?:current (?:date|time)|today is|today's date)[^\n]{0,80}?"
    r"(\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d(?::\d\d)?(?:[+-]\d\d:\d\d)?)?) ?([A-Z]*)",
    re.IGNORECASE,
)
_DATA_FILE = re.compile(r"\$\{?THINKINGBOX_DATA\}?/([^\"]+)")


class ServerFolder:
    """A checkout's tool servers. Nothing is read until it is needed."""

    def __init__(self, checkout: Path) -> None:
        self.checkout = checkout
        self.listing = checkout / "servers" / "servers.yaml"

    @once
    def configs(self) -> "Servers":
        """A dataset that uses only ThinkingBox's bundled servers has no servers.yaml."""
        from thinkingbox_adapters.hosting.config import Servers, load_servers

        return load_servers(self.listing, self.checkout) if self.listing.exists() else Servers()

    @once
    def fingerprint(self) -> str:
        return digest_files(source_files(self.listing.parent), self.checkout)


@dataclass(frozen=True)
class World:
    agent: Agent
    scenario: Scenario
    servers: ServerFolder

    @once
    def end_turn_tools(self) -> frozenset[str]:
        tools: list[BuiltinTool | AllowedTool] = [*self.agent.builtin_tools, *self.scenario.tools]
        return frozenset(tool.name for tool in tools if tool.is_end_turn)

    @once
    def stated_time(self) -> datetime | None:
        return stated_time(self.scenario.bot_instructions or "")

    @once
    def fingerprint(self) -> str:
        scenario, root = self.scenario.model_dump_json(), self.servers.checkout
        data = digest_files((root / f"./{name}" for name in _DATA_FILE.findall(scenario)), root)
        return digest([self.agent.model_dump_json(), scenario, data, self.servers.fingerprint])


def stated_time(instructions: str) -> datetime | None:
    """The ISO date in a line such as "The current time is 2024-05-15 15:00 EST"; UTC by default."""
    for text, zone in _STATED_TIME.findall(instructions):
        try:
            moment = datetime.fromisoformat(text)
        except ValueError:
            continue
        offset = timedelta(hours=_ZONE_HOURS.get(zone, 0))
        return moment if moment.tzinfo else moment.replace(tzinfo=timezone(offset))
    return None
