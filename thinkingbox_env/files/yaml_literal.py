"""YAML whose values stay as they were typed until a column or parameter gives them a type.

Left to itself, YAML reads `no` as false, `007` as 7, `1.10` as 1.1 and `12:30` as 750.
"""

import json
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

import yaml
from pydantic import BaseModel, ValidationError

from thinkingbox_env.errors import TaskError
from thinkingbox_env.files.mistakes import explain, punctuation_hint
from thinkingbox_env.files.pasting import odd_space_in
from thinkingbox_env.files.text import read_text
from thinkingbox_env.files.yaml_tree import Location, YamlTree
from thinkingbox_env.files.yaml_typed import typed_scalar

Model = TypeVar("Model", bound=BaseModel)

_NULLS = frozenset({"", "~", "null", "Null", "NULL"})
_HASH_AND_NUMBER = re.compile(r" #[A-Z-]*\d[\w-]*")
_JSON_NUMBER = re.compile(r"-?(0|[1-9]\d{0,17})(\.\d+)?")


class Unquoted(str):
    """A scalar written without quotes, whose type is not yet known."""

    __slots__ = ()


def typed_as_json(value: Any) -> Any:
    """Type by JSON's rules the scalars that nothing else has typed, as in a JSON column."""
    if isinstance(value, dict):
        return {str(key): typed_as_json(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [typed_as_json(item) for item in value]
    if not isinstance(value, Unquoted):
        return value
    if value.lower() in ("true", "false"):
        return value.lower() == "true"
    return json.loads(value) if _JSON_NUMBER.fullmatch(value) else str(value)


def load_literal(text: str, source: str, allow_duplicates: bool = False) -> Any:
    """`source` names the text in error messages."""
    return YamlTree(text, source, _literal_scalar, allow_duplicates).build()


@dataclass(frozen=True)
class Document:
    path: Path
    data: Any
    lines: dict[Location, int]
    text: str = ""

    @classmethod
    def read(cls, path: Path) -> "Document":
        lines: dict[Location, int] = {}
        text = read_text(path)
        data = YamlTree(text, str(path), _scalar_reader(text), lines=lines).build()
        return cls(path, data, lines, text)

    def error(self, where: Location, problem: str) -> TaskError:
        """An error that names this file, and the line and field at `where`."""
        known = (where[:length] for length in range(len(where), 0, -1))
        line = next((self.lines[prefix] for prefix in known if prefix in self.lines), 1)
        field = "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in where)
        # The parser takes an odd space for part of a name or of a value.
        own, following, *_ = [*self.text.split("\n")[line - 1 : line + 1], "", ""]
        for number, text in enumerate([own, following][: 1 + own.rstrip().endswith(":")], line):
            if cause := odd_space_in(text):
                return TaskError(f"{self.path}, line {number}: {cause}")
        problem += punctuation_hint(self.data, where, self.lines)
        return TaskError(f"{self.path}, line {line}: {field.lstrip('.') or 'top level'}: {problem}")

    @contextmanager
    def blaming(self, where: Location) -> Iterator[None]:
        """Report a `ValueError` from the block as a mistake at `where`."""
        try:
            yield
        except ValueError as error:
            raise self.error(where, str(error)) from None

    def validate(self, model: type[Model], data: Any, where: Location = ()) -> Model:
        try:
            return model.model_validate(data)
        except ValidationError as error:
            # A misspelt field is also a missing one, and the misspelling is the better clue.
            first = min(error.errors(), key=lambda found: found["type"] != "extra_forbidden")
            raise self.error((*where, *first["loc"]), explain(first, model)) from None


def _scalar_reader(text: str) -> Callable[[Any], Any]:
    """YAML would silently drop the rest of `order #1042 is late` as a comment."""
    lines = text.splitlines()

    def read(event: Any) -> Any:
        end = event.end_mark
        unquoted = event.implicit[0] and end.line < len(lines)
        if unquoted and (lost := _HASH_AND_NUMBER.match(lines[end.line], end.column)):
            raise ValueError(f"{lost[0]!r} would start a comment; a real one needs '# '")
        return _literal_scalar(event)

    return read if _HASH_AND_NUMBER.search(text) else _literal_scalar


def _literal_scalar(event: yaml.ScalarEvent) -> Any:
    if event.tag:
        return typed_scalar(event)
    if not event.implicit[0]:
        return event.value
    return None if event.value in _NULLS else Unquoted(event.value)
