"""Builds the fixtures that a check asks for by the names of its parameters."""

import inspect
from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager, ExitStack
from typing import Any

from thinkingbox_adapters.dataset.config import Fixture
from thinkingbox_adapters.dataset.copies import private_copy
from thinkingbox_adapters.dataset.interface.imports import CheckImports
from thinkingbox_env.errors import TaskError, did_you_mean
from thinkingbox_env.jsondata import JsonObject


class Fixtures:
    """Builds each fixture once, after those that its factory requires."""

    def __init__(
        self,
        declared: Mapping[str, Fixture],
        given: JsonObject,
        imports: CheckImports,
        stack: ExitStack,
    ) -> None:
        self._declared, self._given, self._imports, self._stack = declared, given, imports, stack
        self._built = dict(given)

    def arguments_of(self, check: Callable[..., Any]) -> JsonObject:
        arguments: JsonObject = {}
        for each in _parameters(check):
            if each.kind is each.VAR_KEYWORD:
                arguments |= self._given
            elif each.kind is each.POSITIONAL_OR_KEYWORD or each.name in self._given:
                arguments[each.name] = self._get(each.name)
        return arguments

    def _get(self, name: str, waiting: tuple[str, ...] = ()) -> Any:
        if name in self._built:
            return self._built[name]
        if name in waiting:
            raise TaskError(f"Its fixtures need each other: {' -> '.join((*waiting, name))}.")
        if name not in self._declared:
            raise TaskError(f"There is no fixture {name!r}.{did_you_mean(name, self._declared)}")
        fixture = self._declared[name]
        arguments = private_copy(fixture.model_extra or {})
        try:
            factory = self._imports.resolve(fixture.type)
            for each in _parameters(factory):
                is_required = each.kind is each.POSITIONAL_OR_KEYWORD and each.default is each.empty
                if is_required and each.name not in arguments:
                    arguments[each.name] = self._get(each.name, (*waiting, name))
            value = factory(**arguments)
        except TaskError:
            raise
        except Exception as error:
            # An assertion in a factory is a fault of the dataset, not a failed check.
            raise TaskError(f"The fixture {name!r} ({fixture.type}) failed: {error!r}") from error
        if isinstance(value, AbstractContextManager):
            value = self._stack.enter_context(value)
        self._built[name] = value
        return value


def _parameters(function: Callable[..., Any]) -> list[inspect.Parameter]:
    try:
        return list(inspect.signature(function).parameters.values())
    except ValueError:  # Some builtin types have no signature.
        return []
