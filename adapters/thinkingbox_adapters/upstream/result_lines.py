"""One line of a ThinkingBox results file, to and from an episode.

What that format has no place for travels under `metadata.thinkingbox_env`.
"""

from typing import Any

from pydantic import BaseModel, Field

from thinkingbox_adapters.upstream.explain import explain_effects
from thinkingbox_adapters.upstream.messages import from_upstream, to_upstream
from thinkingbox_env.jsondata import JsonObject
from thinkingbox_env.records.manifest import Manifest
from thinkingbox_env.records.results import EpisodeResult, EpisodeSummary
from thinkingbox_env.records.transcript import Message
from thinkingbox_env.records.usage import Tokens
from thinkingbox_env.records.verdict import Finding, Outcome, Verdict

_NEAREST_REASON = {
    "finished": "done",
    "step_limit": "agent_limit",
    "system_error": "agent_error",
    "abandoned": "agent_error",
}
_UNGRADED = "Ungraded: the state is right, but a rubric had no judge."
_NOTES = {"tool_error", "changes", "fault", "withheld", "warning", "from_history"}


class _Extras(BaseModel):
    episode: EpisodeSummary
    notes: list[JsonObject] = []
    """One for each message that is not the agent's, as only those convert one to one."""
    actions: tuple[JsonObject, ...] | None = None
    harness_check: bool = False
    manifest: Manifest | None = None
    """This and the next are on the first line only."""
    superseded: list[EpisodeSummary] = []


class _Metadata(BaseModel):
    scenario: str | None = None
    repetition: int | None = None
    execution_time: float | None = None
    error: Any = None
    thinkingbox_env: _Extras | None = None


class _TestResult(BaseModel):
    result: bool
    reward: float | None = None
    metadata: JsonObject = {}
    is_system_error: bool = False
    tb: str = ""
    line_content: str = ""


class _InputDetails(BaseModel):
    cached_tokens: int = 0


class _Usage(BaseModel):
    input_tokens: int = 0
    output_tokens: int = 0
    input_tokens_details: _InputDetails = _InputDetails()


class _Context(BaseModel):
    effects: JsonObject = {}
    init_result: JsonObject = {}
    session_id: str = ""


class ResultLine(BaseModel):
    uid: str = Field(min_length=1)
    messages: list[Any]
    test_result: _TestResult | None = None
    test_context: _Context | None = None
    usage: list[_Usage] | None = None
    metadata: _Metadata = _Metadata()
    is_system_error: bool = False
    finish_reason: str = "done"

    def summary(self) -> EpisodeSummary:
        if (extras := self.metadata.thinkingbox_env) is None:
            return self._plain_summary()
        outcome = extras.episode.verdict.outcome
        # A line that was graded again elsewhere still carries our earlier verdict.
        is_current = self._outcome() == ("error" if outcome == "ungraded" else outcome)
        verdict = extras.episode.verdict if is_current else self._verdict()
        return extras.episode.updated(task=self.uid, verdict=verdict)

    def episode(self, summary: EpisodeSummary) -> EpisodeResult:
        messages = from_upstream(self.messages)
        if extras := self.metadata.thinkingbox_env:
            places = [at for at, message in enumerate(messages) if message.role != "assistant"]
            for at, notes in zip(places, extras.notes, strict=False):
                messages[at] = Message(**{**dict(messages[at]), "tool_error": None, **notes})
        whole: JsonObject = {"messages": messages, "actions": extras and extras.actions}
        if self.test_context:
            whole["state"] = self.test_context.model_dump(exclude_unset=True)
        return EpisodeResult.model_validate(dict(summary) | whole)

    def _plain_summary(self) -> EpisodeSummary:
        usage = self.usage or []
        tokens = Tokens(
            input=sum(each.input_tokens for each in usage),
            output=sum(each.output_tokens for each in usage),
            cached=sum(each.input_tokens_details.cached_tokens for each in usage),
        )
        return EpisodeSummary(
            task=self.uid,
            domain=self.metadata.scenario or "unknown",
            repeat=self.metadata.repetition or 0,
            verdict=self._verdict(),
            seconds=self.metadata.execution_time or 0.0,
            tokens={"agent": tokens} if usage else {},
        )

    def _outcome(self) -> Outcome:
        if self.is_system_error or self.test_result is None or self.test_result.is_system_error:
            return "error"
        return "pass" if self.test_result.result else "fail"

    def _verdict(self) -> Verdict:
        outcome, test = self._outcome(), self.test_result
        if test is None or outcome == "error":
            return Verdict(outcome="error", finish_reason=self.finish_reason, error=self._error())
        state = explain_effects(self.test_context.effects) if self.test_context else None
        check = Finding(kind="check", message=f"The check failed: {_cause(test)}")
        return Verdict(
            outcome=outcome,
            finish_reason=self.finish_reason,
            state_passed=state.state_passed if state else test.result,
            equivalent=state.equivalent if state else test.result,
            state_hash=state.state_hash if state else None,
            expected_hash=state.expected_hash if state else None,
            findings=() if test.result else (state and state.findings) or (check,),
            changes=state.changes if state else (),
            score=None if test.reward == float(test.result) else test.reward,
            notes={name: note for name, note in test.metadata.items() if note is not None},
        )

    def _error(self) -> str:
        if error := self.metadata.error:
            if isinstance(error, dict):
                return str(error.get("message") or error.get("type"))
            return str(error)
        if self.test_result and self.test_result.is_system_error:
            return f"The check broke: {_cause(self.test_result)}"
        return "The episode has no test result."


def to_line(
    episode: EpisodeResult, context: JsonObject | None = None, **about_run: Any
) -> JsonObject:
    """An ungraded episode becomes a test error, which `tb agg` counts as neither pass nor fail."""
    verdict = episode.verdict
    used = episode.tokens.get("agent", Tokens())
    findings = "\n".join(finding.message for finding in verdict.findings)
    test_result = {
        "result": verdict.passed,
        "reward": float(verdict.passed) if verdict.score is None else verdict.score,
        "metadata": verdict.notes,
        "is_system_error": verdict.outcome == "ungraded",
        "line_content": _UNGRADED if verdict.outcome == "ungraded" else findings,
    }
    usage = {
        "input_tokens": used.input,
        "output_tokens": used.output,
        "total_tokens": used.input + used.output,
        "input_tokens_details": {"cached_tokens": used.cached},
    }
    extras = {
        "episode": episode.model_dump(
            mode="json", include=set(EpisodeSummary.model_fields), exclude_unset=True
        ),
        "notes": [
            message.model_dump(mode="json", include=_NOTES, exclude_defaults=True)
            for message in episode.messages
            if message.role != "assistant"
        ],
        "actions": episode.actions,
        **about_run,
    }
    is_error = verdict.outcome == "error"
    error = {"type": "ThinkingBoxError", "message": verdict.error or "", "tb": ""}
    return {
        "uid": episode.task,
        "messages": to_upstream(episode.messages),
        "test_result": None if is_error else test_result,
        **({"test_context": context} if context else {}),
        "usage": [usage],
        "metadata": {
            "scenario": episode.domain,
            "repetition": episode.repeat,
            "execution_time": episode.seconds,
            **({"error": error} if is_error else {}),
            "thinkingbox_env": extras,
        },
        "is_system_error": is_error,
        "finish_reason": _NEAREST_REASON.get(verdict.finish_reason, verdict.finish_reason),
    }


def _cause(test: _TestResult) -> str:
    return test.line_content.strip() or test.tb.strip().rpartition("\n")[2] or "no cause given"
