"""The `judge` that a ThinkingBox check is handed."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any, NamedTuple

from thinkingbox_env.errors import ModelError
from thinkingbox_env.jsondata import JsonObject
from thinkingbox_env.records.verdict import Judge

_REPEATS = "Does the first message say again what the second message says?"


class JudgeException(Exception):
    """What a check sees when the judge fails. The verdict is an error even if it is caught."""


class Answer(NamedTuple):
    question: str
    is_yes: bool
    reason: str = ""


class CheckJudge:
    """Puts a check's questions to our judge, and remembers how that went.

    Without a judge it guesses: the answer that usually lets a check pass, or the opposite one
    where `contrary` is true at that question's position. A judge need only be a function. A model
    also has `explain`, to give a reason, and `decide`, to follow a check's own instructions.
    """

    def __init__(self, judge: Judge | None, contrary: Sequence[bool] = ()) -> None:
        self._judge = judge
        self._contrary = contrary
        self._decisions: list[JsonObject] = []
        self.judge_type = "motivation" if getattr(judge, "explains", False) else "legacy"
        self.answers: list[Answer] = []
        self.failure: Exception | None = None
        """Kept here because the check may swallow the exception."""

    def text_yesno(self, text: str, question: str) -> bool:
        if self.judge_type == "motivation":
            return bool(self.text_yesno_with_motivation(text, question)["answer"])
        return self.ask(text, question)

    def text_yesno_legacy(self, text: str, question: str) -> bool:
        return self.ask(text, question)

    def text_yesno_with_motivation(self, text: str, question: str) -> JsonObject:
        answer = self._answer(question, partial(self._explained, text, question))
        decision = {"answer": answer.is_yes, "motivation": answer.reason}
        self._decisions.append({"question": question, **decision})
        return decision

    def drain_decisions(self) -> list[JsonObject]:
        decisions, self._decisions = self._decisions, []
        return decisions

    def yesno(self, question: str) -> bool:
        return self.ask("", f"Disregard the empty message and answer this: {question}")

    def compare_yesno(self, first: str, second: str, question: str) -> bool:
        return self.ask(_side_by_side(first, second), question)

    def no_repeat(self, first: str, second_list: Iterable[str]) -> bool:
        texts = (_side_by_side(first, second) for second in second_list)
        return not any(self.ask(text, _REPEATS, usual=False) for text in texts)

    def evaluate_bool(self, system: str, user: str) -> bool:
        def consult(judge: Any) -> tuple[object, str]:
            is_model = hasattr(judge, "decide")
            return judge.decide(system, user) if is_model else judge(user, system), ""

        return self._answer(system, consult).is_yes

    def ask(self, text: str, question: str, usual: bool = True) -> bool:
        """`usual` is the answer that a good episode gets."""
        consult = self._explained if self.judge_type == "motivation" else self._plain
        return self._answer(question, partial(consult, text, question), usual).is_yes

    @staticmethod
    def _plain(text: str, question: str, judge: Judge) -> tuple[object, str]:
        return judge(text, question), ""

    @staticmethod
    def _explained(text: str, question: str, judge: Any) -> tuple[object, str]:
        if hasattr(judge, "explain"):
            answer, reason = judge.explain(text, question)
            return answer, reason
        return judge(text, question), ""

    def _answer(
        self, question: str, consult: Callable[[Judge], tuple[object, str]], usual: bool = True
    ) -> Answer:
        if self._judge is None:
            position = len(self.answers)
            is_contrary = position < len(self._contrary) and self._contrary[position]
            self.answers.append(Answer(question, usual != is_contrary, "No judge was asked."))
        elif self.failure is None:
            try:
                is_yes, reason = consult(self._judge)
                if not isinstance(is_yes, bool):
                    raise ModelError(f"It answered {is_yes!r:.80} instead of True or False.")
                self.answers.append(Answer(question, is_yes, reason))
            except Exception as error:
                self.failure = error
        if self.failure is not None:
            raise JudgeException(str(self.failure)) from self.failure
        return self.answers[-1]


def safe_tag_encode(text: str) -> str:
    return text.replace("<", "&lt;").replace(">", "&gt;")


def _side_by_side(first: str, second: str) -> str:
    return f"First message:\n{first}\n\nSecond message:\n{second}"
