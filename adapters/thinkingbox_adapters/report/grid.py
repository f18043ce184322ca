"""The index of the report's episodes: a row for each task, and what its filters need."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from thinkingbox_adapters.report import facets
from thinkingbox_adapters.report.embedding import Cell, Packer
from thinkingbox_env.analysis.failures import FailureAnalysis
from thinkingbox_env.jsondata import JsonObject
from thinkingbox_env.records.manifest import Manifest
from thinkingbox_env.records.presentation import FAULT_MEANINGS


class Packed(NamedTuple):
    name: str
    manifest: Manifest
    packer: Packer

    def cells(self, task: str) -> list[Cell | None]:
        return [self.packer.cells[task].get(repeat) for repeat in range(self.manifest.repeat)]


def index_of(run: Packed, other: Packed | None, failures: FailureAnalysis) -> JsonObject:
    listed = {"flaky": set(failures.flaky), "never": set(failures.never_solved)}
    rows = []
    for task, entry in sorted(run.manifest.tasks.items()):
        if run.manifest.served and not run.packer.cells[task]:
            continue
        groups = [name for name, tasks in listed.items() if task in tasks]
        groups += ["fail"] * bool(groups) + list(_groups(run, other, task))
        row: JsonObject = {"id": task, "domain": entry.domain, "groups": groups}
        row["run"] = run.cells(task)
        if other and (theirs := other.manifest.tasks.get(task)):
            edited = len({entry.fingerprint, theirs.fingerprint} - {""}) > 1
            row |= {"other": other.cells(task), "edited": edited}
        rows.append(row)
    runs = {"run": run} | ({"other": other} if other else {})
    return {
        "rows": rows,
        "runs": {
            key: {"name": each.name, "tags": list(each.packer.tags)} for key, each in runs.items()
        },
        "facets": facets.TITLES,
        "badges": [f"{tag.facet}={tag.value}" for tag in facets.BADGES],
        "searched": facets.SEARCHED,
        "faults": FAULT_MEANINGS,
    }


def _groups(run: Packed, other: Packed | None, task: str) -> Iterator[str]:
    outcomes = {cell and cell.outcome for cell in run.cells(task)}
    if "fail" in outcomes:
        yield "fail"
    if outcomes == {"pass"}:
        yield "always"
    if outcomes - {"pass", "fail"}:
        yield "open"
    ours, theirs = run.packer.cells[task], other.packer.cells[task] if other else {}
    if ours and theirs and (difference := _share_passed(ours) - _share_passed(theirs)):
        yield "better" if difference > 0 else "worse"


def _share_passed(cells: Mapping[int, Cell]) -> float:
    return sum(cell.outcome == "pass" for cell in cells.values()) / len(cells)
