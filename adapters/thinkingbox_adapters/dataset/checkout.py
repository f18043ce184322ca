"""A ThinkingBox checkout as a dataset."""

import os
import re
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from thinkingbox_adapters.dataset.case_files import CaseFile, is_case_file, read_case_file
from thinkingbox_adapters.dataset.config import (
    Agent,
    Conftest,
    Fixture,
    Scenario,
    read_settings,
    read_yaml,
)
from thinkingbox_adapters.dataset.provenance import files_under, git_state
from thinkingbox_adapters.dataset.task import DatasetTask
from thinkingbox_adapters.dataset.world import ServerFolder, World
from thinkingbox_adapters.search import without_fallback
from thinkingbox_env.errors import TaskError, UsageError, did_you_mean
from thinkingbox_env.jsondata import JsonObject
from thinkingbox_env.lazy import once
from thinkingbox_env.options import BackendOptions
from thinkingbox_env.tasks.dataset import Dataset
from thinkingbox_env.tasks.task import Task

if TYPE_CHECKING:
    from thinkingbox_env.records.manifest import Manifest

AGENT_VARIABLE = "OPENENV_TB_AGENT"
_DEFAULT_AGENT = "think"
_BENCHMARK_LISTS = "releases/thinkingbox_bench*/testlist_*.yaml"


def open_checkout(path: Path) -> Dataset | None:
    """The dataset in a checkout or in its dataset folder; None for any other folder."""
    path = path.expanduser().resolve()
    for folder in (path / "dataset", path):
        if _is_dataset_folder(folder):
            return Checkout(folder)
    return None


def checkout_root(path: Path) -> Path:
    """The folder that holds servers/, given that folder or its dataset folder."""
    return path.parent if _is_dataset_folder(path) and not (path / "servers").is_dir() else path


def _is_dataset_folder(folder: Path) -> bool:
    return (folder / "scenario").is_dir() and (folder / "test_case").is_dir()


