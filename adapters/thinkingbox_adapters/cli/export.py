"""`tbenv export`"""

import sys
from pathlib import Path
from typing import Annotated, Literal

from typer import Option

from thinkingbox_adapters.cli import options
from thinkingbox_adapters.cli.output import print_note
from thinkingbox_env.errors import UsageError


def command(
    run: options.Results,
    out: Annotated[Path | None, Option(metavar="FILE", help="Default: standard output.")] = None,
    format: Annotated[
        Literal["jsonl", "csv"] | None,
        Option(help="Default: csv if FILE ends in .csv, and otherwise jsonl."),
    ] = None,
) -> None:
    """Write a run as ThinkingBox's JSONL, which `tb agg` reads, or as CSV."""
    from thinkingbox_adapters.report import open_results, replacing, write_csv, write_jsonl

    results = open_results(run)
    if next(results.summaries(), None) is None:
        raise UsageError(f"{run} has no episodes yet.")
    is_csv = format == "csv" if format else out is not None and out.suffix.lower() == ".csv"
    write = write_csv if is_csv else write_jsonl
    if results.manifest.stopped:
        print_note(f"Warning: the run stopped early. {results.manifest.stopped}", "yellow")
    if out is None:
        write(results, sys.stdout)
        sys.stdout.flush()
        return
    with replacing(out) as file:
        write(results, file)
    print_note(f"Wrote {out}.", "dim")
