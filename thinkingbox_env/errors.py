"""The errors that the package raises on purpose. Each message names its cause."""

from collections.abc import Collection, Iterable
from difflib import get_close_matches
from typing import TYPE_CHECKING

from thinkingbox_env.jsondata import scrub

if TYPE_CHECKING:
    from pydantic import ValidationError


class ThinkingBoxError(Exception):
    """Base of every error below. The command line prints these without a traceback."""


class UsageError(ThinkingBoxError, ValueError):
    """An option, path or input file that the caller must correct."""


class TaskError(UsageError):
    """A broken task or domain: it cannot be loaded, seeded or graded as written."""


class BrokenCheckError(TaskError):
    """A check that could not be graded as written, such as one that names an unknown tool."""


class MissingExtraError(UsageError):
    """An optional dependency is not installed."""


class InvalidActionError(UsageError):
    """What was passed to `step` is not an action. The episode is unchanged."""


class ActionLimitError(InvalidActionError):
    """An action of the right form, but too large. A model can bring this about by running on."""


class EpisodeStateError(ThinkingBoxError, RuntimeError):
    """A step before `reset`, after the end, or out of turn."""


class BackendError(ThinkingBoxError):
    """A tool server or proxy failed, or a tool has a bug. Never the agent's fault."""


class SystemStopError(ThinkingBoxError):
    """No episode can go on with the user's system, or safely could. A run stops at once."""


class GradingLimitError(ThinkingBoxError):
    """A search for the verdict reached its bound, so the outcome is not known."""

    def __str__(self) -> str:
        return f"{self.args[0]} within the grader's limit, so there is no verdict."


class StoreError(ThinkingBoxError):
    """A run could not be read or written. What was committed earlier is whole."""


class ModelError(ThinkingBoxError):
    """A model endpoint failed after its retries, or gave an answer that cannot be used.

    `fatal` marks a cause that every other episode would meet too, such as a wrong key.
    """

    def __init__(self, message: str, fatal: bool = False) -> None:
        super().__init__(message)
        self.fatal = fatal


class ToolError(Exception):
    """A refusal that a tool raises. The agent reads the message; nothing is written."""


def describe(error: BaseException) -> str:
    """One line for a person: our own messages stand alone, others need their type."""
    prefix = "" if isinstance(error, ThinkingBoxError) else f"{type(error).__name__}: "
    return scrub(f"{prefix}{error}".removesuffix(": "))


def list_problems(error: "ValidationError") -> str:
    """Each problem with its field, and without the input, which may be huge."""
    return "; ".join(
        ": ".join(filter(None, [".".join(map(str, problem["loc"])), problem["msg"]]))
        for problem in error.errors()[:10]
    ).replace("Value error, ", "")


def did_you_mean(name: str, known: Iterable[str]) -> str:
    """A sentence to append to an error about `name`, or "" when nothing is close."""
    by_folded = {candidate.casefold(): candidate for candidate in known}
    close = get_close_matches(name.casefold(), by_folded, n=1, cutoff=0.6)
    return f" Did you mean {by_folded[close[0]]!r}?" if close else ""


def one_of(name: str, known: Collection[str]) -> str:
    """As `did_you_mean`, but where nothing is close it lists what is known."""
    return did_you_mean(name, known) or (f" Use {', '.join(known)}." if known else "")


def missing_extra(extra: str, needed_for: str) -> UsageError:
    return MissingExtraError(
        f"{needed_for} needs the {extra!r} extra. "
        f'In this virtualenv and a clone of thinkingbox-env, run: pip install ".[{extra}]"'
    )
