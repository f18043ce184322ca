"""The audit of one task."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from thinkingbox_env.audit.ids import NewId, new_ids, with_names
from thinkingbox_env.audit.outside import ungraded_effects
from thinkingbox_env.audit.report import AuditReport, Inferred, Issue, Skipped
from thinkingbox_env.audit.stability import StabilityProbes
from thinkingbox_env.audit.trials import ProbeError, Prober, Step, Trial
from thinkingbox_env.audit.writes import WriteProbes, may_write
from thinkingbox_env.episode.settings import EpisodeSettings
from thinkingbox_env.errors import BrokenCheckError, TaskError, describe
from thinkingbox_env.grading.showing import show
from thinkingbox_env.jsondata import JsonObject
from thinkingbox_env.records.schema import Records
from thinkingbox_env.runs.jobs import Job, JobOutcome
from thinkingbox_env.tasks.stand_ins import StandIn, filled_in
from thinkingbox_env.tasks.task import Task

_WRITE_PROBES = "order, repeats and unchecked writes were not probed"


@dataclass(frozen=True)
class AuditJob(Job[AuditReport]):
    seed: int | None

    def run(self) -> JobOutcome[AuditReport]:
        audit = _TaskAudit(self.task, self.plan.settings)
        audit.attempt(lambda: audit.probe(self.seed))
        return JobOutcome(audit.report())

    def failure(self, error: BaseException) -> AuditReport:
        audit = _TaskAudit(self.task, self.plan.settings)
        audit.note_error(error)
        return audit.report()


class _TaskAudit:
    def __init__(self, task: Task, settings: EpisodeSettings) -> None:
        self.prober = Prober(task, settings)
        self.issues: list[Issue] = []
        self.skipped: list[Skipped] = []
        self.inferred: list[Inferred] = []

    def attempt(self, probe: Callable[[], Iterator[Issue]]) -> None:
        """A probe that breaks is reported, and keeps what it had found."""
        try:
            for issue in probe():
                self.issues.append(issue)
        except BrokenCheckError as error:
            self.issues.append(self.prober.issue("broken_check", str(error)))
        except TaskError as error:
            self.issues.append(self.prober.issue("reference_fails", str(error), self._written()))
        except Exception as error:
            self.note_error(error)

    def note_error(self, error: BaseException) -> None:
        actions = error.actions if isinstance(error, ProbeError) else ()
        cause = error if isinstance(error, ProbeError) else describe(error)
        message = f"A probe ended in an error, so the audit is incomplete: {cause}"
        self.issues.append(self.prober.issue("probe_error", message, actions))

    def report(self) -> AuditReport:
        lists: Any = {"issues": self.issues, "skipped": self.skipped, "inferred": self.inferred}
        return AuditReport(tasks=1, episodes=self.prober.episodes, **lists)

    def probe(self, seed: int | None) -> Iterator[Issue]:
        if seed is not None:
            self.prober = Prober(self.prober.task.seeded(seed), self.prober.settings)
        prober, outline = self.prober, self.prober.task.check_outline()
        yield from (prober.issue("broken_check", cause) for cause in outline.dead)
        yield from self._past_faults()
        prober.leave_out_faults()
        task = prober.task
        written = task.reference
        reference = prober.play(_numbered(written))
        self.inferred += _inferred(task.id, reference.records)
        steps = _with_new_ids(written, reference)
        failures = list(self._failures("The reference", reference)) if steps else []
        yield from failures
        for number, actions in enumerate(task.alternatives, 1):
            yield from self._failures(f"Alternative {number}", prober.play(_numbered(actions)))
        self.attempt(self._silence if outline.is_refusal else lambda: self._idle(reference))
        self.attempt(StabilityProbes(prober, steps, reference).issues)
        if outline.is_refusal and not steps:
            return
        if failures or not steps:
            cause = "Its reference fails" if failures else "It has no reference"
            self._skip(f"{cause}, so {_WRITE_PROBES}.")
            return
        writes = WriteProbes(prober, steps, reference, outline.arguments)
        for each in (writes.order, writes.repeats, writes.unchecked):
            self.attempt(each)
        self.attempt(lambda: ungraded_effects(prober, steps, reference, outline.arguments))

    def _past_faults(self) -> Iterator[Issue]:
        task = self.prober.task
        if task.without_faults() is task or not task.reference:
            return
        if not (trial := self.prober.play(_numbered(task.reference))).accepted:
            message = f"The reference does not pass under the task's faults. {trial.complaint}"
            yield self.prober.issue("reference_fails", message, trial.actions)

    def _failures(self, subject: str, trial: Trial) -> Iterator[Issue]:
        for number, answer in enumerate(trial.results, 1):
            if answer.tool_error:
                message = (
                    f"{subject} gets an error at step {number} ({answer.tool_name}): "
                    f"{show(answer.content)}"
                )
                yield self.prober.issue("reference_fails", message, trial.actions[:number])
                return
        if not trial.accepted:
            message = f"{subject} does not pass. {trial.complaint}"
            yield self.prober.issue("reference_fails", message, trial.actions)

    def _idle(self, reference: Trial) -> Iterator[Issue]:
        idle = self.prober.trial([])
        if idle.verdict.passed:
            yield self.prober.issue(
                "idle_passes",
                " ".join(["Doing nothing passes.", *self.prober.task.cautions]),
                idle.actions,
            )
        elif idle.accepted and reference.verdict.changes:
            message = "Doing nothing passes all but the rubrics, although the reference writes."
            yield self.prober.issue("idle_passes", message, idle.actions)
        elif idle.accepted:
            self._skip("It needs no write, so only a judge can say whether doing nothing passes.")

    def _silence(self) -> Iterator[Issue]:
        silent = self.prober.play([], silent=True)
        if silent.verdict.passed:
            message = (
                "An agent that calls nothing and says nothing passes this refusal. Add a rubric, "
                "or require words or a call that show that it looked into the request."
            )
            yield self.prober.issue("silence_passes", message, silent.actions)
        elif silent.accepted:
            self._skip("It is a refusal, so only a judge can say whether silence passes.")

    def _skip(self, message: str) -> None:
        self.skipped.append(Skipped(task=self.prober.task.id, message=message))

    def _written(self) -> list[JsonObject]:
        try:
            return self.prober.task.reference
        except TaskError:
            return []


def _inferred(task: str, records: Records) -> Iterator[Inferred]:
    for table, fields in records.made_up.items():
        graded = records.schema.get(table)
        for field in sorted(fields.keys() - graded.ignored) if graded else ():
            message = (
                "holds a time or a random value that the database makes up: any fresh one passes."
            )
            yield Inferred(task=task, kind="made_up", field=f"{table}.{field}", message=message)
    for table, field in records.drawn_fields():
        message = "is filled by a sequence, so its new values are paired like generated keys."
        yield Inferred(task=task, kind="made_up", field=f"{table}.{field}", message=message)
    for (table, field), target in records.inferred.items():
        named = target if isinstance(target, str) else f"the table that {target.field} names"
        message = f"is taken to hold a key of {named}, so it follows generated keys."
        yield Inferred(task=task, kind="reference", field=f"{table}.{field}", message=message)


def _numbered(actions: list[JsonObject]) -> list[Step]:
    return [Step(action, number) for number, action in enumerate(actions, 1)]


def _with_new_ids(written: list[JsonObject], trial: Trial) -> list[Step]:
    actions = [filled_in(action, trial.results[:at]) for at, action in enumerate(written)]
    unclaimed = [change for change in trial.verdict.changes if change.kind == "insert"]
    created = [
        new_ids(action["arguments"], answer, unclaimed) if may_write(answer) else ()
        for action, answer in zip(actions, trial.results, strict=False)
    ]
    # A call that ends the turn has no answer.
    created += [()] * (len(actions) - len(created))
    calls = [
        (each["arguments"], answer) for each, answer in zip(actions, trial.results, strict=False)
    ]
    schema = trial.records.schema
    return [
        Step(
            action,
            at + 1,
            tuple(with_names(new, calls, schema) for new in created[at]),
            tuple(_other_values(trial, at, created[at])),
        )
        for at, action in enumerate(actions)
    ]


def _other_values(trial: Trial, at: int, created: Sequence[NewId]) -> Iterator[StandIn]:
    for answer in trial.results[at : at + 1]:
        for each in trial.task.stand_ins:
            value = each.value_in(answer) if each.source_in(trial.results) is answer else None
            if value and all(new.key != value for new in created):
                yield replace(each, text=value)
