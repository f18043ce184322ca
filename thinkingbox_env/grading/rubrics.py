"""What is put to the judge: rubrics on the conversation, and questions about stored texts."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, partial
from textwrap import indent
from typing import Literal

from thinkingbox_env.errors import ModelError, describe
from thinkingbox_env.records.presentation import entries
from thinkingbox_env.records.transcript import Message, last_reply
from thinkingbox_env.records.verdict import Finding, Judge, Verdict

_SPEAKERS = {"user": "User", "agent": "Agent", "call": "Agent calls", "result": "Tool answers"}


class JudgeNeededError(Exception):
    """A check cannot be decided without the judge."""


def no_judge_yet(text: str, question: str) -> bool:
    """Stands in while all else is checked, since the judge is asked only about a right state."""
    raise JudgeNeededError


@dataclass(frozen=True)
class Rubric:
    question: str
    sees: Literal["reply", "dialogue", "transcript"] = "reply"

    def findings(self, messages: Sequence[Message], judge: Judge) -> list[Finding]:
        if judge(self._shown(messages), self.question):
            return []
        return [Finding(kind="rubric", message=f"The judge answered no to: {self.question}")]

    def _shown(self, messages: Sequence[Message]) -> str:
        if self.sees == "reply":
            return last_reply(messages)
        kinds = _SPEAKERS.keys() if self.sees == "transcript" else ("user", "agent")
        # Indenting the later lines keeps the agent from writing turns for the user.
        turns = (
            f"{_SPEAKERS[entry.kind]}: {indent(entry.body, '    ').lstrip()}"
            for entry in entries(messages)
            if entry.kind in kinds
        )
        return "\n".join(["The agent's whole conversation with the user, turn by turn:", *turns])


def ask(judge: Judge, text: str, question: str) -> bool:
    """The judge's answer. Anything but a plain yes or no is a `ModelError`."""
    try:
        answer: object = judge(text, question)
    except ModelError:
        raise
    except Exception as error:
        raise ModelError(f"The judge failed: {describe(error)}") from error
    if not isinstance(answer, bool):
        raise ModelError(f"The judge must answer True or False, but gave {answer!r}.")
    return answer


def put_to_judge(
    verdict: Verdict, judge: Judge | None, find: Callable[[Judge], Sequence[Finding]]
) -> Verdict:
    """Finish a verdict on a right state. No question is asked twice."""
    verdict = verdict.updated(judged=True)
    if judge is None:
        return verdict.updated(outcome="ungraded")
    try:
        findings = tuple(each.updated(kind="rubric") for each in find(cache(partial(ask, judge))))
    except ModelError as error:
        if error.fatal:
            raise
        return verdict.updated(outcome="error", error=describe(error))
    return verdict.updated(outcome="fail" if findings else "pass", findings=findings)
