"""The format of a workflow's YAML file. Its JSON Schema is derived from these models."""

import re
from datetime import UTC, datetime
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from thinkingbox_env.backends.faults import FaultKind
from thinkingbox_env.backends.tokens import LEAST_ID_LENGTH
from thinkingbox_env.jsondata import JsonObject
from thinkingbox_env.workflows.written_checks import (
    AnyRubric,
    Names,
    Written,
    WrittenForbid,
    WrittenRequire,
)

FORMAT_VERSION = 2
GRADED_PARTS = ("reference", "expect", "require", "forbid", "rubrics")


def _one_call(step: Any) -> Any:
    if not isinstance(step, dict) or len(step) != 1:
        raise ValueError(
            "a step is one `- tool_name: {argument: value}`. Start each step with '- ', and "
            "indent its arguments further than the tool's name"
        )
    return step


def _readable_format(version: int) -> int:
    if not 1 <= version <= FORMAT_VERSION:
        raise ValueError(
            f"this release reads formats 1 to {FORMAT_VERSION}; upgrade thinkingbox-env"
        )
    return version


def _utc_time(written: Any) -> datetime:
    try:
        moment = datetime.fromisoformat(written)
    except (TypeError, ValueError):
        raise ValueError("write a time as 2026-11-27T09:00Z, year first") from None
    return moment.astimezone(UTC).replace(tzinfo=None) if moment.tzinfo else moment


def _with_one_group(pattern: str) -> str:
    try:
        groups = re.compile(pattern).groups
    except re.error as error:
        raise ValueError(f"this is no regular expression: {error}") from None
    if groups != 1:
        raise ValueError(r"put the value, and nothing else, in brackets, as in 'code (\w+)'")
    return pattern


def _long_enough(stand_ins: dict[str, Any]) -> dict[str, Any]:
    for text in (each for each in stand_ins if len(each) < LEAST_ID_LENGTH):
        raise ValueError(f"{text!r} is too short: use {LEAST_ID_LENGTH} characters or more")
    return stand_ins


def _as_reply(value: Any) -> Any:
    if isinstance(value, dict) and value.keys().isdisjoint(WrittenReply.model_fields):
        raise ValueError("expected text, or {when: ..., say: ...}. Quote text that holds ': '")
    return {"say": value} if isinstance(value, str) else value


WrittenCall = Annotated[dict[str, JsonObject | None], BeforeValidator(_one_call)]
Rows = Annotated[
    list[JsonObject],
    BeforeValidator(
        lambda rows: [] if rows is None else rows, json_schema_input_type=list[JsonObject] | None
    ),
]


class Vary(Written):
    """What other seeds replace. Seed 0 is the file as written."""

    people: list[str] = Field(
        default=[], description="Full names, replaced in text and email addresses."
    )
    ids: list[str] = Field(default=[], description="Identifiers whose digits are drawn again.")
    values: JsonObject = Field(
        default={},
        description="Values that the file uses as $name: a range {default, min, max, step}, "
        "a list of choices, or arithmetic on earlier values.",
    )
    rows: dict[str, str] = Field(
        default={},
        description="SQL queries on the domain's records. One row of each is used as $name.column.",
    )


class WrittenReply(Written):
    """What the user says, word for word."""

    say: str = Field(min_length=1)
    when: str = Field("", description="Words, split by |, of which the agent must have used one.")
    always: bool = Field(False, description="Each time that it does; by default, once.")

    @model_validator(mode="after")
    def _can_end(self) -> "WrittenReply":
        if self.always and not self.when:
            raise ValueError("always needs a when, or the user would say nothing else")
        return self


class WrittenFault(Written):
    """A failure of a tool's first call."""

    call: Names = Field(min_length=1, description="A tool, a glob, or a list of them.")
    kind: FaultKind
    times: int = Field(1, ge=1, le=2, description="So many calls in a row fail.")
    skip: int = Field(0, ge=0, le=1000, description="So many calls go through first.")


