"""A run as ThinkingBox's JSONL or as a CSV table, and one episode as ThinkingBox's YAML."""

import csv
import json
import warnings
from typing import Any, TextIO

import yaml

from thinkingbox_adapters.dataset.contexts import Contexts
from thinkingbox_adapters.upstream.result_lines import to_line
from thinkingbox_env.errors import UsageError
from thinkingbox_env.records.presentation import printable
from thinkingbox_env.records.results import EpisodeResult
from thinkingbox_env.runs.results import Run
from thinkingbox_env.runs.rows import columns_of, rows_of

_FORMULA_STARTS = tuple("=+-@\uff1d\uff0b\uff0d\uff20")


def write_jsonl(run: Run, file: TextIO, *, test_context: bool = True) -> None:
    """`test_context` is what `tb run-test` grades. It holds the final and the expected state."""
    contexts = Contexts(run.manifest)
    # An export gets passed around, so it leaves out where things lay on this computer.
    without_paths: Any = {"tasks": {"__all__": {"dataset"}}, "baseline": True}
    once = {
        "manifest": run.manifest.model_dump(mode="json", exclude=without_paths),
        "superseded": [e.model_dump(mode="json", exclude_unset=True) for e in run.superseded()],
    }
    for episode in run.episodes():
        context = contexts.of(episode) if test_context else None
        line = to_line(episode, context, harness_check=run.manifest.harness_check, **once)
        file.write(json.dumps(line, separators=(",", ":")) + "\n")
        once = {}
    if missing := contexts.missing:
        warnings.warn(
            f"{len(missing)} of the episodes have no test_context, so tb run-test cannot grade "
            f"them. {missing[0]}",
            stacklevel=2,
        )


def write_yaml(run: Run, episode: EpisodeResult, file: TextIO) -> None:
    """A line of JSON would not do: as YAML, its emoji and its exponents are misread."""
    contexts = Contexts(run.manifest)
    if (context := contexts.of(episode)) is None:
        cause = next(iter(contexts.missing), "It holds no final state of a ThinkingBox task.")
        raise UsageError(f"tb run-test could not grade this episode of {episode.task}. {cause}")
    line = to_line(episode, context, harness_check=run.manifest.harness_check)
    yaml.safe_dump(json.loads(json.dumps(line)), file, sort_keys=False)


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
