"""Reads a stored run for episodes in which the simulated user left its brief."""

from collections.abc import Callable, Iterator
from contextlib import closing, nullcontext
from dataclasses import dataclass

from thinkingbox_env.episode.invented import invented_values
from thinkingbox_env.episode.settings import EpisodeSettings
from thinkingbox_env.errors import ModelError, UsageError, describe
from thinkingbox_env.jsondata import digest
from thinkingbox_env.records.results import EpisodeResult, EpisodeSummary
from thinkingbox_env.records.usage import Tokens
from thinkingbox_env.records.user_flags import Review
from thinkingbox_env.records.verdict import Judge
from thinkingbox_env.runs.agents.roles import describe_role
from thinkingbox_env.runs.brief_question import INSTRUCTIONS, MisquoteError, find_departure
from thinkingbox_env.runs.executors.choice import ThreadExecutor
from thinkingbox_env.runs.executors.dispatch import Dispatcher
from thinkingbox_env.runs.jobs import Job, JobOutcome, Plan
from thinkingbox_env.runs.manifest import role_attributes
from thinkingbox_env.runs.meter import metering
from thinkingbox_env.runs.results import Run
from thinkingbox_env.runs.stop_rules import ERRORS_IN_A_ROW
from thinkingbox_env.runs.store import RunStore, open_run
from thinkingbox_env.runs.stored_tasks import relocated, unedited_tasks
from thinkingbox_env.tasks.formats import PathLike
from thinkingbox_env.tasks.task import UserBrief, releasing


def review(
    run: Run | PathLike,
    judge: Judge | str | None = None,
    *,
    dataset: PathLike | None = None,
    concurrency: int = 8,
    progress: Callable[[int, int, EpisodeSummary | None], None] | None = None,
) -> Run:
    """Flag the episodes in which the simulated user left its brief. No verdict changes.

    Each answer is stored as it comes, and a second call asks only about the rest. With no judge,
    only the rule for ids and amounts is applied. `dataset` says where the tasks are now.
    """
    if isinstance(run, Run) and not isinstance(run, RunStore):
        raise UsageError("Only a run that was made here can be reviewed, not imported results.")
    plan = Plan(EpisodeSettings.from_options(judge=judge))
    described = describe_role(plan.settings.judge)
    setup = digest([described, role_attributes(plan), INSTRUCTIONS])[:16]
    blank = Review(judge=described["name"], setup=setup)
    store = run if isinstance(run, RunStore) else open_run(run)
    # A server may still be adding episodes, and must not be kept waiting.
    served = store.manifest.served
    with nullcontext() if served else store.writing():
        episodes = list(store.summaries())
        tasks = unedited_tasks(relocated(store.manifest, dataset), episodes)
        due = [each for each in episodes if not each.review or each.review.setup != blank.setup]

        def jobs() -> Iterator[_ReviewJob]:
            for each in due:
                if whole := store.episode(each.task, each.repeat):
                    yield _ReviewJob(tasks[each.task], plan, whole, blank)

        # Flags are not of format 1, and this raises a run's format.
        with store.writing(briefly=True) if served else nullcontext():
            store.save_manifest(store.read_manifest() or store.manifest)
        done, errors, streak = len(episodes) - len(due), [], 0
        dispatcher = Dispatcher(ThreadExecutor(max(1, concurrency)))
        with releasing(tasks.values()), closing(dispatcher.run(jobs())) as outcomes:
            for _, outcome in outcomes:
                if isinstance(result := outcome.result, str):
                    errors.append(result)
                    if (streak := streak + 1) >= ERRORS_IN_A_ROW or outcome.fatal:
                        dispatcher.stop(result)
                    continue
                with store.writing(briefly=True) if served else nullcontext():
                    _keep(store, result)
                done, streak = done + 1, 0
                if progress:
                    progress(done, len(episodes), result)
    if done < len(episodes):
        raise ModelError(
            f"{dispatcher.stopped or errors[0]} The reviews of {done:,} of {len(episodes):,} "
            "episodes are stored. Review the run again for the rest."
        )
    return store


@dataclass(frozen=True)
class _ReviewJob(Job[EpisodeResult | str]):
    """Gives the episode with its flags, or why it could not."""

    episode: EpisodeResult
    blank: Review

    def run(self) -> JobOutcome[EpisodeResult | str]:
        episode, judge = self.episode, self.plan.settings.judge
        brief = self.task.seeded(episode.seed).user_brief or UserBrief()
        flags = invented_values(episode.messages, brief)
        if judge is None:
            labelled = [flag for flag in episode.user_flags if flag.judge]
            return JobOutcome(episode.updated(user_flags=(*flags, *labelled)))
        review = self.blank
        with metering() as meter:
            try:
                if found := find_departure(judge, review.judge, episode.messages, brief.in_full):
                    flags = (*flags, found)
            except MisquoteError:
                review = review.updated(unsupported=True)
        review = review.updated(tokens=sum(meter.tokens.values(), Tokens()))
        return JobOutcome(episode.updated(user_flags=flags, review=review))

    def failure(self, error: BaseException) -> str:
        return f"{describe(error).removesuffix('.')}."


def _keep(store: RunStore, reviewed: EpisodeResult) -> None:
    """Onto the episode as it stands now, which in a served run may have been regraded since."""
    current = store.episode(reviewed.task, reviewed.repeat) or reviewed
    store.save(current.updated(user_flags=reviewed.user_flags, review=reviewed.review))
