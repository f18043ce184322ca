"""A typed function as a tool: its signature and docstring give the schema."""

import inspect
from collections.abc import Callable
from datetime import datetime, time
from decimal import Decimal
from functools import update_wrapper
from typing import Any, Generic, ParamSpec, TypeVar, get_type_hints

import docstring_parser
from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError, create_model
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue

from thinkingbox_env.backends.session import ToolSpec
from thinkingbox_env.backends.sql.values import naive_utc
from thinkingbox_env.errors import TaskError, ToolError, describe, list_problems
from thinkingbox_env.event_loop import shared_loop
from thinkingbox_env.jsondata import JsonObject
from thinkingbox_env.lazy import once
from thinkingbox_env.workflows.context import Context

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

_LARGEST_NUMBER = 2**63 - 1
_LARGEST_DECIMAL = 10**80
_TAKES_DECIMALS = "x-takes-decimals"


class Tool(Generic[Arguments, Result]):
    """A function that an agent may call. It stays callable, so that one tool can use another."""

    def __init__(self, function: Callable[Arguments, Result]) -> None:
        update_wrapper(self, function)
        self.function = function
        self.name = function.__name__

    def __call__(self, *args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        return self.function(*args, **kwargs)

    def run(self, ctx: Context, arguments: JsonObject) -> Any:
        function: Any = self.function
        returned = function(*[ctx] * self.takes_context, **self.read_arguments(arguments))
        return (
            shared_loop("tools").wait_for(returned) if inspect.isawaitable(returned) else returned
        )

    @once
    def takes_context(self) -> bool:
        """Its first parameter is a `Context`, or has no type."""
        first = next(iter(inspect.signature(self.function).parameters), None)
        return first is not None and get_type_hints(self.function).get(first, Context) is Context

    @once
    def spec(self) -> ToolSpec:
        docstring = docstring_parser.parse(inspect.getdoc(self.function) or "")
        if not docstring.description:
            raise TaskError(f"The tool {self.name} needs a docstring: the agent reads it.")
        schema = self.parameters.model_json_schema(schema_generator=_PlainSchema)
        schema.pop("title")
        exact = schema.pop(_TAKES_DECIMALS, False)
        for parameter in docstring.params:
            if parameter.arg_name not in schema["properties"]:
                raise TaskError(f"The tool {self.name} has no argument {parameter.arg_name!r}.")
            text = " ".join((parameter.description or "").split())
            schema["properties"][parameter.arg_name]["description"] = text
        return ToolSpec(self.name, docstring.description.strip(), schema, exact_numbers=exact)

    @once
    def parameters(self) -> type[BaseModel]:
        parameters = list(inspect.signature(self.function).parameters.values())
        try:
            hints = get_type_hints(self.function, include_extras=True)
            parameters = parameters[self.takes_context :]
            if any(hints.get(found.name) is Context for found in parameters):
                raise TaskError("`ctx: Context` must be its first parameter")
            if untyped := [found.name for found in parameters if found.name not in hints]:
                raise TaskError(f"the parameter {untyped[0]!r} needs a type")
            # Fields go by alias, so that a parameter may share a name with pydantic's own.
            fields: dict[str, Any] = {
                f"argument_{found.name}": (
                    hints[found.name],
                    Field(... if found.default is found.empty else found.default, alias=found.name),
                )
                for found in parameters
            }
            return create_model(self.name, __config__=ConfigDict(extra="forbid"), **fields)
        except Exception as error:
            raise TaskError(f"The tool {self.name} cannot be used: {describe(error)}.") from error

    def read_arguments(self, arguments: JsonObject) -> dict[str, Any]:
        """The given arguments as typed values. Raises `ToolError` if they do not fit."""
        try:
            parsed = self.parameters.model_validate(arguments)
        except ValidationError as error:
            raise ToolError(f"Invalid arguments. {list_problems(error)}") from None
        return {
            name: _storable(name, given, getattr(parsed, f"argument_{name}"))
            for name, given in arguments.items()
        }

    def read_argument(self, name: str, given: Any) -> Any:
        """One argument by its type alone, whatever its limits. Raises `ToolError` if unfit."""
        try:
            return _storable(name, given, self._adapters[name].validate_python(given))
        except ValidationError as error:
            raise ToolError(list_problems(error)) from None

    @once
    def _adapters(self) -> dict[str, TypeAdapter[Any]]:
        fields = self.parameters.model_fields.values()
        return {str(field.alias): TypeAdapter(field.annotation or Any) for field in fields}


def tool(function: Callable[Arguments, Result]) -> Tool[Arguments, Result]:
    """Mark a function as a tool. It takes typed arguments, after a `Context` if it wants one."""
    return Tool(function)


def _storable(name: str, given: Any, value: Any) -> Any:
    """Refuse what pydantic lets through but a database would store as something else."""
    if isinstance(value, int | float | Decimal) and not isinstance(value, bool):
        if isinstance(given, bool):
            raise ToolError(f"Invalid arguments. {name}: Input should be a number")
        largest = _LARGEST_DECIMAL if isinstance(value, Decimal) else _LARGEST_NUMBER
        if not -largest <= value <= largest:
            raise ToolError(f"Invalid arguments. {name}: The number is out of range")
    elif isinstance(value, datetime | time):
        try:
            return naive_utc(value)
        except OverflowError:
            raise ToolError(f"Invalid arguments. {name}: The time is out of range") from None
    elif isinstance(given, list) and isinstance(value, list):
        return [_storable(name, *pair) for pair in zip(given, value, strict=False)]
    elif isinstance(given, dict) and isinstance(value, dict):
        return {key: _storable(name, given.get(key), item) for key, item in value.items()}
    elif isinstance(given, dict) and isinstance(value, BaseModel):
        fields = {key: _storable(name, given[key], item) for key, item in value if key in given}
        return value.model_copy(update=fields)
    return value


class _PlainSchema(GenerateJsonSchema):
    """A schema with no generated titles, in which a decimal is simply a number."""

    _met_decimal = False

    def generate(self, *arguments: Any, **options: Any) -> JsonSchemaValue:
        return super().generate(*arguments, **options) | {_TAKES_DECIMALS: self._met_decimal}

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False

    def decimal_schema(self, schema: Any) -> JsonSchemaValue:
        self._met_decimal = True
        bounds = {name: float(schema[name]) for name in ("ge", "gt", "le", "lt") if name in schema}
        number: Any = {"type": "float", **bounds}
        return self.float_schema(number)
