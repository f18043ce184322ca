"""What a task is, whichever backend runs it."""

import json
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from thinkingbox_env.backends.session import Session
from thinkingbox_env.errors import ThinkingBoxError
from thinkingbox_env.jsondata import JsonObject
from thinkingbox_env.options import BackendOptions
from thinkingbox_env.records import markup
from thinkingbox_env.records.schema import Records
from thinkingbox_env.records.transcript import DONE_MARKER, Message
from thinkingbox_env.records.verdict import Evidence, Judge, Verdict
from thinkingbox_env.tasks.formats import reload_task
from thinkingbox_env.tasks.stand_ins import StandIn

_reload = reload_task  # Its name in pickles of release 0.1.0.


@dataclass(frozen=True)
class Opening:
    """How the conversation starts. With the tools, this is all that the agent sees of a task."""

    instructions: tuple[str, ...]
    """One system message each."""
    query: str
    history: tuple[Message, ...] = ()
    now: datetime | None = None
    """The tools' time, if the instructions state it whatever the clock."""


@dataclass(frozen=True)
class FixedReply:
    text: str
    cue: str = ""
    """Words, split by `|`, of which the agent must have used one. With none, its turn is next."""
    repeats: bool = False


@dataclass(frozen=True)
class UserBrief:
    """What the simulated user knows and the agent does not."""

    text: str = ""
    facts: Mapping[str, str] = field(default_factory=dict)
    needs_model: bool = False
    """The brief is prose that only a model can act on."""
    replies: Sequence[FixedReply] = ()
    may_end: bool = False
    """A reply that closes with `<DONE>` ends the episode."""

    @property
    def prose(self) -> str:
        """The text and the facts, as a model that plays the user is told them."""
        facts = [f"{name.split('|')[0].strip()}: {value}" for name, value in self.facts.items()]
        return "\n".join([self.text, *facts]).strip()

    @property
    def in_full(self) -> str:
        """With the fixed replies, for whoever checks what the user said."""
        replies = [f"A reply that the task scripts: {reply.text}" for reply in self.replies]
        return "\n".join([self.prose, *replies]).strip()


@dataclass(frozen=True)
class CheckOutline:
    """What an audit must know of a task's declared checks."""

    dead: Sequence[str] = ()
    """Why a check can never fail."""
    arguments: Set[tuple[str, str]] = frozenset()
    """Each tool and argument that a check names."""
    is_refusal: bool = False
    """The right outcome is to write nothing."""


@dataclass(frozen=True)
class TurnLimits:
    user_replies: int = 10
    agent_actions: int | None = None


@dataclass(frozen=True)
class Abilities:
    """How a task's tools run, for callers that must allow for it."""

    in_process: bool = False
    """They run in the caller's process, by its clock, and so cannot run on a proxy."""
    records_writes: bool = False
    """Each result says what its call changed."""
    searches: bool = False
    """They need the policy search that the `search` option chooses."""
    is_costly_to_load: bool = False
    """Each process that plays it reads a database or starts programs, so threads are best."""
    one_at_a_time: bool = False
    """Its domain has a single backend, so only one episode can be open."""
    has_real_clock: bool = False
    """Its database or programs cannot be given the episode's time."""

    def check(self, options: BackendOptions) -> None:
        if self.in_process:
            options.refuse_proxy()


