"""What a task offers an episode: tools to call, and a state to grade."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Protocol

from typing_extensions import TypeVar

from thinkingbox_env.jsondata import JsonObject, scrub
from thinkingbox_env.options import BackendOptions as BackendOptions  # The manual shows it here.
from thinkingbox_env.records.transcript import Change, Message, ToolCall, ToolErrorKind

SessionState = TypeVar("SessionState", bound=Mapping[str, Any], default=Any, covariant=True)


@dataclass(frozen=True)
class ToolSpec:
    name: str
    description: str
    input_schema: JsonObject
    ends_turn: bool = False
    """Naming this tool ends the episode. It is never run."""
    direct_response: str | None = None
    """A `str.format` template, filled from the tool's JSON result and shown to the user."""
    exact_numbers: bool = False
    """It takes decimals, so a number with more digits than a float holds is passed as text."""

    def to_chat(self) -> JsonObject:
        """The tool in Chat Completions form."""
        return {
            "type": "function",
            "function": {
                "name": self.name,
                "description": self.description,
                "parameters": self.input_schema,
            },
        }


@dataclass(frozen=True)
class ToolResult:
    content: str
    error: ToolErrorKind | None = None
    changes: tuple[Change, ...] | None = None
    """What the call wrote; None where the backend cannot tell."""
    fault: str | None = None
    withheld: str | None = None

    def answering(self, call: ToolCall) -> Message:
        return Message(
            role="tool",
            content=scrub(self.content),
            call_id=call.id,
            tool_name=call.name,
            tool_error=self.error,
            changes=self.changes,
            fault=self.fault,
            withheld=self.withheld and scrub(self.withheld),
        )


class Session(Protocol[SessionState]):
    """One episode's tools, on a state of its own. It may be used from any one thread at a time.

    A mistake by the agent is a `ToolResult` with `error` set. Any other failure raises
    `BackendError`.
    """

    def list_tools(self) -> list[ToolSpec]:
        """The tools that the agent may see and call. Callers do not alter them."""

    def call_tool(self, name: str, arguments: JsonObject) -> ToolResult:
        """Run one of the listed tools."""

    def state(self) -> SessionState:
        """All that the task's `grade` needs, as plain JSON. It never reaches the agent."""

    def close(self) -> None:
        """Release everything. Never raises, and may be called twice."""
