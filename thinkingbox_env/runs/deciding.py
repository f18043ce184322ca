"""Plays a run round by round, until its comparison with a baseline is settled."""

import os
import warnings
from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from thinkingbox_env.errors import UsageError
from thinkingbox_env.records.decision import DECIDED, BaselineEntry, Decision
from thinkingbox_env.records.manifest import Manifest, name_some
from thinkingbox_env.records.results import EpisodeResult, EpisodeSummary
from thinkingbox_env.runs.jobs import Job, PlayJob
from thinkingbox_env.runs.naming import location, name_of, place_of
from thinkingbox_env.runs.results import Run
from thinkingbox_env.runs.store import open_run, store_file
from thinkingbox_env.scores import sequential
from thinkingbox_env.scores.mismatches import mismatches
from thinkingbox_env.scores.wording import counted


class UntilDecided:
    """The stop rule. Making one checks the baseline, before any episode is paid for."""

    def __init__(
        self,
        baseline: Run | str | os.PathLike[str],
        tasks: Sequence[str],
        repeat: int | None,
        margin: float | None = None,
        out: str | os.PathLike[str] | None = None,
    ) -> None:
        self._margin = sequential.DEFAULT_MARGIN if margin is None else margin
        if not (isinstance(self._margin, int | float) and 0 <= self._margin < 1):
            raise UsageError(f"--margin is a share, such as 0.03 for 3 points, and not {margin!r}.")
        if not isinstance(baseline, Run | str | os.PathLike):
            raise UsageError(f"until_decided takes a run or its folder, and not {baseline!r}.")
        self._baseline = baseline if isinstance(baseline, Run) else open_run(baseline)
        self._name, self._tasks = name_of(self._baseline), tasks
        if out is not None and location(self._baseline) == place_of(store_file(out)):
            raise UsageError("A run cannot be its own baseline. Give another --out.")
        if lacking := [task for task in tasks if task not in self._baseline.manifest.tasks]:
            raise UsageError(
                f"The baseline {self._name} has other tasks: it lacks {name_some(lacking)}. "
                "Choose only tasks that it has, or run it on these too."
            )
        self._theirs = sequential.Outcomes(self._baseline.summaries(), self._baseline.superseded())
        self.rounds = self._most_rounds(repeat)
        self._ours = sequential.Outcomes((), ())
        self._warnings: list[str] = []
        self._begun = self._awaited = 0

    def begin(self, run: Run) -> None:
        """Take in what the run has stored, and say what may keep the comparison from being fair."""
        episodes = list(run.summaries())
        self._ours = sequential.Outcomes(episodes, run.superseded())
        self._begun = max((episode.repeat + 1 for episode in episodes), default=0)
        theirs = self._baseline.manifest
        self._warnings = list(mismatches(theirs, run.manifest, ("the baseline", "this run")))
        if theirs.harness_check and not run.manifest.harness_check:
            self._warnings.append("The baseline is a harness check, not a model score.")
        for text in self._warnings:
            warnings.warn(f"Against {self._name}: {text}", stacklevel=3)
        if unknown := int(np.isnan(self._theirs.table(self._tasks, self.rounds)).sum()):
            warnings.warn(
                f"The baseline has {counted(unknown, 'episode')} with no result, which will count "
                "against each conclusion. To decide sooner, resume or regrade it first.",
                stacklevel=3,
            )

    def paced(self, jobs: Iterable[Job[EpisodeResult]]) -> Iterator[Job[EpisodeResult] | None]:
        """The jobs of rounds that were begun must come first, and then the rest in order.

        A further round starts once all before it has been recorded, and left the question open.
        """
        for job in jobs:
            if isinstance(job, PlayJob) and job.repeat >= self._begun:
                while self._awaited:
                    yield None
                if (decision := self.decision()) and decision.is_settled:
                    return
                self._begun = job.repeat + 1
            self._awaited += 1
            yield job

    def record(self, episode: EpisodeSummary) -> None:
        self._ours.add(episode)
        self._awaited -= 1

    def decision(self) -> Decision | None:
        """None before the first round is whole."""
        if not (rounds := self._ours.whole_rounds(self._tasks)):
            return None
        theirs, ours = (each.table(self._tasks, rounds) for each in (self._theirs, self._ours))
        return Decision(
            **sequential.look(theirs, ours, self._margin)._asdict(),
            baseline=self._name,
            baseline_digest=self._theirs.digest(self._tasks, rounds),
            tasks=len(self._tasks),
            rounds=rounds,
            margin=self._margin,
            warnings=self._warnings,
        )

    def marked(self, manifest: Manifest) -> Manifest:
        decision = self.decision()
        is_early = decision and decision.is_settled and decision.rounds < self.rounds
        stopped = DECIDED if is_early else manifest.stopped
        place, created = location(self._baseline), self._baseline.manifest.created
        baseline = place and BaselineEntry(path=str(place), created=created)
        return manifest.updated(decision=decision, baseline=baseline, stopped=stopped)

    def _most_rounds(self, repeat: int | None) -> int:
        held = self._theirs.whole_rounds(self._tasks)
        if held < max(repeat or 0, 2):
            fewer = f"give --repeat {held}, or " if held > 1 else ""
            raise UsageError(
                f"The baseline {self._name} has too few repeats: {counted(held, 'whole round')} of "
                f"these tasks. Each round needs one of its own, so {fewer}run the baseline on to "
                f"--repeat {max(repeat or 0, 2)} or more."
            )
        rounds = repeat or held
        if rounds < 2:
            raise UsageError(
                "--until-decided stops between rounds, so one repeat is too few. Leave out "
                f"--repeat to allow the baseline's {held}."
            )
        if not sequential.can_decide(rounds * len(self._tasks)):
            raise UsageError(
                f"{counted(rounds, 'repeat')} of {counted(len(self._tasks), 'task')} are too few "
                "for --until-decided to decide anything. Both runs need more repeats or tasks."
            )
        return rounds
