"""Grades a final state against a workflow's expected states and declared checks."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from math import inf, isfinite
from typing import NamedTuple

from thinkingbox_env.errors import GradingLimitError
from thinkingbox_env.grading.blame import Standard, blame
from thinkingbox_env.grading.changes import changes_between
from thinkingbox_env.grading.conduct import Calls
from thinkingbox_env.grading.diff import StateDiff, compare
from thinkingbox_env.grading.findings import definition_findings
from thinkingbox_env.grading.references import Targets, infer_references, with_references
from thinkingbox_env.grading.requirements import Inspection, Requirements, renaming
from thinkingbox_env.grading.retelling import Retelling
from thinkingbox_env.grading.rubrics import put_to_judge
from thinkingbox_env.grading.values import canonical
from thinkingbox_env.jsondata import digest, leaves
from thinkingbox_env.lazy import once
from thinkingbox_env.records.schema import Records, Schema, State, Tables
from thinkingbox_env.records.transcript import Change, Message
from thinkingbox_env.records.verdict import Evidence, Finding, Judge, Verdict


class _Compared(NamedTuple):
    expected: State
    diff: StateDiff
    findings: list[Finding]


@dataclass(frozen=True)
class ExpectedRecords:
    """An `Expectation` made of the references' outcomes, declared checks and rubrics."""

    schema: Schema
    """What the diff compares."""
    full_schema: Schema
    """Also the ignored tables, which declared checks may still name."""
    initial: Tables
    outcomes: Sequence[State]
    """Any one of them passes. With none, only the checks decide."""
    requirements: Requirements
    writes: Sequence[Change]
    """What the references wrote on their way."""
    transcripts: Sequence[Sequence[Message]] = ()
    """For each outcome, the calls and results that led to it. None are kept from another day."""

    def grade(self, evidence: Evidence, judge: Judge | None) -> Verdict:
        final, messages = State.from_json(evidence.state, self.initial), evidence.messages
        writes = [change for message in messages for change in message.changes or ()]
        inspection = self._inspection(final, messages, writes)
        closest = self._closest(inspection)
        changes = changes_between(self.full_schema, self.initial, final.tables)
        findings = closest.findings + [
            found
            for check in self.requirements.functions
            for found in check.findings(changes, messages)
        ]
        verdict = Verdict(
            outcome="fail" if findings else "pass",
            finish_reason=evidence.finish_reason,
            state_passed=not findings,
            equivalent=not (closest.diff.findings if self.outcomes else findings),
            state_hash=self._hash(closest.diff.actual_hash),
            expected_hash=self._hash(closest.diff.expected_hash) if self.outcomes else None,
            findings=tuple(self._blamed(findings, inspection, closest)),
            changes=tuple(changes),
        )
        if findings or not (inspection.needs_judge or self.requirements.rubrics):
            return verdict

        def judged(ask: Judge) -> list[Finding]:
            asking = replace(inspection, judge=ask)
            compared = self._closest(asking) if inspection.needs_judge else closest
            rubrics = [
                f for each in self.requirements.rubrics for f in each.findings(messages, ask)
            ]
            return [*self._blamed(compared.findings, inspection, compared), *rubrics]

        return put_to_judge(verdict, judge, judged)

    def records(self, state: State) -> Records:
        """Accepted fields count as ignored, since the author has said that they may differ."""
        schema = dict(with_references(self.schema, self.inferred))
        for name, fields in self.requirements.accept.items():
            schema[name] = replace(schema[name], ignored={*schema[name].ignored, *fields})
        return Records(state.tables, schema, state.generated, state.made_up, self.inferred)

    def check(self, outcome: State, transcript: Sequence[Message]) -> list[Finding]:
        """What the checks on rows and calls find in a reference."""
        own = {(name, key): (name, key) for name, keys in outcome.generated.items() for key in keys}
        inspection = self._inspection(outcome, transcript, ())
        on_calls = [each for each in self.requirements.conduct if isinstance(each.subject, Calls)]
        return inspection.of_rows(outcome, own) + inspection.of_conduct(on_calls, own)

    @once
    def inferred(self) -> Targets:
        """The undeclared references that the outcomes show."""
        found = (infer_references(self.full_schema, self.initial, each) for each in self.outcomes)
        return {place: target for targets in found for place, target in targets.items()}

    def _schema_for(self, final: State, writes: Sequence[Change]) -> Schema:
        """Every table, with what is known of it by now."""
        inferred = self.inferred
        if not self.outcomes:
            inferred = infer_references(self.full_schema, self.initial, final)
        schema = dict(with_references({**self.full_schema, **self.schema}, inferred))
        # The agent cannot widen its allowance with a number larger than any in the reference.
        seen = (size for sizes in _magnitudes(self.writes).values() for size in sizes.values())
        ceiling = max(seen, default=0.0) if self.outcomes else inf
        for name, largest in _magnitudes([*self.writes, *writes], ceiling).items():
            schema[name] = replace(schema[name], magnitudes=largest)
        return schema

    def _inspection(
        self, final: State, messages: Sequence[Message], writes: Sequence[Change]
    ) -> Inspection:
        schema = self._schema_for(final, writes)
        return Inspection(self.requirements, schema, self.schema, self.initial, final, messages)

    def _closest(self, inspection: Inspection) -> _Compared:
        graded, final = {name: inspection.schema[name] for name in self.schema}, inspection.final
        compared: list[_Compared] = []
        undecided = None
        for expected in self.outcomes or [final]:
            try:
                diff = compare(graded, self.initial, final, expected, self.requirements.accept)
                compared.append(
                    _Compared(expected, diff, self._findings(inspection, expected, diff))
                )
            except GradingLimitError as error:
                undecided = error
            if compared and not compared[-1].findings:
                return compared[-1]
        if undecided:
            raise undecided
        return min(compared, key=lambda each: len(each.diff.findings))

    def _findings(self, inspection: Inspection, expected: State, diff: StateDiff) -> list[Finding]:
        pairing = diff.pairing if self.outcomes else {}
        conduct = inspection.of_conduct(self.requirements.conduct, pairing)
        rows = inspection.of_rows(expected, pairing)
        if not self.outcomes:
            return definition_findings(expected.definitions, {}) + rows + conduct
        reported = {(each.table, canonical(each.key), each.field) for each in diff.findings}
        unreported = [
            found
            for found in rows
            if found.field is None
            or (found.table, canonical(found.key), found.field) not in reported
        ]
        # Against another outcome, a text must not cost a question.
        unjudged = () if diff.findings else diff.unjudged
        texts = [found for each in unjudged for found in inspection.run(each.findings)]
        return diff.findings + unreported + conduct + texts

    def _blamed(
        self, findings: list[Finding], inspection: Inspection, closest: _Compared
    ) -> list[Finding]:
        is_of_another_day = self.writes and not self.transcripts
        if not findings or is_of_another_day:
            return findings
        others = list(self.transcripts)
        reference: Sequence[Message] | None = () if self.outcomes else None
        if others:
            reference = others.pop([each is closest.expected for each in self.outcomes].index(True))
        loose = {name: set(fields) for name, fields in self.requirements.accept.items()}
        for state in (inspection.final, closest.expected):
            for name, fields in state.made_up.items():
                loose.setdefault(name, set()).update(fields)
        for name, table in inspection.schema.items():
            loose.setdefault(name, set()).update(filter(table.counter, table.counters))
        watched = {*self.schema, *(finding.table for finding in findings)}
        schema = {name: table for name, table in inspection.schema.items() if name in watched}
        pairing = closest.diff.pairing if self.outcomes else {}
        read = self.requirements.read_arguments
        standard = Standard(schema, reference, pairing, others, loose, inspection.breaches, read)
        retelling = Retelling(schema, inspection.final, closest.expected, pairing)
        new = renaming(pairing, schema)
        return [
            each.updated(reference_call=retelling.call(step, new))
            if (step := each.reference_call)
            else each
            for each in blame(findings, inspection.messages, standard)
        ]

    def _hash(self, changes_hash: str) -> str:
        return digest([self._initial_hash, changes_hash])

    @once
    def _initial_hash(self) -> str:
        return digest(self.initial)


def _magnitudes(changes: Iterable[Change], ceiling: float = inf) -> Mapping[str, dict[str, float]]:
    """Table -> field -> the largest float that went into or out of it, up to the ceiling."""
    found: dict[str, dict[str, float]] = {}
    for change in changes:
        for (_, field, *_), value in leaves([change.before, change.after]):
            if type(value) is float and isfinite(value):
                largest = found.setdefault(change.table, {})
                largest[str(field)] = max(largest.get(str(field), 0.0), min(abs(value), ceiling))
    return found