class Checkout(Dataset):
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._root = checkout_root(folder)
        self._location = self._root if folder.name == "dataset" else folder
        self._agent_name = _choose_agent(folder / "agent")
        self._servers = ServerFolder(self._root)
        self._files: dict[Path, CaseFile] = {}
        self._worlds: dict[str, World] = {}
        self._fixtures: dict[Path, dict[str, Fixture]] = {}

    def ids(self) -> list[str]:
        ids = []
        for first, *namesakes in self._paths.values():
            for other in namesakes:
                if self._file(other).names():
                    raise TaskError(
                        f"{first} and {other} have the same name, which task ids cannot tell "
                        "apart. Rename one."
                    )
            file = self._file(first)
            ids += [f"{first.name}:{name}" for name in file.names() if not file.is_skipped(name)]
        return ids

    def default_ids(self) -> list[str]:
        if self._release is None:
            return self.ids()
        for task_id in self._listed:
            found = self._find(task_id)
            if found is None or found[0].is_skipped(found[1]):
                fault = "does not exist" if found is None else "is tagged skip"
                raise TaskError(f"{self._release} lists {task_id}, which {fault}.")
        return list(self._listed)

    def get(self, task_id: str) -> DatasetTask | None:
        """A test tagged skip is left out of every list, but can be asked for by its id."""
        found = self._find(task_id)
        if found is None:
            return None
        file, name = found
        case = file.case(name)
        world = self._world(case.scenario, task_id)
        fixtures = self._fixtures_in(file.path.parent) | world.scenario.fixtures
        return DatasetTask(str(self._location), file, name, case, world, fixtures)

    def describe(self) -> JsonObject:
        return {
            "name": self._location.name,
            "format": "thinkingbox",
            **git_state(self._root),
            "agent": self._agent_name,
            "release": self._release.parent.name if self._release else None,
            "release_tasks": len(self._listed),
        }

    def backend_settings(
        self, options: BackendOptions, tasks: Iterable[Task] | None = None
    ) -> JsonObject:
        from thinkingbox_adapters.dataset.backend import settings_in_use

        given = map(self.get, self.default_ids()) if tasks is None else tasks
        chosen = [task for task in given if isinstance(task, DatasetTask)]
        own = (task for task in chosen if task.dataset == str(self._location))
        servers = sorted({name for task in own for name in task.server_names})
        searches = any(task.abilities.searches for task in chosen)
        return settings_in_use(self._servers, servers, searches, options)

    def pin_backend(self, options: BackendOptions, settings: JsonObject) -> BackendOptions:
        return replace(options, search=without_fallback(options.search, settings.get("search")))

    def departures(self, manifest: "Manifest") -> list[str]:
        from thinkingbox_adapters.dataset.departures import find_departures

        return find_departures(manifest, self.describe(), self._listed)

    @once
    def _release(self) -> Path | None:
        """The test list of the newest benchmark release."""

        def version(path: Path) -> tuple[list[int], Path]:
            return [int(number) for number in re.findall(r"\d+", path.parent.name)], path

        return max(self._root.glob(_BENCHMARK_LISTS), key=version, default=None)

    @once
    def _listed(self) -> list[str]:
        ids = read_yaml(self._release) if self._release else []
        if not isinstance(ids, list) or not all(isinstance(entry, str) for entry in ids):
            raise TaskError(f"{self._release} must be a list of ids such as file.py:test_name.")
        return ids

    @once
    def _paths(self) -> dict[str, list[Path]]:
        """File name -> the test files of that name, led by the one that an id refers to."""
        root = self._folder / "test_case"

        def precedence(path: Path) -> tuple[int, int]:
            if path.parent == root:
                return 0, 0
            by_prefix = path.parent.parent == root and path.name.startswith(f"{path.parent.name}_")
            return (1, -len(path.parent.name)) if by_prefix else (2, 0)

        paths: dict[str, list[Path]] = {}
        for path in files_under(root):
            if is_case_file(path.name):
                paths.setdefault(path.name, []).append(path)
        return {name: sorted(namesakes, key=precedence) for name, namesakes in paths.items()}

    @once
    def _agent(self) -> Agent:
        return read_settings(Agent, self._folder / "agent" / f"{self._agent_name}.yaml")

    def _find(self, task_id: str) -> tuple[CaseFile, str] | None:
        file_name, _, name = task_id.partition(":")
        if file_name not in self._paths:
            return None
        file = self._file(self._paths[file_name][0])
        return (file, name) if name in file.names() else None

    def _file(self, path: Path) -> CaseFile:
        if path not in self._files:
            self._files[path] = read_case_file(path)
        return self._files[path]

    def _world(self, name: str, task_id: str) -> World:
        if name not in self._worlds:
            folder = self._folder / "scenario"
            path = folder / f"{name}.yaml"
            if not path.is_file():
                hint = did_you_mean(name, (known.stem for known in folder.glob("*.yaml")))
                raise TaskError(f"{task_id} needs a scenario {name!r}, which {folder} lacks.{hint}")
            self._worlds[name] = World(self._agent, read_settings(Scenario, path), self._servers)
        return self._worlds[name]

    def _fixtures_in(self, folder: Path) -> dict[str, Fixture]:
        """Those of every conftest.yaml down to this folder; an inner one wins."""
        if folder == self._folder:
            return {}
        if folder not in self._fixtures:
            path = folder / "conftest.yaml"
            own = read_settings(Conftest, path).fixtures if path.is_file() else {}
            self._fixtures[folder] = self._fixtures_in(folder.parent) | own
        return self._fixtures[folder]


def _choose_agent(folder: Path) -> str:
    names = sorted(path.stem for path in folder.glob("*.yaml"))
    if not names:
        raise TaskError(f"The dataset has no agent: {folder} holds no YAML file.")
    name = os.environ.get(AGENT_VARIABLE) or (names[0] if len(names) == 1 else _DEFAULT_AGENT)
    if name not in names:
        raise UsageError(
            f"{folder} has no agent {name!r}. Set {AGENT_VARIABLE} to one of: {', '.join(names)}."
        )
    return name
