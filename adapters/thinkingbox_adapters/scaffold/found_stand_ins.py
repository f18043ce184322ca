"""Finds which values of a recorded reference will be others in the next episode."""

import re
from collections import Counter
from collections.abc import Sequence
from datetime import datetime

from thinkingbox_env.backends.tokens import LEAST_ID_LENGTH, holds_word, swapped, texts_in
from thinkingbox_env.episode.fresh_values import FreshValues
from thinkingbox_env.episode.retracing import open_at
from thinkingbox_env.episode.settings import EpisodeSettings
from thinkingbox_env.jsondata import JsonObject
from thinkingbox_env.records.transcript import Message, ToolCall
from thinkingbox_env.tasks.stand_ins import dotted
from thinkingbox_env.tasks.task import Task
from thinkingbox_env.testing import call as action

_WORD = re.compile(rf"[\w-]{{{LEAST_ID_LENGTH},}}")


def stand_ins_of(
    task: Task, calls: Sequence[tuple[ToolCall, Message]], reply: str, now: datetime | None
) -> JsonObject:
    """The calls are made again, but only as far as the last whose answer may have been used."""
    passed = [*(call.arguments for call, _ in calls), reply]
    used = [at for at, (_, answer) in enumerate(calls) if _is_quoted(answer, passed, at + 1)]
    if not used:
        return {}
    found: JsonObject = {}
    earlier: Counter[str] = Counter()
    settings = EpisodeSettings.from_options(user="none", max_steps=len(calls) + 1)
    with open_at(task.without_faults(), settings, 0, now) as episode:
        fresh = FreshValues(episode)
        for call, then in calls[: used[-1] + 1]:
            fresh.note(call.arguments)
            answer = episode.step(action(call.name, **swapped(call.arguments, fresh.swaps)))[-1]
            if episode.done:
                break
            for each in fresh.learn(then, answer):
                place = {"skip": earlier[call.name], "field": dotted(each.path)}
                place |= {"matches": each.pattern}
                found[each.old] = {"call": call.name} | {n: v for n, v in place.items() if v}
            earlier[call.name] += 1
    # A word of a token is not listed beside the whole.
    needed: JsonObject = {}
    for text in sorted(found, key=len, reverse=True):
        if holds_word(passed, text):
            needed[text], passed = found[text], swapped(passed, {text: "0"})
    return {text: place for text, place in found.items() if text in needed}


def _is_quoted(answer: Message, passed: Sequence[object], start: int) -> bool:
    before, after = (
        {word for text in texts_in(list(part)) for word in _WORD.findall(text)}
        for part in (passed[:start], passed[start:])
    )
    return any(word in (answer.withheld or answer.content) for word in after - before)
