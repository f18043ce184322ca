"""The HTML report: one file that needs no network."""

import hashlib
import json
import os
from base64 import b64encode
from pathlib import Path

from thinkingbox_adapters.report import headline
from thinkingbox_adapters.report.chart import chart_of
from thinkingbox_adapters.report.embedding import Packer, pack
from thinkingbox_adapters.report.files import open_results, replacing
from thinkingbox_adapters.report.grid import Packed, index_of
from thinkingbox_adapters.report.templates import asset, template
from thinkingbox_env.analysis.failures import FailureAnalysis, analyse_failures
from thinkingbox_env.errors import UsageError
from thinkingbox_env.runs.results import Run
from thinkingbox_env.scores.summary import Summary

_STYLES = ("report.css", "report/overview.css", "report/grid.css", "report/episode.css")
# Joined into one module, in this order. Each uses only the names of those before it.
_SCRIPTS = (
    *("dom", "runs", "address", "values", "conversation"),
    *("findings", "beside", "filters", "grid", "dialog", "main"),
)


def write_html(
    run: Run,
    path: str | os.PathLike[str],
    *,
    title: str = "Run",
    summary: Summary | None = None,
    against: Run | str | os.PathLike[str] | None = None,
) -> FailureAnalysis:
    """Also returns the failure analysis, which costs a reading of every transcript.

    The episodes of the run `against` can be set beside this run's, on the tasks that both have.
    """
    summary = summary or run.summary()
    manifest, packer = run.manifest, Packer("run")
    script = "\n".join(asset(f"report/{name}.js") for name in _SCRIPTS)
    with replacing(path) as file:
        other = None if against is None else _pack_other(against, run)
        failures = analyse_failures(packer.packing(run.episodes()))
        index = index_of(Packed(summary.name or title, manifest, packer), other, failures)
        recorded = {"datasets": manifest.datasets, **manifest.settings, **manifest.versions}
        page = template("report.html").generate(
            title=summary.name or title,
            summary=summary,
            failures=failures,
            figures=headline.figures(summary, failures),
            gaps=headline.gaps_in_domains(summary),
            faults=headline.faults_in(manifest, packer.counts),
            tags=packer.tags,
            other=other,
            created=manifest.created,
            recorded={name: json.dumps(value) for name, value in recorded.items() if value != []},
            chart=chart_of(summary),
            blocks={"index": pack(index)}
            | packer.blocks()
            | (other.packer.blocks() if other else {}),
            style="\n".join(map(asset, _STYLES)),
            script=script,
            script_hash=b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        )
        file.writelines(page)
    return failures


def _pack_other(given: Run | str | os.PathLike[str], run: Run) -> Packed:
    other, packer = given if isinstance(given, Run) else open_results(given), Packer("other")
    for episode in other.episodes():
        if episode.task in run.manifest.tasks:
            packer.add(episode)
    name = other.manifest.name or ("" if isinstance(given, Run) else Path(given).resolve().name)
    name = name or "the other run"
    if not packer.cells:
        raise UsageError(f"Cannot set {name} beside this run: it has no episode of the same tasks.")
    return Packed(name, other.manifest, packer)
