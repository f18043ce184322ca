"""Which of the user's files go along: those that the tasks need, and those asked for by name."""

import re
import shutil
import sqlite3
import tempfile
from collections.abc import Collection, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from thinkingbox_adapters.sharing.imports import HELPERS, Imports
from thinkingbox_adapters.sharing.secrets import find_secret, is_private
from thinkingbox_env.errors import UsageError
from thinkingbox_env.files.text import files_in
from thinkingbox_env.runs.store import FILE_NAME
from thinkingbox_env.workflows.domain_import import declared_domain
from thinkingbox_env.workflows.folders import DOMAIN_FILE, DomainFolder

DOMAINS = PurePosixPath("domains")
_DATA_FILES = ("seed.yaml", "seed.yml", "distractors.yaml", "distractors.yml")
_NEVER = "is hidden, or a key or a stored run. These never go along."
_READS_VARIABLE = re.compile(rb"""(?:environ\[|environ\.get\(|getenv\()\s*["'](\w+)["']""")


@dataclass
class Contents:
    files: dict[PurePosixPath, bytes] = field(default_factory=dict)
    libraries: Collection[str] = ()
    """The installed modules that the code imports."""
    variables: Sequence[str] = ()
    """The environment variables that it reads."""
    roots: Collection[Path] = ()
    """The folders that the files came from."""
    left_behind: Sequence[Path] = ()
    """Other data files in the domains, which a tool that no reference calls may yet read."""


def gather(
    folders: Collection[DomainFolder],
    task_ids: Collection[str],
    included: Sequence[Path],
    not_secret: Sequence[Path],
) -> Contents:
    asked = [file for path in included for file in _files_at(path.expanduser().absolute())]
    imports, data = Imports(), {}
    for folder in folders:
        _require_self_contained(folder, asked)
        imports.follow(folder.path / DOMAIN_FILE, DOMAINS / folder.name / DOMAIN_FILE)
    roots = dict.fromkeys(imports.helper_roots, HELPERS)
    roots |= {folder.path: DOMAINS / folder.name for folder in folders}
    for file in asked:
        for place in _places_of(file, roots, imports):
            if file.suffix == ".py":
                imports.follow(file, place)
            else:
                data[place] = file
    for folder in folders:
        for file in _data_of(folder, task_ids):
            data[roots[folder.path] / file.relative_to(folder.path)] = file
    cleared = {path.expanduser().resolve() for path in not_secret}
    files = {
        place: _read_public(file, file.resolve() in cleared)
        for place, file in sorted((imports.files | data).items())
    }
    read = {name for place in imports.files for name in _READS_VARIABLE.findall(files[place])}
    variables = sorted(name.decode() for name in read)
    taken = {*data.values()}
    left = [file for folder in folders for file in _other_data(folder) if file not in taken]
    return Contents(
        files, sorted(imports.libraries), variables, {*roots, *imports.helper_roots}, left
    )


def _require_self_contained(folder: DomainFolder, asked: Collection[Path]) -> None:
    domain = declared_domain(folder)
    if domain.is_on_postgres or domain.programs:
        outside = "a PostgreSQL server" if domain.is_on_postgres else "a program of your own"
        raise UsageError(
            f"The domain {folder.name} rests on {outside}, which a folder cannot hold. Serve it "
            f"from here with: tbenv serve --dataset {folder.path}"
        )
    if domain.database:
        file = folder.path / str(domain.database).removeprefix("sqlite:///")
        if not file.parent.resolve().is_relative_to(folder.path):
            raise UsageError(
                f"The database of {folder.name} lies outside its folder. Put a copy that may be "
                "public in the folder, and give that as database=."
            )
        if file.resolve() not in map(Path.resolve, asked):
            raise UsageError(
                f"The domain {folder.name} starts from {file}, so anyone with the folder could "
                f"read every row of it. If they may, add --include {file}"
            )


def _data_of(folder: DomainFolder, task_ids: Collection[str]) -> Iterator[Path]:
    yield from (path for task_id, path in folder.task_files().items() if task_id in task_ids)
    yield from files_in(folder.path / "policy", ".md", ".txt")
    yield from (path for path in folder.path.iterdir() if path.name.lower() in _DATA_FILES)


def _other_data(folder: DomainFolder) -> Iterator[Path]:
    known = {*folder.task_files().values(), folder.path / "task.schema.json"}
    for entry in sorted(folder.path.iterdir()):
        if entry.exists() and not _is_kept_back(entry):
            yield from (f for f in _files_at(entry) if f.suffix != ".py" and f not in known)


def _files_at(path: Path) -> Iterator[Path]:
    if not path.exists():
        raise UsageError(f"--include names {path}, which does not exist.")
    if _is_kept_back(path):
        raise UsageError(f"{path} {_NEVER}")
    if not path.is_dir():
        yield path.parent.resolve() / path.name
        return
    for entry in sorted(path.iterdir()):
        is_wanted = entry.is_file() or (entry.is_dir() and not entry.is_symlink())
        if is_wanted and not _is_kept_back(entry):
            yield from _files_at(entry)


def _is_kept_back(path: Path) -> bool:
    return (
        is_private(path.resolve() if path.name == ".." else path)
        or path.name in (FILE_NAME, "__pycache__")
        # A journal holds rows that were deleted since. Its database is read together with it.
        or path.name.endswith(("-wal", "-shm", "-journal"))
        or any((path / marker).is_file() for marker in (FILE_NAME, "pyvenv.cfg"))
    )


def _places_of(
    file: Path, roots: dict[Path, PurePosixPath], imports: Imports
) -> list[PurePosixPath]:
    """Two, in a domain whose modules are also imported by their full names, as helpers."""
    places = [roots[root] / file.relative_to(root) for root in file.parents if root in roots]
    if not places:
        raise UsageError(f"{file} lies neither in a chosen domain nor beside one of its helpers.")
    if any(part.startswith(".") for part in places[0].parts):
        raise UsageError(f"{file} {_NEVER}")
    imported = {place.parts[:2] for place in imports.files}
    return [places[0], *(place for place in places[1:] if place.parts[:2] in imported)]


def _read_public(file: Path, is_cleared: bool) -> bytes:
    if is_private(file):
        raise UsageError(f"{file.resolve()} {_NEVER}")
    data = file.read_bytes()
    if data.startswith(b"SQLite format 3\0"):
        data = _without_deleted_rows(file)
    if not is_cleared and (secret := find_secret(data, is_code=file.suffix == ".py")):
        raise UsageError(
            f"{file} holds what looks like {secret}, so nothing was written. Take it out or, if "
            f"it is made up, add --not-secret {file}"
        )
    return data


def _without_deleted_rows(file: Path) -> bytes:
    """Works on a copy, as even reading would leave journal files beside the original."""
    with tempfile.TemporaryDirectory() as folder:
        copy = shutil.copyfile(file, Path(folder, "copy"))
        if (journal := Path(f"{file}-wal")).exists():
            shutil.copyfile(journal, f"{copy}-wal")
        try:
            with closing(sqlite3.connect(copy)) as link:
                link.executescript("PRAGMA journal_mode = DELETE; VACUUM")
        except sqlite3.Error as error:
            raise UsageError(f"Cannot read the SQLite file {file}: {error}") from None
        return copy.read_bytes()
