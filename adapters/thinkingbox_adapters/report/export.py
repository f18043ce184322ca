"""A run as ThinkingBox's JSONL, or as a CSV table with one row for each episode."""

import csv
import json
from typing import Any, TextIO

from thinkingbox_adapters.upstream.result_lines import to_line
from thinkingbox_env.records.presentation import printable
from thinkingbox_env.runs.results import Run
from thinkingbox_env.runs.rows import columns_of, rows_of

_FORMULA_STARTS = tuple("=+-@\uff1d\uff0b\uff0d\uff20")


def write_jsonl(run: Run, file: TextIO) -> None:
    # An export gets passed around, so it leaves out where things lay on this computer.
    without_paths: Any = {"tasks": {"__all__": {"dataset"}}, "baseline": True}
    once = {
        "manifest": run.manifest.model_dump(mode="json", exclude=without_paths),
        "superseded": [e.model_dump(mode="json", exclude_unset=True) for e in run.superseded()],
    }
    for episode in run.episodes():
        line = to_line(episode, harness_check=run.manifest.harness_check, **once)
        file.write(json.dumps(line, separators=(",", ":")) + "\n")
        once = {}


def write_csv(run: Run, file: TextIO) -> None:
    writer = csv.DictWriter(file, columns_of(run.manifest), lineterminator="\n")
    writer.writeheader()
    for row in rows_of(run.manifest, run.summaries()):
        writer.writerow({name: _cell(value) for name, value in row.items()})


def _cell(value: object) -> object:
    """Text on one line, which a spreadsheet will not take for a formula."""
    if not isinstance(value, str):
        return value
    text = printable(" ".join(value.split()))
    return f"'{text}" if text.startswith(_FORMULA_STARTS) else text
