"""`tbenv new`"""

import shlex
from pathlib import Path
from typing import Annotated

import typer

from thinkingbox_adapters.cli.output import console, plain


def command(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="Its name becomes the domain's.")],
) -> None:
    """Make a small working domain, with a task and a test, to edit into your own."""
    from thinkingbox_adapters.scaffold import create_domain

    written = create_domain(folder)
    place = shlex.quote(str(folder))
    task = shlex.quote(f"{folder.expanduser().resolve().name}/damaged-order")
    lines = [
        *(f"Wrote {path}" for path in written),
        "\nTry it:",
        f"  tbenv play {task} --dataset {place}",
        f"  tbenv run --dataset {place} --agent reference",
        f"  tbenv audit --dataset {place}",
        f"  pytest {place}",
    ]
    console().print(plain("\n".join(lines)), soft_wrap=True)
