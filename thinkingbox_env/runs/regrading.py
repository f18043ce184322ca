"""Judges a stored run again, without calling its agent."""

from contextlib import closing

from thinkingbox_env.episode.settings import EpisodeSettings
from thinkingbox_env.errors import ModelError
from thinkingbox_env.records.decision import VOIDED
from thinkingbox_env.records.manifest import Manifest
from thinkingbox_env.records.results import EpisodeResult
from thinkingbox_env.records.verdict import Judge
from thinkingbox_env.runs.agents.roles import describe_role
from thinkingbox_env.runs.executors.choice import ThreadExecutor
from thinkingbox_env.runs.executors.dispatch import Dispatcher
from thinkingbox_env.runs.jobs import Plan, RegradeJob
from thinkingbox_env.runs.manifest import role_attributes, with_departures
from thinkingbox_env.runs.results import Run
from thinkingbox_env.runs.stop_rules import ErrorStreak
from thinkingbox_env.runs.store import open_run
from thinkingbox_env.runs.stored_tasks import relocated, unedited_tasks
from thinkingbox_env.tasks.formats import PathLike
from thinkingbox_env.tasks.task import releasing


def regrade(
    run: PathLike, judge: Judge | str, *, dataset: PathLike | None = None, concurrency: int = 8
) -> Run:
    """Put every episode that reached a rubric, or whose grading failed, to this judge.

    The new verdicts are stored all at once or not at all, so that a run never mixes two judges.
    `dataset` says where the tasks are now, if they have moved.
    """
    plan = Plan(EpisodeSettings.from_options(judge=judge))
    store = open_run(run)
    with store.writing():
        manifest = relocated(store.manifest, dataset)
        stored = [e for e in store.episodes() if e.state is not None and e.verdict.is_regradable]
        tasks = unedited_tasks(manifest, stored)
        manifest = _with_judge(manifest, plan)
        with releasing(tasks.values()):
            jobs = [RegradeJob(tasks[old.task], plan, old) for old in stored]
            regraded = _judge_all(jobs, concurrency)
        if attributes := _with_judge(manifest, plan).attributes:
            manifest = manifest.without_state(attributes)
        if regraded:  # A decision rests on the verdicts that it saw.
            manifest = manifest.without_decision(VOIDED)
        store.save_manifest(with_departures(manifest), regraded)
    return store


def _with_judge(manifest: Manifest, plan: Plan) -> Manifest:
    """The plan's judge, as it is set up at this moment, in place of the run's."""
    settings = manifest.settings | {"judge": describe_role(plan.settings.judge)}
    if (attributes := manifest.attributes) is not None:
        kept = {name: value for name, value in attributes.items() if not name.startswith("judge.")}
        attributes = kept | role_attributes(plan)
    return manifest.updated(settings=settings, attributes=attributes)


def _judge_all(jobs: list[RegradeJob], concurrency: int) -> list[EpisodeResult]:
    dispatcher = Dispatcher(ThreadExecutor(max(1, concurrency)))
    streak = ErrorStreak(len({job.task.id for job in jobs}))
    results = []
    with closing(dispatcher.run(jobs)) as outcomes:
        for _, outcome in outcomes:
            results.append(outcome.result)
            if reason := streak.reason_to_stop(outcome):
                dispatcher.stop(reason)
    if results and all(result.verdict.outcome == "error" for result in results):
        dispatcher.stop(str(results[-1].verdict.error))
    if dispatcher.stopped:
        raise ModelError(f"{dispatcher.stopped} The run was left as it was.")
    return results
