"""The stored episode that a command's TASK and --repeat name."""

from thinkingbox_env.errors import UsageError, did_you_mean
from thinkingbox_env.records.results import EpisodeResult
from thinkingbox_env.runs.results import Run


def pick_episode(run: Run, task: str | None, repeat: int | None) -> EpisodeResult:
    """The first that fits and did not pass, or else the first that fits."""
    tasks = run.manifest.tasks
    if task is not None and task not in tasks:
        raise UsageError(f"The run has no task {task!r}.{did_you_mean(task, tasks)}")
    fitting = (e for e in run.summaries() if task in (None, e.task) and repeat in (None, e.repeat))
    first = min(fitting, key=lambda e: (e.verdict.passed, e.task, e.repeat), default=None)
    if first and (episode := run.episode(first.task, first.repeat)):
        return episode
    which = f" of {task}. Its repeats: {repeats_of(run, task)}" if task else ""
    raise UsageError(f"The run has no repeat {repeat or 0}{which}.")


def repeats_of(run: Run, task: str) -> str:
    """Each with its outcome."""
    outcomes = sorted((e.repeat, e.verdict.outcome) for e in run.summaries() if e.task == task)
    return ", ".join(f"{repeat} {outcome}" for repeat, outcome in outcomes) or "none"
