"""A conversation in Chat Completions form, played again on a domain's records."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from thinkingbox_adapters.report.files import starts_as_results
from thinkingbox_env.audit.ids import NewId, answer_values, follow
from thinkingbox_env.backends.tokens import swapped
from thinkingbox_env.episode.actions import CallTool, parse_action
from thinkingbox_env.episode.engine import Episode
from thinkingbox_env.episode.fresh_values import FreshValues
from thinkingbox_env.errors import InvalidActionError, UsageError
from thinkingbox_env.files.text import read_text
from thinkingbox_env.jsondata import JsonObject
from thinkingbox_env.records.transcript import DONE_MARKER, Message

_TELLS_OF_ERROR = re.compile(
    r"\W*((an )?\w*(error|exception)|failed|invalid|not found|(access |permission )?denied"
    r"|(request )?timed? ?out|traceback|(http )?[45]\d\d [a-z]+ (unavailable|error|gateway))\b",
    re.IGNORECASE,
)
_ROLES = ("system", "developer", "user", "assistant", "tool", "function")
_FORM = 'a JSON list of messages, {"messages": [...]}, or one message a line'


@dataclass
class _Ids:
    """Those of the transcript, and what they are here. Even a short key may be another."""

    fresh: FreshValues
    keys: dict[NewId, object] = field(default_factory=dict)

    def learn(self, there: Message, here: Message) -> None:
        self.keys |= _ids_made(here, there)
        self.fresh.note([new.key for new in self.keys])
        self.fresh.learn(there, here)

    def followed(self, value: Any) -> Any:
        self.fresh.note(value)
        return follow(swapped(value, self.fresh.swaps), self.keys)


@dataclass
class ChatTranscript:
    path: Path
    messages: Sequence[JsonObject]
    """From the user's first message on."""
    unmatched: list[str] = field(default_factory=list)
    """The ids of calls that failed when they were played here, but seem not to have there."""
    notes: list[str] = field(default_factory=list)

    @classmethod
    def read(cls, path: Path) -> "ChatTranscript | None":
        """None for results, which are a run's folder or have a line for each episode."""
        path = path.expanduser()
        if not path.is_file() or starts_as_results(path):
            return None
        values = list(_json_values(read_text(path), path))
        if any(isinstance(value, dict) and "uid" in value for value in values):
            return None
        messages = _messages_in(values, path)
        first = next((at for at, each in enumerate(messages) if each["role"] == "user"), None)
        if first is None:
            raise UsageError(f"{path} has no message from the user, so there is no request.")
        return cls(path, messages[first:])

    @property
    def request(self) -> str:
        return self._user_turn(0)

    @property
    def steps(self) -> int:
        return sum(message["role"] == "assistant" for message in self.messages)

    def play(self, episode: Episode, steps: int | None = None) -> None:
        """The episode needs a manual user. A last message of the agent's ends it."""
        turns = [at for at, each in enumerate(self.messages) if each["role"] == "assistant"]
        if steps is not None and steps > len(turns):
            raise UsageError(f"The transcript has {len(turns)} steps, so not {steps}.")
        ids = _Ids(FreshValues(episode))
        for at in turns[:steps]:
            try:
                action = parse_action(_with_tool_calls(self.messages[at]))
            except InvalidActionError as error:
                raise UsageError(f"{self.path}, step {turns.index(at) + 1}: {error}") from None
            if isinstance(action, CallTool):
                self._call(episode, action, at, ids)
                text = ""
            else:
                said = ids.followed(_text(self.messages[at]))
                text = said.strip().removesuffix(DONE_MARKER).strip()
            if at == turns[-1] and text:
                episode.step({"type": "finish", "content": text})
            elif answer := self._user_turn(at + 1):
                episode.step({"type": "submit_message", "content": text})
                episode.step({"type": "user_message", "content": ids.followed(answer)})

    def _call(self, episode: Episode, action: CallTool, at: int, ids: _Ids) -> None:
        """One at a time, so that an id made there can be swapped for the one made here."""
        following = self.messages[at + 1 : at + 1 + len(action.calls)]
        results = [each for each in following if each["role"] in ("tool", "function")]
        by_id = {each.get("tool_call_id"): each for each in results}
        for position, call in enumerate(action.calls):
            in_order = results[position] if position < len(results) else {}
            there = _text(by_id.get(call.call_id, in_order) if call.call_id else in_order)
            if _is_failure(there):
                # Here it might go through, and its retry would then be a second write.
                self.notes.append(f"A call of {call.name} failed there, so it is left out.")
                continue
            arguments = ids.followed(_parsed(call.arguments))
            step = {"type": "call_tool", "tool_name": call.name, "arguments": arguments}
            answer = episode.step(step)[-1]
            if episode.failure is not None:
                raise episode.failure
            ids.learn(Message(role="tool", content=there), answer)
            if answer.tool_error:
                self.unmatched.append(str(answer.call_id))

    def _user_turn(self, start: int) -> str:
        texts = []
        for message in self.messages[start:]:
            if message["role"] == "assistant":
                break
            texts += [_text(message)] if message["role"] == "user" else []
        return "\n".join(texts).strip()


