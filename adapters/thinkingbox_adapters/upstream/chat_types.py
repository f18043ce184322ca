"""The objects that a ThinkingBox check is handed, under the names that it imports.

They mirror ThinkingBox's interface, which is Copyright (c) Microsoft Corporation, MIT licence.
"""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, Literal, TypeAlias

from pydantic import BaseModel, ConfigDict, TypeAdapter


class _Model(BaseModel):
    model_config = ConfigDict(defer_build=True)


class Message(_Model):
    metadata: dict[str, Any] = {}


class Text(Message):
    T: Literal["Text"] = "Text"
    role: Literal["system", "user", "assistant"]
    content: str

    @property
    def tag(self) -> str:
        return str(self.metadata.get("tag", "text"))

    @property
    def is_visible(self) -> bool:
        return self.tag != "think"


class ToolCall(Message):
    T: Literal["ToolCall"] = "ToolCall"
    name: str
    arguments: dict[str, Any]
    id: str = ""


class ParallelToolCall(Message):
    T: Literal["ParallelToolCall"] = "ParallelToolCall"
    tool_calls: list[ToolCall]


class ToolResponse(Message):
    T: Literal["ToolResponse"] = "ToolResponse"
    name: str
    content: str
    id: str = ""


MessageT: TypeAlias = Text | ToolCall | ParallelToolCall | ToolResponse


class ToolCallResponse(_Model):
    tool_call: ToolCall
    tool_response: ToolResponse


class TestContext(_Model):
    """A check's `x`."""

    response: str = ""
    effects: dict[str, Any] = {}
    tool_calls: list[ToolCallResponse] = []
    tool_direct_responses: list[str] = []
    messages: list[MessageT] = []
    init_result: dict[str, Any] = {}
    session_id: str = ""
    metadata: dict[str, Any] = {}

    def transcript(self, limit: int = 0) -> str:
        return get_conversation_transcript(self.messages, limit)

    def query(self) -> str:
        for text in _spoken(self.messages):
            if text.role == "user":
                return text.content
        raise ValueError("The user has said nothing.")


def get_conversation_transcript(
    messages: Sequence[Message],
    limit: int = 0,
    content_transform_fn: Callable[[str], str] | None = None,
) -> str:
    """What was said; with a limit, from that many assistant messages before the end."""
    if limit < 0:
        raise ValueError("The limit of a transcript cannot be negative.")
    spoken, shown = _spoken(messages), content_transform_fn or str
    replies = [index for index, text in enumerate(spoken) if text.role == "assistant"]
    start = replies[-limit] if 0 < limit <= len(replies) else 0
    return "\n\n".join(f"{text.role.title()}: {shown(text.content)}" for text in spoken[start:])


def _spoken(messages: Sequence[Message]) -> list[Text]:
    return [
        message
        for message in messages
        if isinstance(message, Text) and message.role != "system" and message.is_visible
    ]


@cache
def message_adapter() -> TypeAdapter[MessageT]:
    return TypeAdapter(MessageT)
