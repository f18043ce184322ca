"""Opening a dataset and choosing tasks from it."""

from collections.abc import Sequence
from fnmatch import fnmatchcase
from pathlib import Path

from thinkingbox_env.errors import UsageError, did_you_mean, one_of
from thinkingbox_env.files.yaml_literal import Document
from thinkingbox_env.tasks.dataset import Dataset
from thinkingbox_env.tasks.formats import PathLike, read_folder
from thinkingbox_env.tasks.task import Task


def open_dataset(dataset: PathLike | None = None) -> Dataset:
    """The dataset in a folder; with no folder, the installed domains."""
    found: Dataset = read_folder(dataset)
    return found


def load_task(task_id: str, dataset: PathLike | None = None) -> Task:
    return _get(open_dataset(dataset), task_id)


def load_tasks(
    dataset: PathLike | None = None,
    *,
    task: str | Sequence[str] = (),
    domain: str | None = None,
    test_list: PathLike | None = None,
    tag: str | Sequence[str] = (),
) -> list[Task]:
    """The dataset's default tasks, or those of a test list, narrowed by id globs, domain and tags.

    A glob that matches none of the default tasks is tried on all of the dataset's tasks.
    """
    source = open_dataset(dataset)
    ids = source.default_ids() if test_list is None else read_test_list(Path(test_list))
    if patterns := [task] if isinstance(task, str) else task:
        ids = [
            task_id
            for pattern in patterns
            for task_id in _matching(pattern, ids, None if test_list else source)
        ]
    tasks = [_get(source, task_id) for task_id in dict.fromkeys(ids)]
    if not tasks:
        raise UsageError(f"{test_list or dataset or 'The installed suite'} holds no tasks.")
    tasks = tasks if domain is None else _in_domain(tasks, domain)
    return _tagged(tasks, [tag] if isinstance(tag, str) else tag) if tag else tasks


def read_test_list(path: Path) -> list[str]:
    document = Document.read(path)
    if not isinstance(document.data, list):
        raise document.error((), "a test list is a YAML list of task ids, each after '- '.")
    ids: list[str] = []
    for index, entry in enumerate(document.data):
        if not isinstance(entry, str):
            raise document.error((index,), "expected a task id, with no space after its colon.")
        if entry.strip() in ids:
            raise document.error((index,), f"{entry} is listed twice. Use --repeat to repeat it.")
        ids.append(entry.strip())
    return ids


def _get(source: Dataset, task_id: str) -> Task:
    if not isinstance(task_id, str):
        raise UsageError(f"A task id is text, not {type(task_id).__name__}.")
    task = source.get(task_id)
    if task is None:
        raise UsageError(f"There is no task {task_id!r}.{_suggest(task_id, source.ids())}")
    return task


def _matching(pattern: str, ids: list[str], wider: Dataset | None) -> list[str]:
    def among(candidates: list[str]) -> list[str]:
        if pattern in candidates:
            return [pattern]
        return [found for found in candidates if fnmatchcase(found.casefold(), pattern.casefold())]

    matches = among(ids)
    if not matches and wider is not None:
        matches = among(ids := wider.ids())
    if not matches:
        raise UsageError(f"No task matches {pattern!r}.{_suggest(pattern, ids)}")
    return matches


def _suggest(name: str, ids: list[str]) -> str:
    endings = [found for found in ids if found.endswith((f"/{name}", f":{name}"))]
    return f" Did you mean {endings[0]!r}?" if endings else did_you_mean(name, ids)


def _in_domain(tasks: list[Task], domain: str) -> list[Task]:
    """A domain is named in full, or by a part that fits only one."""
    domains = sorted({task.domain for task in tasks})
    fitting = [name for name in domains if name.casefold() == domain.casefold()] or [
        name for name in domains if domain.casefold() in name.casefold()
    ]
    if len(fitting) != 1:
        raise UsageError(f"{domain!r} does not name one of the domains: {', '.join(domains)}.")
    return [task for task in tasks if task.domain == fitting[0]]


def _tagged(tasks: list[Task], tags: Sequence[str]) -> list[Task]:
    """Those with any of the tags."""
    known = {tag.casefold(): tag for task in tasks for tag in task.tags}
    for tag in (tag for tag in tags if tag.casefold() not in known):
        hint = one_of(tag, sorted(known.values()))
        raise UsageError(f"None of the chosen tasks has the tag {tag!r}.{hint}")
    wanted = {tag.casefold() for tag in tags}
    return [task for task in tasks if not wanted.isdisjoint(map(str.casefold, task.tags))]
