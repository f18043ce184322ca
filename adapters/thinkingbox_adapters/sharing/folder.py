"""Puts a package together, tries it, and only then writes it."""

import sys
import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path, PurePosixPath

from thinkingbox_adapters.sharing.contents import gather
from thinkingbox_adapters.sharing.layout import Names, layout_files
from thinkingbox_adapters.sharing.library import (
    DISTRIBUTION,
    SUITE,
    library_files,
    library_requirements,
)
from thinkingbox_adapters.sharing.requirements import domain_requirements
from thinkingbox_adapters.sharing.secrets import find_secret
from thinkingbox_adapters.sharing.trial import try_copy
from thinkingbox_env.errors import UsageError
from thinkingbox_env.tasks.task import Task
from thinkingbox_env.workflows.folders import DomainFolder
from thinkingbox_env.workflows.task import WorkflowTask


@dataclass(frozen=True)
class Package:
    """What was written, for its owner to look over."""

    names: Names
    own_files: Sequence[PurePosixPath]
    """The user's files."""
    requirements: Sequence[str]
    """Those beyond this package's own."""
    variables: Sequence[str]
    """The environment variables that the user's code reads."""
    left_behind: Sequence[Path]


def write_package(
    target: Path,
    tasks: Sequence[Task],
    *,
    name: str | None = None,
    include: Sequence[Path] = (),
    require: Sequence[str] = (),
    not_secret: Sequence[Path] = (),
    allow_unauthenticated: bool = False,
) -> Package:
    """Writes all of it to a new or empty folder, or nothing."""
    target = target.expanduser().resolve()
    folders = _own_folders(tasks)
    _require_unused(target, folders)
    names = Names.of(target.name if name is None else name)
    ids = [task.id for task in tasks]
    contents = gather(folders, ids, include, not_secret)
    requirements = domain_requirements(contents.libraries, require)
    if secret := find_secret("\n".join(requirements).encode(), is_code=False):
        raise UsageError(f"--require holds what looks like {secret.partition(',')[0]}.")
    files = library_files() | contents.files
    if folders:
        with tempfile.TemporaryDirectory() as scratch:
            _write(copy := Path(scratch).resolve() / "copy", files)
            try_copy(copy, tasks, contents.roots)
    files |= layout_files(
        names=names,
        version=version(DISTRIBUTION),
        python=f"{sys.version_info.major}.{sys.version_info.minor}",
        source="/src",
        program=["python", "-m", f"{names.module}.server.app"],
        dependencies=[*map(str, library_requirements()), *requirements],
        tasks=tasks,
        has_domains=bool(folders),
        variables=contents.variables,
        is_open=allow_unauthenticated,
    )
    _write(target, files)
    return Package(
        names, list(contents.files), requirements, contents.variables, contents.left_behind
    )


def _own_folders(tasks: Sequence[Task]) -> list[DomainFolder]:
    """The domains that are not in the suite, which goes along anyway."""
    folders = {}
    for task in tasks:
        if not isinstance(task, WorkflowTask):
            raise UsageError(
                "Only workflows can be packaged, and a ThinkingBox checkout has tool servers and "
                f"a licence of its own. Serve it with: tbenv serve --dataset {task.dataset}"
            )
        if task.folder.package is None:
            folders[task.domain] = task.folder
        elif task.folder.package.partition(".")[0] != SUITE:
            raise UsageError(
                f"The domain {task.domain} comes from another installed package. Leave it out with "
                f"--domain or --task, or package it alone with --dataset {task.folder.path}"
            )
    return list(folders.values())


def _require_unused(target: Path, folders: Sequence[DomainFolder]) -> None:
    if target.exists() and (not target.is_dir() or any(target.iterdir())):
        raise UsageError(f"{target} is in use, so nothing was written. Name a new folder.")
    for folder in folders:
        if target.is_relative_to(folder.path):
            raise UsageError(
                f"Name a folder outside {folder.path}. Inside, the package would count as the "
                "domain's code, and its stored runs would no longer resume."
            )


def _write(target: Path, files: Mapping[PurePosixPath, bytes]) -> None:
    made: list[Path] = []
    try:
        for place, data in files.items():
            path = target / place
            for folder in reversed(path.parents):
                if not folder.exists():
                    folder.mkdir()
                    made.append(folder)
            with path.open("xb") as file:
                made.append(path)
                file.write(data)
    except BaseException:
        for path in reversed(made):
            path.rmdir() if path.is_dir() else path.unlink()
        raise
