"""Opening results of either kind, and writing files beside them without harm."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from secrets import token_hex
from typing import TextIO

from thinkingbox_adapters.report.jsonl_run import JsonlRun
from thinkingbox_env.errors import StoreError, UsageError
from thinkingbox_env.files.text import detect_encoding
from thinkingbox_env.runs.results import Run
from thinkingbox_env.runs.store import FILE_NAME, open_run

_SQLITE_HEADER = b"SQLite format 3\0"
# A line of results, or of a verdict log, behind any byte-order mark.
_FIRST_RESULT = re.compile(rb'.{0,35}"uid"|.{0,4}"episode_id": .*"ended_at": ')


def open_results(path: str | os.PathLike[str]) -> Run:
    """A run's folder, or a JSONL file from `tb infer` or `tbenv export`."""
    file = Path(path).expanduser()
    if file.is_file() and not _start_of(file).startswith(_SQLITE_HEADER):
        return JsonlRun(file)
    return open_run(file)


def starts_as_results(file: Path) -> bool:
    """Whether it is surely for `open_results`, which reads a file of any length."""
    start = _start_of(file)
    return start.startswith(_SQLITE_HEADER) or bool(_FIRST_RESULT.match(start.replace(b"\0", b"")))


def replaceable(path: str | os.PathLike[str]) -> Path:
    """Where `replacing` would write. A command asks this before it pays for episodes."""
    target = Path(os.path.realpath(Path(path).expanduser()))
    if target.exists() and not target.is_file():
        raise UsageError(f"{path} is a folder or a device. Name a file.")
    if target.name.startswith(FILE_NAME) or (target.exists() and _holds_results(target)):
        raise UsageError(f"{path} holds results, which are never overwritten. Name another file.")
    if not (nearest := next(filter(Path.exists, target.parents))).is_dir():
        raise UsageError(f"Cannot write {path}: {nearest} is not a folder.")
    return target


@contextmanager
def replacing(path: str | os.PathLike[str]) -> Iterator[TextIO]:
    """A text file that appears whole or not at all, and never in place of results."""
    target = replaceable(path)
    draft = target.with_name(f".{token_hex(8)}.part")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        file = draft.open("x", encoding="utf-8", errors="backslashreplace", newline="")
        try:
            with file:
                yield file
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise StoreError(f"Cannot write {path}: {error.strerror}.") from None


def _holds_results(file: Path) -> bool:
    start = _start_of(file)
    text = start.decode(detect_encoding(start), "ignore")
    return start.startswith(_SQLITE_HEADER) or text.lstrip().startswith("{")


def _start_of(file: Path) -> bytes:
    try:
        with file.open("rb") as stream:
            return stream.read(4096)
    except OSError as error:
        raise UsageError(f"Cannot read {file}: {error.strerror}.") from None
