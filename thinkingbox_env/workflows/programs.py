"""The user's own programs as tools, and the checks that keep them from the real records."""

import re
import threading
import time
import warnings
from abc import ABC, abstractmethod
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Protocol, cast
from urllib.parse import unquote, urlsplit

from thinkingbox_env.backends.backend import Copy, SharedCopy
from thinkingbox_env.backends.session import ToolResult, ToolSpec
from thinkingbox_env.errors import BackendError, SystemStopError, TaskError, did_you_mean
from thinkingbox_env.files.yaml_literal import Unquoted
from thinkingbox_env.jsondata import JsonObject
from thinkingbox_env.limits import DEFAULT_TOOL_TIMEOUT_SECONDS
from thinkingbox_env.records.naming import looks_read_only
from thinkingbox_env.workflows.json_arguments import example_arguments, typed_by_schema
from thinkingbox_env.workflows.refusals import reports_error
from thinkingbox_env.workflows.toolset import Call, FunctionTools

_MOST_PROBES = 8
_READING_NAME = re.compile(
    r"(get|list|search|find|lookup)(?![a-z])(?!.*(_or_|_and_|Or[A-Z]|And[A-Z]))"
)


@dataclass(frozen=True)
class Place:
    """What a program is started with."""

    folder: Path
    source: str | None
    """The real database's URL or path, which it must never be given."""
    database_url: str = ""
    timeout: float = DEFAULT_TOOL_TIMEOUT_SECONDS

    def without_password(self, text: str) -> str:
        """Only where it stands as one, since it may also be a common word."""
        secret = urlsplit(self.database_url).password or ""
        for form in map(re.escape, filter(None, {secret, unquote(secret)})):
            found = rf"(:(?={form}@)|(?i:password)\W{{1,6}}?){form}(?!\w)"
            text = re.sub(found, r"\1[redacted]", text)
        return text


class RunningProgram(Protocol):
    specs: list[ToolSpec]
    only_reads: dict[str, bool]
    """For the tools of which it says."""

    def processes(self) -> list[int]: ...

    def call(self, name: str, arguments: JsonObject) -> ToolResult:
        """Raises `BackendError` if it crashes, hangs or fails."""


class Program(ABC):
    """An MCP server or a service whose tools act on the episode's copy."""

    tools: Sequence[str] | None
    """Those that the agent gets. None is all."""
    database: str | None
    """For one that is running already: the name of the one copy that it is connected to."""
    settle: float
    check: bool

    @abstractmethod
    def running(self, place: Place) -> AbstractContextManager[RunningProgram]: ...

    @abstractmethod
    def code_files(self, folder: Path) -> set[Path]:
        """Its own, as far as they can be told, so that an edit refuses a resume."""


