"""A domain's own function as a check."""

import inspect
from collections.abc import Callable, Sequence
from copy import deepcopy
from dataclasses import dataclass
from typing import Any

from thinkingbox_env.errors import BackendError, describe
from thinkingbox_env.jsondata import JsonObject, scrub
from thinkingbox_env.records.transcript import Change, Message
from thinkingbox_env.records.verdict import Finding


@dataclass(frozen=True)
class CodeCheck:
    function: Callable[..., Any]
    arguments: JsonObject

    def findings(self, changes: Sequence[Change], messages: Sequence[Message]) -> list[Finding]:
        """A function that breaks gives no verdict, since it says nothing about the agent."""
        name = self.function.__name__
        # Copies, so that it cannot alter what is stored.
        given = deepcopy((list(changes), list(messages)))
        try:
            answer = self.function(*given, **deepcopy(self.arguments))
        except AssertionError as failure:
            answer = str(failure) or False
        except Exception as error:
            raise BackendError(f"The check {name} has a bug: {describe(error)}") from error
        if answer is None or answer is True:
            return []
        if answer is False:
            purpose = (inspect.getdoc(self.function) or "").partition("\n")[0]
            answer = f"The check {name} failed. {purpose}".strip()
        problems = [answer] if isinstance(answer, str) else answer
        if not isinstance(problems, list | tuple) or not all(isinstance(p, str) for p in problems):
            raise BackendError(
                f"The check {name} must return None, True, False or what is wrong as text, "
                f"but gave {type(answer).__name__}."
            )
        return [Finding(kind="check", message=scrub(text)) for text in problems if text]
