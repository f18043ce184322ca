"""Which version of a checkout is being run."""

import hashlib
import os
import subprocess
from collections.abc import Iterable, Iterator
from pathlib import Path

from thinkingbox_env.errors import TaskError
from thinkingbox_env.jsondata import JsonObject, digest

_SOURCE_SUFFIXES = (".py", ".json", ".yaml", ".yml", ".toml", ".csv", ".sql", ".js", ".ts", ".sh")
_GENERATED_FOLDERS = ("__pycache__", "node_modules", "build")
_GIT_TIMEOUT_SECONDS = 30


def git_state(checkout: Path) -> JsonObject:
    """`commit` and `modified`; both are None unless the checkout is a git repository itself."""
    commit = _git(checkout, "rev-parse", "HEAD") if (checkout / ".git").exists() else None
    status = _git(checkout, "status", "--porcelain") if commit else None
    return {"commit": commit, "modified": None if status is None else bool(status)}


def _git(checkout: Path, *arguments: str) -> str | None:
    command = ["git", "--no-optional-locks", "-c", "core.fsmonitor=false", *arguments]
    try:
        return subprocess.run(
            command,
            cwd=checkout,
            capture_output=True,
            check=True,
            encoding="utf-8",
            errors="replace",
            timeout=_GIT_TIMEOUT_SECONDS,
        ).stdout.strip()
    except (OSError, subprocess.SubprocessError):
        return None


def files_under(folder: Path) -> Iterator[Path]:
    """In a fixed order, leaving out hidden and generated folders and virtualenvs."""
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(
            name
            for name in folders
            if not name.startswith(".")
            and name not in _GENERATED_FOLDERS
            and not Path(parent, name, "pyvenv.cfg").exists()
        )
        yield from (Path(parent, name) for name in sorted(names))


def source_files(folder: Path) -> list[Path]:
    return [path for path in files_under(folder) if path.suffix in _SOURCE_SUFFIXES]


def digest_files(paths: Iterable[Path], root: Path) -> str:
    hashes = {}
    for path in filter(Path.is_file, paths):
        try:
            with path.open("rb") as file:
                name = path.relative_to(root).as_posix()
                hashes[name] = hashlib.file_digest(file, "sha256").hexdigest()
        except OSError as error:
            raise TaskError(f"Cannot read {path}: {error.strerror}.") from None
    return digest(hashes)
