"""Conversion between our transcript and the message objects of ThinkingBox files."""

import json
from collections.abc import Container, Iterable, Sequence
from typing import Any

from pydantic import ValidationError

from thinkingbox_adapters.upstream import chat_types as chat
from thinkingbox_env.errors import UsageError
from thinkingbox_env.jsondata import JsonObject
from thinkingbox_env.records.transcript import (
    Message,
    ToolCall,
    ToolErrorKind,
    calls_with_results,
    last_reply,
)

_REFUSALS = ("Error: function '", "Error: there is no tool named ")


def to_upstream(
    messages: Sequence[Message], end_turn_tools: Container[str] | None = None
) -> list[JsonObject]:
    """Reasoning, text and calls each become a message. Arguments are shared, not copied.

    Without `end_turn_tools`, every call in a batch that ended the turn counts as such a tool.
    """
    entries: list[JsonObject] = []
    names: dict[str | None, str] = {}
    query_seen = False
    for message in messages:
        if message.role == "tool":
            name = message.tool_name or names.get(message.call_id, "")
            entries.append(_response(name, message.call_id, message.content))
        elif message.role == "assistant":
            names.update((call.id, call.name) for call in message.tool_calls)
            entries += _assistant_entries(message, end_turn_tools)
        else:
            is_live_user = message.role == "user" and not message.from_history
            notes = {"is_user_llm": True} if is_live_user and query_seen else {}
            if notes and message is messages[-1] and message.says_done:
                notes["is_done"] = True
            entries.append(_text(message.role, message.content, notes))
            query_seen = query_seen or is_live_user
    return entries


def context_fields(
    messages: Sequence[Message], state: JsonObject, end_turn_tools: Container[str] | None
) -> JsonObject:
    """A check's `x`, as JSON. The state's parts are shared, not copied."""
    return {
        "response": last_reply(messages),
        "messages": to_upstream(messages, end_turn_tools),
        "tool_calls": _tool_call_records(messages, end_turn_tools),
        "tool_direct_responses": [text.content for text in messages if text.direct],
        **{name: state[name] for name in ("effects", "init_result", "session_id") if name in state},
    }


def _tool_call_records(
    messages: Sequence[Message], end_turn_tools: Container[str] | None
) -> list[JsonObject]:
    """The episode's own calls with their responses. An end-turn call has an empty response."""
    live = [message for message in messages if not message.from_history]
    records = []
    for index, message in enumerate(live):
        if message.ends_turn:
            ending = [call for call in message.tool_calls if _ends(call, message, end_turn_tools)]
            records += [_record(call, "", ends_turn=True) for call in ending]
        elif message.tool_calls:
            batch = live[index : index + 1 + len(message.tool_calls)]
            records += [_record(call, reply.content) for call, reply in calls_with_results(batch)]
    return records


def from_upstream(entries: Iterable[Any]) -> list[Message]:
    """The reasoning, text and calls of one completion become one message."""
    messages: list[Message] = []
    unanswered: list[ToolCall] = []
    for number, raw in enumerate(entries, start=1):
        entry = _parse(raw, number)
        if entry.metadata.get("is_dummy"):
            continue
        if isinstance(entry, chat.ToolResponse):
            messages.append(_tool_message(entry, unanswered))
        elif isinstance(entry, chat.Text):
            _add_text(messages, entry)
        else:
            batch = entry.tool_calls if isinstance(entry, chat.ParallelToolCall) else [entry]
            calls = [_our_call(call, f"call_{number}_{i}") for i, call in enumerate(batch)]
            unanswered += calls
            ends_turn = bool(entry.metadata.get("is_end_turn_tool"))
            draft = _take_draft(messages, before_text=False)
            update = {"tool_calls": (*draft.tool_calls, *calls), "ends_turn": ends_turn}
            messages.append(draft.updated(**update))
    return messages


