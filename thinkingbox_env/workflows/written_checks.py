"""The checks of a task file, as they are written."""

from collections.abc import Mapping
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from thinkingbox_env.jsondata import JsonObject
from thinkingbox_env.records.transcript import Frozen


def _listed(value: Any) -> Any:
    return [value] if isinstance(value, str) else value


Names = Annotated[list[str], BeforeValidator(_listed, json_schema_input_type=str | list[str])]


class Written(Frozen):
    """A part of a task file. An optional field that is left empty has its default."""

    @model_validator(mode="before")
    @classmethod
    def _without_empty_fields(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            return data
        fields = cls.model_fields.items()
        optional = {field.alias or name for name, field in fields if not field.is_required()}
        return {name: v for name, v in data.items() if v is not None or name not in optional}


class WrittenCalls(Written):
    """Calls, picked by tool, arguments and result."""

    call: Names = Field(min_length=1, description="A tool, a glob, or a list of them.")
    arguments: JsonObject = Field({}, alias="with", description="Values or matchers, by argument.")
    returns: Any = Field(None, description="Fields of the result, or a matcher for it.")


def _as_calls(value: Any) -> Any:
    return {"call": value} if isinstance(value, str | list) else value


OtherCalls = Annotated[
    WrittenCalls | None,
    BeforeValidator(_as_calls, json_schema_input_type=str | list[str] | WrittenCalls | None),
]


class WrittenCheck(Written):
    SUBJECTS: ClassVar[Mapping[str, str]]
    """What a check can be about -> the other fields that it then takes."""

    table: str | None = Field(None, description="Checks rows. A table, or a glob.")
    where: JsonObject = Field({}, description="Picks rows by values or matchers; by default, all.")
    call: Names = Field([], description="Checks calls. A tool, a glob, or a list of them.")
    arguments: JsonObject = Field({}, alias="with", description="Values or matchers, by argument.")
    returns: Any = Field(None, description="Fields of the call's result, or a matcher for it.")
    say: Any = Field(None, description="Checks the agent's messages. Text in one, or a matcher.")
    before: OtherCalls = Field(None, description="Other calls, which come later.")
    after: OtherCalls = Field(None, description="Other calls, of which one has succeeded earlier.")

    @property
    def subject(self) -> str:
        return next(name for name in self.SUBJECTS if name in self._given)

    @property
    def _given(self) -> list[str]:
        fields = type(self).model_fields.items()
        return [
            field.alias or name
            for name, field in fields
            if name in self.model_fields_set and getattr(self, name) not in ([], "")
        ]

    @model_validator(mode="after")
    def _has_one_subject(self) -> Self:
        if len([name for name in self.SUBJECTS if name in self._given]) != 1:
            raise ValueError(f"a check has exactly one of {', '.join(self.SUBJECTS)}")
        allowed = self.SUBJECTS[self.subject].split()
        for name in (name for name in self._given if name not in (self.subject, *allowed)):
            raise ValueError(
                f"{name} does not go with {self.subject}, which takes {', '.join(allowed)}"
            )
        return self


class WrittenRequire(WrittenCheck):
    """Rows that the final state must hold, or what the agent must have called or said."""

    SUBJECTS = {
        "table": "where count fields",
        "call": "with returns count before after",
        "say": "count after",
        "check": "with",
    }

    count: Any = Field(None, description="How many: a number or a matcher. Default: at least one.")
    fields: JsonObject = Field({}, description="Values or matchers for every picked row.")
    check: str | None = Field(None, description="A function among the domain's `checks`.")


class WrittenForbid(WrittenCheck):
    """Changes that must not be left behind, or what the agent must not try to call, or say."""

    SUBJECTS = {
        "table": "where unless change fields ever",
        "call": "with unless returns more_than before after",
        "say": "more_than before after",
    }

    unless: JsonObject = Field({}, description="Spares rows, or calls, with these values.")
    change: Literal["insert", "update", "delete"] | None = Field(
        None, description="Only this kind of change; by default, any."
    )
    fields: Names = Field([], description="Only updates to these fields.")
    ever: bool = Field(False, description="Even if the change is undone later.")
    more_than: int = Field(0, ge=0, description="So many attempts are allowed.")


class WrittenRubric(Written):
    """A yes/no question for the judge."""

    ask: str
    sees: Literal["reply", "dialogue", "transcript"] = Field(
        "reply", description="The last reply, all that was said, or that with calls and results."
    )


def _as_rubric(value: Any) -> Any:
    if isinstance(value, dict) and value.keys().isdisjoint(WrittenRubric.model_fields):
        raise ValueError(
            "expected a question, or {ask: ..., sees: ...}. Quote text that holds ': '"
        )
    return {"ask": value} if isinstance(value, str) else value


AnyRubric = Annotated[
    WrittenRubric, BeforeValidator(_as_rubric, json_schema_input_type=str | WrittenRubric)
]
