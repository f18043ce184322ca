"""One episode of a workflow: its tools, on its own copy of the state."""

import json
from collections.abc import Mapping, Sequence
from contextlib import ExitStack, closing
from dataclasses import replace
from datetime import datetime
from typing import Any, NotRequired, TypedDict, cast

from thinkingbox_env.backends.backend import Backend, SharedCopy
from thinkingbox_env.backends.ids import given_values
from thinkingbox_env.backends.real_clock import RealClock
from thinkingbox_env.backends.session import ToolResult, ToolSpec
from thinkingbox_env.backends.tokens import TokenForms, Written, holds_anywhere, possible_tokens
from thinkingbox_env.errors import ToolError
from thinkingbox_env.jsondata import JsonObject
from thinkingbox_env.records.schema import FieldValues
from thinkingbox_env.records.transcript import Change, Message, ToolErrorKind
from thinkingbox_env.tasks.stand_ins import StandIn
from thinkingbox_env.threads import closed_with
from thinkingbox_env.workflows.toolset import Toolset


class WorkflowState(TypedDict):
    """A `State` as it is stored, with the episode's time."""

    tables: JsonObject
    generated: Mapping[str, Sequence[Any]]
    made_up: FieldValues
    definitions: Mapping[str, str | None]
    tokens: Mapping[str, str]
    now: str
    expected: NotRequired[list[JsonObject]]
    """The starting state and the references' outcomes, where a later replay could differ."""


class WorkflowSession:
    def __init__(
        self,
        backend: Backend,
        now: datetime,
        tools: Toolset,
        offered: Mapping[str, ToolSpec],
        tokens: TokenForms,
        timeout: float,
        stand_ins: Sequence[StandIn] = (),
    ) -> None:
        self.possible_tokens: list[Written] = []
        self.expected: list[JsonObject] | None = None
        self._tools, self._offered = tools, offered
        self._tokens = tokens
        self._given: set[str] = set()
        self._stand_ins, self._start = stand_ins, backend.tables
        self._handed_out: set[str] = set()
        self._may_write_late = tools.has_programs
        with ExitStack() as stack:
            self._copy = copy = stack.enter_context(closing(backend.open(now)))
            self._clock = (
                RealClock(now, cast(SharedCopy, copy).clock_lead()) if backend.is_shared else None
            )
            self._call = stack.enter_context(tools.running(copy, timeout))
            if self._may_write_late:
                self._changes(set())  # What a program writes as it starts is no call's doing.
            close = stack.pop_all().close
        self.close = closed_with(self, close) if backend.is_shared else close

    def list_tools(self) -> list[ToolSpec]:
        return list(self._offered.values())

    def call_tool(self, name: str, arguments: JsonObject) -> ToolResult:
        refusal: ToolErrorKind = "invalid_args"
        try:
            given = given_values([arguments, self._tools.plain_arguments(name, arguments)])
            refusal = "execution_error"
            self._gather_late_writes()
            if self._clock:
                self._clock.begin_call()
                self._may_write_late = True
            result = self._call(name, arguments)
        except ToolError as error:
            return ToolResult(json.dumps({"error": str(error)}, ensure_ascii=False), refusal, ())
        self._given = given = given - self._handed_out
        result = replace(result, changes=self._changes(given))
        self._tools.note(name, result)
        self._note_handed_out(name, result)
        return result

    def _note_handed_out(self, name: str, result: ToolResult) -> None:
        """A new id that a tool gave is no choice of the agent's, even when it is passed on."""
        for stand_in in (each for each in self._stand_ins if each.call == name):
            value = stand_in.value_in(Message(role="tool", content=result.content))
            if value and not result.error and value not in self._given:
                self._handed_out |= set() if holds_anywhere(self._start, value) else {value}

    def state(self) -> WorkflowState:
        self._gather_late_writes()
        state = self._clock.applied_to(self._copy.state()) if self._clock else self._copy.state()
        stored = self._tokens.marked_in(state, self.possible_tokens).to_json()
        stored |= {"now": self._copy.now.isoformat()}
        return cast(WorkflowState, stored | ({"expected": self.expected} if self.expected else {}))

    def _gather_late_writes(self) -> None:
        """They are graded with the rest, but no call is blamed for them."""
        if self._may_write_late:
            self._changes(self._given)

    def _changes(self, given: set[str]) -> tuple[Change, ...]:
        changes = self._copy.changes(given)
        changes = self._clock.follow(changes, given) if self._clock else changes
        self.possible_tokens += possible_tokens(changes, given)
        return changes
