"""Plays each task's reference on the copy, to find the files that were left behind."""

import json
import os
import subprocess
import sys
from collections.abc import Collection, Sequence
from pathlib import Path

from thinkingbox_adapters.sharing.contents import DOMAINS
from thinkingbox_adapters.sharing.imports import HELPERS
from thinkingbox_adapters.sharing.library import LIBRARY
from thinkingbox_env.errors import UsageError, describe
from thinkingbox_env.files.code import is_library
from thinkingbox_env.jsondata import JsonObject, digest
from thinkingbox_env.tasks.loading import load_tasks
from thinkingbox_env.tasks.task import Task, releasing
from thinkingbox_env.testing import play

_ADVICE = "If it needs a further file, add that with --include."


def try_copy(copy: Path, tasks: Sequence[Task], roots: Collection[Path]) -> None:
    """Raises unless the tasks go there as they do here. `roots` are where the files came from."""
    here = _play_all(tasks)
    for task_id, played in here.items():
        if played["error"]:
            raise UsageError(f"Mend {task_id} or leave it out. Its reference: {played['error']}")
    (away := copy / "elsewhere").mkdir()
    path = [copy / LIBRARY, copy / HELPERS, os.environ.get("PYTHONPATH", "")]
    done = subprocess.run(
        [sys.executable, "-m", __name__, copy, *roots],
        cwd=away,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, map(str, path)))},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        errors="replace",
    )
    if done.returncode:
        cause = done.stderr.strip().rpartition("\n")[2].replace(f"{copy}{os.sep}", "")
        raise UsageError(f"The copy does not load: {cause} {_ADVICE}")
    there = json.loads((copy / "trial.json").read_text(encoding="utf-8"))
    if there["originals"]:
        raise UsageError(
            f"The copy still reads {there['originals'][0]}, which others will not have. Have the "
            "code find it from __file__ or by a plain import, and add it with --include."
        )
    for task_id, played in here.items():
        if (copied := there["tasks"][task_id]) != played:
            cause = copied["error"] or "its tools or its verdict are not the same"
            cause = cause.replace(f"{copy}{os.sep}", "").rstrip(".")
            raise UsageError(f"{task_id} goes otherwise in the copy: {cause}. {_ADVICE}")


def _play_all(tasks: Sequence[Task]) -> dict[str, JsonObject]:
    with releasing(tasks):
        return {task.id: _play(task) for task in tasks}


def _play(task: Task) -> JsonObject:
    episode = play(task)
    assert episode.verdict is not None
    # A tool's results are left out, as they may hold something random that is not graded.
    tools = [tool.to_chat() for tool in episode.tools.values()]
    refusals = [each.tool_error for each in episode.messages]
    seen = [episode.opening.instructions, tools, refusals, episode.verdict.outcome]
    return {"error": episode.verdict.error, "seen": digest(seen)}


def _main(copy: Path, roots: Sequence[Path]) -> None:
    opened: set[str] = set()

    def note(event: str, arguments: tuple[object, ...]) -> None:
        if event in ("open", "sqlite3.connect") and isinstance(arguments[0], str | Path):
            opened.add(str(arguments[0]))

    def is_original(file: Path) -> bool:
        within = [root for root in (*roots, copy, Path(sys.base_prefix)) if root in file.parents]
        nearest = max(within, key=lambda root: len(root.parts), default=None)
        is_installed = is_library("", file) or file.parent.suffix == ".egg-info"
        return nearest in roots and file.is_file() and not is_installed

    sys.addaudithook(note)
    try:
        played = _play_all(load_tasks(copy / DOMAINS))
    except Exception as error:
        sys.exit(" ".join(describe(error).split()))
    originals = sorted(name for name in opened.copy() if is_original(Path(name)))
    report = json.dumps({"tasks": played, "originals": originals})
    (copy / "trial.json").write_text(report, encoding="utf-8")


if __name__ == "__main__":
    _main(Path(sys.argv[1]), list(map(Path, sys.argv[2:])))
