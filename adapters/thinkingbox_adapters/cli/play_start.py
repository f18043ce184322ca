"""The episode with which `tbenv play` starts."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from thinkingbox_adapters.cli.episode_options import EpisodeFlags
from thinkingbox_adapters.cli.output import print_note
from thinkingbox_adapters.report import open_results
from thinkingbox_env.episode.engine import Episode
from thinkingbox_env.episode.settings import EpisodeSettings
from thinkingbox_env.episode.start import open_episode
from thinkingbox_env.errors import UsageError, did_you_mean
from thinkingbox_env.records.results import EpisodeSummary
from thinkingbox_env.runs.results import Run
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


def pick_episode(run: Run, task: str | None, repeat: int | None) -> EpisodeSummary:
    """The first that fits and did not pass, or else the first that fits."""
    fitting = [e for e in run.summaries() if task in (None, e.task) and repeat in (None, e.repeat)]
    if not fitting:
        name = task or next(iter(run.manifest.tasks))
        hint = "" if name in run.manifest.tasks else did_you_mean(name, run.manifest.tasks)
        raise UsageError(f"The run has no repeat {repeat or 0} of {name}.{hint}")
    return min(fitting, key=lambda each: each.verdict.passed)
