"""The record of a conversation: what the agent saw, with notes that only a reader sees."""

import json
from collections.abc import Sequence
from typing import Any, Literal, Self, TypeAlias

from pydantic import BaseModel, ConfigDict

from thinkingbox_env.jsondata import JsonObject

DONE_MARKER = "<DONE>"

ToolErrorKind: TypeAlias = Literal["tool_not_found", "invalid_args", "execution_error"]


class Frozen(BaseModel):
    """An immutable value that round-trips through JSON."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    def updated(self, **fields: Any) -> Self:
        return self.model_copy(update=fields)


class Change(Frozen):
    """One row that differs between two states. An update lists only the changed fields."""

    table: str
    key: Any
    kind: Literal["insert", "update", "delete"]
    before: JsonObject = {}
    after: JsonObject = {}


class ToolCall(Frozen):
    id: str
    name: str
    arguments: JsonObject = {}
    parse_error: str | None = None
    """Why the arguments could not be read. Such a call never reaches a backend."""


class Message(Frozen):
    role: Literal["system", "user", "assistant", "tool"]
    content: str = ""
    tool_calls: tuple[ToolCall, ...] = ()
    call_id: str | None = None
    """On a tool message: the call that it answers."""

    # The fields below are notes. They never reach an observation.
    tool_name: str | None = None
    tool_error: ToolErrorKind | None = None
    changes: tuple[Change, ...] | None = None
    """What the call wrote; None where the backend cannot tell."""
    fault: str | None = None
    """The fault that was injected into the call."""
    withheld: str | None = None
    """The answer to a write that landed, which the fault kept from the agent."""
    direct: bool = False
    """Assistant text that came from a tool's `direct_response` template, not from the agent."""
    ends_turn: bool = False
    """The batch names an end-turn tool, so none of its calls ran."""
    from_history: bool = False
    reasoning: str | None = None
    warning: str | None = None

    @property
    def says_done(self) -> bool:
        return not self.direct and self.content.strip().endswith(DONE_MARKER)

    def to_chat(self) -> JsonObject:
        """The message in Chat Completions form."""
        if self.role == "tool":
            return {"role": "tool", "tool_call_id": self.call_id, "content": self.content}
        if not self.tool_calls:
            return {"role": self.role, "content": self.content}
        calls = [
            {
                "id": call.id,
                "type": "function",
                "function": {
                    "name": call.name,
                    "arguments": json.dumps(call.arguments, ensure_ascii=False),
                },
            }
            for call in self.tool_calls
        ]
        return {"role": "assistant", "content": self.content or None, "tool_calls": calls}


def dialogue(messages: Sequence[Message]) -> list[JsonObject]:
    """What the user can see: the spoken text, without instructions or tool traffic."""
    return [
        {"role": message.role, "content": message.content}
        for message in messages
        if message.role in ("user", "assistant") and message.content
    ]


def last_reply(messages: Sequence[Message]) -> str:
    """The agent's last own text, which is all that a judge is shown."""
    for message in reversed(messages):
        if message.role == "assistant" and message.content and not message.direct:
            return message.content
    return ""


def calls_with_results(messages: Sequence[Message]) -> list[tuple[ToolCall, Message]]:
    """Every answered tool call in order, beside the tool message that answers it."""
    pending: dict[str | None, ToolCall] = {}
    pairs = []
    for message in messages:
        pending.update((call.id, call) for call in message.tool_calls)
        if message.role == "tool" and message.call_id in pending:
            pairs.append((pending.pop(message.call_id), message))
    return pairs
