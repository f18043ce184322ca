"""Everything about an episode that is not its task."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from thinkingbox_env.backends.clock import pinned_time
from thinkingbox_env.backends.faults import FaultPlan
from thinkingbox_env.backends.session import BackendOptions
from thinkingbox_env.episode.users import ReplyList, User, scripted_user
from thinkingbox_env.errors import UsageError
from thinkingbox_env.grading.verdict import Judge
from thinkingbox_env.limits import DEFAULT_MAX_STEPS, DEFAULT_TOOL_TIMEOUT_SECONDS
from thinkingbox_env.plugins import load_role
from thinkingbox_env.tasks.task import Task


@dataclass(frozen=True)
class EpisodeSettings:
    user: User | Literal["auto", "manual", "none"] = "auto"
    judge: Judge | None = None
    backend: BackendOptions = field(default_factory=BackendOptions)
    faults: FaultPlan | None = None
    max_steps: int = DEFAULT_MAX_STEPS

    @classmethod
    def from_options(
        cls,
        *,
        user: User | str | Sequence[str] | None = None,
        judge: Judge | str | None = None,
        proxy: str | None = None,
        search: str | None = None,
        clock: str | None = None,
        faults: Any = None,
        max_steps: int | None = None,
        tool_timeout: float = DEFAULT_TOOL_TIMEOUT_SECONDS,
    ) -> "EpisodeSettings":
        """Check the options as a person gives them, and load the user and judge that they name."""
        if max_steps is None:
            max_steps = DEFAULT_MAX_STEPS
        if isinstance(max_steps, bool) or not isinstance(max_steps, int) or max_steps < 1:
            raise UsageError(f"max_steps must be a whole number from 1, not {max_steps!r}.")
        if not isinstance(tool_timeout, int | float) or not tool_timeout > 0:
            raise UsageError(f"tool_timeout must be seconds above 0, not {tool_timeout!r}.")
        pinned_time(clock, None)
        return cls(
            user=_load_user(user),
            judge=None if judge in (None, "none") else load_role("judge", judge, ["none"]),
            backend=BackendOptions(proxy, search, clock, tool_timeout),
            faults=FaultPlan.parse(faults),
            max_steps=max_steps,
        )

    def user_for(self, task: Task) -> User | Literal["manual"] | None:
        """Who answers the agent in this task, if anyone."""
        brief = task.user_brief
        if self.user == "manual":
            return "manual"
        if brief is None or self.user == "none":
            return None
        if self.user == "auto":
            return None if brief.needs_model else scripted_user
        return self.user


def _load_user(user: Any) -> Any:
    if user is None:
        return "auto"
    if user in ("manual", "none"):
        return user
    if user == "scripted":
        return scripted_user
    if isinstance(user, list | tuple) and all(isinstance(reply, str) for reply in user):
        return ReplyList(user)
    return load_role("user", user, ["scripted", "manual", "none"])
