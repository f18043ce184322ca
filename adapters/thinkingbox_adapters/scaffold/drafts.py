"""A task that is about to be recorded: where its file goes, and what it starts from."""

from dataclasses import dataclass, replace
from pathlib import Path

from thinkingbox_env.errors import UsageError
from thinkingbox_env.files.yaml_literal import Document
from thinkingbox_env.jsondata import JsonObject
from thinkingbox_env.tasks.loading import load_task
from thinkingbox_env.workflows.folders import (
    DOMAIN_FILE,
    DomainFolder,
    folders_under,
    installed_folders,
)
from thinkingbox_env.workflows.task import WorkflowTask
from thinkingbox_env.workflows.task_file import GRADED_PARTS

_SUFFIXES = (".yaml", ".yml")
_RECORDED_PARTS = ("reference", "reply", "expect")
# Whoever records decides when the conversation is over.
MOST_REPLIES, MOST_STEPS = 1000, 10_000


@dataclass(frozen=True)
class Target:
    """The file to write. One that exists is a draft, to which the recording is added."""

    path: Path
    draft: Document | None

    @classmethod
    def at(cls, given: Path, may_be_draft: bool) -> "Target":
        path = given.expanduser()
        if path.suffix.lower() not in _SUFFIXES:
            raise UsageError(f"A task's file ends in .yaml, unlike {path}.")
        if not path.exists():
            return cls(path, None)
        draft = Document.read(path) if may_be_draft else None
        if draft is None or not isinstance(draft.data, dict):
            raise UsageError(f"{path} exists, and is never overwritten. Name a new file.")
        if part := next(filter(draft.data.get, _RECORDED_PARTS), None):
            raise UsageError(f"{path} has its `{part}` already. Take that out, or name a new file.")
        return cls(path, draft)

    @property
    def home(self) -> Path | None:
        """The domain among whose tasks it lies."""
        parents = self.path.resolve().parents
        homes = (each.parent for each in parents if each.name == "tasks")
        return next((each for each in homes if (each / DOMAIN_FILE).is_file()), None)

    def home_of(self, task_id: str) -> Path | None:
        """Its domain, if that is the task's too."""
        return self.home if self.home and task_id.startswith(f"{self.home.name}/") else None

    def is_file_of(self, task_id: str) -> bool:
        return self.home_of(task_id) is not None and task_id.endswith(f"/{self.path.stem}")

    def folder(self, dataset: Path | None, domain: str | None) -> DomainFolder:
        place = dataset or (None if domain else self.home)
        if place is not None and not place.expanduser().is_dir():
            raise UsageError(f"The dataset {place} is not a folder.")
        folders = _folders(place) if place or domain else []
        home = [each for each in folders if each.path.resolve() == self.home]
        fitting = [each for each in folders if each.name == domain] if domain else home or folders
        if len(fitting) != 1:
            names = f" The domains are {', '.join(f.name for f in folders)}." if folders else ""
            raise UsageError(
                "Which domain is the task for? Put its file in that domain's tasks/ folder, or "
                f"give --dataset or --domain.{names}"
            )
        return fitting[0]

    def task(self, folder: DomainFolder, request: str | None = None) -> WorkflowTask:
        """The draft, or else a task with only this request."""
        bare: JsonObject = {"query": request, "user": {"max_replies": MOST_REPLIES}}
        return _playable(folder, self.draft or Document(self.path, bare, {}))


def source_task(task_id: str, dataset: Path | None) -> WorkflowTask:
    """A task to record from, which need not grade anything yet."""
    for folder in _folders(dataset) if dataset is None or dataset.expanduser().is_dir() else ():
        if path := folder.task_files().get(task_id):
            return _playable(folder, Document.read(path), task_id)
    return workflow(load_task(task_id, dataset))


def workflow(task: object) -> WorkflowTask:
    if not isinstance(task, WorkflowTask):
        raise UsageError("Only an episode of a workflow can become a task file, and this is none.")
    return task


def _folders(place: Path | None) -> list[DomainFolder]:
    return list(
        installed_folders() if place is None else folders_under(place.expanduser().resolve())
    )


def _playable(folder: DomainFolder, document: Document, task_id: str | None = None) -> WorkflowTask:
    data = document.data
    if isinstance(data, dict) and not data.get("reference"):
        # What `accept` loosens is yet to be recorded.
        data = {name: part for name, part in data.items() if name != "accept"}
        graded = {} if any(map(data.get, GRADED_PARTS)) else {"expect": "no_change"}
        document = replace(document, data=data | graded)
    return WorkflowTask(task_id or f"{folder.name}/{document.path.stem}", folder, document, None)
