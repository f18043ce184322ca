"""A comparison of runs in the terminal."""

from pathlib import Path

from rich import box
from rich.table import Table

from thinkingbox_adapters.cli.output import console, one_line
from thinkingbox_env.analysis.comparison import Comparison
from thinkingbox_env.analysis.ranking import Ranking
from thinkingbox_env.scores.wording import counted

_MOST_LISTED = 10


def print_comparison(result: Comparison, a: Path, b: Path) -> None:
    _say(f"A is {a}, and B is {b}.")
    *figures, conclusion = result.sentences()
    for line in figures:
        _say(line)
    _conclude(conclusion, result)
    for title, changes in (("Worse", result.worse), ("Better", result.better)):
        if changes:
            _say("")
            _say(f"{title} on {counted(len(changes), 'task')}", "bold")
        for each in changes[:_MOST_LISTED]:
            tallies = f"{each.passed_a}/{each.pairs} to {each.passed_b}/{each.pairs}"
            _say(each.task, indent=f"{tallies:>16}  ")
        if len(changes) > _MOST_LISTED:
            _say(f"and {len(changes) - _MOST_LISTED:,} more, which --json lists", indent=" " * 18)
    _warn(result)


def print_ranking(result: Ranking) -> None:
    scope, conclusion = result.sentences()
    heads, rows = result.table()
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=0)
    table.add_column("run", overflow="fold")
    # A head takes two lines, so that the table fits 80 columns.
    for head in heads:
        table.add_column("\n".join(_halves(head)), justify="right", no_wrap=True)
    for standing, cells in zip(result.ranking, rows, strict=True):
        table.add_row(one_line(standing.name), *cells)
    _say(scope)
    console().print("", table, "", sep="")
    for note in result.table_notes():
        _say(note, "dim")
    _conclude(conclusion, result)
    if differing := len(result.differing_tasks):
        _say(f"The runs differ on {counted(differing, 'task')}, which --html and --json list.")
    _warn(result)


def _halves(head: str) -> list[str]:
    return head.replace("passed-", "passed- ").rsplit(" ", 1)


def _conclude(conclusion: str, result: Ranking) -> None:
    _say(conclusion, "bold")
    for line in result.advice():
        _say(line)


def _warn(result: Ranking) -> None:
    if result.warnings:
        _say("")
    for warning in result.warnings:
        _say(f"Warning: {warning}", "yellow")


def _say(text: str, style: str = "", indent: str = "") -> None:
    console().print(indent, one_line(text, style), sep="", soft_wrap=True)
