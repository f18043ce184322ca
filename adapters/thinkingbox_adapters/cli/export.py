"""`tbenv export`"""

import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Annotated, Literal, TextIO

from typer import Option

from thinkingbox_adapters.cli import options
from thinkingbox_adapters.cli.output import print_note
from thinkingbox_env.errors import UsageError


def command(
    run: options.Results,
    out: Annotated[Path | None, Option(metavar="FILE", help="Default: standard output.")] = None,
    format: Annotated[
        Literal["jsonl", "csv", "yaml"] | None,
        Option(help="Default: csv if FILE ends in .csv, yaml with --task, and otherwise jsonl."),
    ] = None,
    task: Annotated[str | None, Option(help="For yaml, which holds one episode: its task.")] = None,
    repeat: Annotated[
        int | None,
        Option(min=0, help="For yaml: its repeat. Default: the first that did not pass."),
    ] = None,
    test_context: Annotated[
        bool, Option(help="Put the states that tb run-test needs into jsonl. They can be large.")
    ] = True,
) -> None:
    """Write a run as JSONL for `tb agg` or as CSV, or an episode as YAML for `tb run-test`."""
    from thinkingbox_adapters.cli.picking import pick_episode
    from thinkingbox_adapters.report import open_results, replacing, write_csv, write_jsonl
    from thinkingbox_adapters.report.export import write_yaml

    results = open_results(run)
    if next(results.summaries(), None) is None:
        raise UsageError(f"{run} has no episodes yet.")
    is_csv = out is not None and out.suffix.lower() == ".csv"
    chosen = format or ("csv" if is_csv else "yaml" if task else "jsonl")
    write: Callable[[TextIO], None]
    if chosen == "yaml":
        write = partial(write_yaml, results, pick_episode(results, task, repeat))
    elif task is not None or repeat is not None:
        raise UsageError("--task and --repeat choose the one episode of --format yaml.")
    elif chosen == "csv":
        write = partial(write_csv, results)
    else:
        write = partial(write_jsonl, results, test_context=test_context)
    if results.manifest.stopped:
        print_note(f"Warning: the run stopped early. {results.manifest.stopped}", "yellow")
    if out is None:
        write(sys.stdout)
        sys.stdout.flush()
        return
    with replacing(out) as file:
        write(file)
    print_note(f"Wrote {out}.", "dim")
