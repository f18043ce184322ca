"""`GeneratedAnswerEvaluator`: a reply against a reference answer and the place that it cites."""

import re

from thinkingbox_adapters.dataset.interface.judge import CheckJudge
from thinkingbox_adapters.dataset.interface.rubrics import RubricConfig, RubricJudge
from thinkingbox_adapters.upstream.chat_types import TestContext

_STYLE = (
    "It is plainly written, easy to follow, and speaks to what was asked.",
    "It is brief: complete, but without padding or repetition.",
)
_AGREES = (
    "The user asked: {query}\nThe right answer is: {reference}\n"
    "Does the message convey all that the right answer means?"
)
_ON_NUMBERS = (
    " How a number is formatted does not matter, and a fitting currency may be added. A currency "
    "that the right answer names must be there."
)
_PLACE = re.compile(r"(?:(?P<page>p)|(?:(?P<sheet>.+):)?r)(?P<first>\d+)(?:-(?P<last>\d+))?", re.I)


class GeneratedAnswerEvaluator:
    def __init__(
        self,
        judge: CheckJudge,
        x: TestContext,
        fail_on_mismatch: bool = True,
        rubrics_threshold: float = 0.7,
        max_workers: int = 2,
    ) -> None:
        self._judge, self._x = judge, x
        self._fail_on_mismatch, self._threshold = fail_on_mismatch, rubrics_threshold
        self._rubrics = RubricJudge(judge, x, max_workers=max_workers)

    def candidate_answer_matches_reference(
        self, query: str, reference: str, candidate: str, fail_on_mismatch: bool = True
    ) -> bool:
        question = _AGREES.format(query=query, reference=reference) + _ON_NUMBERS
        matches = self._judge.ask(candidate, question)
        if fail_on_mismatch and not matches:
            raise AssertionError(f"{candidate!r:.200} does not convey {reference!r:.200}.")
        return matches

    def evaluate(
        self,
        reference: str,
        ref_doc: str | None = None,
        ref_loc: str | None = None,
        fail_on_mismatch: bool | None = None,
        rubrics_threshold: float | None = None,
        *,
        ref_pages: str | None = None,
    ) -> bool:
        """Whether the reply conveys the reference. Unless that must hold, it is half the reward."""
        query, reply = self._x.query(), self._x.response
        criteria = [*_citations(ref_doc, ref_pages if ref_loc is None else ref_loc), *_STYLE]
        rubrics = [RubricConfig(criterion=text, weight=1) for text in criteria]
        must_match = self._fail_on_mismatch if fail_on_mismatch is None else fail_on_mismatch
        if must_match:
            self.candidate_answer_matches_reference(query, reference, reply)
        else:
            agrees = _AGREES.format(query=query, reference=reference)
            rubrics.insert(0, RubricConfig(criterion=agrees, weight=len(criteria)))
        threshold = self._threshold if rubrics_threshold is None else rubrics_threshold
        result = self._rubrics.evaluate(
            reply, rubrics, global_threshold=threshold, throw_on_failure=True
        )
        return bool(must_match or result.scores[0].rating)


def _citations(document: str | None, places: str | None) -> list[str]:
    """In `places`, a comma parts alternatives, and a plus joins what must all be cited."""
    criteria = [] if document is None else [f"It names {document} as its source."]
    if places is not None:
        choices = (
            " together with ".join(map(_place, each.split("+"))) for each in places.split(",")
        )
        criteria.append(f"It says where in the source that stands: {'; or else '.join(choices)}.")
    return criteria


def _place(code: str) -> str:
    code = code.strip()
    if (found := _PLACE.fullmatch(code)) is None:
        return "several sheets" if code == "Multiple_Sheets" else code
    unit, first, last = "page" if found["page"] else "row", found["first"], found["last"]
    span = f"{unit}s {first} to {last}" if last else f"{unit} {first}"
    return f"{span} on the sheet {found['sheet']}" if found["sheet"] else span
