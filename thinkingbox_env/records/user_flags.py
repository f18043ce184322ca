"""Signs that the simulated user, and not the agent, took an episode off its task."""

from collections.abc import Sequence

from thinkingbox_env.records.transcript import Frozen, Message
from thinkingbox_env.records.usage import Tokens


class UserFlag(Frozen):
    """It changes no verdict."""

    message: int
    """The user's turn, as an index into the episode's messages."""
    quote: str
    """Words of that turn."""
    reason: str
    judge: str | None = None
    """The model that labelled it. None if a rule found it."""

    def __str__(self) -> str:
        source = f"model-labelled by {self.judge}" if self.judge else "found by a rule"
        return f'The user may have left its brief with "{self.quote}" ({source}). {self.reason}'


class Review(Frozen):
    """That a judge has read the user's turns. What it found is among the episode's flags."""

    judge: str
    setup: str
    """A digest of the judge's settings and of the question."""
    unsupported: bool = False
    """It said that the user left its brief, but quoted nothing that the user said."""
    tokens: Tokens = Tokens()


def reply_positions(messages: Sequence[Message]) -> list[int]:
    """Where the user spoke, after the request and any history, which the task wrote."""
    spoken = [n for n, each in enumerate(messages) if each.role == "user" and not each.from_history]
    return spoken[1:]


def with_flags(messages: Sequence[Message], flags: Sequence[UserFlag]) -> tuple[Message, ...]:
    """For a reader: each flag as a warning on its turn."""
    noted = list(messages)
    for flag in flags:
        turn = noted[flag.message]
        noted[flag.message] = turn.updated(warning=f"{turn.warning or ''} {flag}".strip())
    return tuple(noted)
