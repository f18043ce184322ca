"""The Python files that some code depends on, found without running it."""

import ast
import hashlib
import site
import sys
import sysconfig
import threading
from collections.abc import Iterable, Iterator
from functools import lru_cache
from importlib.machinery import PathFinder
from importlib.util import find_spec
from pathlib import Path

_OWN_PACKAGES = ("thinkingbox_env", "thinkingbox_adapters")
_PACKAGE_FOLDERS = {"site-packages", "dist-packages"}
# Python 3.11 can fail when two threads parse at once.
_parsing = threading.Lock()


def code_digest(path: Path) -> str:
    return hashlib.sha256(path.read_bytes().replace(b"\r\n", b"\n")).hexdigest()


def is_library(module: str, file: str | Path | None) -> bool:
    """Whether a module is part of Python, of this package or of an installed one."""
    package = module.partition(".")[0]
    if package in (*sys.stdlib_module_names, *_OWN_PACKAGES) and package != "__main__":
        return True
    # Those of another environment, which PYTHONPATH or a .pth file lends.
    if file is not None and not _PACKAGE_FOLDERS.isdisjoint(Path(file).parts):
        return True
    installed = {*site.getsitepackages(), site.getusersitepackages(), sysconfig.get_path("purelib")}
    return file is not None and any(map(Path(file).is_relative_to, installed))


def helper_digests(files: Iterable[Path]) -> dict[str, str]:
    """The modules that these files import, at any remove, apart from libraries and themselves."""
    seen = {file.resolve() for file in files if file.is_file()}
    waiting = [(file, _module_name(file)) for file in seen]
    helpers = {}
    while waiting:
        file, module = waiting.pop()
        package = module if file.stem == "__init__" else module.rpartition(".")[0]
        for level, name in _imports(file.read_bytes()):
            base = package.split(".")[: len(package.split(".")) - level + 1] if level else []
            for found, path in _files_of([*filter(None, base), *name.split(".")]):
                if path not in seen:
                    seen.add(path)
                    helpers[found] = code_digest(path)[:16]
                    waiting.append((path, found))
    return dict(sorted(helpers.items()))


@lru_cache(maxsize=1024)
def _imports(source: bytes) -> list[tuple[int, str]]:
    """Each name that may be a module, with the number of dots before it."""
    try:
        with _parsing:
            tree = ast.parse(source)
    except (SyntaxError, ValueError):
        return []
    found = []
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            found += [(0, alias.name) for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            prefix = f"{node.module}." if node.module else ""
            found += [(node.level, prefix + alias.name) for alias in node.names]
    return found


def _files_of(parts: list[str]) -> Iterator[tuple[str, Path]]:
    """Those of a module and of the packages above it."""
    if is_library(parts[0], None):
        return
    try:
        spec = find_spec(parts[0])
    except (ImportError, ValueError):
        return
    for depth in range(1, len(parts) + 1):
        if spec is None or is_library(parts[0], spec.origin):
            return
        if spec.origin and spec.origin.endswith(".py") and Path(spec.origin).is_file():
            yield ".".join(parts[:depth]), Path(spec.origin).resolve()
        if depth == len(parts) or not spec.submodule_search_locations:
            return
        spec = PathFinder.find_spec(parts[depth], list(spec.submodule_search_locations))


def _module_name(file: Path) -> str:
    """As far as `__init__.py` files show it."""
    parts = [] if file.stem == "__init__" else [file.stem]
    folder = file.parent
    while (folder / "__init__.py").is_file():
        parts.insert(0, folder.name)
        folder = folder.parent
    return ".".join(parts)
