"""Everything needed to tell what a run measured."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from thinkingbox_env.jsondata import JsonObject
from thinkingbox_env.records.decision import DECIDED, BaselineEntry, Decision
from thinkingbox_env.records.transcript import Frozen
from thinkingbox_env.records.usage import Price, Role

_MOST_NAMED = 5
SOURCE = "(source database)"
"""Among a domain's `helpers`: the fingerprint of its PostgreSQL database."""
STATE = "state"
"""In place of a digest: the attribute is a role's memory, or is exempt."""


class TaskEntry(Frozen):
    domain: str
    fingerprint: str = ""
    dataset: str | None = None


class Manifest(Frozen):
    name: str | None = None
    metadata: JsonObject = {}
    """The user's own labels, such as the model behind an agent."""
    created: str = ""
    versions: dict[str, str] = {}
    datasets: list[JsonObject] = []
    tasks: dict[str, TaskEntry]
    repeat: int
    settings: JsonObject = {}
    """All that could change a result: agent, user, judge, seeds, limits, faults and backend."""
    attributes: dict[str, str] | None = None
    """Such as `agent.model` -> a digest of the value, for roles that are the user's own code."""
    helpers: dict[str, dict[str, str]] = {}
    """Domain -> module that it imports from outside its folder -> digest."""
    harness_check: bool = False
    """The agent read private task data, so the figures are no model's score."""
    departures: list[str] = []
    """How the run differs from its dataset's published protocol."""
    prices: dict[Role, Price] = {}
    stopped: str | None = None
    """Why the run last stopped before its end."""
    decision: Decision | None = None
    """How it stood against its baseline, if it was last run with `until_decided`."""
    baseline: BaselineEntry | None = None
    served: bool = False
    """Clients chose the episodes, so none was planned. `repeat` is the most that any task has."""
    unplayed_resets: int = 0
    """Served episodes that were left before their first step, and so are none."""

    def changed_attributes(self, other: "Manifest") -> list[str]:
        """A run of format 1 records none, and so tells of no change."""
        if (ours := self.attributes) is None or (theirs := other.attributes) is None:
            return []
        state = tuple(
            f"{name}." for name, value in (*ours.items(), *theirs.items()) if value == STATE
        )
        changed = (name for name in ours | theirs if ours.get(name) != theirs.get(name))
        return [name for name in changed if not f"{name}.".startswith(state)]

    def edited_helpers(self, other: "Manifest") -> list[str]:
        return sorted(
            {
                module
                for domain in self.helpers.keys() & other.helpers.keys()
                for module, value in self.helpers[domain].items()
                if other.helpers[domain].get(module, value) != value
            }
        )

    def without_decision(self, why: str) -> "Manifest":
        """A run that the decision had stopped is unfinished again, for the reason `why`."""
        stopped = why if self.stopped == DECIDED else self.stopped
        return self.updated(decision=None, baseline=None, stopped=stopped)

    def without_state(self, attributes: Mapping[str, str]) -> "Manifest":
        """An attribute that episodes have changed since is the role's memory, not its set-up."""
        moved = self.changed_attributes(self.updated(attributes=attributes))
        marked = (self.attributes or {}) | dict.fromkeys(moved, STATE)
        return self.updated(attributes=marked)


def setting_changes(old: Any, new: Any, name: str = "") -> Iterator[str]:
    """A phrase for each setting that differs, named by its dotted path."""
    if not isinstance(old, dict) or not isinstance(new, dict):
        if old != new:
            yield f"{name} was {old!r} and is now {new!r}"
        return
    renamed = bool(name) and old.get("name") != new.get("name")
    for key in ["name"] if renamed else old | new:
        yield from setting_changes(old.get(key), new.get(key), f"{name}.{key}".lstrip("."))


def name_some(names: Sequence[str]) -> str:
    more = len(names) - _MOST_NAMED
    return ", ".join(names[:_MOST_NAMED]) + (f" and {more} more" if more > 0 else "")


def metadata_changes(old: Manifest, new: Manifest) -> list[str]:
    return [
        f"metadata.{key} was {old.metadata.get(key)!r} and is now {new.metadata.get(key)!r}"
        for key in old.metadata | new.metadata
        if old.metadata.get(key) != new.metadata.get(key)
    ]
