"""A task file checked against its domain: the starting state, and what must come of it."""

from collections.abc import Collection, Sequence
from contextlib import closing
from datetime import datetime
from typing import TypeVar

from thinkingbox_env.backends.sql.backend import SqlBackend
from thinkingbox_env.backends.sql.seeding import Patch, typed_fields
from thinkingbox_env.backends.sql.tables import column_named, ignoring, table_named
from thinkingbox_env.backends.sql.values import to_json
from thinkingbox_env.errors import BackendError, TaskError, ToolError, did_you_mean
from thinkingbox_env.files.yaml_literal import Document
from thinkingbox_env.files.yaml_tree import Location
from thinkingbox_env.grading.checks import Forbid, Require
from thinkingbox_env.grading.expectation import Expectation
from thinkingbox_env.grading.schema import State
from thinkingbox_env.jsondata import JsonObject
from thinkingbox_env.tasks.task_file import DistractorFile, Step, TaskFile
from thinkingbox_env.tasks.variants import Draw, vary_document

Check = TypeVar("Check", Require, Forbid)

_MOST_DISTRACTOR_COPIES = 3


class WorkflowSetup:
    def __init__(
        self, backend: SqlBackend, file: TaskFile, document: Document, draw: Draw | None
    ) -> None:
        self._backend = backend
        self._file = file
        self._document = document
        self.start = backend.start(
            [*self._distractors(draw), Patch(file.patch, document, ("patch",))]
        )
        with document.blaming(("ignore",)):
            self.schema = ignoring(backend.schema, backend.database.tables, file.ignore)
        self._require = [self._typed(check, ("require", n)) for n, check in enumerate(file.require)]
        self._forbid = [self._typed(check, ("forbid", n)) for n, check in enumerate(file.forbid)]
        self._latest: tuple[datetime, Expectation] | None = None

    def actions(self, where: Location, steps: Sequence[Step]) -> list[JsonObject]:
        """The steps as actions, with each argument read by the type of its parameter."""
        actions = []
        for index, step in enumerate(steps):
            ((name, written),) = step.items()
            tool = self._backend.tools.get(name)
            if tool is None:
                hint = _one_of(name, self._backend.tools)
                raise self._document.error((*where, index), f"there is no tool {name!r}.{hint}")
            known = tool.spec.input_schema["properties"]
            for argument in (written or {}).keys() - known:
                problem = f"unknown argument.{_one_of(argument, known)}"
                raise self._document.error((*where, index, name, argument), problem)
            try:
                arguments = to_json(tool.read_arguments(written or {}), as_arguments=True)
            except ToolError as error:
                raise self._unfit((*where, index, name), written or {}, str(error)) from None
            actions.append({"type": "call_tool", "tool_name": tool.name, "arguments": arguments})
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

    def expectation(self, now: datetime) -> Expectation:
        """The references are replayed at the episode's own time, since tools record it."""
        latest = self._latest
        if latest is None or latest[0] != now:
            latest = self._latest = (now, self._expect(now))
        return latest[1]

    def _expect(self, now: datetime) -> Expectation:
        references: dict[Location, list[Step]] = {
            ("reference",): self._file.reference,
            **{("alternatives", n): steps for n, steps in enumerate(self._file.alternatives)},
        }
        outcomes = {
            where: self._replay(where, steps, now)
            for where, steps in references.items()
            if self._file.reference
        }
        expectation = Expectation(
            schema=self.schema,
            full_schema=self._backend.full_schema,
            initial=self.start.rows.tables,
            outcomes=list(outcomes.values()),
            require=self._require,
            forbid=self._forbid,
        )
        for where, outcome in outcomes.items():
            for finding in expectation.check(outcome.tables):
                raise self._document.error(where, f"it fails the task's checks: {finding.message}")
        return expectation

    def _replay(self, where: Location, steps: Sequence[Step], now: datetime) -> State:
        with closing(self._backend.open(self.start, now)) as session:
            for index, action in enumerate(self.actions(where, steps)):
                name = action["tool_name"]
                try:
                    result = session.call_tool(name, action["arguments"])
                except BackendError as error:
                    raise self._document.error((*where, index), str(error)) from error
                if result.error:
                    problem = (
                        f"the task is broken: step {index + 1}, {name}, fails: {result.content}"
                    )
                    raise self._document.error((*where, index), problem)
            state = session.state()
        return State(state["tables"], state["generated"])

    def _distractors(self, draw: Draw | None) -> list[Patch]:
        source = self._backend.distractors
        if draw is None or source is None:
            return []
        copies = range(1 + draw.below(_MOST_DISTRACTOR_COPIES))
        files = [source.validate(DistractorFile, vary_document(source, draw)) for _ in copies]
        return [Patch(file.patch, source, ("patch",)) for file in files]

    def _typed(self, check: Check, where: Location) -> Check:
        with self._document.blaming((*where, "table")):
            table = table_named(self._backend.database.tables, check.table)
        if isinstance(check, Forbid):
            with self._document.blaming((*where, "fields")):
                for name in check.fields:
                    column_named(table, name)
            if not table.primary_key and (check.fields or check.change == "update"):
                raise self._document.error(
                    where,
                    f"{table.name} has no primary key, so an update to it looks like a delete and "
                    "an insert. Forbid `change: delete` instead.",
                )
        values = {
            part: to_json(typed_fields(table, written, self._document, (*where, part)))
            for part, written in check
            if isinstance(written, dict)
        }
        return check.model_copy(update=values)


def _one_of(name: str, known: Collection[str]) -> str:
    return did_you_mean(name, known) or (f" Use {', '.join(known)}." if known else "")