class Task(ABC):
    """One job for an agent. Immutable, and shared by any number of episodes and threads.

    It is pickled by name: another process loads it again from the same dataset.
    """

    id: str
    domain: str
    dataset: str | None
    """The absolute path that the task was loaded from; None for an installed domain."""
    seed: int = 0
    tags: Sequence[str] = ()
    has_protocol: bool = False
    """Its scores stand beside published ones, so a model is asked as that protocol asks it."""

    @property
    @abstractmethod
    def opening(self) -> Opening: ...

    @property
    def abilities(self) -> Abilities:
        return Abilities()

    def opening_in(self, session: Session) -> Opening:
        """The opening for a session that `open` gave, whose clock may not be the task's."""
        return self.opening

    @property
    def cautions(self) -> list[str]:
        """What makes its verdicts misleading, as far as is known once it has been opened."""
        return []

    @property
    def query(self) -> str:
        """The user's first message."""
        return self.opening.query

    @property
    def listed_query(self) -> str:
        """The query, as far as it is known without running the task's code."""
        return self.query

    @property
    @abstractmethod
    def user_brief(self) -> UserBrief | None:
        """None when the task has no user to answer the agent."""

    @property
    @abstractmethod
    def limits(self) -> TurnLimits: ...

    @property
    @abstractmethod
    def reference(self) -> list[JsonObject]:
        """Fresh `call_tool` actions that reach the expected state. Empty if the task has none."""

    @property
    def alternatives(self) -> list[list[JsonObject]]:
        """Other references whose outcomes also pass."""
        return []

    @property
    def stand_ins(self) -> Sequence[StandIn]:
        """What its references write for the ids that differ in each episode."""
        return ()

    @property
    def reference_reply(self) -> str:
        """The message with which the reference closes the conversation."""
        return f"That is taken care of. {DONE_MARKER}"

    @property
    @abstractmethod
    def needs_judge(self) -> bool: ...

    @property
    @abstractmethod
    def fingerprint(self) -> str:
        """A digest that changes whenever the task, its tools or its check are edited."""

    def helpers(self) -> dict[str, str]:
        """Module -> digest, for code that the task uses and that all of its domain shares."""
        return {}

    def seeded(self, seed: int) -> "Task":
        """The variant for this seed. Seed 0 is the task as written."""
        return self

    def without_faults(self) -> "Task":
        """The task without the tool failures that it brings itself."""
        return self

    def with_retries(self, actions: Iterable[JsonObject]) -> list[JsonObject]:
        """The actions, with each call that the task's own faults fail made again."""
        return list(actions)

    def check_outline(self) -> CheckOutline:
        return CheckOutline()

    @abstractmethod
    def open(self, options: BackendOptions) -> Session:
        """A fresh backend in the task's starting state, with any history already applied."""

    @abstractmethod
    def grade(self, evidence: Evidence, judge: Judge | None) -> Verdict:
        """Decide from the evidence alone. A failing judge gives an `error` verdict."""

    def complete_evidence(self, evidence: Evidence) -> Evidence:
        """Add what grading needs of the session, which is still open."""
        return evidence

    def keeps_state(self, verdict: Verdict) -> bool:
        """Whether the record of an episode with this verdict holds its final state."""
        return verdict.is_regradable

    def release(self) -> None:  # noqa: B027
        """Give up what is kept ready for further episodes, such as copies of a database."""

    def records(self, state: JsonObject) -> Records:
        """The rows in a session's state, for an audit. Empty where the state has no tables."""
        return Records({}, {})

    def __deepcopy__(self, memo: object) -> "Task":
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return reload_task, (self.id, self.dataset, self.seed)

    def _repr_html_(self) -> str:
        rows = [("request", self.query), ("variant", str(self.seed))]
        rows += [("judge", "needed for its rubrics")] if self.needs_judge else []
        steps = markup.table(
            (action["tool_name"], json.dumps(action["arguments"], ensure_ascii=False))
            for action in self.reference
        )
        reference = markup.fold("Reference, which no agent sees", steps)
        return markup.block(markup.line(self.id, "b"), markup.table(rows), reference)

    def __repr__(self) -> str:
        return f"<Task {self.id}>"


@contextmanager
def releasing(tasks: Iterable[Task]) -> Iterator[None]:
    try:
        yield
    finally:
        for task in {(task.dataset, task.domain): task for task in tasks}.values():
            # A domain that cannot be loaded holds nothing, and has been reported.
            with suppress(ThinkingBoxError):
                task.release()
