"""`tbenv new`"""

import shlex
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from thinkingbox_adapters.cli.output import console, plain
from thinkingbox_env.errors import UsageError


def command(
    folder: Annotated[
        Path,
        Argument(
            metavar="DIR",
            help="Its name becomes the domain's. With --from: the task's file, or its domain.",
        ),
    ],
    database: Annotated[
        str | None,
        Option(metavar="URL", help="PostgreSQL, or a SQLite file. It is read, never written."),
    ] = None,
    mcp: Annotated[
        str | None, Option(metavar="COMMAND", help="What starts your MCP server.")
    ] = None,
    openapi: Annotated[
        str | None, Option(metavar="COMMAND", help="What starts your REST service, on {port}.")
    ] = None,
    document: Annotated[
        str, Option(metavar="ROUTE|FILE", help="That service's OpenAPI document.")
    ] = "/openapi.json",
    variable: Annotated[
        str,
        Option(
            metavar="NAME", help="The variable that your program reads its database's URL from."
        ),
    ] = "DATABASE_URL",
    copies: Annotated[
        str | None, Option(metavar="URL", help="Another server, for the database's copies.")
    ] = None,
    origin: Annotated[
        Path | None,
        Option(
            "--from",
            metavar="RUN|FILE",
            help="Make a task from an episode of this run, or from a Chat Completions transcript.",
        ),
    ] = None,
    task: Annotated[
        str | None,
        Option(metavar="ID", help="With --from: the run's task. Default: the first that failed."),
    ] = None,
    repeat: Annotated[
        int | None, Option(metavar="N", help="With --from: that task's repeat.")
    ] = None,
    dataset: Annotated[
        Path | None,
        Option(metavar="DIR", help="With --from: where the domain is, if not around the file."),
    ] = None,
    domain: Annotated[
        str | None, Option(metavar="NAME", help="With --from: which domain the task is for.")
    ] = None,
) -> None:
    """Make a working domain: a small one to edit, or one for your own system. Or make a task."""
    if origin is not None:
        from thinkingbox_adapters.cli.new_task import create_task

        if database or mcp or openapi or copies:
            raise UsageError("--from adds a task to a domain that exists. Make the domain first.")
        create_task(folder, origin, task, repeat, dataset, domain)
        return
    if task or repeat is not None or dataset or domain:
        raise UsageError("--task, --repeat, --dataset and --domain need --from.")
    from thinkingbox_adapters.scaffold import create_domain

    place, name = shlex.quote(str(folder)), folder.expanduser().resolve().name
    if database or mcp or openapi or copies:
        from thinkingbox_adapters.scaffold.system import FIRST_TASK, System, create_system_domain

        if not database or bool(mcp) == bool(openapi):
            raise UsageError("Give --database, and either --mcp or --openapi.")
        system = System(database, copies, mcp or openapi or "", variable, None if mcp else document)
        written, first = create_system_domain(folder, system), FIRST_TASK
        checks = [f"tbenv doctor --dataset {place}"]
    else:
        written, first = create_domain(folder), "damaged-order"
        checks = [f"tbenv audit --dataset {place}", f"pytest {place}"]
    lines = [
        *(f"Wrote {path}" for path in written),
        "\nTry it:",
        f"  tbenv play {shlex.quote(f'{name}/{first}')} --dataset {place}",
        f"  tbenv run --dataset {place} --agent reference",
        *(f"  {each}" for each in checks),
    ]
    console().print(plain("\n".join(lines)), soft_wrap=True)
