"""A task file's checks, read against its domain's tables, tools and functions."""

import inspect
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from pydantic import NonNegativeInt, TypeAdapter, ValidationError

from thinkingbox_env.backends.backend import Backend
from thinkingbox_env.backends.lookup import is_glob, places_matching, table_named, tables_matching
from thinkingbox_env.errors import BrokenCheckError, TaskError, one_of
from thinkingbox_env.files.yaml_literal import Document, typed_as_json
from thinkingbox_env.files.yaml_tree import Location
from thinkingbox_env.grading.accepting import Accepted
from thinkingbox_env.grading.checks import Forbid, Require
from thinkingbox_env.grading.code_checks import CodeCheck
from thinkingbox_env.grading.conduct import Calls, ForbiddenDeed, RequiredDeed, Words
from thinkingbox_env.grading.matcher_syntax import (
    holds_mappings,
    is_matcher,
    read_matcher,
    read_part,
    read_wanted,
)
from thinkingbox_env.grading.matchers import Matcher
from thinkingbox_env.grading.requirements import Requirements
from thinkingbox_env.grading.rubrics import Rubric
from thinkingbox_env.jsondata import JsonObject
from thinkingbox_env.records.schema import Schema
from thinkingbox_env.workflows.loaded_domain import LoadedDomain
from thinkingbox_env.workflows.offered_tools import OfferedTools
from thinkingbox_env.workflows.task_file import TaskFile
from thinkingbox_env.workflows.written_checks import (
    WrittenCalls,
    WrittenCheck,
    WrittenForbid,
    WrittenRequire,
)

Check = Require | Forbid | RequiredDeed | ForbiddenDeed | CodeCheck


