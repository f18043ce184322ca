"""What the report's episodes can be filtered by. A facet's name is its key in the address."""

from collections.abc import Iterable, Iterator
from hashlib import sha256
from typing import NamedTuple
from urllib.parse import urlencode

from thinkingbox_env.analysis.failures import HEADS, observe
from thinkingbox_env.jsondata import scrub
from thinkingbox_env.records.results import EpisodeResult

_LABEL_CHARACTERS = 120


class Tag(NamedTuple):
    facet: str
    value: str
    label: str


MET_FAULT = Tag("fault", "met", "met an injected fault")
NO_FAULT = Tag("fault", "none", "met no fault")
FLAGGED = Tag("user", "flagged", "user may have left its brief")
MODEL_LABELLED = Tag("user", "model-labelled", "flag is model-labelled")
UNFLAGGED = Tag("user", "none", "user not flagged")
JUDGED = Tag("flag", "judged", "reached a rubric")
AGENT_ERROR = Tag("flag", "agent_error", "ended in the agent's own error")
BADGES = (MET_FAULT, FLAGGED, MODEL_LABELLED, JUDGED, AGENT_ERROR)
"""Written on the episodes that have them."""

TITLES = {name: head.title for name, head in HEADS.items()} | {
    "outcome": "Outcome",
    "flag": "Flag",
    "fault": "Fault",
    "user": "Simulated user",
    "kind": "Finding",
    "tool": "Tool called",
    "error": "Error",
    "warning": "Warning",
}
SEARCHED = ("table", "field", "tool", "skipped")


def tags_of(episode: EpisodeResult) -> Iterator[Tag]:
    """Failures are tagged by the function that counts them, so a count and its filter agree."""
    verdict, own = episode.verdict, [each for each in episode.messages if not each.from_history]
    plain: dict[str, set[str]] = {
        "outcome": {verdict.outcome},
        "tool": {call.name for message in own for call in message.tool_calls},
        "fault": {message.fault for message in own if message.fault},
    }
    for facet, values in plain.items():
        yield from (Tag(facet, value, value) for value in values)
    for facet, seen in observe(episode).items():
        yield from (Tag(facet, value, HEADS[facet].label(value)) for value in seen)
    holds = {
        MET_FAULT if plain["fault"] else NO_FAULT: True,
        FLAGGED if episode.user_flags else UNFLAGGED: True,
        MODEL_LABELLED: any(flag.judge for flag in episode.user_flags),
        JUDGED: verdict.judged,
        AGENT_ERROR: verdict.agent_error,
    }
    yield from filter(holds.get, holds)
    yield from (message_tag("warning", text) for text in episode.warnings)
    if verdict.error:
        yield message_tag("error", verdict.error)


def message_tag(facet: str, text: str) -> Tag:
    """A message is too long for an address, so its digest stands there."""
    label = text if len(text) <= _LABEL_CHARACTERS else f"{text[:_LABEL_CHARACTERS]}…"
    return Tag(facet, sha256(scrub(text).encode()).hexdigest()[:10], label)


def menus(tags: Iterable[Tag]) -> dict[str, dict[str, str]]:
    """Facet -> value -> label. The facets that have no menu are reached from their counts."""
    met = sorted(tags, key=lambda tag: (tag.label == tag.value, tag))
    choices = {
        facet: {tag.value: tag.label for tag in met if tag.facet == facet}
        for facet in ("outcome", "flag", "fault", "user")
    }
    choices = {facet: found for facet, found in choices.items() if found.keys() - {"none"}}
    return choices | {"kind": dict(HEADS["kind"].labels)}


def address(**filters: str) -> str:
    return "#" + urlencode({name: scrub(value) for name, value in filters.items()})
