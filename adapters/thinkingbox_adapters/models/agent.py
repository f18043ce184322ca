"""A model as the agent."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from thinkingbox_adapters.models.endings import Stop
from thinkingbox_adapters.models.model import Model
from thinkingbox_adapters.models.tool_support import (
    CALL_AS_TEXT,
    holds_a_call,
    try_a_tool,
    try_two_system_messages,
)
from thinkingbox_adapters.models.wire import ORIGINAL, Completion, Prompt
from thinkingbox_env.episode.actions import CallTool, RequestedCall, SubmitMessage
from thinkingbox_env.episode.observation import Observation
from thinkingbox_env.jsondata import JsonObject, scrub
from thinkingbox_env.limits import MAX_CALLS_PER_BATCH, MAX_MESSAGE_CHARACTERS
from thinkingbox_env.runs.meter import report_warning

_UNREAD_CALL = RequestedCall(name="unnamed", parse_error="Error: the call could not be read.")


class ModelAgent(Model):
    """A factory of agents, each of which plays one episode at a time."""

    role = "agent"

    def __call__(self) -> "EpisodeAgent":
        return EpisodeAgent(self)

    def model_settings(self) -> JsonObject:
        return {**super().model_settings(), "parallel_tool_calls": self._spec.parallel_tool_calls}

    def probe_tools(self) -> None:
        """Have it call a tool and read the result. Raises `ModelError` with what went wrong."""
        try_a_tool(self._try)
        try_two_system_messages(partial(self._try, briefly=True))


class EpisodeAgent:
    """Remembers the model's reasoning, which observations do not hold, and sends it back."""

    only_reads_tools = True

    def __init__(self, model: Model) -> None:
        self._model = model
        self._replies: dict[int, Completion] = {}

    def __call__(self, observation: Mapping[str, Any]) -> CallTool | SubmitMessage:
        messages, tools = list(observation["messages"]), observation["tools"]
        # An empty reply leaves no message, and a reset leaves none of the earlier ones.
        self._replies = {
            position: reply
            for position, reply in self._replies.items()
            if position < len(messages) and _is_record_of(reply, messages[position])
        }
        for position, reply in self._replies.items():
            messages[position] = messages[position] | {ORIGINAL: reply.original}
        has_protocol = getattr(observation, "has_protocol", Observation.has_protocol)
        reply = self._model.complete(
            Prompt(messages, tools, recurs=True, has_protocol=has_protocol)
        )
        if reply.ending.stop is Stop.MALFORMED_CALL:
            # Other servers pass such a call on, and the agent is told of its mistake.
            reply = replace(reply, calls=[_UNREAD_CALL], original=None)
        self._replies[len(messages)] = reply
        reasoning = reply.reasoning[:MAX_MESSAGE_CHARACTERS] or None
        if not reply.calls:
            if holds_a_call(reply, tools):
                report_warning(CALL_AS_TEXT)
            return SubmitMessage(content=reply.text, reasoning=reasoning)
        if len(reply.calls) > MAX_CALLS_PER_BATCH:
            report_warning(f"Only the first {MAX_CALLS_PER_BATCH} calls of a batch were run.")
        calls = list(reply.calls[:MAX_CALLS_PER_BATCH])
        return CallTool(parallel_tool_calls=calls, content=reply.text, reasoning=reasoning)


def _is_record_of(reply: Completion, message: JsonObject) -> bool:
    names = [call["function"]["name"] for call in message.get("tool_calls") or ()]
    return (
        message["role"] == "assistant"
        and (message.get("content") or "") == scrub(reply.text)
        and names == [call.name for call in reply.calls[:MAX_CALLS_PER_BATCH]]
    )
