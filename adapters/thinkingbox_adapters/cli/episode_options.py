"""The flags of every command that plays episodes, and how they lie over a config file."""

from collections.abc import Sequence
from dataclasses import dataclass, make_dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from thinkingbox_adapters.cli import model_options, options
from thinkingbox_adapters.cli.output import print_note
from thinkingbox_env.options import EpisodeOptions

if TYPE_CHECKING:
    from thinkingbox_env.episode.settings import EpisodeSettings
    from thinkingbox_env.tasks.task import Task


def _declared_flags(is_service: bool) -> Any:
    flags = [
        (name, Annotated[option.flag_type | None, options.flag(name)], None)
        for name, option in EpisodeOptions.declared().items()
        if option.is_service == is_service
    ]
    return make_dataclass("Flags", flags, frozen=True, repr=False)


@dataclass(frozen=True, repr=False)
class ServiceFlags(_declared_flags(is_service=True)):  # type: ignore[misc]
    """The models and services that episodes depend on."""

    config: model_options.ConfigFile = None
    setting: model_options.ModelSettings = None

    def resolve(
        self, tasks: Sequence["Task"] = (), keys_needed: bool = True, **others: str | None
    ) -> dict[str, Any]:
        """As options of `gym.make`. `others` names further roles, which are among the result."""
        roles, filed = model_options.choose_roles(
            self.config, self.setting, keys_needed, **others, user=self.user, judge=self.judge
        )
        if filed.proxy and self.proxy is None and _have_servers(tasks):
            advice = f"To use the mcp_proxy in {self.config}, add --proxy URL."
            print_note(f"The tools run here. {advice}", "dim")
        given = {name: getattr(self, name, None) for name in EpisodeOptions.declared()}
        if self.tool_timeout is None:
            given["tool_timeout"] = filed.proxy_timeout
        if given["user_can_end_conversation"] is None:
            given["user_can_end_conversation"] = filed.user_can_end_conversation
        return given | roles


@dataclass(frozen=True, repr=False)
class EpisodeFlags(_declared_flags(is_service=False), ServiceFlags):  # type: ignore[misc]
    seed: options.Seed = 0

    def for_serving(self, tasks: Sequence["Task"]) -> "EpisodeSettings":
        """The settings, checked as a run's are before its first episode."""
        from thinkingbox_env.episode.settings import EpisodeSettings
        from thinkingbox_env.runs.stop_rules import check_setup

        chosen = self.resolve(tasks)
        settings = EpisodeSettings.from_options(**chosen)
        check_setup(tasks, settings, chosen)
        return settings


def proxy_in(config: Path, tasks: Sequence["Task"]) -> str | None:
    """The file's `mcp_proxy`, if these tasks can use one."""
    from thinkingbox_adapters.models import load_config

    return load_config(config).proxy if _have_servers(tasks) else None


def _have_servers(tasks: Sequence["Task"]) -> bool:
    return not all(task.abilities.in_process for task in tasks)
