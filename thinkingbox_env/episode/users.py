"""Simulated users that need no model."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from thinkingbox_env.jsondata import JsonObject
from thinkingbox_env.tasks.task import UserBrief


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


def scripted_user(dialogue: list[JsonObject], brief: UserBrief) -> str:
    """Gives each fact whose name the agent's last message mentions, and consents when asked.

    A name may list other words for the same fact: `email | e-mail | contact`.
    """
    said = dialogue[-1]["content"] if dialogue[-1]["role"] == "assistant" else ""
    heard = _stems(said)
    labels = {name: name.split("|")[0].strip() for name in brief.facts}
    answers = [
        f"{labels[name][:1].upper()}{labels[name][1:]}: {value}"
        for name, value in brief.facts.items()
        if any(heard & (_stems(words) - _FILLER or _stems(words)) for words in name.split("|"))
    ]
    asks_for_consent = _ASKS_FOR_CONSENT.search(said)
    if answers:
        return "\n".join(
            [*answers, "Given that, please go ahead."] if asks_for_consent else answers
        )
    if "?" in said and labels and not asks_for_consent:
        return f"I don't know about that. You can ask me about: {', '.join(labels.values())}."
    return "I have nothing to add. Please go ahead."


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
