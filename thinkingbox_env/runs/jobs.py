"""What an executor runs: playing an episode, or grading one again."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from thinkingbox_env.episode.engine import bare_record
from thinkingbox_env.episode.settings import EpisodeSettings
from thinkingbox_env.episode.start import open_episode
from thinkingbox_env.errors import MissingExtraError, ModelError, SystemStopError
from thinkingbox_env.records.results import EpisodeResult
from thinkingbox_env.records.usage import Role
from thinkingbox_env.records.verdict import Verdict
from thinkingbox_env.runs.agents.attempt import Attempt
from thinkingbox_env.runs.agents.playing import AgentSource, play_out, watchdog_for
from thinkingbox_env.runs.meter import metering
from thinkingbox_env.tasks.task import Task

Result = TypeVar("Result")


@dataclass(frozen=True)
class Plan:
    """What all the jobs of one executor share. A worker is sent it once."""

    settings: EpisodeSettings
    agent: AgentSource = "reference"
    seed: int = 0
    """With the repeat, it picks the faults and a harness agent's slips."""
    vary: bool = False
    episode_timeout: float | None = None

    @property
    def roles(self) -> dict[Role, Any]:
        return {"agent": self.agent, "user": self.settings.user, "judge": self.settings.judge}


@dataclass(frozen=True)
class JobOutcome(Generic[Result]):
    result: Result
    fatal: bool = False
    """Every other job would meet the same error."""
    lost: tuple[Result, ...] = ()
    """Earlier attempts at the job that ended with their worker."""


@dataclass(frozen=True)
class Job(ABC, Generic[Result]):
    """One piece of work on one task."""

    task: Task
    plan: Plan

    @abstractmethod
    def run(self) -> JobOutcome[Result]: ...

    @abstractmethod
    def failure(self, error: BaseException) -> Result:
        """What stands in the place of a result that could not be had."""

    def __getattr__(self, name: str) -> Any:
        """An executor may read the plan's `agent`, `settings`, `seed` and `vary` from the job."""
        if name not in Plan.__dataclass_fields__:
            raise AttributeError(name)
        return getattr(self.plan, name)

    def failed(self, error: BaseException) -> JobOutcome[Result]:
        return JobOutcome(self.failure(error), _is_fatal(error))


failed_job = Job.failed


def run_job(job: Job[Result]) -> JobOutcome[Result]:
    """Run a job here. It never raises: whatever goes wrong is in its outcome."""
    try:
        return job.run()
    except BaseException as error:
        return job.failed(error)


@dataclass(frozen=True)
class PlayJob(Job[EpisodeResult]):
    repeat: int

    def run(self) -> JobOutcome[EpisodeResult]:
        plan = self.plan
        task = self.task.seeded(self._seed) if plan.vary else self.task
        watchdog = watchdog_for(plan.episode_timeout)
        with (
            metering() as meter,
            open_episode(task, plan.settings, plan.seed, self.repeat, watchdog) as episode,
        ):
            attempt = Attempt(episode, plan.episode_timeout)
            play_out(plan.agent, attempt, f"{task.id}:{plan.seed}:{self.repeat}")
        record = meter.record_of(episode).updated(repeat=self.repeat, agent_log=attempt.log)
        return JobOutcome(record, _is_fatal(episode.failure))

    def failure(self, error: BaseException) -> EpisodeResult:
        record = bare_record(self.task, Verdict.of_error(error))
        return record.updated(repeat=self.repeat, seed=self._seed)

    @property
    def _seed(self) -> int:
        return self.task.seed + self.repeat * self.plan.vary


@dataclass(frozen=True)
class RegradeJob(Job[EpisodeResult]):
    earlier: EpisodeResult
    """A conversation that was played to its end."""

    def run(self) -> JobOutcome[EpisodeResult]:
        evidence = self.earlier.evidence
        assert evidence is not None
        with metering() as meter:
            verdict = self.task.seeded(self.earlier.seed).grade(evidence, self.plan.settings.judge)
        return JobOutcome(meter.added_to(self.earlier.updated(verdict=verdict), self.task))

    def failure(self, error: BaseException) -> EpisodeResult:
        verdict = Verdict.of_error(error, self.earlier.verdict.finish_reason)
        return self.earlier.updated(verdict=verdict)


def _is_fatal(error: BaseException | None) -> bool:
    return isinstance(error, MissingExtraError | SystemStopError) or (
        isinstance(error, ModelError) and error.fatal
    )
