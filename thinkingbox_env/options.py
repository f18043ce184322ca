"""An episode's options, each declared once.

`gym.make`, `evaluate`, the command line and a run's manifest all follow these declarations.
"""

from collections.abc import Callable
from dataclasses import KW_ONLY, asdict, dataclass, field, fields
from datetime import UTC, datetime
from os import PathLike
from typing import Any

from thinkingbox_env.errors import UsageError
from thinkingbox_env.limits import DEFAULT_MAX_STEPS, DEFAULT_TOOL_TIMEOUT_SECONDS


@dataclass(frozen=True)
class Option:
    help: str
    flag_type: type = str
    metavar: str | None = None
    is_service: bool = False
    """It names something that episodes depend on, so `tbenv doctor` takes it too."""
    demands: tuple[str, Callable[[Any], bool]] = ("", lambda value: True)
    """What a value must be, in words and as a test."""
    recorded: Callable[[Any], Any] | None = None
    """Gives the manifest's entry, for an option that could change a result."""


def _option(default: Any, *arguments: Any, **traits: Any) -> Any:
    return field(default=default, metadata={Option: Option(*arguments, **traits)})


@dataclass(frozen=True)
class BackendOptions:
    """The options that bear on a task's tools."""

    proxy: str | None = _option(
        None,
        "Run a dataset's tools on this Session Proxy.",
        metavar="URL",
        is_service=True,
        recorded=lambda url: url is not None,
    )
    search: str | None = _option(
        None, "A dataset's policy search. Default: embedded. A URL is a Typesense.", is_service=True
    )
    clock: str | None = _option(
        None,
        "The tools' clock: task (the stated date; default), real, or a time.",
        recorded=lambda clock: clock or "task",
    )
    tool_timeout: float = _option(
        DEFAULT_TOOL_TIMEOUT_SECONDS,
        "The limit for a hosted or served tool.",
        float,
        "SECONDS",
        is_service=True,
        demands=(
            "seconds above 0",
            lambda seconds: isinstance(seconds, int | float) and seconds > 0,
        ),
    )
    _: KW_ONLY
    thinkingbox_python: str | None = _option(
        None,
        "A Python that has ThinkingBox installed, to run the servers that are bundled with it. "
        "Default: $THINKINGBOX_PYTHON.",
        metavar="PYTHON",
        is_service=True,
        demands=("a path", lambda path: path is None or isinstance(path, str | PathLike)),
    )

    def __post_init__(self) -> None:
        for name, option in self.declared().items():
            wanted, holds = option.demands
            if not holds(value := getattr(self, name)):
                raise UsageError(f"{name} must be {wanted}, not {value!r}.")
        self.pinned_time(None)

    @classmethod
    def declared(cls) -> dict[str, Option]:
        source = EpisodeOptions if issubclass(cls, EpisodeOptions) else BackendOptions
        return {each.name: each.metadata[Option] for each in fields(source)}

    def recorded(self) -> dict[str, Any]:
        records = {name: option.recorded for name, option in self.declared().items()}
        return {name: record(getattr(self, name)) for name, record in records.items() if record}

    @property
    def backend(self) -> "BackendOptions":
        """These options alone, which is all that a task is shown."""
        return BackendOptions(**{name: getattr(self, name) for name in BackendOptions.declared()})

    def refuse_proxy(self) -> None:
        """For tasks that have no tool servers for a proxy to run."""
        if self.proxy is not None:
            raise UsageError(
                "Built-in and user-written workflows run in this process, and cannot use a proxy. "
                "Leave out --proxy, or give --dataset a ThinkingBox checkout."
            )

    def pinned_time(self, stated: datetime | None) -> datetime | None:
        """The moment that `clock` asks for, given the task's. None means the real clock."""
        if self.clock in (None, "task", "real"):
            return None if self.clock == "real" else stated
        try:
            moment = datetime.fromisoformat(self.clock)
        except (TypeError, ValueError):
            forms = "'task', 'real' or a time such as 2025-10-01T13:00Z"
            raise UsageError(f"clock must be {forms}, not {self.clock!r}.") from None
        return moment if moment.tzinfo else moment.replace(tzinfo=UTC)


@dataclass(frozen=True)
class EpisodeOptions(BackendOptions):
    """All the options. `EpisodeSettings` loads the user, judge and faults that they name."""

    user: Any = _option(
        None,
        "scripted, none, openai:MODEL, anthropic:MODEL or package.module:object.",
        is_service=True,
    )
    judge: Any = _option(
        None, "none, openai:MODEL, anthropic:MODEL or package.module:object.", is_service=True
    )
    faults: Any = _option(
        None,
        "Inject tool failures: a rate such as 0.2, or KIND=RATE,...",
        recorded=lambda plan: plan and asdict(plan),
    )
    max_steps: int = _option(
        DEFAULT_MAX_STEPS,
        "End an episode after this many steps.",
        int,
        demands=("a whole number from 1", lambda steps: type(steps) is int and steps > 0),
        recorded=int,
    )
    user_can_end_conversation: bool | None = _option(
        None,
        "Let the user end an episode, by closing a reply with <DONE>.",
        bool,
        demands=("True or False", lambda allowed: allowed is None or type(allowed) is bool),
        recorded=lambda allowed: allowed or None,
    )
