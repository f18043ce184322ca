"""Options that several commands share."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from thinkingbox_env.errors import UsageError
from thinkingbox_env.options import EpisodeOptions

if TYPE_CHECKING:
    from thinkingbox_env.tasks.task import Task


def flag(name: str) -> Any:
    """The flag for an episode's option, as the core declares it."""
    option, default = EpisodeOptions.declared()[name], getattr(EpisodeOptions, name)
    text = option.help if default is None else f"{option.help} Default: {default:g}."
    return Option(help=text, metavar=option.metavar)


Dataset = Annotated[
    Path | None,
    Option(help="A ThinkingBox checkout or a folder of workflows. Default: the built-in suite."),
]
TaskId = Annotated[str, Argument(metavar="TASK", help="A task id, as `tbenv list` prints it.")]
StoredRun = Annotated[Path, Argument(metavar="RUN", help="The folder that --out named.")]
Results = Annotated[
    Path, Argument(metavar="RUN", help="The folder that --out named, or a ThinkingBox JSONL file.")
]
FailUnder = Annotated[
    float | None,
    Option(min=0, max=1, metavar="SHARE", help="Exit with 1 if pass@1 is under this, e.g. 0.8."),
]
MovedDataset = Annotated[Path | None, Option(help="Where the tasks are, if they moved.")]
Junit = Annotated[
    Path | None, Option(metavar="FILE", help="Also write JUnit XML, with a case for each episode.")
]
Json = Annotated[bool, Option("--json", help="Print JSON.")]

JudgeName = Annotated[str | None, flag("judge")]
Search = Annotated[str | None, flag("search")]
ToolTimeout = Annotated[float | None, flag("tool_timeout")]
Seed = Annotated[int, Option(min=0, help="Picks the tasks' variant, and the injected faults.")]
Prices = Annotated[
    list[str] | None,
    Option(
        "--price",
        metavar="[ROLE=]IN/OUT",
        help="Per million tokens. Add /CACHED and /WRITTEN for a cache's reads and writes. "
        "Repeatable.",
    ),
]


@dataclass(frozen=True)
class Labels:
    name: Annotated[str | None, Option(help="What reports call the run.")] = None
    meta: Annotated[
        list[str] | None,
        Option(metavar="KEY=VALUE", help="A label, which must not change on resuming. Repeatable."),
    ] = None

    def as_options(self) -> dict[str, Any]:
        metadata: dict[str, str] = {}
        for given in self.meta or ():
            key, equals, value = given.partition("=")
            if not (key and equals) or key in metadata:
                raise UsageError(f"--meta takes KEY=VALUE, each key once, and not {given!r}.")
            metadata[key] = value
        return {"name": self.name, "metadata": metadata}


@dataclass(frozen=True)
class TaskChoice:
    dataset: Dataset = None
    task: Annotated[
        list[str] | None, Option(metavar="GLOB", help="A task id or glob. Repeatable.")
    ] = None
    domain: Annotated[str | None, Option(help="Only the tasks of this domain.")] = None
    test_list: Annotated[Path | None, Option(help="A YAML list of task ids.")] = None
    tag: Annotated[
        list[str] | None, Option(help="Only the tasks with this tag. Repeatable: any of them.")
    ] = None

    def load(self) -> list["Task"]:
        from thinkingbox_env.tasks.loading import load_tasks

        return load_tasks(
            self.dataset,
            task=self.task or (),
            domain=self.domain,
            test_list=self.test_list,
            tag=self.tag or (),
        )