class WrittenStandIn(Written):
    """Where an episode gives the real value."""

    call: str = Field(min_length=1, description="The tool that returns it.")
    skip: int = Field(0, ge=0, description="So many calls of that tool come first.")
    field: str = Field("", description="Its place in a JSON result, such as items.0.id.")
    matches: Annotated[str, AfterValidator(_with_one_group)] = Field(
        "", description="A regular expression whose one group finds it in a text."
    )


class UserSection(Written):
    """Private to the simulated user."""

    facts: dict[str, str] = Field(
        default={}, description="Each is given when the agent asks for it."
    )
    brief: str = Field(default="", description="Persona and aims, for a model that plays the user.")
    max_replies: int = Field(default=10, ge=0)
    replies: list[
        Annotated[
            WrittenReply, BeforeValidator(_as_reply, json_schema_input_type=str | WrittenReply)
        ]
    ] = Field(default=[], description="Fixed replies: in order, or each on its cue.")


class TaskFile(Written):
    """One workflow: a request, a starting state, and the state that must result."""

    format: Annotated[int, AfterValidator(_readable_format)] = Field(
        default=1, description="From 2, a JSON column's where, unless and fields take matchers."
    )
    about: str = Field(
        default="", description="The decision that the task tests. No agent sees it."
    )
    query: str = Field(min_length=1, description="The user's first message.")
    tags: Names = Field(default=[], description="Labels by which --tag selects it.")
    now: Annotated[datetime, BeforeValidator(_utc_time, json_schema_input_type=str)] | None = Field(
        default=None, description="When it takes place; by default, at the domain's time."
    )
    tools: Names | None = Field(
        default=None, description="The tools, or globs, that its agent gets; by default, all."
    )
    faults: Any = Field(
        default=None, description="Tool failures: a list of them, or rates as --faults takes them."
    )
    user: UserSection = UserSection()
    vary: Vary = Vary()
    patch: dict[str, Rows] = Field(
        {}, description="Rows by table, laid over the domain's seed rows by key."
    )
    reference: list[WrittenCall] = Field(
        default=[], description="Tool calls that give the expected state."
    )
    alternatives: list[list[WrittenCall]] = Field(
        default=[], description="Other references that are also right."
    )
    stand_ins: Annotated[dict[str, WrittenStandIn], AfterValidator(_long_enough)] = Field(
        default={}, description="What the steps write for an id that differs in each episode."
    )
    reply: str | None = Field(default=None, description="What the reference says at the end.")
    ignore: list[str] = Field(
        default=[],
        description="`table.field` or `table` left out of the diff. Either may be a glob.",
    )
    expect: Literal["no_change", "no_other_change"] | None = Field(
        default=None,
        description="With no reference to say so: nothing may change, or only what `require` asks.",
    )
    accept: JsonObject = Field(
        default={}, description="`table.field` of the reference's changes -> what else it may be."
    )
    require: list[WrittenRequire] = []
    forbid: list[WrittenForbid] = []
    rubrics: list[AnyRubric] = Field(
        default=[], description="Yes/no questions, by default on the agent's last reply."
    )

    @model_validator(mode="after")
    def _grades_something(self) -> "TaskFile":
        if not any(getattr(self, part) for part in GRADED_PARTS):
            raise ValueError(
                "nothing is graded; add a reference, require, forbid or rubrics, or for a refusal "
                "`expect: no_change`. `tbenv play --save` records a reference"
            )
        if self.expect == "no_other_change" and self.reference:
            raise ValueError("a reference allows no other change already; leave out expect")
        if self.accept and (self.expect or not self.reference):
            raise ValueError("accept loosens a reference's changes, and there are none")
        if self.alternatives and not self.reference:
            raise ValueError("alternatives need a reference")
        if self.stand_ins and not self.reference:
            raise ValueError("stand_ins need a reference")
        return self


class Outline(Written):
    """What a list of tasks shows of one."""

    query: str = Field(min_length=1)
    tags: Names = []


class DistractorFile(Written):
    """Unrelated rows, of which each seed but 0 gets one to three varied copies."""

    vary: Vary
    patch: dict[str, Rows]
