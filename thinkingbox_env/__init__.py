"""Business workflows as Gymnasium environments, graded on the records they leave."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from thinkingbox_env.errors import (
    BackendError,
    EpisodeStateError,
    InvalidActionError,
    ModelError,
    TaskError,
    ThinkingBoxError,
    ToolError,
    UsageError,
)
from thinkingbox_env.gym.registration import register_environments

if TYPE_CHECKING:
    from thinkingbox_env.backends.sql.context import Context
    from thinkingbox_env.backends.sql.domain import Domain
    from thinkingbox_env.backends.sql.tables import IGNORED
    from thinkingbox_env.backends.sql.tools import tool
    from thinkingbox_env.episode.actions import CallTool, Finish, SubmitMessage, UserMessage
    from thinkingbox_env.grading.verdict import Finding, Verdict
    from thinkingbox_env.gym.env import WorkflowEnv
    from thinkingbox_env.tasks.loading import load_task, load_tasks
    from thinkingbox_env.tasks.task import Task

# Imported on first use: pydantic and SQLAlchemy would triple the cost of importing the package.
_LAZY = {
    "CallTool": "thinkingbox_env.episode.actions",
    "Context": "thinkingbox_env.backends.sql.context",
    "Domain": "thinkingbox_env.backends.sql.domain",
    "Finding": "thinkingbox_env.grading.verdict",
    "Finish": "thinkingbox_env.episode.actions",
    "IGNORED": "thinkingbox_env.backends.sql.tables",
    "SubmitMessage": "thinkingbox_env.episode.actions",
    "Task": "thinkingbox_env.tasks.task",
    "UserMessage": "thinkingbox_env.episode.actions",
    "Verdict": "thinkingbox_env.grading.verdict",
    "WorkflowEnv": "thinkingbox_env.gym.env",
    "load_task": "thinkingbox_env.tasks.loading",
    "load_tasks": "thinkingbox_env.tasks.loading",
    "tool": "thinkingbox_env.backends.sql.tools",
}

__all__ = [
    "IGNORED",
    "BackendError",
    "CallTool",
    "Context",
    "Domain",
    "EpisodeStateError",
    "Finding",
    "Finish",
    "InvalidActionError",
    "ModelError",
    "SubmitMessage",
    "Task",
    "TaskError",
    "ThinkingBoxError",
    "ToolError",
    "UsageError",
    "UserMessage",
    "Verdict",
    "WorkflowEnv",
    "load_task",
    "load_tasks",
    "tool",
]


def __getattr__(name: str) -> Any:
    if name not in _LAZY:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_LAZY[name]), name)


def __dir__() -> list[str]:
    return sorted({*__all__, *_LAZY})


register_environments()
