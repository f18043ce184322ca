"""What is common to the user's commands: an agent's, and that of a program which serves tools."""

import shlex
import sys
from collections.abc import Sequence

from thinkingbox_adapters import keeper

SCRIPT_SUFFIXES = (".py", ".js", ".mjs", ".cjs", ".ts", ".rb", ".sh", ".pl", ".php")


def words_of(command: str | Sequence[str]) -> list[str]:
    """Raises `ValueError` for a quote that is not closed."""
    return shlex.split(command) if isinstance(command, str) else list(map(str, command))


def under_keeper(words: Sequence[str], lifeline: int | None = None) -> list[str]:
    """All that it starts ends when the pipe `lifeline` closes or, with none, with this process."""
    watched = keeper.PARENT if lifeline is None else str(lifeline)
    return [sys.executable, "-I", "-S", keeper.__file__, watched, *words]
