"""Lets a command take a dataclass whose fields are flags, so that each flag is declared once."""

from collections.abc import Callable, Mapping
from copy import copy
from dataclasses import is_dataclass
from functools import wraps
from inspect import Parameter, Signature, signature
from typing import Annotated, Any, get_args


def flattened(
    command: Callable[..., None], variables: Mapping[str, str] | None = None
) -> Callable[..., None]:
    """The command as typer must see it. `variables` names the variable behind a parameter."""
    groups: dict[str, Any] = {}
    flat: list[Parameter] = []
    for name, parameter in signature(command).parameters.items():
        if is_dataclass(parameter.annotation):
            groups[name] = parameter.annotation
            flat += signature(groups[name]).parameters.values()
        else:
            flat.append(parameter)

    @wraps(command)
    def call(**values: Any) -> None:
        for name, group in groups.items():
            fields = {field: values.pop(field) for field in signature(group).parameters}
            values[name] = group(**fields)
        command(**values)

    shown = [_keyword(each, (variables or {}).get(each.name)) for each in flat]
    call.__signature__ = Signature(shown)  # type: ignore[attr-defined]
    call.__annotations__ = {each.name: each.annotation for each in shown}
    return call


def _keyword(parameter: Parameter, variable: str | None) -> Parameter:
    if variable is not None:
        kind, shared = get_args(parameter.annotation)
        option = copy(shared)
        option.envvar = variable
        parameter = parameter.replace(annotation=Annotated[kind, option])
    return parameter.replace(kind=Parameter.KEYWORD_ONLY)
