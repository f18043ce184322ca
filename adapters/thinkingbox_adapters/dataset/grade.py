"""The verdict on an episode of a dataset: the check decides, and the states explain."""

import json
from typing import Any

from pydantic_core import to_json

from thinkingbox_adapters.dataset.check import MAX_GUESSES, Check, CheckRun
from thinkingbox_adapters.dataset.interface.judge import CheckJudge
from thinkingbox_adapters.dataset.interface.rubrics import RubricShortfall, is_criterion
from thinkingbox_adapters.dataset.tracing import Tracer
from thinkingbox_adapters.upstream.explain import explain_effects
from thinkingbox_env.errors import ModelError, describe
from thinkingbox_env.jsondata import JsonObject, scrub
from thinkingbox_env.records.verdict import Evidence, Finding, Judge, Outcome, Verdict

_MAX_QUOTED_CHARACTERS = 1000


def grade(check: Check, evidence: Evidence, judge: Judge | None, tracer: Tracer) -> Verdict:
    effects = evidence.state.get("effects")
    if fault := _fault_in(effects):
        return Verdict(outcome="error", finish_reason=evidence.finish_reason, error=fault)

    attempt = check.run(evidence, CheckJudge(judge))
    failure = attempt.judge.failure
    if isinstance(failure, ModelError) and failure.fatal:
        raise failure
    judged = bool(attempt.judge.answers or failure)

    # What stops the check whatever a judge says: this is its verdict on the state alone.
    obstacle = attempt if attempt.raised else None
    if judged and (obstacle or failure):
        obstacle = _obstacle_to_any_answers(check, evidence)
    if judge is None and obstacle:
        attempt = obstacle

    outcome: Outcome
    error = None
    if failure:
        outcome, error = "error", f"The judge failed: {describe(failure)}"
    elif judged and judge is None and not obstacle:
        outcome = "ungraded"
    elif attempt.raised is None:
        outcome = "pass"
    elif isinstance(attempt.raised, AssertionError):
        outcome = "fail"
    else:
        outcome, error = "error", _crash_message(attempt, attempt.raised)

    state = explain_effects(effects or {}, evidence.state.get("table_schemas"))
    findings: list[Finding] = []
    if outcome == "fail":
        findings = tracer.traced(state, evidence) if state else []
        if obstacle and not findings and isinstance(obstacle.raised, AssertionError):
            findings.append(Finding(kind="check", message=_assertion_message(obstacle)))
        if judged and (obstacle is None or obstacle.lines != attempt.lines):
            findings.append(Finding(kind="rubric", message=_rubric_message(attempt)))
        findings = findings or [Finding(kind="check", message=_assertion_message(attempt))]
    return Verdict(
        outcome=outcome,
        finish_reason=evidence.finish_reason,
        state_passed=state.state_passed if state else obstacle is None,
        equivalent=state.equivalent if state else obstacle is None,
        state_hash=state.state_hash if state else None,
        expected_hash=state.expected_hash if state else None,
        findings=tuple(findings),
        changes=state.changes if state else (),
        judged=judged,
        error=error,
        **(_reported_by(attempt) if outcome in ("pass", "fail") and (judge or not judged) else {}),
    )


def _reported_by(attempt: CheckRun) -> JsonObject:
    """The verdict's `score` and `notes`, if the check gave any."""
    reported: JsonObject = {} if attempt.reward is None else {"score": attempt.reward}
    decisions = attempt.judge.drain_decisions()
    if notes := attempt.metadata | ({"judge_motivation": decisions} if decisions else {}):
        try:
            reported["notes"] = json.loads(to_json(notes, fallback=repr, inf_nan_mode="null"))
        except ValueError as error:
            reported["notes"] = {"unstored": _quote(describe(error))}
    return reported


def _fault_in(effects: Any) -> str | None:
    if not isinstance(effects, dict):
        return "The episode holds no effects to grade."
    for server, report in effects.items():
        if isinstance(report, dict) and report.get("status") == "error":
            cause = _quote(str(report.get("message", "no cause given")))
            return f"The server {server!r} could not report its effects: {cause}"
    return None


def _obstacle_to_any_answers(check: Check, evidence: Evidence) -> CheckRun | None:
    """The run that got furthest, if the check fails however its questions are answered."""
    failed: list[CheckRun] = []
    for attempt in check.guessed_runs(evidence):
        if attempt.raised is None:
            return None
        failed.append(attempt)
    if len(failed) == MAX_GUESSES:
        return None
    return max(failed, key=lambda attempt: (len(attempt.judge.answers), attempt.lines))


def _assertion_message(attempt: CheckRun) -> str:
    cause = _quote(str(attempt.raised) or attempt.statement)
    return f"The check failed{_place(attempt)}: {cause}{_printed(attempt)}"


def _rubric_message(attempt: CheckRun) -> str:
    if isinstance(attempt.raised, RubricShortfall):
        return _quote(str(attempt.raised))
    question, is_yes, reason = attempt.judge.answers[-1]
    if is_criterion(question):
        return _assertion_message(attempt)
    because = f" (Its reason: {_quote(reason)})" if reason else ""
    return f"The judge answered {'yes' if is_yes else 'no'} to: {_quote(str(question))}{because}"


def _crash_message(attempt: CheckRun, error: BaseException) -> str:
    return f"The check broke{_place(attempt)}: {_quote(describe(error))}{_printed(attempt)}"


def _place(attempt: CheckRun) -> str:
    return f" at line {attempt.lines[-1]}" if attempt.lines else ""


def _printed(attempt: CheckRun) -> str:
    return f" (It printed: {_quote(attempt.printed)})" if attempt.printed.strip() else ""


def _quote(text: str) -> str:
    line = scrub(" ".join(text.split()))
    return line if len(line) <= _MAX_QUOTED_CHARACTERS else f"{line[:_MAX_QUOTED_CHARACTERS]}..."
