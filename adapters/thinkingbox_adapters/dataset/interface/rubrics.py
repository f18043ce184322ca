"""`RubricJudge`: weighted yes/no criteria, which add up to a reward from 0 to 1."""

import math
from collections.abc import Callable, Sequence
from typing import Literal, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

from thinkingbox_adapters.dataset.interface.judge import CheckJudge
from thinkingbox_adapters.upstream.chat_types import TestContext

_ASKS_FOR_MERIT = "Judging by this criterion alone, does the message meet it? Criterion: "
_ASKS_FOR_FAULT = "Judging by this fault alone, does the message show it? Fault: "


class RubricShortfall(AssertionError):
    """The reward is under its threshold. No single answer of the judge is the cause."""


class _Criterion(BaseModel):
    model_config = ConfigDict(defer_build=True)

    criterion: str
    weight: float = Field(ge=0)
    is_penalty: bool = False
    penalty_type: Literal["deduction", "multiplicative"] = "deduction"

    @property
    def scales(self) -> bool:
        return self.is_penalty and self.penalty_type == "multiplicative"


class RubricConfig(_Criterion):
    @model_validator(mode="after")
    def _takes_at_most_all(self) -> Self:
        if self.scales and self.weight > 1:
            raise ValueError("the weight of a multiplicative penalty is a share, from 0 to 1")
        return self


class RubricScore(_Criterion):
    rating: Literal[0, 1]
    score: float = Field(ge=0)


class EvaluationResult(BaseModel):
    model_config = ConfigDict(defer_build=True)

    scores: list[RubricScore]
    reward: float = Field(ge=0, le=1)
    passed: bool
    global_threshold: float = Field(default=0.0, ge=0, le=1)
    message: str = ""

    def assert_passed(self) -> float:
        if not self.passed:
            raise RubricShortfall(_account(self.reward, self.global_threshold, self.scores))
        return self.reward


class RubricJudge:
    """It asks in order whatever `max_workers` is, so that a guess belongs to one question."""

    Config = RubricConfig

    def __init__(
        self,
        judge: CheckJudge,
        x: TestContext,
        reward_fn: Callable[[list[RubricScore]], float] | None = None,
        max_workers: int = 1,
    ) -> None:
        if max_workers < 1:
            raise ValueError(f"max_workers must be 1 or more, not {max_workers!r}.")
        self.judge, self.x, self.reward_fn, self.max_workers = judge, x, reward_fn, max_workers

    def evaluate(
        self,
        response: str,
        rubrics: Sequence[RubricConfig],
        *,
        global_threshold: float = 0.7,
        throw_on_failure: bool = False,
    ) -> EvaluationResult:
        if not rubrics:
            raise ValueError("There are no rubrics to evaluate.")
        if not (response or "").strip():
            raise ValueError("There is no response to put to the rubrics.")
        scores = [self._score(response, rubric) for rubric in rubrics]
        reward = self.compute_reward(scores)
        self.x.metadata["rubric_reward"] = reward
        self.x.metadata["rubric_scores"] = [
            each.model_dump(include={"criterion", "rating", "score"}) for each in scores
        ]
        result = EvaluationResult(
            scores=scores,
            reward=reward,
            passed=self.check_threshold(reward, global_threshold),
            global_threshold=global_threshold,
            message=_account(reward, global_threshold, scores),
        )
        if throw_on_failure:
            result.assert_passed()
        return result

    def compute_reward(self, scores: list[RubricScore]) -> float:
        if self.reward_fn is not None:
            return _share(float(self.reward_fn(scores)))
        merits = [each for each in scores if not each.is_penalty]
        if not (possible := _total([each.weight for each in merits])):
            return 0.0
        deducted = _total([each.score for each in scores if each.is_penalty and not each.scales])
        earned = _share((_total([each.score for each in merits]) - deducted) / possible)
        return earned * math.prod(1 - _share(each.score) for each in scores if each.scales)

    def check_threshold(
        self, reward: float, threshold: float, throw_on_failure: bool = False
    ) -> bool:
        if throw_on_failure and reward < threshold:
            raise RubricShortfall(_account(reward, threshold))
        return reward >= threshold

    def _score(self, response: str, rubric: RubricConfig) -> RubricScore:
        question = (_ASKS_FOR_FAULT if rubric.is_penalty else _ASKS_FOR_MERIT) + rubric.criterion
        applies = self.judge.ask(response, question, usual=not rubric.is_penalty)
        return RubricScore(
            **rubric.model_dump(), rating=1 if applies else 0, score=rubric.weight * applies
        )


def is_criterion(question: object) -> bool:
    """Such an answer only adds to a reward, so a failure cannot be laid to it."""
    return str(question).startswith((_ASKS_FOR_MERIT, _ASKS_FOR_FAULT))


def _total(values: Sequence[float]) -> float:
    """From Python 3.12 `sum` rounds otherwise, which could move a reward across its threshold."""
    total = 0.0
    for value in values:
        total += value
    return total


def _share(value: float) -> float:
    return max(0.0, min(1.0, value))


def _account(reward: float, threshold: float, scores: Sequence[RubricScore] = ()) -> str:
    losses = [
        f"{'Penalised' if each.is_penalty else 'Not met'}: {each.criterion.rstrip('.')}."
        for each in scores
        if each.rating == each.is_penalty
    ]
    return " ".join([f"The rubrics give {reward:.3g}, and {threshold:.3g} is needed.", *losses])
