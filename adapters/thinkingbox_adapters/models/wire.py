"""What the three wire formats have in common."""

import hashlib
from collections.abc import Sequence, Set
from dataclasses import dataclass
from typing import Any, Protocol

from pydantic_core import to_json

from thinkingbox_adapters.models.endings import Ending, Stop
from thinkingbox_adapters.models.spec import ModelSpec
from thinkingbox_env.episode.actions import RequestedCall
from thinkingbox_env.jsondata import JsonObject
from thinkingbox_env.lazy import once
from thinkingbox_env.records.usage import Tokens

ORIGINAL = "original"
"""In an assistant message of a prompt: the `Completion.original` that it came from."""


@dataclass(frozen=True)
class Prompt:
    messages: Sequence[JsonObject]
    tools: Sequence[JsonObject] = ()
    """Like the messages, in Chat Completions form."""
    recurs: bool = False
    """Later prompts will begin as it does, so it is worth caching."""
    has_protocol: bool = True
    """It is to be sent as it stands, unless the server refuses that."""

    @property
    def instructions(self) -> list[str]:
        return [message["content"] for message in self.messages if message["role"] == "system"]

    @property
    def characters(self) -> int:
        """Schemas count for half, as providers render them more briefly than JSON does."""
        said = sum(len(message.get("content") or "") for message in self.messages)
        return said + len(self._encoded_tools) // 2

    @once
    def prefix_key(self) -> str:
        """Names the tools and instructions, which all the episodes of a domain share."""
        prefix = self._encoded_tools + to_json("\n".join(self.instructions))
        return hashlib.sha256(prefix).hexdigest()[:32]

    @once
    def _encoded_tools(self) -> bytes:
        return to_json(self.tools)


@dataclass(frozen=True)
class Completion:
    ending: Ending
    text: str = ""
    reasoning: str = ""
    calls: Sequence[RequestedCall] = ()
    original: Any = None
    """The reply in the provider's own form, whose reasoning it expects to be sent back."""

    @property
    def cut_short(self) -> bool:
        return self.ending.stop is Stop.TOKEN_LIMIT


class Wire(Protocol):
    sdk: str

    def path(self, spec: ModelSpec) -> str: ...

    def write(self, spec: ModelSpec, prompt: Prompt, conceded: Set[str]) -> JsonObject:
        """The request's body, given the names of the concessions made to the server.

        An entry that is None, or that a concession names, is left out afterwards.
        """

    def read(self, spec: ModelSpec, reply: JsonObject, prompt: Prompt) -> Completion:
        """A reply of the wrong shape raises whichever built-in error it runs into."""

    def tokens(self, usage: Any) -> Tokens: ...


def openai_function(tool: JsonObject, strict: bool | None, conceded: Set[str]) -> JsonObject:
    """The tool's function, with a schema that admits no other arguments."""
    function = dict(tool["function"])
    if "plain_schemas" not in conceded:
        function["parameters"] = {**function["parameters"], "additionalProperties": False}
    return function if strict is None else function | {"strict": strict}


def openai_tokens(usage: Any, sent: str, written: str) -> Tokens:
    """`sent` and `written` name the two counts, each of which has `_details` beside it."""
    cached = count(usage, f"{sent}_details", "cached_tokens") or count(
        usage, "prompt_cache_hit_tokens"
    )
    stored = count(usage, f"{sent}_details", "cache_write_tokens") or count(
        usage, "cache_creation_input_tokens"
    )
    input, output = count(usage, sent), count(usage, written)
    # A part that exceeds its whole was counted beside it.
    if cached + stored > input:
        input += cached + stored
    if (reasoning := count(usage, f"{written}_details", "reasoning_tokens")) > output:
        output += reasoning
    # Gemini and xAI bill reasoning that only the total shows.
    output = max(output, count(usage, "total_tokens") - input) if input else output
    return Tokens(input=input, output=output, cached=cached, cache_written=stored)


def count(usage: Any, *path: str) -> int:
    """A token count. Servers leave them out, or give null, at any level."""
    for name in path:
        usage = usage.get(name) if isinstance(usage, dict) else None
    return int(usage) if isinstance(usage, int | float) and 0 <= usage < 2**53 else 0


def requested_call(name: Any, arguments: Any, call_id: Any) -> RequestedCall:
    """A nameless call or broken arguments are the agent's mistake, which the episode answers."""
    return RequestedCall(
        name=str(name or "unnamed"), arguments=arguments, call_id=str(call_id or "")
    )
