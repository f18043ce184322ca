"""`tbenv new`"""

import shlex
from pathlib import Path
from typing import Annotated, Any

import typer

from thinkingbox_adapters.cli.output import console, plain
from thinkingbox_env.errors import UsageError


def _option(metavar: str, meaning: str) -> Any:
    return typer.Option(metavar=metavar, help=meaning, rich_help_panel="For a system that you have")


def _for_task(*names: str, metavar: str, meaning: str) -> Any:
    panel = "For a task, from an episode"
    return typer.Option(*names, metavar=metavar, help=meaning, rich_help_panel=panel)


def command(
    folder: Annotated[
        Path,
        typer.Argument(
            metavar="DIR",
            help="Its name becomes the domain's. With --from: the task's file, or its domain.",
        ),
    ],
    database: Annotated[
        str | None, _option("URL", "PostgreSQL, or a SQLite file. It is read, never written.")
    ] = None,
    mcp: Annotated[str | None, _option("COMMAND", "What starts your MCP server.")] = None,
    openapi: Annotated[
        str | None, _option("COMMAND", "What starts your REST service, on {port}.")
    ] = None,
    document: Annotated[
        str, _option("ROUTE|FILE", "That service's OpenAPI document.")
    ] = "/openapi.json",
    variable: Annotated[
        str, _option("NAME", "The variable that your program reads its database's URL from.")
    ] = "DATABASE_URL",
    copies: Annotated[str | None, _option("URL", "Another server, for the copies.")] = None,
    origin: Annotated[
        Path | None,
        _for_task("--from", metavar="RUN|FILE", meaning="A run, or a Chat Completions transcript."),
    ] = None,
    task: Annotated[
        str | None, _for_task(metavar="ID", meaning="Of the run. Default: the first that failed.")
    ] = None,
    repeat: Annotated[int | None, _for_task(metavar="N", meaning="Of that task.")] = None,
    dataset: Annotated[
        Path | None,
        _for_task(metavar="DIR", meaning="Where its domain is, if not around the file."),
    ] = None,
    domain: Annotated[
        str | None, _for_task(metavar="NAME", meaning="Which domain that is.")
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
