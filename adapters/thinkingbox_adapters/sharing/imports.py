"""What a domain's code imports, at any remove: files to copy, and packages to install."""

import ast
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from importlib.util import find_spec
from pathlib import Path, PurePosixPath

from thinkingbox_adapters.sharing.library import PACKAGES
from thinkingbox_env.files.code import is_library

HELPERS = PurePosixPath("helpers")


@dataclass
class Imports:
    files: dict[PurePosixPath, Path] = field(default_factory=dict)
    """Each file, by its place in the package."""
    libraries: set[str] = field(default_factory=set)
    """The top-level names of installed modules."""
    helper_roots: set[Path] = field(default_factory=set)
    """The folders on the import path in which helpers were found."""

    def follow(self, file: Path, place: PurePosixPath) -> None:
        if place in self.files:
            return
        self.files[place] = file
        for level, parts in _imported_by(file):
            if level:
                if level < len(place.parts):
                    self._descend(file.parents[level - 1], place.parents[level - 1], parts)
            elif parts[0] not in (*sys.stdlib_module_names, *PACKAGES, "__main__"):
                self._follow_absolute(parts)

    def _follow_absolute(self, parts: Sequence[str]) -> None:
        if (spec := find_spec(parts[0])) is None:
            return  # The domain loads without it.
        for location in map(Path, spec.submodule_search_locations or filter(None, [spec.origin])):
            if is_library(parts[0], location):
                self.libraries.add(parts[0])
            else:
                self.helper_roots.add(location.parent.resolve())
                self._descend(location.parent.resolve(), HELPERS, parts)

    def _descend(self, folder: Path, place: PurePosixPath, parts: Sequence[str]) -> None:
        """Each package on the way, and the module. The last part may be a name within it."""
        for part in parts:
            for name in (f"{part}/__init__.py", f"{part}.py"):
                if (folder / name).is_file():
                    self.follow(folder / name, place / name)
                    break
            folder, place = folder / part, place / part


def _imported_by(file: Path) -> Iterator[tuple[int, list[str]]]:
    """Each dotted name that may be a module, with the number of dots before it."""
    try:
        tree = ast.parse(file.read_bytes())
    except (SyntaxError, ValueError):
        return  # It fails alike in the copy, if it is ever imported.
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from ((0, alias.name.split(".")) for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = node.module.split(".") if node.module else []
            yield from ((node.level, [*module, alias.name]) for alias in node.names)
