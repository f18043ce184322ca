"""Traces the findings on a failed episode to its calls, since servers do not say what each wrote."""

import logging
from collections.abc import Callable, Mapping, Sequence

from pydantic import BaseModel

from thinkingbox_adapters.dataset.session import fresh_servers_like
from thinkingbox_adapters.dataset.writes import replay_writes, reported
from thinkingbox_adapters.upstream.explain import Explanation
from thinkingbox_env.errors import describe
from thinkingbox_env.grading.blame import Standard, blame
from thinkingbox_env.jsondata import JsonObject
from thinkingbox_env.records.transcript import Change, Message, ToolCall, calls_with_results
from thinkingbox_env.records.verdict import Evidence, Finding

logger = logging.getLogger(__name__)


class _Writes(BaseModel):
    """By the id of each call."""

    agent: dict[str, list[Change]]
    reference: dict[str, list[Change]]


class Tracer:
    """One for each task, so that its reference is replayed once."""

    def __init__(self, reference: Callable[[], list[JsonObject]]) -> None:
        self._reference = reference
        self._of_reference: dict[str, dict[str, list[Change]] | None] = {}

    def traced(self, explanation: Explanation, evidence: Evidence) -> list[Finding]:
        """The findings, unmarked if anything goes wrong. A verdict never depends on this."""
        try:
            if any(finding.table for finding in explanation.findings):
                return self._traced(explanation, evidence)
        except Exception as error:
            logger.warning("A failed episode could not be traced to a call: %s", describe(error))
        return list(explanation.findings)

    def _traced(self, explanation: Explanation, evidence: Evidence) -> list[Finding]:
        steps = [
            ToolCall(id=f"step_{number}", name=step["tool_name"], arguments=step["arguments"])
            for number, step in enumerate(self._reference(), start=1)
        ]
        # They are kept with the state, so that grading it again needs no server.
        if "writes" not in evidence.state and (found := self._replay(explanation, evidence, steps)):
            evidence.state["writes"] = found.model_dump(mode="json")
        if "writes" not in evidence.state:
            return list(explanation.findings)
        writes = _Writes.model_validate(evidence.state["writes"])
        reference = [Message(role="assistant", tool_calls=tuple(steps))]
        reference += [Message(role="tool", call_id=step.id) for step in steps]
        standard = Standard(
            explanation.schema, _with_changes(reference, writes.reference), explanation.pairing
        )
        return blame(explanation.findings, _with_changes(evidence.messages, writes.agent), standard)

    def _replay(
        self, explanation: Explanation, evidence: Evidence, steps: Sequence[ToolCall]
    ) -> _Writes | None:
        effects, schema = evidence.state["effects"], explanation.schema
        open_fresh = fresh_servers_like(evidence.state.get("session_id"))
        # A server that reports no tables may act on something that outlives its session.
        if open_fresh is None or reported(effects, "golden") is None:
            return None
        key = repr([explanation.expected_hash, {name: each.key for name, each in schema.items()}])
        if key not in self._of_reference:
            self._of_reference[key] = replay_writes(open_fresh, steps, schema, effects, "golden")
        if (reference := self._of_reference[key]) is None:
            return None
        # A call whose changes are known was stopped before it reached a server.
        calls = [
            call
            for call, result in calls_with_results(evidence.messages)
            if result.changes is None and not call.parse_error
        ]
        agent = replay_writes(open_fresh, calls, schema, effects, "result") if calls else {}
        return None if agent is None else _Writes(agent=agent, reference=reference)


def _with_changes(messages: Sequence[Message], writes: Mapping[str, list[Change]]) -> list[Message]:
    return [
        each.updated(changes=tuple(writes[each.call_id])) if each.call_id in writes else each
        for each in messages
    ]
