"""Business workflows as Gymnasium environments, graded on the records they leave."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from thinkingbox_env.errors import (
    BackendError,
    EpisodeStateError,
    InvalidActionError,
    ModelError,
    StoreError,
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
    from thinkingbox_env.evaluation.audit import audit
    from thinkingbox_env.evaluation.comparison import compare
    from thinkingbox_env.evaluation.regrading import regrade
    from thinkingbox_env.evaluation.results import Run
    from thinkingbox_env.evaluation.runner import evaluate
    from thinkingbox_env.evaluation.store import open_run
    from thinkingbox_env.evaluation.usage import report_usage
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
    "Run": "thinkingbox_env.evaluation.results",
    "SubmitMessage": "thinkingbox_env.episode.actions",
    "Task": "thinkingbox_env.tasks.task",
    "UserMessage": "thinkingbox_env.episode.actions",
    "Verdict": "thinkingbox_env.grading.verdict",
    "WorkflowEnv": "thinkingbox_env.gym.env",
    "audit": "thinkingbox_env.evaluation.audit",
    "compare": "thinkingbox_env.evaluation.comparison",
    "evaluate": "thinkingbox_env.evaluation.runner",
    "load_task": "thinkingbox_env.tasks.loading",
    "load_tasks": "thinkingbox_env.tasks.loading",
    "open_run": "thinkingbox_env.evaluation.store",
    "regrade": "thinkingbox_env.evaluation.regrading",
    "report_usage": "thinkingbox_env.evaluation.usage",
    "tool": "thinkingbox_env.backends.sql.tools",
}

# The OpenEnv adapter takes seconds to import, so `import *` leaves its names out.
_LAZY |= {
    "CallToolAction": "thinkingbox_env.models",
    "ListToolsAction": "thinkingbox_env.models",
    "SubmitMessageAction": "thinkingbox_env.models",
    "SubmittedToolCall": "thinkingbox_env.models",
    "ThinkingBoxAction": "thinkingbox_env.models",
    "ThinkingBoxEnv": "thinkingbox_env.client",
    "ThinkingBoxObservation": "thinkingbox_env.models",
    "ThinkingBoxState": "thinkingbox_env.models",
    "ToolCallResult": "thinkingbox_env.models",
    "serve_openenv": "thinkingbox_adapters.openenv.server",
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
    "Run",
    "StoreError",
    "SubmitMessage",
    "Task",
    "TaskError",
    "ThinkingBoxError",
    "ToolError",
    "UsageError",
    "UserMessage",
    "Verdict",
    "WorkflowEnv",
    "audit",
    "compare",
    "evaluate",
    "load_task",
    "load_tasks",
    "open_run",
    "regrade",
    "report_usage",
    "tool",
]


def __getattr__(name: str) -> Any:
    if name not in _LAZY:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_LAZY[name]), name)


def __dir__() -> list[str]:
    return sorted({*__all__, *_LAZY})


register_environments()
