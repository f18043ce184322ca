"""A task file checked against its domain: the starting state, and what must come of it."""

import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing
from datetime import datetime
from typing import Any, NamedTuple

from thinkingbox_env.backends.backend import Patch
from thinkingbox_env.backends.lookup import ignoring
from thinkingbox_env.backends.real_clock import real_time
from thinkingbox_env.backends.tokens import TokenForms, Written, swapped
from thinkingbox_env.errors import BackendError
from thinkingbox_env.files.yaml_literal import Document
from thinkingbox_env.files.yaml_tree import Location
from thinkingbox_env.grading.changes import changes_between
from thinkingbox_env.grading.expectation import Expectation
from thinkingbox_env.grading.expected_records import ExpectedRecords
from thinkingbox_env.jsondata import JsonObject, leaves
from thinkingbox_env.lazy import once
from thinkingbox_env.limits import DEFAULT_TOOL_TIMEOUT_SECONDS
from thinkingbox_env.records.naming import looks_read_only
from thinkingbox_env.records.schema import State
from thinkingbox_env.records.transcript import Change, Message, ToolCall
from thinkingbox_env.tasks.stand_ins import filled_in, marked, real_values
from thinkingbox_env.workflows.check_reader import CheckReader
from thinkingbox_env.workflows.dead_checks import dead_checks, unused_acceptances
from thinkingbox_env.workflows.loaded_domain import LoadedDomain
from thinkingbox_env.workflows.offered_tools import OfferedTools
from thinkingbox_env.workflows.session import WorkflowSession
from thinkingbox_env.workflows.stand_in_reader import StandInReader
from thinkingbox_env.workflows.task_file import DistractorFile, TaskFile, WrittenCall
from thinkingbox_env.workflows.variants import Draw, vary_document

_MOST_DISTRACTOR_COPIES = 3
_HALF_HOUR = 1800


class _Replay(NamedTuple):
    outcome: State
    transcript: list[Message]
    possible_tokens: list[Written]
    errors: list[str]
    """Those of steps that wrote all the same."""

    @property
    def writes(self) -> list[Change]:
        return [change for message in self.transcript for change in message.changes or ()]


