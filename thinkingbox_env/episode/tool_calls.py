"""From the calls that an agent asks for to the tool messages that answer them."""

import json
from collections.abc import Mapping
from math import isfinite
from typing import Any

from thinkingbox_env.backends.session import Session, ToolResult, ToolSpec
from thinkingbox_env.episode.actions import RequestedCall
from thinkingbox_env.errors import BackendError
from thinkingbox_env.jsondata import JsonObject, nests_deeper_than, read_number, scrub
from thinkingbox_env.limits import MAX_ARGUMENT_BYTES, MAX_NESTING, MAX_TOOL_OUTPUT_CHARACTERS
from thinkingbox_env.records.transcript import Message, ToolCall


def record_call(requested: RequestedCall, call_id: str, tool: ToolSpec | None = None) -> ToolCall:
    """The call as the transcript keeps it.

    Model servers reject a history that holds an empty name or broken JSON, so none does.
    """
    name = requested.name or "unnamed"
    problem = requested.parse_error
    if problem is None:
        try:
            arguments = _read_arguments(requested.arguments, bool(tool and tool.exact_numbers))
            return ToolCall(id=call_id, name=name, arguments=arguments)
        except ValueError as error:
            problem = f"Error: the arguments could not be read: {error}"
    return ToolCall(id=call_id, name=name, parse_error=problem)


def run_call(
    call: ToolCall, tools: Mapping[str, ToolSpec], session: Session
) -> tuple[Message, str | None]:
    """The tool message, and the text that the tool says directly to the user, if any."""
    if call.parse_error is not None:
        return ToolResult(call.parse_error, "invalid_args", changes=()).answering(call), None
    if call.name not in tools:
        refusal = f"Error: there is no tool named {call.name!r}."
        return ToolResult(refusal, "tool_not_found", changes=()).answering(call), None
    result = session.call_tool(call.name, call.arguments)
    if len(result.content) > MAX_TOOL_OUTPUT_CHARACTERS:
        raise BackendError(
            f"The output of {call.name} exceeds the limit of "
            f"{MAX_TOOL_OUTPUT_CHARACTERS:,} characters."
        )
    template = tools[call.name].direct_response
    if template is None or result.fault:
        return result.answering(call), None
    try:
        return result.answering(call), scrub(template.format(**json.loads(result.content)))
    except (TypeError, ValueError, LookupError, AttributeError):
        failure = ToolResult("Error: the tool failed.", "execution_error", result.changes)
        return failure.answering(call), None


def _read_arguments(arguments: Any, exact: bool) -> JsonObject:
    """A private copy as plain JSON, so that the agent cannot alter the record afterwards."""
    too_deep = ValueError(f"they nest deeper than the limit of {MAX_NESTING} levels")
    if isinstance(arguments, str):
        try:
            arguments = json.loads(
                _within_size(arguments).strip() or "{}", parse_float=_exactly if exact else None
            )
        except RecursionError:
            raise too_deep from None
    elif arguments is None:
        return {}
    if not isinstance(arguments, dict):
        raise ValueError("they must be a JSON object")
    if nests_deeper_than(MAX_NESTING, arguments):
        raise too_deep
    try:
        text = json.dumps(arguments, ensure_ascii=False, allow_nan=False)
    except TypeError as error:
        raise ValueError(str(error)) from None
    copy: JsonObject = json.loads(_within_size(scrub(text)))
    return copy


def _exactly(digits: str) -> float | str:
    return read_number(digits) if isfinite(float(digits)) else float(digits)


def _within_size(text: str) -> str:
    if len(text.encode()) > MAX_ARGUMENT_BYTES:
        raise ValueError(f"they exceed the limit of {MAX_ARGUMENT_BYTES:,} bytes")
    return text
