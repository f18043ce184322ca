"""A task written as a YAML file."""

import threading
from collections.abc import Iterable, Mapping
from copy import deepcopy
from datetime import UTC, datetime
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from thinkingbox_env.backends.faults import FaultPlan, FaultySession, FixedFaults, with_retries
from thinkingbox_env.backends.session import Session
from thinkingbox_env.files.yaml_literal import Document
from thinkingbox_env.grading.conduct import Calls
from thinkingbox_env.jsondata import JsonObject, digest, leaves
from thinkingbox_env.lazy import once
from thinkingbox_env.options import BackendOptions
from thinkingbox_env.records.schema import Records, Schema
from thinkingbox_env.records.transcript import DONE_MARKER
from thinkingbox_env.records.verdict import Evidence, Judge, Verdict
from thinkingbox_env.tasks.stand_ins import StandIn
from thinkingbox_env.tasks.task import (
    Abilities,
    CheckOutline,
    FixedReply,
    Opening,
    Task,
    TurnLimits,
    UserBrief,
)
from thinkingbox_env.workflows.folders import DomainFolder
from thinkingbox_env.workflows.task_file import TaskFile
from thinkingbox_env.workflows.variants import (
    Draw,
    outline_of,
    picks_rows,
    placeholders_of,
    vary_document,
)

if TYPE_CHECKING:
    from thinkingbox_env.workflows.domain import Domain
    from thinkingbox_env.workflows.loaded_domain import LoadedDomain
    from thinkingbox_env.workflows.session import WorkflowState
    from thinkingbox_env.workflows.setup import WorkflowSetup

_GROUND_RULES = (
    "Act through your tools: only what you record with them takes effect. Ask the user for "
    "anything that you need and cannot look up. When nothing is left to do or to ask, end your "
    f"last message with {DONE_MARKER}. Leave that marker off any message that awaits an answer. "
    "Your last message must stand alone: repeat in it the outcome, and whatever a policy has you "
    "tell or ask of the user."
)
_varying = threading.RLock()