def _assistant_entries(message: Message, end_turn_tools: Container[str] | None) -> list[JsonObject]:
    entries = []
    if message.reasoning:
        entries.append(_text("assistant", message.reasoning, {"tag": "think"}))
    if message.content or message.direct:
        notes: JsonObject = {"tag": "direct" if message.direct else "text"}
        done = {"is_done": True} if message.says_done else {}
        entries.append(_text("assistant", message.content, notes | done))
    if message.tool_calls:
        calls = [_call(call, _ends(call, message, end_turn_tools)) for call in message.tool_calls]
        notes = {"is_end_turn_tool": True} if message.ends_turn else {}
        entries.append({"T": "ParallelToolCall", "metadata": notes, "tool_calls": calls})
    return entries


def _ends(call: ToolCall, batch: Message, end_turn_tools: Container[str] | None) -> bool:
    return batch.ends_turn and (end_turn_tools is None or call.name in end_turn_tools)


def _text(role: str, content: str, notes: JsonObject) -> JsonObject:
    return {"T": "Text", "metadata": notes, "role": role, "content": content}


def _call(call: ToolCall, ends_turn: bool) -> JsonObject:
    notes: JsonObject = {"is_end_turn_tool": True} if ends_turn else {}
    if call.parse_error:
        notes["error"] = call.parse_error
    fields = {"name": call.name, "arguments": call.arguments, "id": call.id}
    return {"T": "ToolCall", "metadata": notes, **fields}


def _response(name: str, call_id: str | None, content: str) -> JsonObject:
    fields = {"name": name, "content": content, "id": call_id or ""}
    return {"T": "ToolResponse", "metadata": {}, **fields}


def _record(call: ToolCall, content: str, ends_turn: bool = False) -> JsonObject:
    response = _response(call.name, call.id, content)
    return {"tool_call": _call(call, ends_turn), "tool_response": response}


def _parse(raw: Any, number: int) -> chat.MessageT:
    try:
        return chat.message_adapter().validate_python(raw)
    except ValidationError:
        raise UsageError(
            f"Message {number} is not a Text, ToolCall, ParallelToolCall or ToolResponse "
            f"with all its fields: {raw!r:.120}"
        ) from None


def _our_call(call: chat.ToolCall, spare_id: str) -> ToolCall:
    error = call.metadata.get("error")
    return ToolCall(
        id=call.id or spare_id,
        name=call.name,
        arguments=call.arguments,
        parse_error=str(error) if error else None,
    )


def _add_text(messages: list[Message], text: chat.Text) -> None:
    if text.role != "assistant" or text.tag == "direct":
        messages.append(Message(role=text.role, content=text.content, direct=text.tag == "direct"))
        return
    draft = _take_draft(messages, before_text=True)
    if text.is_visible:
        update = {"content": text.content}
    else:
        update = {"reasoning": "\n".join(filter(None, (draft.reasoning, text.content)))}
    messages.append(draft.updated(**update))


def _take_draft(messages: list[Message], before_text: bool) -> Message:
    """Remove and return the assistant message that the next entry continues, or a new one."""
    if messages and (last := messages[-1]).role == "assistant":
        is_complete = last.direct or last.ends_turn
        if not is_complete and not (before_text and (last.content or last.tool_calls)):
            return messages.pop()
    return Message(role="assistant")


def _tool_message(response: chat.ToolResponse, unanswered: list[ToolCall]) -> Message:
    matches = [call for call in unanswered if call.id == response.id]
    matches = matches or [call for call in unanswered if call.name == response.name]
    call = matches[0] if matches else None
    if call:
        unanswered.remove(call)
    error: ToolErrorKind | None = None
    if call and call.parse_error:
        error = "invalid_args"
    elif response.content.startswith(_REFUSALS):
        error = "tool_not_found"
    elif reports_error(response.content):
        error = "execution_error"
    return Message(
        role="tool",
        content=response.content,
        call_id=call.id if call else response.id,
        tool_name=response.name,
        tool_error=error,
    )


def reports_error(content: str) -> bool:
    """ThinkingBox servers refuse a call with an ordinary result of the form {"error": ...}."""
    if '"error"' not in content:
        return False
    try:
        result = json.loads(content)
    except (ValueError, RecursionError):
        return False
    return isinstance(result, dict) and bool(result.get("error"))
