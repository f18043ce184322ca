"""The flags of every command that plays episodes, and how they lie over a config file."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Option

from thinkingbox_adapters.cli import model_options, options
from thinkingbox_adapters.cli.output import print_note
from thinkingbox_env.limits import DEFAULT_MAX_STEPS, DEFAULT_TOOL_TIMEOUT_SECONDS

if TYPE_CHECKING:
    from thinkingbox_env.episode.settings import EpisodeSettings
    from thinkingbox_env.tasks.task import Task


@dataclass(frozen=True, repr=False)
class ServiceOptions:
    """The models and services that episodes depend on."""

    user: Annotated[
        str | None,
        Option(help="scripted, none, openai:MODEL, anthropic:MODEL or package.module:object."),
    ] = None
    judge: options.JudgeName = None
    config: model_options.ConfigFile = None
    setting: model_options.ModelSettings = None
    proxy: Annotated[
        str | None, Option(metavar="URL", help="Run a dataset's tools on this Session Proxy.")
    ] = None
    search: options.Search = None
    tool_timeout: options.ToolTimeout = None

    def resolve(self, tasks: Sequence["Task"] = (), **others: str | None) -> dict[str, Any]:
        """As options of `gym.make`. `others` names further roles, which are among the result."""
        roles, filed = model_options.choose_roles(
            self.config, self.setting, **others, user=self.user, judge=self.judge
        )
        if filed.proxy and self.proxy is None and _have_servers(tasks):
            advice = f"To use the mcp_proxy in {self.config}, add --proxy URL."
            print_note(f"The tools run here. {advice}", "dim")
        timeouts = (self.tool_timeout, filed.proxy_timeout, DEFAULT_TOOL_TIMEOUT_SECONDS)
        timeout = next(seconds for seconds in timeouts if seconds is not None)
        return {**roles, "proxy": self.proxy, "search": self.search, "tool_timeout": timeout}


@dataclass(frozen=True, repr=False)
class EpisodeOptions(ServiceOptions):
    seed: options.Seed = 0
    faults: Annotated[
        str | None, Option(help="Inject tool failures: a rate such as 0.2, or KIND=RATE,...")
    ] = None
    max_steps: Annotated[int, Option(help="End an episode after this many steps.")] = (
        DEFAULT_MAX_STEPS
    )
    clock: Annotated[
        str | None,
        Option(help="The tools' clock: task (the stated date; default), real, or a time."),
    ] = None

    def resolve(self, tasks: Sequence["Task"] = (), **others: str | None) -> dict[str, Any]:
        rules = {"faults": self.faults, "max_steps": self.max_steps, "clock": self.clock}
        return super().resolve(tasks, **others) | rules

    def for_serving(self, tasks: Sequence["Task"]) -> "EpisodeSettings":
        """A server must report at its start what a run would at its first episode."""
        from thinkingbox_env.episode.settings import EpisodeSettings
        from thinkingbox_env.evaluation.stop_rules import check_roles

        chosen = self.resolve(tasks)
        settings = EpisodeSettings.from_options(**chosen)
        if not _have_servers(tasks):
            settings.backend.refuse_proxy()
        check_roles(tasks, False, chosen["user"], chosen["judge"])
        return settings


def proxy_in(config: Path, tasks: Sequence["Task"]) -> str | None:
    """The file's `mcp_proxy`, if these tasks can use one."""
    from thinkingbox_adapters.models import load_config

    return load_config(config).proxy if _have_servers(tasks) else None


def _have_servers(tasks: Sequence["Task"]) -> bool:
    from thinkingbox_adapters.dataset.task import DatasetTask

    return any(isinstance(task, DatasetTask) for task in tasks)
