"""How a check, and the modules that it brings, find `thinkingbox` although it is not installed."""

import builtins
import pkgutil
import sys
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from importlib.machinery import PathFinder
from pathlib import Path
from types import ModuleType
from typing import Any

from thinkingbox_adapters.dataset.interface import answers, graders, judge, rubrics, session_client
from thinkingbox_adapters.upstream import chat_types
from thinkingbox_env.plugins import search_working_directory

_PACKAGE = "thinkingbox"


def _named(module: ModuleType, names: str) -> dict[str, Any]:
    return {name: getattr(module, name) for name in names.split()}


_JUDGE = {"Judge": judge.CheckJudge}
_CLIENT = _named(session_client, "SessionClientFixture")
_EVALUATOR = _named(answers, "GeneratedAnswerEvaluator")
_SUPPLIED: dict[str, dict[str, Any]] = {
    "": {},
    ".common": _JUDGE | _CLIENT | _named(chat_types, "TestContext"),
    ".common.chat_types": _named(
        chat_types,
        "Message MessageT ParallelToolCall TestContext Text ToolCall ToolCallResponse "
        "ToolResponse get_conversation_transcript",
    ),
    ".common.config_types": _named(rubrics, "RubricConfig"),
    ".common.graders": _named(graders, "average_reward match_score"),
    ".common.judge": _JUDGE | _named(judge, "JudgeException safe_tag_encode"),
    ".common.mcp_proxy_client": _CLIENT,
    ".common.rubrics_judge": _named(
        rubrics, "EvaluationResult RubricConfig RubricJudge RubricScore"
    ),
    ".fixtures": _EVALUATOR,
    ".fixtures.answer_evaluator": _EVALUATOR,
}


def _build_modules() -> dict[str, ModuleType]:
    modules: dict[str, ModuleType] = {}
    for suffix, names in _SUPPLIED.items():
        module = modules[_PACKAGE + suffix] = ModuleType(_PACKAGE + suffix)
        vars(module).update(names)
        parent, _, child = module.__name__.rpartition(".")
        if parent:
            setattr(modules[parent], child, module)
    return modules


_MODULES = _build_modules()
_importing = threading.RLock()
_origins: dict[str, str | None] = {}


class CheckImports:
    """`folders` are the checkout's projects, where its fixtures and helpers may lie."""

    def __init__(self, folders: Sequence[Path]) -> None:
        self._folders = [str(folder) for folder in folders]

    def __call__(
        self,
        name: str,
        globals: Mapping[str, Any] | None = None,
        locals: Mapping[str, Any] | None = None,
        fromlist: Sequence[str] | None = (),
        level: int = 0,
    ) -> ModuleType:
        """A check's `__import__`."""
        top = name.partition(".")[0]
        if level or top in sys.stdlib_module_names:
            return builtins.__import__(name, globals, locals, fromlist or (), level)
        if top == _PACKAGE:
            module = _supplied(name, fromlist or ())
            return module if fromlist else _MODULES[_PACKAGE]
        with self._standing_in(top):
            return builtins.__import__(name, globals, locals, fromlist or ())

    def resolve(self, path: str) -> Any:
        """The object at a dotted path."""
        top = path.partition(".")[0]
        if top == _PACKAGE:
            module, _, name = path.rpartition(".")
            return getattr(_supplied(module, [name]), name)
        with self._standing_in(top):
            return pkgutil.resolve_name(path)

    @contextmanager
    def _standing_in(self, top: str) -> Iterator[None]:
        """Only for the time of an import, as the program may use the real package too."""
        with _importing:
            self._refuse_namesake(top)
            search_working_directory()
            added = [folder for folder in self._folders if folder not in sys.path]
            real = {name: sys.modules[name] for name in _MODULES if name in sys.modules}
            sys.path += added
            sys.modules.update(_MODULES)
            # Bytecode would land in the checkout.
            no_bytecode, sys.dont_write_bytecode = sys.dont_write_bytecode, True
            try:
                yield
            finally:
                sys.dont_write_bytecode = no_bytecode
                for name in _MODULES:
                    del sys.modules[name]
                sys.modules.update(real)
                for folder in added:
                    sys.path.remove(folder)

    def _refuse_namesake(self, top: str) -> None:
        """Python would answer with the module of whichever checkout came first."""
        if (spec := PathFinder.find_spec(top, self._folders)) is None:
            return
        # A folder without an __init__.py has no origin.
        origin = spec.origin or next(iter(spec.submodule_search_locations or ()), None)
        if top in sys.modules and _origins.get(top, origin) != origin:
            raise ImportError(
                f"{top} was already imported from another checkout, as {_origins[top]}. "
                "Grade each checkout in a process of its own."
            )
        _origins[top] = origin


def _supplied(module: str, names: Sequence[str]) -> ModuleType:
    if module not in _MODULES:
        raise ImportError(f"thinkingbox-env does not supply the module {module}.")
    for name in names:
        if name != "*" and not hasattr(_MODULES[module], name):
            raise ImportError(f"thinkingbox-env does not supply {module}.{name}.")
    return _MODULES[module]
