"""What a reference writes for an id that differs in each episode, and how the real one is found."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from thinkingbox_env.backends.tokens import swapped
from thinkingbox_env.grading.conduct import result_of
from thinkingbox_env.jsondata import JsonObject, JsonPath, leaves
from thinkingbox_env.records.transcript import Message


@dataclass(frozen=True)
class StandIn:
    text: str
    call: str
    skip: int = 0
    field: str = ""
    matches: str = ""

    def value_in(self, answer: Message) -> str | None:
        value: Any = answer.withheld or answer.content
        if self.field or not self.matches:
            fields = {dotted(path): leaf for path, leaf in leaves(result_of(answer))}
            value = fields.get(self.field)
        if value is None or not self.matches:
            return None if value in (None, "") else str(value)
        found = re.search(self.matches, str(value))
        return found[1] if found else None

    def source_in(self, messages: Iterable[Message]) -> Message | None:
        """A call that failed and wrote nothing does not count, so a retry moves nothing."""
        answers = (each for each in messages if each.tool_name == self.call)
        counted = [each for each in answers if not each.tool_error or each.changes]
        return counted[self.skip] if self.skip < len(counted) else None


class ReferenceAction(dict[str, Any]):
    """An action of the task's own. No agent can make one, so no agent's id is ever replaced."""

    def __init__(self, action: JsonObject, stand_ins: Sequence[StandIn] = ()) -> None:
        super().__init__(action)
        self.stand_ins = stand_ins


def marked(action: JsonObject, stand_ins: Sequence[StandIn]) -> JsonObject:
    return ReferenceAction(action, stand_ins) if stand_ins else action


def filled_in(action: Any, messages: Sequence[Message]) -> Any:
    """A reference's action with the ids that this episode gave. Any other stays as it is."""
    if not isinstance(action, ReferenceAction):
        return action
    return with_swaps(action, real_values(action.stand_ins, messages))


def real_values(stand_ins: Iterable[StandIn], messages: Sequence[Message]) -> dict[str, str]:
    return {
        each.text: value
        for each in stand_ins
        if (source := each.source_in(messages)) and (value := each.value_in(source))
    }


def with_swaps(action: JsonObject, swaps: Mapping[str, str]) -> JsonObject:
    """Only what is passed or said changes, and never a tool's name or a call's id."""
    changed: JsonObject = {
        n: swapped(action[n], swaps) for n in ("arguments", "content") if n in action
    }
    if batch := action.get("parallel_tool_calls"):
        changed["parallel_tool_calls"] = [with_swaps(call, swaps) for call in batch]
    return {**action, **changed}


def dotted(path: JsonPath) -> str:
    return ".".join(map(str, path))
