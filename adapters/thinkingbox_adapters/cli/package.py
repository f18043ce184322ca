"""`tbenv package`"""

import shlex
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path, PurePosixPath
from typing import Annotated

from typer import Argument, Option

from thinkingbox_adapters.cli import options
from thinkingbox_adapters.cli.output import console, plain

_MOST_LEFT_BEHIND = 20


def command(
    folder: Annotated[Path, Argument(metavar="DIR", help="A new or empty folder.")],
    choice: options.TaskChoice,
    name: Annotated[str | None, Option(help="The environment's. Default: the folder's.")] = None,
    include: Annotated[
        list[Path] | None,
        Option(metavar="PATH", help="A further file or folder that a domain reads. Repeatable."),
    ] = None,
    require: Annotated[
        list[str] | None,
        Option(metavar="PACKAGE", help="A requirement, as pip takes it. Repeatable."),
    ] = None,
    not_secret: Annotated[
        list[Path] | None,
        Option(metavar="FILE", help="Its keys and passwords are made up. Repeatable."),
    ] = None,
    allow_unauthenticated: Annotated[
        bool, Option("--allow-unauthenticated", help="Let its server start without a token.")
    ] = False,
) -> None:
    """Write tasks as an OpenEnv environment, to validate, build and push."""
    from thinkingbox_adapters.sharing import write_package

    tasks = choice.load()
    package = write_package(
        folder,
        tasks,
        name=name,
        include=include or (),
        require=require or (),
        not_secret=not_secret or (),
        allow_unauthenticated=allow_unauthenticated,
    )
    lines = [f"Wrote {package.names.module} to {folder}, with {len(tasks)} task(s)."]
    if package.own_files:
        lines += ["\nYour files in it:", *(f"  {each}" for each in _listed(package.own_files))]
    else:
        lines += ["The whole built-in suite's files are in it."]
    if left := package.left_behind:
        lines += ["\nLeft behind. If a tool reads one of these, write it anew with --include:"]
        lines += [f"  {file}" for file in left[:_MOST_LEFT_BEHIND]]
        lines += [f"  and {len(left) - _MOST_LEFT_BEHIND} more"] * (len(left) > _MOST_LEFT_BEHIND)
    lines += ["\nWhoever gets the folder or its image can read the tasks and their references."]
    if package.requirements:
        lines += [f"It also installs, by name: {', '.join(package.requirements)}."]
    if package.variables:
        lines += [f"Your code reads {', '.join(package.variables)}, which the server may need."]
    if judged := sum(task.needs_judge for task in tasks):
        lines += [
            f"{judged} task(s) stay ungraded unless the server's TBENV_OPTIONS has a --judge."
        ]
    if allow_unauthenticated:
        lines += ["Unless TBENV_TOKEN is set, anyone who reaches its server may play."]
    place = shlex.quote(str(folder))
    secret = "" if allow_unauthenticated else ' --no-interface --secret "TBENV_TOKEN=$TBENV_TOKEN"'
    lines += [
        "\nNext:",
        f"  openenv validate {place} --level static",
        f"  openenv build {place}",
        f"  openenv push {place}{secret}  # public, unless --private",
    ]
    console().print(plain("\n".join(lines)), soft_wrap=True)


def _listed(files: Sequence[PurePosixPath]) -> Iterator[str]:
    """By name, apart from the tasks, which were chosen."""
    tasks = Counter[str]()
    for file in files:
        if file.parts[0:3:2] == ("domains", "tasks") and file.suffix in (".yaml", ".yml"):
            tasks["/".join(file.parts[:3])] += 1
        else:
            yield str(file)
    yield from (f"{folder}/ ({count} file(s))" for folder, count in tasks.items())