def _is_failure(result: str) -> bool:
    value = _parsed(result)
    if not isinstance(value, dict):
        return isinstance(value, str) and _TELLS_OF_ERROR.match(value) is not None
    has_error = any(value.get(name) for name in ("error", "errors", "is_error", "isError"))
    is_denied = any(value.get(name) is False for name in ("ok", "success"))
    return has_error or is_denied or value.get("status") == "error"


def _ids_made(here: Message, there: Message) -> dict[NewId, object]:
    """A new row's key stands in the same place in both answers."""
    made = {str(each.key): each.table for each in here.changes or () if each.kind == "insert"}
    theirs = answer_values(there)
    return {
        NewId(made[str(value)], str(theirs[path]), path): value
        for path, value in answer_values(here).items()
        if str(value) in made and path and theirs.get(path) is not None and _may_be_id(path, value)
    }


def _may_be_id(path: Sequence[Any], value: Any) -> bool:
    """A new row's number may equal its quantity."""
    return not str(value).isdigit() or str(path[-1]).lower().endswith("id")


def _json_values(text: str, path: Path) -> Iterator[Any]:
    decoder, at = json.JSONDecoder(), 0
    while found := re.compile(r"\S").search(text, at):
        try:
            value, at = decoder.raw_decode(text, found.start())
        except json.JSONDecodeError as error:
            raise UsageError(
                f"{path}, line {error.lineno}: not valid JSON: {error.msg}. Expected {_FORM}."
            ) from None
        except RecursionError:
            raise UsageError(f"{path} nests too deeply to be a transcript.") from None
        yield value


def _messages_in(values: list[Any], path: Path) -> list[JsonObject]:
    found: Any = values[0] if len(values) == 1 else values
    if isinstance(found, list) and len(found) == 1 and isinstance(found[0], dict):
        found = found[0]
    if isinstance(found, dict):
        found = found.get("messages", [found])
    items = found if isinstance(found, list) else [found]
    if sum(isinstance(each, dict) and "messages" in each for each in items) > 1:
        raise UsageError(f"{path} holds {len(items)} conversations. Put one in a file of its own.")
    for number, each in enumerate(items, 1):
        if not isinstance(each, dict) or not isinstance(each.get("role"), str):
            raise UsageError(f"{path}: message {number} has no role. A transcript is {_FORM}.")
        if each["role"] not in _ROLES:
            raise UsageError(
                f"{path}: message {number} has the role {each['role']!r}. Use {', '.join(_ROLES)}."
            )
        parts = each.get("content") if isinstance(each.get("content"), list) else ()
        if any(isinstance(part, dict) and part.get("type") == "tool_use" for part in parts or ()):
            raise UsageError(f"{path}: message {number} is not in Chat Completions form.")
    return items


def _with_tool_calls(message: JsonObject) -> JsonObject:
    """The older form has one `function_call`."""
    if call := message.get("function_call"):
        return message | {"tool_calls": [{"function": call}]}
    return message


def _text(message: JsonObject) -> str:
    content = message.get("content") or ""
    if isinstance(content, list) and all(isinstance(p, dict) and "type" in p for p in content):
        return "".join(str(part.get("text") or "") for part in content)
    return content if isinstance(content, str) else json.dumps(content)


def _parsed(arguments: Any) -> Any:
    try:
        return json.loads(arguments) if isinstance(arguments, str) else arguments
    except (ValueError, RecursionError):
        return arguments
