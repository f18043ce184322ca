"""Python and YAML test files, read without running them."""

import ast
import re
import textwrap
from abc import ABC, abstractmethod
from pathlib import Path
from typing import Any

from thinkingbox_adapters.dataset.config import Case, Settings, as_mapping, tag_list, validate
from thinkingbox_adapters.dataset.parse_cache import cached, cached_yaml, parse_yaml, text_hash
from thinkingbox_env.errors import TaskError, did_you_mean
from thinkingbox_env.files.text import read_text
from thinkingbox_env.jsondata import JsonObject
from thinkingbox_env.lazy import once

CHECK_NAME = "__tb_test_fn"
# Where "skip" stands as a whole YAML value. Only such a test need be parsed to list it.
_SKIP_TAG = re.compile(r"skip['\"]? *(?:[,:#\]]|$)", re.IGNORECASE | re.MULTILINE)


class CaseFile(ABC):
    def __init__(self, path: Path) -> None:
        self.path = path
        self.text = read_text(path)

    @abstractmethod
    def names(self) -> list[str]: ...

    @abstractmethod
    def _settings(self, name: str) -> JsonObject: ...

    @abstractmethod
    def own_code(self, name: str) -> str:
        """The code that belongs to this test alone."""

    def shared_code(self) -> str:
        """The code that every test of the file can use."""
        return ""

    def program(self, name: str) -> str:
        """A module that binds the test's function to `CHECK_NAME`."""
        return self.own_code(name)

    def case(self, name: str) -> Case:
        return validate(Case, self._settings(name), self._source(name))

    def is_skipped(self, name: str) -> bool:
        return "skip" in map(str.lower, tag_list(self._settings(name).get("tags")))

    def _source(self, name: str) -> str:
        return f"{self.path}, test {name}"


def read_case_file(path: Path) -> CaseFile:
    return _PythonFile(path) if path.suffix == ".py" else _YamlFile(path)


def is_case_file(name: str) -> bool:
    return name.endswith((".py", ".yaml")) and not (
        name.endswith(".meta.yaml") or name == "conftest.yaml" or name.startswith(".")
    )


class _YamlEntry(Settings):
    uid: str
    test_code: str


class _YamlDocument(Settings):
    test_cases: list[_YamlEntry]


class _YamlFile(CaseFile):
    def __init__(self, path: Path) -> None:
        super().__init__(path)
        document = parse_yaml(self.text, str(path))
        validate(_YamlDocument, document, str(path))
        self._entries: dict[str, JsonObject] = {
            entry["uid"]: entry for entry in document["test_cases"]
        }

    def names(self) -> list[str]:
        return list(self._entries)

    def _settings(self, name: str) -> JsonObject:
        return self._entries[name]

    def own_code(self, name: str) -> str:
        return str(self._entries[name]["test_code"])


class _PythonFile(CaseFile):
    """A Python file of tests. Each one's YAML is parsed only when it is asked for."""

    def __init__(self, path: Path) -> None:
        super().__init__(path)
        self._tests: dict[str, JsonObject] = cached(
            f"outline-{text_hash(self.text)}", str(path), lambda: _outline(self.text, path)
        )
        self._defaults: dict[str, JsonObject] = {}

    def names(self) -> list[str]:
        return list(self._tests)

    def is_skipped(self, name: str) -> bool:
        return self._tests[name]["mentions_skip"] and super().is_skipped(name)

    def _settings(self, name: str) -> JsonObject:
        test, source = self._tests[name], self._source(name)
        defaults: JsonObject = {}
        for text in test["defaults"]:
            if text not in self._defaults:
                self._defaults[text] = as_mapping(parse_yaml(text, str(self.path)), str(self.path))
            defaults |= self._defaults[text]
        own = as_mapping(cached_yaml(test["hash"], source, lambda: self._own_yaml(name)), source)
        for key in own:
            if key not in Case.model_fields:
                hint = did_you_mean(key, Case.model_fields)
                raise TaskError(f"{source}: unknown key {key!r}.{hint}")
        settings = defaults | own
        if isinstance(defaults.get("tags"), list) and isinstance(own.get("tags"), list):
            settings["tags"] = defaults["tags"] + own["tags"]
        if isinstance(settings.get("history"), str):
            settings["history"] = _history_slice(settings["history"], source)
        return settings

    def own_code(self, name: str) -> str:
        return "\n".join(self._lines[slice(*self._tests[name]["lines"])])

    def shared_code(self) -> str:
        return "\n".join(filter(None, self._lines_without_tests))

    def program(self, name: str) -> str:
        # The other tests become blank lines, so that line numbers stay true.
        start, end = self._tests[name]["lines"]
        others = self._lines_without_tests
        binding = f"{CHECK_NAME} = {name}"
        return "\n".join([*others[:start], self.own_code(name), *others[end:], binding])

    def _own_yaml(self, name: str) -> str:
        return _test_block(ast.parse(self.own_code(name)).body[0]) or ""

    @once
    def _lines(self) -> list[str]:
        return self.text.split("\n")

    @once
    def _lines_without_tests(self) -> list[str]:
        lines = self._lines.copy()
        for start, end in (test["lines"] for test in self._tests.values()):
            lines[start:end] = [""] * (end - start)
        return lines


def _outline(text: str, path: Path) -> dict[str, JsonObject]:
    """Test name -> its lines, the hash of its YAML, and the file-level YAML above it."""
    try:
        module = ast.parse(text, str(path))
    except SyntaxError as error:
        raise TaskError(f"{path}, line {error.lineno}: {error.msg}.") from None
    except (ValueError, RecursionError, MemoryError) as error:
        raise TaskError(f"{path} cannot be read as Python: {error}") from None
    defaults: list[str] = []
    tests = {}
    for node in module.body:
        if block := _yaml_block(node):
            defaults = [*defaults, block]
        elif isinstance(node, ast.FunctionDef) and (block := _test_block(node)):
            first = node.decorator_list[0].lineno if node.decorator_list else node.lineno
            tests[node.name] = {
                "lines": [first - 1, node.end_lineno],
                "defaults": defaults,
                "hash": text_hash(block),
                "mentions_skip": any(map(_SKIP_TAG.search, [*defaults, block])),
            }
    return tests


def _test_block(node: ast.stmt) -> str | None:
    return _yaml_block(node.body[0]) if isinstance(node, ast.FunctionDef) else None


def _yaml_block(node: ast.stmt) -> str | None:
    """The YAML in a string statement that starts with "!", unless it is empty."""
    match node:
        case ast.Expr(value=ast.Constant(value=str(text))) if text.startswith("!"):
            if re.search(r"^[ \t]*[^#\s]", text[1:], re.MULTILINE):
                return textwrap.dedent(text[1:])
    return None


def _history_slice(text: str, source: str) -> dict[str, Any]:
    parts = text.rsplit(":", 2)
    if len(parts) != 3 or not parts[0]:
        raise TaskError(f"{source}: history must look like 'group:start:end', not {text!r}.")
    key, start, end = parts
    return {"key": key, "start": int(start) if re.fullmatch(r"-?\d+", start) else start, "end": end}
