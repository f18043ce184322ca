"""Business workflows as Gymnasium environments, graded on the records they leave."""

import sys
from importlib import import_module
from types import ModuleType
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
from thinkingbox_env.moved import MovedModules

if TYPE_CHECKING:
    from thinkingbox_env.analysis.comparison import compare
    from thinkingbox_env.audit.runner import audit
    from thinkingbox_env.backends.sql.tables import IGNORED
    from thinkingbox_env.episode.actions import CallTool, Finish, SubmitMessage, UserMessage
    from thinkingbox_env.gym.env import WorkflowEnv
    from thinkingbox_env.records.verdict import Finding, Verdict
    from thinkingbox_env.runs.agents.live import LiveEpisode, loop_agent
    from thinkingbox_env.runs.meter import report_usage
    from thinkingbox_env.runs.regrading import regrade
    from thinkingbox_env.runs.results import Run
    from thinkingbox_env.runs.reviewing import review
    from thinkingbox_env.runs.runner import evaluate
    from thinkingbox_env.runs.store import open_run
    from thinkingbox_env.tasks.loading import load_task, load_tasks
    from thinkingbox_env.tasks.task import Task
    from thinkingbox_env.workflows.context import Context
    from thinkingbox_env.workflows.domain import Domain
    from thinkingbox_env.workflows.tools import tool

# Imported on first use: pydantic and SQLAlchemy would triple the cost of importing the package.
_MODULES = {
    "thinkingbox_env.analysis.comparison": "compare",
    "thinkingbox_env.audit.runner": "audit",
    "thinkingbox_env.backends.sql.tables": "IGNORED",
    "thinkingbox_env.episode.actions": "CallTool Finish SubmitMessage UserMessage",
    "thinkingbox_env.gym.env": "WorkflowEnv",
    "thinkingbox_env.records.verdict": "Finding Verdict",
    "thinkingbox_env.runs.agents.live": "LiveEpisode loop_agent",
    "thinkingbox_env.runs.meter": "report_usage",
    "thinkingbox_env.runs.regrading": "regrade",
    "thinkingbox_env.runs.results": "Run",
    "thinkingbox_env.runs.reviewing": "review",
    "thinkingbox_env.runs.runner": "evaluate",
    "thinkingbox_env.runs.store": "open_run",
    "thinkingbox_env.tasks.loading": "load_task load_tasks",
    "thinkingbox_env.tasks.task": "Task",
    "thinkingbox_env.workflows.context": "Context",
    "thinkingbox_env.workflows.domain": "Domain",
    "thinkingbox_env.workflows.tools": "tool",
    # The OpenEnv shims. That adapter takes seconds to import, so `import *` leaves them out.
    "thinkingbox_env.client": "ThinkingBoxEnv",
    "thinkingbox_env.models": "CallToolAction ListToolsAction SubmitMessageAction "
    "SubmittedToolCall ThinkingBoxAction ThinkingBoxObservation ThinkingBoxState ToolCallResult",
    "thinkingbox_adapters.openenv.server": "serve_openenv",
    "thinkingbox_adapters.openenv.harness": "ThinkingBoxSessionFactory",
}
_LAZY = {name: module for module, names in _MODULES.items() for name in names.split()}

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
    "LiveEpisode",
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
    "loop_agent",
    "open_run",
    "regrade",
    "report_usage",
    "review",
    "tool",
]


def __getattr__(name: str) -> Any:
    if name not in _LAZY:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_LAZY[name]), name)


def __dir__() -> list[str]:
    return sorted({*__all__, *_LAZY})


class _Package(ModuleType):
    def __setattr__(self, name: str, value: Any) -> None:
        # Importing the folder `audit` would otherwise hide the function of that name.
        if not (name in _LAZY and isinstance(value, ModuleType)):
            super().__setattr__(name, value)


sys.modules[__name__].__class__ = _Package
sys.meta_path.append(MovedModules())
register_environments()
