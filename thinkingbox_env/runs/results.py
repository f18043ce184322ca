"""What a run holds, wherever it is kept."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

from thinkingbox_env.errors import UsageError, did_you_mean
from thinkingbox_env.records.decision import OUTDATED
from thinkingbox_env.records.manifest import Manifest
from thinkingbox_env.records.results import EpisodeResult, EpisodeSummary
from thinkingbox_env.records.usage import parse_prices
from thinkingbox_env.runs.rows import columns_of, rows_of
from thinkingbox_env.scores.sequential import Outcomes
from thinkingbox_env.scores.summary import Summary, summarise
from thinkingbox_env.scores.wording import outcomes

if TYPE_CHECKING:
    import pandas

    from thinkingbox_env.gym.env import WorkflowEnv
    from thinkingbox_env.tasks.task import Task


class Run(ABC):
    """One result for each task and repeat that has been run."""

    manifest: Manifest

    @abstractmethod
    def summaries(self) -> Iterator[EpisodeSummary]: ...

    @abstractmethod
    def episodes(self) -> Iterator[EpisodeResult]:
        """With transcripts, read one at a time."""

    @abstractmethod
    def episode(self, task: str, repeat: int = 0) -> EpisodeResult | None: ...

    def superseded(self) -> Iterator[EpisodeSummary]:
        """Errored attempts that were run again. They score nothing, but were paid for."""
        return iter(())

    def _open_baseline(self) -> "Run | None":
        """The run that it was decided against, if that is still where it was."""
        return None

    def summary(self, prices: str | Sequence[str] = ()) -> Summary:
        """`prices` are laid over those that the run was given."""
        manifest = self.manifest.updated(prices=self.manifest.prices | parse_prices(prices))
        if (decision := manifest.decision) and (baseline := self._open_baseline()):
            theirs = Outcomes(baseline.summaries(), baseline.superseded())
            if not theirs.were_baseline_of(decision, manifest.tasks):
                manifest = manifest.without_decision(OUTDATED)
        return summarise(manifest, list(self.summaries()), list(self.superseded()))

    def replay(
        self,
        task: "Task | EpisodeSummary | str",
        repeat: int = 0,
        steps: int | None = None,
        **options: Any,
    ) -> "WorkflowEnv":
        """An env that has taken a stored episode's actions, or the first `steps` of them.

        `task` may be the episode itself. It calls no model to get there, and warns if it departs
        from the record. `options` are those of `gym.make`, such as the `user` and the `judge`.
        """
        from thinkingbox_env.runs.replay import replay

        if isinstance(task, EpisodeSummary):
            return self.replay(task.task, task.repeat, steps, **options)
        name = task if isinstance(task, str) else task.id
        if (record := self.episode(name, repeat)) is None:
            hint = "" if name in self.manifest.tasks else did_you_mean(name, self.manifest.tasks)
            raise UsageError(f"The run has no repeat {repeat!r} of {name}.{hint}")
        return replay(record, self.manifest, steps, **options)

    def to_frame(self) -> "pandas.DataFrame":
        """One row for each episode."""
        import pandas

        rows = list(rows_of(self.manifest, self.summaries()))
        return pandas.DataFrame(rows, columns=columns_of(self.manifest))

    def __repr__(self) -> str:
        name = f" {self.manifest.name!r}" if self.manifest.name else ""
        return f"<Run{name} of {outcomes(self.summary()).removesuffix('.')}>"

    def _repr_html_(self) -> str:
        return self.summary()._repr_html_()
