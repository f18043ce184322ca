"""Options that several commands share."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

Dataset = Annotated[
    Path | None,
    Option(help="A ThinkingBox checkout or a folder of workflows. Default: the built-in suite."),
]
TaskGlobs = Annotated[
    list[str] | None, Option("--task", metavar="GLOB", help="A task id or glob. Repeatable.")
]
DomainName = Annotated[str | None, Option("--domain", help="Only the tasks of this domain.")]
TestList = Annotated[Path | None, Option(help="A YAML list of task ids.")]
TaskId = Annotated[str, Argument(metavar="TASK", help="A task id, as `tbenv list` prints it.")]
StoredRun = Annotated[Path, Argument(metavar="RUN", help="The folder that --out named.")]
Results = Annotated[
    Path, Argument(metavar="RUN", help="The folder that --out named, or a ThinkingBox JSONL file.")
]
FailUnder = Annotated[
    float | None,
    Option(min=0, max=1, metavar="SHARE", help="Exit with 1 if pass@1 is under this, e.g. 0.8."),
]
Json = Annotated[bool, Option("--json", help="Print JSON.")]

UserName = Annotated[
    str | None,
    Option(
        "--user", help="scripted, none, openai:MODEL, anthropic:MODEL or package.module:object."
    ),
]
JudgeName = Annotated[
    str | None,
    Option("--judge", help="none, openai:MODEL, anthropic:MODEL or package.module:object."),
]
Proxy = Annotated[
    str | None, Option(metavar="URL", help="Run a dataset's tools on this Session Proxy.")
]
Search = Annotated[
    str | None, Option(help="A dataset's policy search. Default: embedded. A URL is a Typesense.")
]
Clock = Annotated[
    str | None, Option(help="The tools' clock: task (the stated date; default), real, or a time.")
]
Faults = Annotated[
    str | None, Option(help="Inject tool failures: a rate such as 0.2, or KIND=RATE,...")
]
MaxSteps = Annotated[int | None, Option(help="End an episode after this many steps. Default: 200.")]
Seed = Annotated[int, Option(min=0, help="Picks the tasks' variant, and the injected faults.")]
Prices = Annotated[
    list[str] | None,
    Option("--price", metavar="[ROLE=]IN/OUT[/CACHED]", help="Per million tokens. Repeatable."),
]
