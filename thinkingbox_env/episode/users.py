"""Simulated users that need no model."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from thinkingbox_env.jsondata import JsonObject
from thinkingbox_env.tasks.task import FixedReply, UserBrief


@dataclass(frozen=True)
class UserReply:
    content: str
    warning: str | None = None
    """A note for the reader of the transcript, such as that the reply quotes the brief."""


User: TypeAlias = Callable[[list[JsonObject], UserBrief], str | UserReply]
"""Gives the next reply from the spoken dialogue and the brief. One user serves many episodes."""

_ENDING = re.compile(r"(?<=\w{3})(ing|ed|es|(?<!s)s|e)$")
_ASKS_FOR_CONSENT = re.compile(
    r"\b(confirm|go ahead|proceed|shall i|should i|may i|would you like|do you want|okay|ok)\b",
    re.IGNORECASE,
)
_OFFERS = re.compile(
    r"\b(go ahead|proceed|shall i|should i|may i|would you like|do you want)\b", re.IGNORECASE
)
_CLAUSE_END = re.compile(r"[?!;\n]|\.\s|, and\b")
_FORBIDS = re.compile(
    r"(^|[.,;:!?] +|\b(but|so|please|then) )(do not|don['\u2019]t)\b"
    r"(?! (have|know|remember|recall|think|see|mind|worry|forget))"
    r"|\bI (do not|don['\u2019]t) (agree|consent|accept)\b|\bI (decline|refuse)\b"
    r"|\b(rather not|no,? thanks|no,? thank you|forget it|never mind)\b",
    re.IGNORECASE,
)
# To a plain question, such as why the item is returned, these are answers like any other.
_TURNS_DOWN = re.compile(
    r"^\W*no(\W*$|[,.!;])|\bI (do not|don['\u2019]t) want\b|\bchanged my mind\b"
    r"|\bleave (it|that)(\W*$|[,.]| as\b| alone\b)",
    re.IGNORECASE,
)
_ALL_ELSE = "Anything else that I asked for is fine."


def scripted_user(dialogue: list[JsonObject], brief: UserBrief) -> str:
    """Gives each fact whose name the agent's last message mentions, and consents when asked.

    A name may list other words for the same fact: `email | e-mail | contact`. A fixed reply
    follows the facts, and a user who has declined does not then say to go ahead.
    """
    said = _agent_said(dialogue)
    labels = {name: name.split("|")[0].strip() for name in brief.facts}
    asked = [name for name in brief.facts if _mentions(said, name)]
    answers = [f"{labels[n][:1].upper()}{labels[n][1:]}: {brief.facts[n]}" for n in asked]
    if reply := fixed_reply(dialogue, brief):
        told = zip(asked, answers, strict=True)
        return "\n".join([*(a for n, a in told if brief.facts[n] not in reply.text), reply.text])
    asks_for_consent = _ASKS_FOR_CONSENT.search(said)
    refusals = _refusals(dialogue, brief)
    if any(_declines(said, name, brief.facts[name]) for name in asked):
        return "\n".join(answers)
    if answers and not asks_for_consent:
        return "\n".join(answers)
    if "?" in said and labels and not asks_for_consent:
        return f"I don't know about that. You can ask me about: {', '.join(labels.values())}."
    if refusals:
        return "\n".join([*answers, f"What I said stands: {refusals[-1]}", _ALL_ELSE])
    if answers:
        return "\n".join([*answers, "Given that, please go ahead."])
    return "I have nothing to add. Please go ahead."


def fixed_reply(dialogue: list[JsonObject], brief: UserBrief) -> FixedReply | None:
    """The task's own reply for this turn, if it has one. One that has a cue goes first."""
    waiting = list(brief.replies)
    for message in [each for each in dialogue if each["role"] == "user"][1:]:
        given = next((each for each in waiting if _holds(message, each.text)), None)
        if given and not given.repeats:
            waiting.remove(given)
    cued = [each for each in waiting if each.cue and _mentions(_agent_said(dialogue), each.cue)]
    return next(iter([*cued, *(each for each in waiting if not each.cue)]), None)


def _agent_said(dialogue: list[JsonObject]) -> str:
    return str(dialogue[-1]["content"]) if dialogue[-1]["role"] == "assistant" else ""


def _holds(message: JsonObject, text: str) -> bool:
    return f"\n{message['content']}".endswith(f"\n{text}")


def _mentions(said: str, name: str) -> bool:
    heard = _stems(said)
    return any(heard & (_stems(words) - _FILLER or _stems(words)) for words in name.split("|"))


def _declines(said: str, name: str, text: str) -> bool:
    """Whether `text`, which `name` calls up, is a refusal when it answers what the agent `said`."""
    clauses = _CLAUSE_END.split(said)
    is_offer = any(_OFFERS.search(each) and _mentions(each, name) for each in clauses)
    is_consent = is_offer or _ASKS_FOR_CONSENT.search(name)
    return bool(_FORBIDS.search(text) or (is_consent and _TURNS_DOWN.search(text)))


def _refusals(dialogue: list[JsonObject], brief: UserBrief) -> list[str]:
    """What the user has turned down, oldest first. A later fixed reply may be a change of mind."""
    refusals: list[str] = []
    for at in [n for n, each in enumerate(dialogue) if each["role"] == "user"][1:]:
        message, said = dialogue[at], _agent_said(dialogue[:at])
        for reply in (each for each in brief.replies if _holds(message, each.text)):
            is_refusal = _FORBIDS.search(reply.text) or _TURNS_DOWN.search(reply.text)
            refusals = [reply.text] if is_refusal else []
        facts = brief.facts.items()
        refusals += [t for n, t in facts if t in message["content"] and _declines(said, n, t)]
    return refusals


class ReplyList:
    """Gives fixed replies in order, then behaves as the scripted user."""

    def __init__(self, replies: Sequence[str]) -> None:
        self.replies = tuple(replies)

    def __call__(self, dialogue: list[JsonObject], brief: UserBrief) -> str:
        said = [message["content"] for message in dialogue if message["role"] == "user"]
        given = 0
        for text in said[1:]:
            given += given < len(self.replies) and text == self.replies[given]
        if given < len(self.replies):
            return self.replies[given]
        return scripted_user(dialogue, brief)


def _stems(text: str) -> set[str]:
    return {_ENDING.sub("", word) for word in re.findall(r"\w{2,}", text.casefold())}


# Words too common in questions to show which fact is wanted, unless they stand alone in a name.
_FILLER = _stems(
    "an and are at be for has have how id in is it my number of on or the to was were what when "
    "where whether which who with you your"
)
