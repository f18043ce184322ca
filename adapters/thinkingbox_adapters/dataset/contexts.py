"""The `test_context` of stored episodes, from which `tb run-test` grades them again."""

from thinkingbox_adapters.dataset.task import DatasetTask
from thinkingbox_adapters.upstream.messages import context_fields
from thinkingbox_env.errors import ThinkingBoxError
from thinkingbox_env.jsondata import JsonObject
from thinkingbox_env.records.manifest import Manifest
from thinkingbox_env.records.results import EpisodeResult
from thinkingbox_env.tasks.loading import load_task


class Contexts:
    def __init__(self, manifest: Manifest) -> None:
        self._manifest = manifest
        self._has_checkout = any(each.get("format") == "thinkingbox" for each in manifest.datasets)
        self._tasks: dict[str, DatasetTask | str | None] = {}
        self.missing: list[str] = []
        """For each graded episode of a checkout that has none: why."""

    def of(self, episode: EpisodeResult) -> JsonObject | None:
        task, state = self._task(episode.task), episode.state
        if state is None and task is not None and episode.verdict.outcome != "error":
            state = self._rebuilt(task, episode)
        if state is None or "effects" not in state:
            return None
        end_turn_tools = task.end_turn_tools if isinstance(task, DatasetTask) else None
        return context_fields(episode.messages, state, end_turn_tools)

    def _rebuilt(self, task: DatasetTask | str, episode: EpisodeResult) -> JsonObject | None:
        if isinstance(task, str):
            self.missing.append(task)
            return None
        try:
            if state := task.rebuilt_state(episode, self._manifest.settings.get("clock")):
                return state
            self.missing.append("The state was not stored, and cannot be rebuilt exactly.")
        except ThinkingBoxError as error:
            self.missing.append(str(error))
        return None

    def _task(self, task_id: str) -> DatasetTask | str | None:
        """None for a task of another kind, and the cause for one that cannot be loaded."""
        if task_id not in self._tasks:
            self._tasks[task_id] = None
            entry = self._manifest.tasks.get(task_id)  # A run that is being served gains tasks.
            dataset = entry and entry.dataset
            try:
                task = load_task(task_id, dataset) if dataset and self._has_checkout else None
                self._tasks[task_id] = task if isinstance(task, DatasetTask) else None
            except ThinkingBoxError as error:
                self._tasks[task_id] = str(error)
        return self._tasks[task_id]
