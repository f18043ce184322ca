"""Runs an agent on tasks, many times over, and loses no episode."""

import os
import sys
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import closing, nullcontext, suppress
from dataclasses import replace
from inspect import signature
from itertools import chain
from typing import Any, TypeAlias

from thinkingbox_env.episode.settings import EpisodeSettings
from thinkingbox_env.errors import StoreError, UsageError, did_you_mean
from thinkingbox_env.records.decision import DECIDED
from thinkingbox_env.records.results import EpisodeResult, EpisodeSummary
from thinkingbox_env.records.usage import parse_prices
from thinkingbox_env.runs.agents.playing import (
    AgentSource,
    SoleUse,
    check_timeout,
    closing_if_shared,
    is_harness_agent,
    load_agent,
    watching_for_shared_state,
)
from thinkingbox_env.runs.agents.roles import is_model
from thinkingbox_env.runs.agents.stalls import BLOCKING_CALL, HELD_UP
from thinkingbox_env.runs.deciding import UntilDecided
from thinkingbox_env.runs.executors.choice import Executor, default_executor, make_executor
from thinkingbox_env.runs.executors.dispatch import Dispatcher
from thinkingbox_env.runs.jobs import Job, Plan, PlayJob, RegradeJob
from thinkingbox_env.runs.manifest import (
    build_manifest,
    continued,
    labelled,
    pinned,
    role_attributes,
)
from thinkingbox_env.runs.results import Run
from thinkingbox_env.runs.stop_rules import Budget, ErrorStreak, check_setup
from thinkingbox_env.runs.store import RunStore, store_file
from thinkingbox_env.scores.setup_warnings import of_user
from thinkingbox_env.scores.summary import all_departures
from thinkingbox_env.tasks.loading import load_task, load_tasks
from thinkingbox_env.tasks.task import Task, releasing

Progress: TypeAlias = Callable[[int, int, EpisodeSummary | None], None]
"""Told the episodes done, the episodes planned, and the one just committed."""

_MODEL_CONCURRENCY = 8


def evaluate(
    agent: AgentSource,
    tasks: Iterable[Task | str] | Task | str | None = None,
    repeat: int | None = None,
    *,
    out: str | os.PathLike[str] | None = None,
    seed: int | None = None,
    vary: bool = False,
    concurrency: int | None = None,
    executor: str | None = None,
    address: str | None = None,
    prices: str | Sequence[str] = (),
    max_cost: float | None = None,
    progress: Progress | None = None,
    retry_agent_errors: bool = False,
    episode_timeout: float | None = None,
    name: str | None = None,
    metadata: Mapping[str, Any] | None = None,
    until_decided: Run | str | os.PathLike[str] | None = None,
    margin: float | None = None,
    **options: Any,
) -> Run:
    """Run every task `repeat` times. With `out`, a second call resumes and retries errors.

    An error of the agent's own is its result, and is run again only with `retry_agent_errors`.
    `seed` picks the tasks' variant, and `vary` takes the next one for each repeat. `options` are
    those of `gym.make`. A run that ends early says why in `run.manifest.stopped`.
    `episode_timeout` bounds the agent's own seconds in an episode. `name` and `metadata` label
    the run.

    `repeat` is 1 by default. With a baseline as `until_decided`, it is the most rounds to play, by
    default the baseline's. The run stops once it is better, worse or equal within `margin`, as
    `run.manifest.decision` then says.
    """
    _refuse_unknown(options)
    is_sole_use, agent = isinstance(agent, SoleUse), load_agent(agent)
    settings = EpisodeSettings.from_options(**options)
    if settings.user == "manual":
        raise UsageError("A run cannot use the manual user. Step through an env instead.")
    if concurrency is None:
        concurrency = _default_concurrency(agent)
    check_timeout(episode_timeout)
    for option, number, least in (
        ("repeat", 1 if repeat is None else repeat, 1),
        ("concurrency", 1 if concurrency is None else concurrency, 1),
        ("seed", seed or 0, 0),
    ):
        if not isinstance(number, int) or number < least:
            raise UsageError(f"{option} must be a whole number from {least}, not {number!r}.")
    chosen = [task if seed is None else task.seeded(seed) for task in _distinct(tasks)]
    check_setup(chosen, settings, options, agent)
    rule = None
    if until_decided is not None:
        rule = UntilDecided(until_decided, [task.id for task in chosen], repeat, margin, out)
    elif margin is not None:
        raise UsageError("--margin needs --until-decided BASELINE.")
    repeat = rule.rounds if rule else repeat or 1
    plan = Plan(settings, agent, seed or 0, vary, episode_timeout)
    manifest = labelled(build_manifest(chosen, plan, repeat, parse_prices(prices)), name, metadata)
    plan = replace(plan, settings=pinned(settings, manifest))
    # Paid runs go round by round, so that one which stops early has covered the tasks evenly.
    # Scripted ones go task by task, which keeps each task's prepared state warm.
    jobs = [PlayJob(task, plan, number) for task in chosen for number in range(repeat)]
    if rule or not manifest.harness_check:
        jobs.sort(key=lambda job: job.repeat)
    executor, concurrency = _allowed_by(chosen, executor, concurrency)
    if executor is None:
        executor, concurrency = default_executor(plan, len(jobs), concurrency)
    store = RunStore(None if out is None else store_file(out))
    with (
        releasing(chosen),
        closing_if_shared(agent, episode_timeout, is_sole_use) as all_ended,
        store.writing(),
        watching_for_shared_state(agent, len(jobs)),
    ):
        if stored := store.read_manifest():
            manifest = continued(stored, manifest)
        budget = Budget(max_cost, manifest)
        with closing(make_executor(executor, concurrency, address)) as workers:
            store.save_manifest(manifest)
            try:
                if rule:
                    rule.begin(store)
                tell = progress or (lambda *_: None)
                stopped = _run_jobs(jobs, store, workers, budget, rule, tell, retry_agent_errors)
                if not stopped:
                    all_ended.set()
                departures = all_departures(manifest, store.summaries())
                manifest = manifest.updated(stopped=stopped, departures=departures)
                manifest = rule.marked(manifest) if rule else manifest
            finally:
                with suppress(StoreError) if sys.exception() else nullcontext():
                    store.save_manifest(manifest.without_state(role_attributes(plan)))
    if progress is None:
        _warn_of_gaps(store)
    return store