class WorkflowTask(Task):
    """A workflow. Its domain's code first runs when it is varied, opened or asked for more."""

    def __init__(
        self,
        task_id: str,
        folder: DomainFolder,
        document: Document,
        dataset: str | None,
        seed: int = 0,
    ) -> None:
        self.id = task_id
        self.domain = folder.name
        self.dataset = dataset
        self.seed = seed
        self.folder = folder
        self._document = document
        self._as_written = self
        self._has_faults = True
        self._draw: Draw | None = None
        if seed:
            distractors = self._domain.distractors
            in_use = f"{document.data} {self._domain.text} {distractors and distractors.data}"
            self._draw = Draw(f"{task_id}:{seed}", in_use)
        # Picking rows would run the domain's code, which listing tasks must not.
        self._listed = outline_of(document) if picks_rows(document) else self.file
        self.tags = tuple(map(str, self._listed.tags))

    @once
    def _varied(self) -> tuple[JsonObject, Draw | None]:
        """The file's data for this seed, and the draw as that left it."""
        # Drawing moves it on, and what failed must draw the same when it is tried again.
        draw = deepcopy(self._draw)
        return vary_document(self._document, draw, lambda *asked: self._domain.select(*asked)), draw

    @once
    def file(self) -> TaskFile:
        return self._document.validate(TaskFile, self._varied[0])

    @property
    def graded_schema(self) -> Schema:
        return self._setup.schema

    def spelt_out(self) -> JsonObject:
        """The file's data with nothing left to vary, and with this seed's unrelated rows."""
        data = {name: part for name, part in self._varied[0].items() if name != "vary"}
        rows: dict[str, list[JsonObject]] = {}
        for patch in self._setup.patches:
            for table, added in patch.tables.items():
                rows.setdefault(table, []).extend(added)
        return data | ({"patch": rows} if rows else {})

    def placeholders(self) -> dict[str, str]:
        """What `vary` defines, with the values that seed 0 has."""
        return placeholders_of(self._document, self._domain.select)

    @classmethod
    def read(
        cls, task_id: str, folder: DomainFolder, path: Path, dataset: str | None
    ) -> "WorkflowTask":
        return cls(task_id, folder, Document.read(path), dataset)

    @property
    def opening(self) -> Opening:
        return self._opening_at(self.file.now or self._domain.now)

    def opening_in(self, session: Session) -> Opening:
        return self._opening_at(_time_of(session.state()))

    def _opening_at(self, now: datetime) -> Opening:
        role = self._domain.declared.instructions.strip()
        return Opening(
            (_GROUND_RULES, f"{role}\n\nIt is now {now:%A %Y-%m-%d, %H:%M} UTC."),
            self.query,
            now=now.replace(tzinfo=UTC),
        )

    @property
    def abilities(self) -> Abilities:
        declared = self._declared
        is_outside = declared.is_on_postgres or bool(declared.programs)
        return Abilities(
            in_process=True,
            records_writes=True,
            is_costly_to_load=is_outside,
            has_real_clock=is_outside,
            one_at_a_time=declared.service_database is not None,
        )

    @property
    def cautions(self) -> list[str]:
        return [f"{self.id}: {caution}" for caution in self._setup.cautions]

    def helpers(self) -> dict[str, str]:
        return self._domain.helpers()

    @property
    def query(self) -> str:
        return self.file.query.strip()

    @property
    def listed_query(self) -> str:
        return self._listed.query.strip()

    @property
    def user_brief(self) -> UserBrief:
        user = self.file.user
        replies = tuple(
            FixedReply(each.say.strip(), each.when, each.always) for each in user.replies
        )
        return UserBrief(user.brief, dict(user.facts), replies=replies)

    @property
    def limits(self) -> TurnLimits:
        return TurnLimits(user_replies=self.file.user.max_replies)

    @property
    def reference(self) -> list[JsonObject]:
        return self.with_retries(self._setup.actions(("reference",)))

    @property
    def alternatives(self) -> list[list[JsonObject]]:
        return [
            self.with_retries(self._setup.actions(("alternatives", index)))
            for index in range(len(self.file.alternatives))
        ]

    @property
    def stand_ins(self) -> list[StandIn]:
        return self._setup.stand_ins.all

    @property
    def reference_reply(self) -> str:
        reply = self.file.reply
        return f"{reply.strip()} {DONE_MARKER}" if reply else super().reference_reply

    @property
    def needs_judge(self) -> bool:
        data = self._document.data
        checks = leaves([data.get(part) for part in ("accept", "require", "forbid")])
        return bool(data.get("rubrics")) or any(path[-1:] == ("judge",) for path, _ in checks)

    def without_faults(self) -> Task:
        if self._setup.faults is None:
            return self
        steady = object.__new__(WorkflowTask)
        vars(steady).update(vars(self), _has_faults=False)
        return steady

    def with_retries(self, actions: Iterable[JsonObject]) -> list[JsonObject]:
        if (faults := self._faults) is None:
            return list(actions)
        return with_retries(actions, faults, self._fault_seed, self._setup.writing_tools)

    def check_outline(self) -> CheckOutline:
        checks = [each.subject for each in self._setup.requirements.conduct]
        arguments = {
            (tool, argument)
            for calls in checks
            if isinstance(calls, Calls)
            for tool, wanted in [*calls.tools.items(), *calls.unless.items()]
            for argument in wanted
        }
        return CheckOutline(self._setup.dead_checks(), arguments, self.file.expect == "no_change")

    @once
    def fingerprint(self) -> str:
        return digest([self._document.data, self._domain.fingerprint, self.seed])

    def seeded(self, seed: int) -> Task:
        if seed == self.seed:
            return self
        with _varying:
            return self._as_written._variant(seed)  # noqa: SLF001

    @lru_cache(maxsize=256)  # noqa: B019  (Bounded, and a task is small until it is opened.)
    def _variant(self, seed: int) -> "WorkflowTask":
        """Cached, so that repeats of a variant build its starting and expected states once."""
        if seed == self.seed:
            return self
        variant = WorkflowTask(self.id, self.folder, self._document, self.dataset, seed)
        variant._as_written = self
        return variant

    def open(self, options: BackendOptions) -> "Session[WorkflowState]":
        self.abilities.check(options)
        now = options.pinned_time(self._setup.now.replace(tzinfo=UTC))
        now = (now or datetime.now(UTC).replace(microsecond=0)).astimezone(UTC).replace(tzinfo=None)
        session = self._setup.open(now, options.tool_timeout)
        return FaultySession(session, self._faults, self._fault_seed) if self._faults else session

    def release(self) -> None:
        self._domain.backend.release()

    def grade(self, evidence: Evidence, judge: Judge | None) -> Verdict:
        return self._setup.expectation_of(evidence.state).grade(evidence, judge)

    def records(self, state: JsonObject) -> Records:
        return self._setup.expectation_of(state).records(self._setup.state_from(state))

    @property
    def _faults(self) -> FaultPlan | FixedFaults | None:
        return self._setup.faults if self._has_faults else None

    @property
    def _fault_seed(self) -> str:
        """Its own faults are part of the task, so every repeat of a variant meets the same."""
        return f"own:{self.id}:{self.seed}"

    @once
    def _declared(self) -> "Domain":
        from thinkingbox_env.workflows.domain_import import declared_domain

        return declared_domain(self.folder)

    @once
    def _domain(self) -> "LoadedDomain":
        from thinkingbox_env.workflows.domain_import import load_domain

        return load_domain(self.folder)

    @once
    def _setup(self) -> "WorkflowSetup":
        from thinkingbox_env.workflows.setup import WorkflowSetup

        return WorkflowSetup(self._domain, self.file, self._document, deepcopy(self._varied[1]))


def _time_of(state: Mapping[str, Any]) -> datetime:
    return datetime.fromisoformat(state["now"])
