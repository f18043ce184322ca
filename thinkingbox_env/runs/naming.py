"""What runs are called when they stand side by side."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from thinkingbox_env.runs.results import Run
from thinkingbox_env.runs.store import FILE_NAME


def location(run: Run) -> Path | None:
    """Its folder or its results file. None for a run in memory."""
    file: Path | None = getattr(run, "file", None)
    return file and place_of(file)


def place_of(file: Path) -> Path:
    return (file.parent if file.name == FILE_NAME else file).resolve()


def name_of(run: Run) -> str:
    agent = (run.manifest.settings.get("agent") or {}).get("name")
    return run.manifest.name or (place.name if (place := location(run)) else agent) or "run"


def distinct_names(runs: Sequence[Run]) -> list[str]:
    """Runs of one name are told apart by their place in the list."""
    names = [name_of(run) for run in runs]
    while max((uses := Counter(names)).values()) > 1:
        names = [f"{name} ({at})" if uses[name] > 1 else name for at, name in enumerate(names, 1)]
    return names