def _refuse_unknown(options: Iterable[str]) -> None:
    known = [*signature(evaluate).parameters, *EpisodeSettings.declared()]
    for name in options:
        if name not in known:
            raise UsageError(f"evaluate has no option {name!r}.{did_you_mean(name, known)}")


def _warn_of_gaps(run: Run) -> None:
    """Nobody watched the run, and errors would otherwise pass for a low score."""
    episodes = list(run.summaries())
    errors = [each.verdict.error for each in episodes if each.verdict.outcome == "error"]
    if run.manifest.stopped not in (None, DECIDED):
        warnings.warn(f"The run stopped early: {run.manifest.stopped}", stacklevel=3)
    elif errors:
        warnings.warn(f"Episodes with an error: {len(errors)}. One: {errors[0]}", stacklevel=3)
    for task, text in {(each.task, text): None for each in episodes for text in each.warnings}:
        if text.startswith(f"{task}: "):  # A task's caution, as opposed to one episode's mishap.
            warnings.warn(text, stacklevel=3)
    for text, count in of_user(episodes).items():
        warnings.warn(f"Episodes with a flagged user: {count}. One: {text}", stacklevel=3)
    for text in (BLOCKING_CALL, HELD_UP):
        if any(text in each.warnings for each in episodes):
            warnings.warn(text, stacklevel=3)


def _run_jobs(
    jobs: Sequence[PlayJob],
    store: RunStore,
    executor: Executor,
    budget: Budget,
    rule: UntilDecided | None,
    progress: Progress,
    retry_agent_errors: bool,
) -> str | None:
    """Returns why it stopped early, if it did."""
    errored: dict[tuple[str, int], bool] = {}
    for episode in store.summaries():
        errored[episode.task, episode.repeat] = not episode.stands(retry_agent_errors)
        budget.charge(episode)
    for episode in store.superseded():
        budget.charge(episode)
    fresh = [job for job in jobs if (job.task.id, job.repeat) not in errored]
    retries = [job for job in jobs if errored.get((job.task.id, job.repeat))]
    done = len(jobs) - len(fresh) - len(retries)
    progress(done, len(jobs), None)

    dispatcher, streak = Dispatcher(executor), ErrorStreak(len(store.manifest.tasks))
    dispatcher.stopped = budget.reason_to_stop()
    again = _with_evidence(retries, store)
    queue = rule.paced(chain(again, fresh)) if rule else chain(fresh, again)
    with closing(dispatcher.run(queue)) as outcomes:
        for job, outcome in outcomes:
            earlier = job.earlier if isinstance(job, RegradeJob) else None
            replayed = (job.task.id, outcome.result.repeat) in errored and earlier is None
            store.save(outcome.result, supersedes=replayed, lost=outcome.lost)
            budget.charge(outcome.result, already_charged=earlier)
            if rule:
                rule.record(outcome.result)
            if reason := streak.reason_to_stop(outcome) or budget.reason_to_stop(outcome.result):
                dispatcher.stop(reason)
            done += 1
            progress(done, len(jobs), outcome.result)
            if done == len(jobs) and not outcome.fatal:
                dispatcher.stopped = None
    return dispatcher.stopped if fresh or retries else None


def _with_evidence(retries: Sequence[PlayJob], store: RunStore) -> Iterator[Job[EpisodeResult]]:
    """Where only grading failed, the paid conversation is graded again rather than replayed."""
    for job in retries:
        earlier = store.episode(job.task.id, job.repeat)
        yield RegradeJob(job.task, job.plan, earlier) if earlier and earlier.evidence else job


def _distinct(tasks: Iterable[Task | str] | Task | str | None) -> list[Task]:
    if tasks is None:
        return load_tasks()
    if not isinstance(tasks, Iterable | Task):
        raise UsageError("Give tasks or their ids. For an env, that is env.unwrapped.task.")
    by_id: dict[str, Task] = {}
    for given in [tasks] if isinstance(tasks, str | Task) else tasks:
        task = given if isinstance(given, Task) else load_task(given)
        if task.id in by_id:
            raise UsageError(f"{task.id} is given twice. Use repeat to run a task more than once.")
        by_id[task.id] = task
    if not by_id:
        raise UsageError("There are no tasks to run.")
    return list(by_id.values())


def _allowed_by(
    tasks: Sequence[Task], executor: str | None, concurrency: int | None
) -> tuple[str | None, int | None]:
    abilities = [task.abilities for task in {task.domain: task for task in tasks}.values()]
    if not any(each.one_at_a_time for each in abilities):
        is_costly = any(each.is_costly_to_load for each in abilities)
        return executor or ("threads" if is_costly else None), concurrency
    if (concurrency or 1) > 1 or executor not in (None, "threads"):
        warnings.warn(
            "A running service has one database, so episodes go one at a time, here.", stacklevel=3
        )
    return "threads", 1


def _default_concurrency(agent: AgentSource) -> int | None:
    """A plain callable may not be safe to share between threads, so it must ask for more."""
    if is_harness_agent(agent):
        return None
    return _MODEL_CONCURRENCY if is_model(agent) else 1
