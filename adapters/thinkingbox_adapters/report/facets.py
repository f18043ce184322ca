"""What the report's episodes can be filtered by. A facet's name is its key in the address."""

from collections.abc import Callable, Iterable, Iterator
from hashlib import sha256
from typing import NamedTuple
from urllib.parse import urlencode

from thinkingbox_env.analysis.failures import HEADS, observe
from thinkingbox_env.jsondata import scrub
from thinkingbox_env.records.results import EpisodeResult

_LABEL_CHARACTERS = 120

FLAGS: dict[str, tuple[str, Callable[[EpisodeResult], bool]]] = {
    "fault": ("met an injected fault", lambda each: any(m.fault for m in each.messages)),
    "user": ("user may have left its brief", lambda each: bool(each.user_flags)),
    "judged": ("reached the judge", lambda each: each.verdict.judged),
    "agent_error": ("ended in the agent's own error", lambda each: each.verdict.agent_error),
}
"""Each is a filter, and a tag on the episodes of which it holds."""

TITLES = {name: head.title for name, head in HEADS.items()} | {
    "outcome": "Outcome",
    "flag": "Flag",
    "fault": "Fault",
    "kind": "Finding",
    "tool": "Tool called",
    "error": "Error",
    "warning": "Warning",
}
SEARCHED = ("table", "field", "tool", "skipped")


class Tag(NamedTuple):
    facet: str
    value: str
    label: str


def tags_of(episode: EpisodeResult) -> Iterator[Tag]:
    """Failures are tagged by the function that counts them, so a count and its filter agree."""
    verdict, own = episode.verdict, [each for each in episode.messages if not each.from_history]
    plain = {
        "outcome": {verdict.outcome},
        "tool": {call.name for message in own for call in message.tool_calls},
        "fault": {message.fault for message in own if message.fault},
    }
    for facet, values in plain.items():
        yield from (Tag(facet, value, value) for value in values)
    for facet, seen in observe(episode).items():
        yield from (Tag(facet, value, HEADS[facet].label(value)) for value in seen)
    yield from (
        Tag("flag", name, label) for name, (label, holds) in FLAGS.items() if holds(episode)
    )
    yield from (message_tag("warning", text) for text in episode.warnings)
    if verdict.error:
        yield message_tag("error", verdict.error)


def message_tag(facet: str, text: str) -> Tag:
    """A message is too long for an address, so its digest stands there."""
    label = text if len(text) <= _LABEL_CHARACTERS else f"{text[:_LABEL_CHARACTERS]}…"
    return Tag(facet, sha256(scrub(text).encode()).hexdigest()[:10], label)


def menus(tags: Iterable[Tag]) -> dict[str, dict[str, str]]:
    """Facet -> value -> label. The facets that have no menu are reached from their counts."""
    met = sorted(tags)
    choices = {
        facet: {tag.value: tag.label for tag in met if tag.facet == facet}
        for facet in ("outcome", "flag", "fault")
    }
    return choices | {"kind": dict(HEADS["kind"].labels)}


def address(**filters: str) -> str:
    return "#" + urlencode({name: scrub(value) for name, value in filters.items()})
