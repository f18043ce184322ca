"""Turns YAML events into data, within limits, and remembers the line of every value.

PyYAML's own loaders recurse without bound, expand aliases without bound and let a repeated key
overwrite the first in silence. Its parser does the reading here; only the assembly is ours.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NoReturn, TypeAlias

import yaml

from thinkingbox_env.errors import UsageError
from thinkingbox_env.files.pasting import slip_near
from thinkingbox_env.limits import MAX_NESTING, MAX_YAML_NODES

Location: TypeAlias = tuple[str | int, ...]

_Parser = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_MERGE = object()
_ADVICE = "Indent with spaces, and quote any value that holds ': ' or starts with punctuation."


@dataclass
class YamlTree:
    text: str
    source: str
    read_scalar: Callable[[yaml.ScalarEvent], Any]
    allow_duplicates: bool = False
    lines: dict[Location, int] | None = None
    """Pass a dict to have it filled with the line of each value."""

    _anchors: dict[str, tuple[Any, int, int]] = field(default_factory=dict)
    _nodes: int = 0
    _deepest: int = 0

    def build(self) -> Any:
        try:
            parser = _Parser(self.text)
            self._next: Callable[[], Any] = parser.get_event
            self._next()
            if isinstance(self._next(), yaml.StreamEndEvent):
                return None
            value = self._value(self._next(), ())
            self._next()
            if not isinstance(following := self._next(), yaml.StreamEndEvent):
                self._refuse(following, "a second document starts here; a file holds only one")
            return value
        except yaml.MarkedYAMLError as error:
            line = error.problem_mark.line + 1 if error.problem_mark else 1
            place = slip_near(self.text, line) or (
                line,
                f"not valid YAML: {error.problem}. {_ADVICE}",
            )
            raise UsageError("{}, line {}: {}".format(self.source, *place)) from None
        except (yaml.YAMLError, UnicodeError) as error:
            raise UsageError(f"{self.source}: not valid YAML: {error}") from None

    def _value(self, event: Any, where: Location) -> Any:
        nodes_before, deepest_before = self._nodes, self._deepest
        self._deepest = len(where)
        if isinstance(event, yaml.AliasEvent):
            value = self._alias(event, where)
        else:
            self._count(event, 1, len(where))
            value = self._node(event, where)
            if event.anchor:
                size, height = self._nodes - nodes_before, self._deepest - len(where)
                self._anchors[event.anchor] = (value, size, height)
        self._deepest = max(self._deepest, deepest_before)
        return value

    def _node(self, event: Any, where: Location) -> Any:
        if isinstance(event, yaml.ScalarEvent):
            try:
                return self.read_scalar(event)
            except (ValueError, KeyError, AttributeError, yaml.YAMLError) as error:
                self._refuse(
                    event, f"cannot read {event.value!r} ({error}); quote it if it is text"
                )
        if event.tag not in (None, "!", "tag:yaml.org,2002:map", "tag:yaml.org,2002:seq"):
            self._refuse(event, f"the tag {event.tag} is not supported")
        if isinstance(event, yaml.MappingStartEvent):
            return self._mapping(where)
        items: list[Any] = []
        while not isinstance(item := self._next(), yaml.SequenceEndEvent):
            items.append(self._value(item, self._note((*where, len(items)), item)))
        return items

    def _mapping(self, where: Location) -> dict[Any, Any]:
        own: dict[Any, Any] = {}
        merged: dict[Any, Any] = {}
        while not isinstance(event := self._next(), yaml.MappingEndEvent):
            key = self._key(event, where)
            if key is _MERGE:
                bases = self._value(self._next(), (*where, "<<"))
                for base in reversed(bases if isinstance(bases, list) else [bases]):
                    if not isinstance(base, dict):
                        self._refuse(event, "'<<' merges only mappings")
                    merged.update(base)
                continue
            if key in own and not self.allow_duplicates:
                self._refuse(event, f"the key {str(key)!r} appears twice; keep one")
            own[key] = self._value(self._next(), self._note((*where, key), event))
        return {**merged, **own} if merged else own

    def _key(self, event: Any, where: Location) -> Any:
        if isinstance(event, yaml.ScalarEvent) and event.value == "<<" and event.implicit[0]:
            return _MERGE
        key = self._value(event, (*where, "?"))
        if isinstance(key, dict | list):
            self._refuse(event, "a key must be a single value")
        return key

    def _alias(self, event: yaml.AliasEvent, where: Location) -> Any:
        if event.anchor not in self._anchors:
            self._refuse(event, f"the alias *{event.anchor} names no earlier, finished value")
        value, size, height = self._anchors[event.anchor]
        self._count(event, size, len(where) + height)
        return value

    def _count(self, event: Any, nodes: int, depth: int) -> None:
        self._nodes += nodes
        self._deepest = depth
        if depth > MAX_NESTING:
            self._refuse(event, f"values nest deeper than the limit of {MAX_NESTING} levels")
        if self._nodes > MAX_YAML_NODES:
            self._refuse(event, f"the file expands beyond the limit of {MAX_YAML_NODES:,} values")

    def _note(self, where: Location, event: Any) -> Location:
        if self.lines is not None:
            self.lines[where] = event.start_mark.line + 1
        return where

    def _refuse(self, event: Any, problem: str) -> NoReturn:
        raise UsageError(f"{self.source}, line {event.start_mark.line + 1}: {problem}.")
