"""Pairs the ids and tokens that one episode was given with those that the same calls give now."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from thinkingbox_env.backends.tokens import (
    LEAST_ID_LENGTH,
    holds_anywhere,
    holds_word,
    swapped,
    texts_in,
)
from thinkingbox_env.episode.engine import Episode
from thinkingbox_env.grading.conduct import result_of
from thinkingbox_env.jsondata import JsonPath, leaves
from thinkingbox_env.records.naming import words_of
from thinkingbox_env.records.transcript import Change, Message

# A token may be all of a link or of a signed text, or one word of it.
_UNITS = (r"""[^\s"',;()<>]*[\w=+/-]""", r"[\w-]+")
_TIME = re.compile(r"\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d(\.\d+)?")
_DATE_OR_AMOUNT = re.compile(r"\d{4}-\d\d-\d\d(T.*)?|\d\d:\d\d.*|\D{0,3}\d+\.\d+")
_NAME_OF_AN_ID = re.compile(
    r"(uu|gu)?ids?|(code|key|number|ref|reference|token)s?|confirmation|cursor|etag|handle|no|otp|pin"
)
_LEAST_MIXED, _LEAST_OF_LETTERS = 6, 16


@dataclass(frozen=True)
class FreshValue:
    old: str
    new: str
    path: JsonPath
    """The field of the result that holds it."""
    pattern: str = ""
    """Finds it there, if it is not the whole field."""


class FreshValues:
    """Only a value that a result was the first to show is paired, never one of the agent's own."""

    def __init__(self, episode: Episode) -> None:
        self.swaps: dict[str, str] = {}
        self._episode = episode
        self._has_real_clock = episode.task.abilities.has_real_clock
        self._known = "\n".join(message.content for message in episode.messages)

    def note(self, passed: Any) -> None:
        """What was said or passed in the earlier episode."""
        self._known += "\n".join(["", *texts_in(passed)])

    def learn(self, then: Message, now: Message) -> list[FreshValue]:
        """From the two answers to one call."""
        before, after = (dict(leaves(result_of(each))) for each in (then, now))
        found = {
            each.old: each
            for path, old in reversed(before.items())
            if old != (new := after.get(path)) and {type(old), type(new)} <= {str, int}
            for each in self._differences(path, str(old), str(new))
            if not holds_word(self._known, each.old)
        }
        found = self._only_new(found) if found else {}
        self.note(list(before.values()))
        self.swaps |= {old: each.new for old, each in found.items()}
        return list(found.values())

    def explain(self, then: str, now: str) -> bool:
        """Whether two texts differ only in such values, and in readings of a real clock."""
        texts = [swapped(then, self.swaps), now]
        if self._has_real_clock:
            texts = [_TIME.sub("", text) for text in texts]
        return then == now or texts[0] == texts[1]

    def _differences(self, path: JsonPath, old: str, new: str) -> Iterator[FreshValue]:
        name = next((part for part in reversed(path) if isinstance(part, str)), "")
        if _TIME.match(old):
            yield from [FreshValue(old, new, path)] if self._has_real_clock else ()
            return
        for unit in _UNITS:
            olds, news = (re.split(f"({unit})", text) for text in (old, new))
            for at in range(1, len(olds), 2) if len(olds) == len(news) else ():
                lead = " ".join(olds[max(at - 4, 1) : at : 2]) or name
                if olds[at] != news[at] and self._look_drawn(olds[at], news[at], lead):
                    pattern = "" if olds[at] == old else _pattern(olds, news, at, unit)
                    if pattern is not None:
                        yield FreshValue(olds[at], news[at], path, pattern)

    def _look_drawn(self, old: str, new: str, lead: str) -> bool:
        """A status, a date or an amount that differs is a real departure."""
        length = min(len(old), len(new))
        if length < LEAST_ID_LENGTH or _DATE_OR_AMOUNT.fullmatch(old):
            return False
        if any(map(_NAME_OF_AN_ID.fullmatch, words_of(lead)[-2:])):
            return True
        if old.isdigit() and new.isdigit():
            return any(str(each.key) == new for each in self._writes() if each.kind == "insert")
        is_mixed = re.search(r"\d", old + new) and re.search(r"[A-Za-z]", old + new)
        return length >= (_LEAST_MIXED if is_mixed else _LEAST_OF_LETTERS)

    def _only_new(self, found: dict[str, FreshValue]) -> dict[str, FreshValue]:
        """A value of the starting records differs only if the task was edited."""
        episode = self._episode
        tables = {} if episode.done else episode.task.records(episode.state()).tables
        written = "\n".join(texts_in([[each.key, each.after] for each in self._writes()]))
        return {
            old: each
            for old, each in found.items()
            if holds_word(written, each.new) or not holds_anywhere(tables, each.new)
        }

    def _writes(self) -> list[Change]:
        return [change for message in self._episode.messages for change in message.changes or ()]


def _pattern(olds: list[str], news: list[str], at: int, unit: str) -> str | None:
    """The fewest words before the value that lead to it in both texts."""
    pieces = [
        re.escape(old).replace("\\ ", " ") if old == new else unit if place % 2 else r"\W*"
        for place, (old, new) in enumerate(zip(olds[:at], news[:at], strict=True))
    ]
    leads = ["".join(pieces[start:]) for start in range(at - 2, max(at - 200, 0), -2)]
    for lead in [*leads, "^" + "".join(pieces)]:
        found = [re.search(f"{lead}({unit})", "".join(each)) for each in (olds, news)]
        if [each and each[1] for each in found] == [olds[at], news[at]]:
            return f"{lead}({unit})"
    return None