class WorkflowSetup:
    """A workflow's three parts, put together: its state, its tools and its expectation."""

    def __init__(
        self, domain: LoadedDomain, file: TaskFile, document: Document, draw: Draw | None
    ) -> None:
        self.cautions: list[str] = []
        self._domain = domain
        self._file = file
        self._document = document
        self.now = file.now or domain.now
        self.patches = [*self._distractors(draw), Patch(file.patch, document, ("patch",))]
        self._backend = domain.backend.patched(self.patches, self.now)
        with document.blaming(("ignore",)):
            self.schema = ignoring(domain.full_schema, [*domain.declared.ignore, *file.ignore])
        self.tools = OfferedTools(domain.tools, file.tools, document)
        self.faults = self.tools.faults(file.faults)
        self._references: dict[Location, list[WrittenCall]] = {
            ("reference",): file.reference,
            **{("alternatives", n): steps for n, steps in enumerate(file.alternatives)},
        }
        self.stand_ins = StandInReader(file, document, self._references)
        self._checks = CheckReader(domain, file, document, self._backend, self.schema, self.tools)
        self.requirements = self._checks.requirements
        self._latest: tuple[object, ExpectedRecords] | None = None
        self._replaying = threading.Lock()
        self._tokens = TokenForms(self._backend.tables)

    def actions(self, where: Location) -> list[JsonObject]:
        actions = self.tools.actions(where, self._references[where])
        return [marked(action, self.stand_ins.all) for action in actions]

    def dead_checks(self) -> list[str]:
        found = dead_checks(self._checks, self._expectation(self.now), self.tools.specs)
        return [str(self._document.error(where, cause)) for where, cause in found]

    @once
    def writing_tools(self) -> set[str]:
        """Those with which a reference writes."""
        transcripts = self._expectation(self.now).transcripts
        return {str(m.tool_name) for each in transcripts for m in each if m.changes}

    def open(self, now: datetime, timeout: float) -> WorkflowSession:
        # A broken reference is reported before the agent spends anything on the task.
        expectation = self._expectation(now, timeout)
        session = self._session(now, timeout)
        if self._backend.is_shared:
            states = [State(expectation.initial), *expectation.outcomes]
            session.expected = [state.to_json() for state in states]
        return session

    def expectation_of(self, state: Mapping[str, Any]) -> Expectation:
        """An episode on a real clock is graded against the outcomes of its own day."""
        now = datetime.fromisoformat(state["now"])
        if "expected" not in state:
            return self._expectation(now)
        start, *outcomes = (self.state_from(each) for each in state["expected"])
        latest = self._latest[1] if self._latest else None
        if latest and [start.tables, *outcomes] == [latest.initial, *latest.outcomes]:
            return latest
        schema = self._domain.full_schema
        writes = [
            c for each in outcomes for c in changes_between(schema, start.tables, each.tables)
        ]
        return ExpectedRecords(
            self.schema, schema, start.tables, outcomes, self.requirements, writes
        )

    def state_from(self, stored: Mapping[str, Any]) -> State:
        return State.from_json(stored, self._backend.tables)

    def _expectation(
        self, now: datetime, timeout: float = DEFAULT_TOOL_TIMEOUT_SECONDS
    ) -> ExpectedRecords:
        """The references are replayed at the episode's own time, since tools record it."""
        # Every zone's date turns at a half hour or a whole one.
        moment = (now, real_time() // _HALF_HOUR if self._backend.is_shared else None)
        with self._replaying:
            if self._latest is None or self._latest[0] != moment:
                self._latest = (moment, self._expect(now, timeout))
            return self._latest[1]

    def _session(self, now: datetime, timeout: float) -> WorkflowSession:
        tools, offered = self._domain.tools, self.tools.specs
        return WorkflowSession(
            self._backend, now, tools, offered, self._tokens, timeout, self.stand_ins.all
        )

    def _expect(self, now: datetime, timeout: float) -> ExpectedRecords:
        replays = {
            where: self._as_checks_name_it(self._with_tokens(where, steps, now, timeout))
            for where, steps in self._references.items()
            if self._file.reference
        }
        outcomes = [replay.outcome for replay in replays.values()]
        if self._file.expect == "no_change" and not replays:
            outcomes = [State(self._backend.tables)]
        expectation = ExpectedRecords(
            schema=self.schema,
            full_schema=self._domain.full_schema,
            initial=self._backend.tables,
            outcomes=outcomes,
            requirements=self.requirements,
            writes=[change for replay in replays.values() for change in replay.writes],
            transcripts=[replay.transcript for replay in replays.values()],
        )
        with self._document.blaming(("accept",)):
            list(unused_acceptances(expectation))
        for where, replay in replays.items():
            for finding in expectation.check(replay.outcome, replay.transcript):
                problem = f"it fails the task's checks: {finding.message}"
                if self._checks.literal_mappings:
                    problem += " For a matcher in a JSON column, add `format: 2`."
                raise self._document.error(where, problem)
            for change in self._graded_changes(replay) if self._file.expect else ():
                problem = f"it writes to {change.table}, although the task expects no change."
                raise self._document.error(where, problem)
        if replays:
            errors = [error for replay in replays.values() for error in replay.errors]
            self.cautions = [*errors, *self._unseen_effect(replays["reference",], expectation)]
        return expectation

    def _as_checks_name_it(self, replay: _Replay) -> _Replay:
        """A check names a generated key as the reference has it, so that takes the stand-in."""
        values = real_values(self.stand_ins.all, replay.transcript)
        if not (names := self.stand_ins.for_checks(values, replay.outcome)):
            return replay
        outcome = self.state_from(swapped(replay.outcome.to_json(), names))
        messages = (swapped(each.model_dump(mode="json"), names) for each in replay.transcript)
        return replay._replace(outcome=outcome, transcript=[Message(**each) for each in messages])

    def _graded_changes(self, replay: _Replay) -> list[Change]:
        changes = changes_between(self.schema, self._backend.tables, replay.outcome.tables)
        return [
            change
            for change in changes
            if change.kind != "update" or change.after.keys() - self.schema[change.table].ignored
        ]

    def _unseen_effect(self, replay: _Replay, expectation: ExpectedRecords) -> Iterator[str]:
        tools = list(dict.fromkeys(name for step in self._file.reference for name in step))
        if self._file.expect or (self._file.rubrics and all(map(looks_read_only, tools))):
            return
        start = self._backend.tables
        if replay.outcome.definitions or self._graded_changes(replay):
            return
        if any(check.subject != "table" for check in self._file.require):
            return
        if expectation.check(State(start), ()):
            return
        changes = changes_between(self._domain.full_schema, start, replay.outcome.tables)
        if changes:
            cause = "It writes only what the task or its domain ignores."
        elif replay.writes:
            cause = "Its steps undo each other."
        else:
            cause = (
                f"Its tools ({', '.join(tools)}) wrote nothing to the domain's database, "
                "and what they do elsewhere, as in an outside service, cannot be seen. "
                "Grade it with `require: [{call: ..., with: ...}]`."
            )
        yield f"its reference changes no graded record, so doing nothing passes. {cause}"

    def _with_tokens(
        self, where: Location, steps: Sequence[WrittenCall], now: datetime, timeout: float
    ) -> _Replay:
        """A tool may act outside the database, so it runs again only to explain an odd value."""
        first = self._replay(where, steps, now, timeout)
        known = {value for _, value in leaves([first.outcome.generated, first.outcome.made_up])}
        if odd := [
            each
            for each in first.possible_tokens
            if each.table in self.schema
            and each.field not in self.schema[each.table].ignored
            and each.text not in known
            and each.text not in self._known_text
        ]:
            self._tokens.learn(odd, self._replay(where, steps, now, timeout).possible_tokens)
        return first._replace(outcome=self._tokens.marked_in(first.outcome, odd))

    @once
    def _known_text(self) -> str:
        file = self._file
        return f"{file.reference} {file.alternatives} {file.patch} {self._domain.code}"

    def _replay(
        self, where: Location, steps: Sequence[WrittenCall], now: datetime, timeout: float
    ) -> _Replay:
        transcript: list[Message] = []
        errors = []
        trying = self._domain.tools.trying_reference([name for step in steps for name in step])
        with trying, closing(self._session(now, timeout)) as session:
            for index, written in enumerate(self.actions(where)):
                action = filled_in(written, transcript)
                name = action["tool_name"]
                try:
                    result = session.call_tool(name, action["arguments"])
                except BackendError as error:
                    raise self._document.error((*where, index), str(error)) from error
                if result.error:
                    problem = f"step {index + 1}, {name}, fails: {result.content}"
                    # A refusal that is put on record may be the very thing that the task wants.
                    if not result.changes:
                        problem += self.stand_ins.advice(written, transcript)
                        raise self._document.error(
                            (*where, index), f"the task is broken: {problem}"
                        )
                    errors.append(f"its reference may be broken: {problem}")
                call = ToolCall(id=f"step_{index + 1}", name=name, arguments=action["arguments"])
                transcript += [
                    Message(role="assistant", tool_calls=(call,)),
                    result.answering(call),
                ]
                self.stand_ins.check_answers(transcript)
            return _Replay(
                State.from_json(session.state(), self._backend.tables),
                transcript,
                session.possible_tokens,
                errors,
            )

    def _distractors(self, draw: Draw | None) -> list[Patch]:
        source = self._domain.distractors
        if draw is None or source is None:
            return []
        copies = range(1 + draw.below(_MOST_DISTRACTOR_COPIES))
        varied = (vary_document(source, draw, self._domain.select) for _ in copies)
        files = [source.validate(DistractorFile, each) for each in varied]
        return [Patch(file.patch, source, ("patch",)) for file in files]
