"""The tools that one task's agent gets, and a task file's ways of naming them."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from fnmatch import fnmatchcase
from typing import Any

from thinkingbox_env.backends.faults import FaultPlan, FixedFaults
from thinkingbox_env.backends.lookup import is_glob
from thinkingbox_env.errors import TaskError, ToolError, one_of
from thinkingbox_env.files.yaml_literal import Document
from thinkingbox_env.files.yaml_tree import Location
from thinkingbox_env.jsondata import JsonObject
from thinkingbox_env.records.transcript import ToolCall
from thinkingbox_env.workflows.json_arguments import takes_object
from thinkingbox_env.workflows.task_file import WrittenCall, WrittenFault
from thinkingbox_env.workflows.toolset import Toolset


class OfferedTools:
    def __init__(self, tools: Toolset, chosen: Sequence[str] | None, document: Document) -> None:
        self._tools, self._document = tools, document
        with document.blaming(("tools",)):
            names = tools.specs if chosen is None else self.matching(chosen)
        self.specs = {name: spec for name, spec in tools.specs.items() if name in names}

    def matching(self, patterns: Sequence[str]) -> list[str]:
        """Among all of the domain's tools. Raises `TaskError` for a pattern that fits none."""
        found: list[str] = []
        for pattern in patterns:
            if not (fitting := [name for name in self._tools.specs if fnmatchcase(name, pattern)]):
                problem = "no tool matches" if is_glob(pattern) else "there is no tool"
                raise TaskError(f"{problem} {str(pattern)!r}.{one_of(pattern, self._tools.specs)}")
            found += fitting
        return list(dict.fromkeys(found))

    def parameters(self, name: str) -> JsonObject:
        properties: JsonObject = self._tools.specs[name].input_schema.get("properties", {})
        return properties

    def takes(self, name: str, argument: str) -> bool:
        schema = self._tools.specs[name].input_schema
        is_open = schema.get("additionalProperties", False) is not False
        return is_open or argument in self.parameters(name)

    def takes_mapping(self, name: str, argument: str) -> bool:
        return takes_object(
            self.parameters(name).get(argument), self._tools.specs[name].input_schema
        )

    def typed(self, name: str, argument: str, written: Any) -> Any:
        """Raises `ValueError` if the tool could not take it."""
        try:
            return (
                written if written is None else self._tools.plain_argument(name, argument, written)
            )
        except ToolError as error:
            raise ValueError(f"{name} cannot take that: {error}. Found {written!r}.") from None

    def as_read(self, call: ToolCall) -> JsonObject:
        """An agent's arguments, as far as the tool can read them, with its defaults."""
        if call.name not in self._tools.specs:
            return call.arguments
        known = self.parameters(call.name).items()
        defaults = {n: p["default"] for n, p in known if isinstance(p, dict) and "default" in p}
        read = defaults | call.arguments
        for argument in (each for each in read if self.takes(call.name, each)):
            with suppress(ValueError):
                read[argument] = self.typed(call.name, argument, read[argument])
        return read

    def actions(self, where: Location, steps: Sequence[WrittenCall]) -> list[JsonObject]:
        """The steps as actions, with each argument read by the type of its parameter."""
        actions = []
        for index, step in enumerate(steps):
            ((name, written),) = step.items()
            if name not in self.specs:
                problem = f"there is no tool {name!r}.{one_of(name, self.specs)}"
                if name in self._tools.specs:
                    problem = f"{name} is not among this task's tools."
                raise self._document.error((*where, index), problem)
            for argument in (each for each in written or () if not self.takes(name, each)):
                problem = f"unknown argument.{one_of(argument, self.parameters(name))}"
                raise self._document.error((*where, index, name, argument), problem)
            try:
                arguments = self._tools.plain_arguments(name, written or {})
            except ToolError as error:
                raise self._unfit((*where, index, name), written or {}, str(error)) from None
            actions.append({"type": "call_tool", "tool_name": str(name), "arguments": arguments})
        return actions

    def _unfit(self, where: Location, written: JsonObject, problem: str) -> TaskError:
        """Point at the argument that the tool's refusal names."""
        for argument, value in written.items():
            if f" {argument}: " in problem:
                unset = str(value).startswith("$")
                hint = " Define it under vary.values, or drop the $." if unset else ""
                return self._document.error(
                    (*where, argument), f"{problem}. Found {value!r}.{hint}"
                )
        return self._document.error(where, f"{problem}.")

    def faults(self, written: Any) -> FaultPlan | FixedFaults | None:
        if not isinstance(written, list):
            with self._document.blaming(("faults",)):
                if plan := FaultPlan.parse(written):
                    self.matching([plan.tools])
            return plan
        calls: defaultdict[str, list[str | None]] = defaultdict(list)
        for index, entry in enumerate(written):
            fault = self._document.validate(WrittenFault, entry, ("faults", index))
            with self._document.blaming(("faults", index, "call")):
                for name in self.matching(fault.call):
                    calls[name] += [*[None] * fault.skip, *[fault.kind] * fault.times]
        return FixedFaults(dict(calls)) if calls else None
