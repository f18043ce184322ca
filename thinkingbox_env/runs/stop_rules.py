"""When a run should end early, and what must hold before its first request."""

import warnings
from collections.abc import Mapping, Sequence
from typing import Any

from thinkingbox_env.episode.settings import EpisodeSettings
from thinkingbox_env.errors import UsageError
from thinkingbox_env.records.manifest import Manifest
from thinkingbox_env.records.results import EpisodeResult, EpisodeSummary
from thinkingbox_env.records.usage import ROLES, Price, Role, Tokens, cost_of
from thinkingbox_env.runs.agents.playing import is_harness_agent
from thinkingbox_env.runs.agents.roles import is_model
from thinkingbox_env.runs.jobs import JobOutcome
from thinkingbox_env.tasks.task import Task

ERRORS_IN_A_ROW = 10
# An agent may get through an episode or two without its model.
_SILENT_EPISODES = 3


class Budget:
    """What a run may spend, counted from the tokens that its episodes report."""

    def __init__(self, limit: float | None, manifest: Manifest) -> None:
        self._limit = limit
        self._prices: Mapping[Role, Price] = manifest.prices
        self._spent = 0.0
        self._silent_episodes = 0
        models = [role for role in ROLES if manifest.settings[role].get("is_model")]
        self._has_models = bool(models)
        self._awaits_report = "agent" not in models and not manifest.harness_check
        if limit is None:
            return
        if not limit > 0:
            raise UsageError(f"--max-cost must be above 0, not {limit!r}.")
        if unpriced := [role for role in models or ["agent"] if role not in self._prices]:
            raise UsageError(
                f"--max-cost needs the tokens' prices: add --price {unpriced[0]}=INPUT/OUTPUT."
            )

    def charge(
        self, episode: EpisodeSummary, already_charged: EpisodeSummary | None = None
    ) -> None:
        self._spent += cost_of(episode.tokens, self._prices)
        if already_charged:
            self._spent -= cost_of(already_charged.tokens, self._prices)
        if "agent" in episode.tokens:
            self._awaits_report = False

    def reason_to_stop(self, latest: EpisodeSummary | None = None) -> str | None:
        """`latest` has just been played and charged."""
        if self._limit is None:
            return None
        if self._spent >= self._limit:
            return f"The budget of {self._limit:g} is spent."
        if latest and (gap := self._gap_in(latest)):
            return f"The budget cannot be kept, as {gap}. Mend that, or leave out --max-cost."
        return None

    def _gap_in(self, episode: EpisodeSummary) -> str | None:
        for role, used in episode.tokens.items():
            is_free = not cost_of({role: Tokens(input=1, output=1)}, self._prices)
            if used.uncounted_replies and not is_free:
                return f"the {role}'s endpoint gives no token counts"
        self._silent_episodes += self._awaits_report and episode.steps > 0
        if not self._awaits_report or self._silent_episodes < _SILENT_EPISODES:
            return None
        if not self._has_models:
            return "the agent has never called report_usage"
        # The budget may be meant for the user and the judge alone.
        self._awaits_report = False
        warnings.warn("The budget leaves out the agent, which reports no usage.", stacklevel=5)
        return None


class ErrorStreak:
    """Errors in a row. They must span several tasks, so that a broken one stops no other."""

    def __init__(self, task_count: int) -> None:
        self._tasks_needed = min(task_count, ERRORS_IN_A_ROW // 2)
        self._tasks: list[str] = []

    def reason_to_stop(self, outcome: JobOutcome[EpisodeResult]) -> str | None:
        verdict = outcome.result.verdict
        if outcome.fatal:
            return verdict.error
        if verdict.outcome != "error" or verdict.agent_error:
            self._tasks.clear()
            return None
        self._tasks.append(outcome.result.task)
        if len(self._tasks) < ERRORS_IN_A_ROW or len(set(self._tasks)) < self._tasks_needed:
            return None
        return f"{len(self._tasks)} episodes in a row ended in an error. The last: {verdict.error}"


def check_setup(
    tasks: Sequence[Task], settings: EpisodeSettings, given: Mapping[str, Any], agent: object = None
) -> None:
    """Before a run or a server starts: refuse or warn of tasks that it could not see through.

    Paying for episodes that cannot be finished or graded must be a choice, made in `given`.
    """
    for task in tasks:
        task.abilities.check(settings)
    if is_harness_agent(agent):
        return
    talkative = sum(bool(task.user_brief and task.user_brief.needs_model) for task in tasks)
    judged = sum(task.needs_judge for task in tasks)
    gaps = [
        f"{count} of the tasks need a {role}: add --{role} openai:MODEL, "
        f"or --{role} none to {effect}."
        for role, count, effect in (
            ("user", talkative, "end an episode at the agent's first question"),
            ("judge", judged, "leave them ungraded"),
        )
        if count and given.get(role) is None
    ]
    if gaps and is_model(agent):
        raise UsageError(" ".join(gaps))
    for gap in gaps:
        warnings.warn(gap, stacklevel=3)