class ProgramTools:
    """Programs' tools beside a domain's functions. Each is started once here, to be tried."""

    has_programs = True

    def __init__(
        self, functions: FunctionTools, programs: Sequence[Program], place: Place, trial: Copy
    ) -> None:
        self._specs = dict(functions.specs)
        self.specs: Mapping[str, ToolSpec] = self._specs
        self._functions, self._programs, self._place = functions, programs, place
        self._owners: dict[str, Program] = {}
        self._writing: set[str] = set()
        self._unconfirmed: set[Program] = set()
        self._unproven = {program for program in programs if program.check}
        self._proving = threading.RLock()
        self._stop: SystemStopError | None = None
        copy = cast(SharedCopy, trial)
        for program in programs:
            try:
                self._try(program, copy)
            except BackendError as error:
                if program.database is None:
                    raise
                ready = f"Its database, {program.database}, is ready: start the service on that."
                raise BackendError(f"{error} {ready}") from None

    def plain_arguments(self, name: str, written: JsonObject) -> JsonObject:
        if name not in self._owners:
            return self._functions.plain_arguments(name, written)
        typed: JsonObject = typed_by_schema(written, self.specs[name].input_schema)
        return typed

    def plain_argument(self, name: str, argument: str, written: Any) -> Any:
        if name not in self._owners:
            return self._functions.plain_argument(name, argument, written)
        # A server may well take "100" for a number, so a check must too.
        loose = Unquoted(written) if isinstance(written, str) else written
        return self.plain_arguments(name, {argument: loose})[argument]

    @contextmanager
    def running(self, given: Copy, timeout: float) -> Iterator[Call]:
        self._refuse_if_stopped()
        copy = cast(SharedCopy, given)
        place = replace(self._place, database_url=copy.url, timeout=timeout)
        with ExitStack() as stack:
            of_functions = stack.enter_context(self._functions.running(copy, timeout))
            started = {each: stack.enter_context(each.running(place)) for each in self._programs}

            def call(name: str, arguments: JsonObject) -> ToolResult:
                self._refuse_if_stopped()
                if (program := self._owners.get(name)) is None:
                    return of_functions(name, arguments)
                result = started[program].call(name, arguments)
                result = replace(result, content=place.without_password(result.content))
                time.sleep(program.settle)
                if result.error is None and reports_error(
                    result.content, name, arguments, copy.tables
                ):
                    return replace(result, error="execution_error")
                return result

            yield call

    @contextmanager
    def trying_reference(self, steps: Collection[str]) -> Iterator[None]:
        """Until a program's write has arrived in a copy, its references go one at a time."""
        with ExitStack() as stack:
            if self._unproven:
                stack.enter_context(self._proving)
            yield
            for name in self._writing.intersection(steps):
                if self._owners[name] in self._unproven:
                    self._halt(self._owners[name], f"The reference called {name}")

    def note(self, name: str, result: ToolResult) -> None:
        if (program := self._owners.get(name)) is None:
            return
        if result.changes:
            self._unproven.discard(program)
            self._unconfirmed.discard(program)
        elif program in self._unconfirmed and name in self._writing and not result.error:
            self._halt(program, f"{name} succeeded")

    def _try(self, program: Program, copy: SharedCopy) -> None:
        with program.running(replace(self._place, database_url=copy.url)) as running:
            self._offer(program, running)
            copy.changes(set())
            if altered := copy.state().definitions:
                raise TaskError(
                    f"{program} changes the schema as it starts ({', '.join(list(altered)[:5])}), "
                    "and new tables and columns would not be graded. Migrate the source first."
                )
            if program.check and not _uses(copy, program, running):
                self._unconfirmed.add(program)
                warnings.warn(
                    f"No tool of {program} could show that it uses its copy without writing. Its "
                    "first write is checked instead.",
                    stacklevel=2,
                )

    def _offer(self, program: Program, running: RunningProgram) -> None:
        served = {spec.name: spec for spec in running.specs}
        for name in served if program.tools is None else program.tools:
            if name not in served:
                hint = did_you_mean(name, served) or f" It has {', '.join(served)}."
                raise TaskError(f"{program} has no tool {name!r}.{hint}")
            if name in self.specs:
                raise TaskError(f"Two tools are named {name}. Narrow a program with tools=[...].")
            self._specs[name], self._owners[name] = served[name], program
            # Lower case keeps `checkOut` one word: a write that passes for a read goes unchecked.
            if not (_surely_reads(name, running) or looks_read_only(name.lower())):
                self._writing.add(name)

    def _halt(self, program: Program, what: str) -> None:
        self._stop = SystemStopError(
            f"{what}, but no write arrived in the episode's copy. {program} may be writing to real "
            "records, so nothing more is run: check where it takes its database from. If it writes "
            "after answering, give it settle=SECONDS; if that tool writes nothing, check=False."
        )
        raise self._stop

    def _refuse_if_stopped(self) -> None:
        if self._stop is not None:
            raise SystemStopError(str(self._stop))


def _uses(copy: SharedCopy, program: Program, running: RunningProgram) -> bool:
    """False if that cannot be told without a write. Raises if it does not."""
    offered = [s for s in running.specs if program.tools is None or s.name in program.tools]
    readers = [spec for spec in offered if _surely_reads(spec.name, running)]
    readers.sort(key=lambda spec: len(spec.input_schema.get("required", ())))
    unmoved = []
    for spec in readers[:_MOST_PROBES]:
        if copy.has_visitors(running.processes()):
            return True
        first = _tried(running, spec)
        if copy.has_visitors(running.processes()):
            return True
        # A refusal may differ each time by itself, as with a request's id.
        if first.error and _tried(running, spec) != first:
            continue
        with copy.hidden():
            second = _tried(running, spec)
        if second.error and second != first:
            return True
        unmoved += [] if first.error else [spec.name]
    if unmoved:
        raise SystemStopError(
            f"{program} does not use the database that it was given: it answered "
            f"{', '.join(unmoved)} while that was out of reach. It could write to real records, so "
            "nothing is run. Check where it takes its database from, such as a .env file. If those "
            "tools need no database, give it check=False."
        )
    return copy.has_visitors(running.processes())


def _tried(running: RunningProgram, spec: ToolSpec) -> ToolResult:
    try:
        return running.call(spec.name, example_arguments(spec.input_schema))
    except BackendError:
        return ToolResult("It failed.", "execution_error")


def _surely_reads(name: str, running: RunningProgram) -> bool:
    """A probe may reach the real records, so a name such as `mark_all_read` is not enough."""
    return running.only_reads.get(name, _READING_NAME.match(name) is not None)