class CheckReader:
    def __init__(
        self,
        domain: LoadedDomain,
        file: TaskFile,
        document: Document,
        backend: Backend,
        graded: Schema,
        tools: OfferedTools,
    ) -> None:
        self._domain, self._file, self._document = domain, file, document
        self._backend, self._graded, self._tools = backend, graded, tools
        self.literal_mappings: list[Location] = []
        """Where what looks like a matcher is a JSON column's value, as format 1 has it."""
        try:
            self.checks: dict[Location, list[Check]] = {
                ("require", at): [self._required(check, ("require", at))]
                for at, check in enumerate(file.require)
            }
            for at, check in enumerate(file.forbid):
                self.checks["forbid", at] = self._forbidden(check, ("forbid", at))
            self.accept = self._accepted()
        except TaskError as error:
            raise BrokenCheckError(str(error)) from None

    @property
    def requirements(self) -> Requirements:
        checks = [check for listed in self.checks.values() for check in listed]
        return Requirements(
            require=[check for check in checks if isinstance(check, Require)],
            forbid=[check for check in checks if isinstance(check, Forbid)],
            conduct=[check for check in checks if isinstance(check, RequiredDeed | ForbiddenDeed)],
            functions=[check for check in checks if isinstance(check, CodeCheck)],
            accept=self.accept,
            rubrics=[Rubric(each.ask, each.sees) for each in self._file.rubrics],
            allows_no_other_change=self._file.expect == "no_other_change",
            read_arguments=self._tools.as_read,
        )

    def _required(self, check: WrittenRequire, where: Location) -> Check:
        if check.subject == "check":
            return self._function(check, where)
        with self._document.blaming((*where, "count")):
            count = None if check.count is None else read_wanted(check.count, _whole_number)
        if check.subject != "table":
            subject, before, after = self._conduct(check, where)
            if isinstance(subject, Calls) and subject.tools.keys().isdisjoint(self._tools.specs):
                problem = f"{subject.label} is not among this task's tools."
                raise self._document.error((*where, "call"), problem)
            return RequiredDeed(subject, before, after, count)
        parts = {"where": check.where, "fields": check.fields}
        first, *others = (
            Require(table, count=count, **self._row_values(table, parts, where))
            for table in self._tables(check, where, [*check.where, *check.fields])
        )
        return Require(first.table, first.where, count, first.fields, others)

    def _forbidden(self, check: WrittenForbid, where: Location) -> list[Check]:
        if check.subject != "table":
            conduct = self._conduct(check, where, check.unless)
            return [ForbiddenDeed(*conduct, more_than=check.more_than)]
        parts = {"where": check.where, "unless": check.unless}
        checks: list[Check] = []
        # A table of a glob that lacks the fields of `unless` has no row to spare.
        for table in self._tables(check, where, [*check.where, *check.fields], check.unless):
            with self._document.blaming((*where, "fields")):
                schema = table_named(self._backend.schema, table, *check.fields)
            if not schema.key and (check.fields or check.change == "update"):
                raise self._document.error(
                    where,
                    f"{table} has no primary key, so an update to it looks like a delete and "
                    "an insert. Forbid `change: delete` instead.",
                )
            can_spare = table == check.table or check.unless.keys() <= set(schema.fields)
            values = self._row_values(table, parts if can_spare else {"where": check.where}, where)
            fields = list(map(str, check.fields))
            checks.append(
                Forbid(table, change=check.change, fields=fields, ever=check.ever, **values)
            )
        return checks

    def _tables(
        self, check: WrittenCheck, where: Location, fields: Sequence[str], some: Any = ()
    ) -> list[str]:
        """A glob leaves out the ignored tables. One of the rest must also have `some`."""
        pattern = str(check.table)
        with self._document.blaming((*where, "table")):
            if pattern in self._backend.schema or not is_glob(pattern):
                return tables_matching(self._backend.schema, pattern)
            tables_matching(self._graded, pattern, *fields, *some)
            return tables_matching(self._graded, pattern, *fields)

    def _row_values(
        self, table: str, parts: dict[str, JsonObject], where: Location
    ) -> dict[str, Any]:
        values: defaultdict[str, JsonObject] = defaultdict(dict)
        for part, written in parts.items():
            for field, value in written.items():
                with self._document.blaming(place := (*where, part, field)):
                    table_named(self._backend.schema, table, field)
                    typed = partial(self._backend.as_stored, table, field)
                    is_literal = (
                        self._file.format == 1 and is_matcher(value) and holds_mappings(typed)
                    )
                    self.literal_mappings += [place] if is_literal else []
                    values[part][str(field)] = (
                        typed(value) if is_literal else read_wanted(value, typed)
                    )
        return values

    def _accepted(self) -> Accepted:
        accept: defaultdict[str, dict[str, Matcher]] = defaultdict(dict)
        for entry, written in self._file.accept.items():
            with self._document.blaming(("accept", entry)):
                for table, field in self._accepted_places(entry):
                    typed = partial(self._backend.as_stored, table, field)
                    wanted = read_matcher(written, typed) if is_matcher(written) else None
                    accept[table][field] = wanted or Matcher(
                        {"equals": read_wanted(written, typed)}
                    )
        return dict(accept)

    def _accepted_places(self, entry: str) -> list[tuple[str, str]]:
        places = [place for place in places_matching(self._backend.schema, entry) if place[1]]
        if not places:
            raise TaskError(f"name a field, as in {entry}.amount. To leave a table out, ignore it.")
        graded = self._graded
        if not (kept := [(t, f) for t, f in places if t in graded and f not in graded[t].ignored]):
            raise TaskError(f"{entry} is ignored, so any value passes. Check it under require.")
        return kept

    def _conduct(
        self, check: WrittenCheck, where: Location, unless: JsonObject | None = None
    ) -> tuple[Calls | Words, Calls | None, Calls | None]:
        subject: Calls | Words
        if check.subject == "say":
            with self._document.blaming((*where, "say")):
                is_text = not isinstance(check.say, dict)
                written = {"contains": check.say} if is_text else check.say
                subject = Words(read_wanted(written, _text), whole_numbers=is_text)
        else:
            subject = self._calls(check, where, unless or {})
        own = subject.tools if isinstance(subject, Calls) else ()
        before, after = (
            self._calls(each, (*where, part), {}, list(own)) if each else None
            for part, each in (("before", check.before), ("after", check.after))
        )
        return subject, before, after

    def _calls(
        self,
        check: WrittenCheck | WrittenCalls,
        where: Location,
        unless: JsonObject,
        besides: Sequence[str] = (),
    ) -> Calls:
        """A glob leaves out the tools that lack the arguments, and those in `besides`."""
        with self._document.blaming((*where, "call")):
            names = self._tools.matching(check.call)
        named = [*check.arguments, *unless]
        chosen = [
            name
            for name in names
            if name in check.call
            or (name not in besides and all(self._tools.takes(name, each) for each in named))
        ]
        if not chosen:
            lack = f" that takes {' and '.join(named)}" if named else ""
            raise self._document.error(where, f"{', '.join(check.call)} fits no other tool{lack}.")
        with self._document.blaming((*where, "returns")):
            returns = read_part(check.returns)
        wanted, spared = (
            {name: dict(self._arguments(name, written, (*where, part))) for name in chosen}
            for part, written in (("with", check.arguments), ("unless", unless))
        )
        return Calls(wanted, " or ".join(check.call), spared, returns)

    def _arguments(self, name: str, written: JsonObject, where: Location) -> Iterator[Any]:
        for argument, value in written.items():
            with self._document.blaming((*where, argument)):
                if not self._tools.takes(name, argument):
                    hint = one_of(argument, self._tools.parameters(name))
                    raise TaskError(f"{name} has no such argument.{hint}")
                typed = partial(self._tools.typed, name, argument)
                is_part = isinstance(value, dict) and self._tools.takes_mapping(name, argument)
                yield str(argument), read_part(value) if is_part else read_wanted(value, typed)

    def _function(self, check: WrittenRequire, where: Location) -> CodeCheck:
        name, known = str(check.check), self._domain.checks
        if name not in known:
            hint = one_of(name, known) or " List it in the domain: Domain(checks=[...])."
            raise self._document.error((*where, "check"), f"there is no check {name!r}.{hint}")
        arguments = typed_as_json(check.arguments)
        try:
            inspect.signature(known[name]).bind([], [], **arguments)
        except TypeError as error:
            problem = f"{name} is given the changes, the transcript and what `with` holds: {error}."
            raise self._document.error(where, problem) from None
        return CodeCheck(known[name], arguments)


def _whole_number(written: Any) -> int:
    try:
        return TypeAdapter(NonNegativeInt).validate_python(written)
    except ValidationError:
        raise ValueError(f"a count is a whole number from 0. Found {written!r}.") from None


def _text(written: Any) -> str:
    if not isinstance(written, str):
        raise ValueError("expected text.")
    return str(written)
