"""The episode with which `tbenv play` starts."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from thinkingbox_adapters.cli.episode_options import EpisodeFlags
from thinkingbox_adapters.cli.output import print_note
from thinkingbox_adapters.cli.picking import pick_episode
from thinkingbox_adapters.report import open_results
from thinkingbox_env.episode.engine import Episode
from thinkingbox_env.episode.settings import EpisodeSettings
from thinkingbox_env.episode.start import open_episode
from thinkingbox_env.tasks.loading import load_task
from thinkingbox_env.tasks.task import Task


@dataclass(frozen=True)
class Start:
    flags: EpisodeFlags
    dataset: Path | None

    def of_named(self, task_id: str) -> Episode:
        return self.of(load_task(task_id, self.dataset))

    def of(self, task: Task, **defaults: Any) -> Episode:
        given = {name: v for name, v in self.flags.resolve([task]).items() if v is not None}
        settings = EpisodeSettings.from_options(**defaults | given)
        return open_episode(task.seeded(self.flags.seed), settings, self.flags.seed)

    def of_stored(
        self, path: Path, task: str | None, repeat: int | None, steps: int | None
    ) -> Episode:
        run = open_results(path)
        picked = pick_episode(run, task, repeat)
        if steps is None:
            steps = picked.steps - (picked.verdict.outcome != "error" and picked.steps > 0)
        print_note(
            f"{picked.task}, repeat {picked.repeat}, after {steps} of {picked.steps} steps.", "bold"
        )
        chosen = {"dataset": self.dataset, **self.flags.resolve()}
        return run.replay(picked.task, picked.repeat, steps, **chosen).episode
