"""Brings a fresh episode to where another was, by taking the same actions. No model is called."""

import warnings
from collections.abc import Sequence
from copy import copy
from dataclasses import replace
from datetime import datetime
from itertools import zip_longest
from os.path import commonprefix

from thinkingbox_env.backends.tokens import swapped
from thinkingbox_env.episode.engine import Episode
from thinkingbox_env.episode.fresh_values import FreshValues
from thinkingbox_env.episode.settings import EpisodeSettings
from thinkingbox_env.episode.start import open_episode
from thinkingbox_env.episode.users import UserReply
from thinkingbox_env.errors import UsageError
from thinkingbox_env.jsondata import JsonObject
from thinkingbox_env.records.transcript import Message
from thinkingbox_env.tasks.stand_ins import with_swaps
from thinkingbox_env.tasks.task import Task

_SHOWN_BEFORE, _SHOWN = 30, 90


def branch(episode: Episode) -> Episode:
    """An independent episode at the same step."""
    if episode.closed:
        ended = copy(episode)
        ended.messages = list(episode.messages)
        return ended
    if episode.task.abilities.one_at_a_time:
        raise UsageError("A running service has one database. Close this env, and use run.replay.")
    fresh = open_at(episode.task, episode.settings, episode.fault_seed, episode.opening.now)
    retrace(fresh, episode.taken, episode.messages[len(fresh.messages) :])
    return fresh


def open_at(
    task: Task, settings: EpisodeSettings, fault_seed: int, now: datetime | None
) -> Episode:
    """With the faults and the time that an earlier episode had, even one on the real clock."""
    return open_episode(
        task, replace(settings, clock=now.isoformat()) if now else settings, fault_seed
    )


def retrace(episode: Episode, actions: Sequence[JsonObject], recorded: Sequence[Message]) -> bool:
    """`recorded` is what followed the opening. Warns, and returns False, if it goes otherwise.

    An id that the record was given and passed on is replaced by the one that is given now.
    """
    fresh = FreshValues(episode)
    user, settings, start = episode.user, episode.settings, len(episode.messages)
    said = (message for message in recorded if message.role == "user")
    replies = (UserReply(swapped(each.content, fresh.swaps), each.warning) for each in said)
    if callable(user):
        episode.user = lambda *_: next(replies, UserReply(""))
    episode.settings = replace(settings, judge=None)
    is_faithful = True
    for number, action in enumerate(actions, start=1):
        known = len(episode.messages) - start
        added = [] if episode.done else episode.step(with_swaps(action, fresh.swaps))
        expected = recorded[known : known + len(added)]
        for new, old in zip(added, expected, strict=False):
            if old.role == new.role == "tool":
                fresh.learn(old, new)
            else:
                fresh.note([old.content, *(call.arguments for call in old.tool_calls)])
        goes_on = number < len(actions)
        if is_faithful and (how := _departure(episode, added, expected, goes_on, fresh)):
            is_faithful = False
            warnings.warn(
                f"The replay departs from the record at step {number}: {how}", stacklevel=4
            )
    episode.user, episode.settings = user, settings
    return is_faithful


def _departure(
    episode: Episode,
    added: Sequence[Message],
    expected: Sequence[Message],
    goes_on: bool,
    fresh: FreshValues,
) -> str | None:
    if episode.failure is not None:
        return f"it ends in an error. {episode.failure}"
    for new, old in zip_longest(added, expected):
        if old is None or not fresh.explain(old.content, new.content):
            source = new.tool_name or f"the {new.role}"
            before = "" if old is None else swapped(old.content, fresh.swaps)
            shared = len(commonprefix([new.content, before]))  # noqa: RUF071
            now, then = (_excerpt(text, shared) for text in (new.content, before))
            return f"{source} gives {now}, where it gave {then}."
    if episode.verdict is not None and goes_on:
        return f"it ends there, with {episode.verdict.finish_reason}."
    return None


def _excerpt(text: str, around: int) -> str:
    start = max(around - _SHOWN_BEFORE, 0)
    return repr("..." * bool(start) + text[start : start + _SHOWN])
