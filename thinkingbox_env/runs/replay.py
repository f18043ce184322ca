"""Plays a stored episode again, with the same faults and replies, and without any model."""

import os
import warnings
from collections.abc import Sequence
from typing import Any

from thinkingbox_env.backends.faults import FaultPlan
from thinkingbox_env.episode.actions import action_of
from thinkingbox_env.episode.engine import Episode
from thinkingbox_env.episode.retracing import open_at, retrace
from thinkingbox_env.episode.settings import EpisodeSettings
from thinkingbox_env.episode.start import fault_seed_of
from thinkingbox_env.episode.users import scripted_user
from thinkingbox_env.errors import UsageError
from thinkingbox_env.gym.env import WorkflowEnv
from thinkingbox_env.jsondata import JsonObject
from thinkingbox_env.records.manifest import Manifest
from thinkingbox_env.records.results import EpisodeResult
from thinkingbox_env.records.transcript import Message
from thinkingbox_env.runs.agents.roles import describe_role
from thinkingbox_env.runs.manifest import pinned
from thinkingbox_env.tasks.loading import load_task, open_dataset
from thinkingbox_env.tasks.task import Task


def replay(
    record: EpisodeResult,
    manifest: Manifest,
    steps: int | None = None,
    *,
    dataset: str | os.PathLike[str] | None = None,
    render_mode: str | None = None,
    **options: Any,
) -> WorkflowEnv:
    """An env that has taken the record's actions, or the first `steps` of them.

    `options` are those of `gym.make`, and lie over the run's.
    """
    task = task_of(record, dataset or manifest.tasks[record.task].dataset)
    live = _after_opening(record, task)
    actions = _actions_in(live, record) if record.actions is None else record.actions
    if steps is not None and not (type(steps) is int and 0 <= steps <= len(actions)):
        raise UsageError(f"The episode has {len(actions)} steps, so steps cannot be {steps!r}.")
    given = {name: value for name, value in options.items() if value is not None}
    settings = EpisodeSettings.from_options(**_recorded_options(record, manifest, live) | given)
    if manifest.settings and not given.keys() & {"search", "proxy"}:
        settings = pinned(settings, _moved(manifest, task))
    fault_seed = record.fault_seed
    if fault_seed is None:
        fault_seed = fault_seed_of(manifest.settings.get("seed", record.seed), record.repeat)
    episode = open_at(task, settings, fault_seed, None if "clock" in given else record.now)
    _keep_opening(episode, record)
    user = episode.user
    # Whoever is to answer from here on, the record's replies lead here.
    was_alone = record.verdict.finish_reason == "no_user_llm"
    episode.user = None if was_alone else scripted_user
    is_faithful = retrace(episode, actions[:steps], live)
    episode.user = user
    if is_faithful and steps in (None, len(actions)):
        _end_as_recorded(episode, record)
    return WorkflowEnv.going_on_with(episode, settings, render_mode)


def task_of(record: EpisodeResult, dataset: str | os.PathLike[str] | None) -> Task:
    if not dataset and open_dataset(None).get(record.task) is None:
        raise UsageError(
            f"{record.task} is no built-in task, and the results do not say where its dataset is. "
            "Add --dataset PATH, or dataset= in Python."
        )
    return load_task(record.task, dataset).seeded(record.seed)


def _after_opening(record: EpisodeResult, task: Task) -> Sequence[Message]:
    spoken = [message for message in record.messages if message.role != "system"]
    return spoken[len(task.opening.history) + 1 :]


def _recorded_options(
    record: EpisodeResult, manifest: Manifest, live: Sequence[Message]
) -> dict[str, Any]:
    """A model, or a function of the user's, is stood in for by what it said."""
    recorded = manifest.settings
    described = recorded.get("user") or {}
    user: Any = described.get("replies") or [m.content for m in live if m.role == "user"]
    if described.get("name") == "auto":
        user = None
    elif described == describe_role(scripted_user):
        user = "scripted"
    elif described.get("name") == "none" or record.verdict.finish_reason == "no_user_llm":
        user = "none"
    faults = recorded.get("faults") and FaultPlan(**recorded["faults"])
    limits = {
        name: recorded.get(name) for name in ("clock", "max_steps", "user_can_end_conversation")
    }
    return {"user": user, "faults": faults, **limits}


def _moved(manifest: Manifest, task: Task) -> Manifest:
    return manifest.updated(tasks={task.id: manifest.tasks[task.id].updated(dataset=task.dataset)})


def _keep_opening(episode: Episode, record: EpisodeResult) -> None:
    stored = record.messages[: len(episode.messages)]
    if [message.role for message in stored] != [message.role for message in episode.messages]:
        return
    if stored[-1].content != episode.messages[-1].content:
        warnings.warn(
            "The replay departs from the record at its start: the task's request is another.",
            stacklevel=4,
        )
    else:
        episode.messages[:] = stored  # Format 1 stated the task's date whatever the clock.


def _end_as_recorded(episode: Episode, record: EpisodeResult) -> None:
    stored = record.verdict
    # The action that was too large to take is not on record.
    if not episode.done and stored.finish_reason == "agent_limit":
        episode.stop_agent()
    if (verdict := episode.verdict) is None or stored.outcome == "error":
        return
    if verdict.state_passed != stored.state_passed:
        now, then = ("right" if each.state_passed else "wrong" for each in (verdict, stored))
        warnings.warn(
            f"The replay departs from the record at its end: the state is {now}, and was {then}.",
            stacklevel=4,
        )
    elif verdict.judged and stored.judged:
        episode.verdict = stored


def _actions_in(live: Sequence[Message], record: EpisodeResult) -> list[JsonObject]:
    """An empty message leaves no trace but in the user's reply to it, or in the count of steps."""
    actions: list[JsonObject] = []
    silence = {"type": "submit_message", "content": ""}
    for before, message in zip([None, *live], live, strict=False):
        if message.role == "assistant" and not message.direct:
            actions.append(action_of(message))
        elif message.role == "user" and (not before or before.role != "assistant" or before.direct):
            actions.append(silence)
    last = {"type": "finish"} if record.verdict.finish_reason == "finished" else silence
    return [*actions, last][: record.steps or len(actions)]
