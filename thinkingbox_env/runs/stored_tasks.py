"""The tasks of a stored run, loaded again."""

import os
from collections.abc import Iterable

from thinkingbox_env.errors import UsageError
from thinkingbox_env.records.manifest import Manifest, name_some
from thinkingbox_env.records.results import EpisodeSummary
from thinkingbox_env.runs.manifest import domain_helpers
from thinkingbox_env.tasks.formats import PathLike
from thinkingbox_env.tasks.loading import load_task
from thinkingbox_env.tasks.task import Task


def relocated(manifest: Manifest, dataset: PathLike | None) -> Manifest:
    if dataset is None:
        return manifest
    moved = {"dataset": os.path.realpath(dataset)}
    tasks = {name: entry.updated(**moved) for name, entry in manifest.tasks.items()}
    return manifest.updated(tasks=tasks)


def unedited_tasks(manifest: Manifest, stored: Iterable[EpisodeSummary]) -> dict[str, Task]:
    # A task's first repeat has the last word: 0.1.0 kept an episode that could not start unvaried.
    first_seeds = {
        episode.task: manifest.settings["seed"]
        if manifest.served
        else episode.seed - episode.repeat * manifest.settings["vary"]
        for episode in sorted(stored, key=lambda episode: -episode.repeat)
    }
    tasks = {
        name: load_task(name, manifest.tasks[name].dataset).seeded(seed)
        for name, seed in first_seeds.items()
    }
    edited = [n for n, task in tasks.items() if task.fingerprint != manifest.tasks[n].fingerprint]
    helpers = domain_helpers(tasks.values())
    if edited := edited + manifest.edited_helpers(manifest.updated(helpers=helpers)):
        raise UsageError(f"Tasks or their tools were edited since the run: {name_some(edited)}.")
    return tasks
