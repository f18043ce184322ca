"""A run's summary in the terminal."""

from collections.abc import Mapping
from itertools import islice

from rich import box
from rich.console import Console
from rich.table import Table

from thinkingbox_adapters.cli.output import console, plain, print_json
from thinkingbox_env.evaluation.summary import Summary

_MOST_LISTED = 6


def print_summary(summary: Summary, as_json: bool) -> None:
    if as_json:
        print_json(summary.model_dump(mode="json"))
        return
    screen = console()
    if summary.harness_check:
        screen.print(
            "Harness check, not a model score: this agent reads the answers.", style="bold"
        )
    screen.print(
        f"{summary.tasks:,} tasks, {summary.episodes:,} of {summary.planned:,} episodes: "
        f"{summary.passed:,} passed, {summary.ungraded:,} ungraded, {summary.errors:,} errors. "
        f"State right in {summary.state_passed:,}."
    )
    if summary.pass_at_1 is not None:
        k = max(summary.pass_at_k)
        table = Table("pass@1", f"pass@{k}", f"passed-all-{k}", box=box.SIMPLE_HEAD)
        figures = (summary.pass_at_1, summary.pass_at_k[k], summary.pass_all_k[k])
        table.add_row(*(f"{figure:.1%}" for figure in figures))
        screen.print(table)
    _print_counts(screen, "Commonest findings", summary.findings)
    _print_counts(screen, "Errors", summary.error_messages)
    _print_counts(screen, "Warnings", summary.warnings)
    for departure in summary.departures:
        screen.print(plain(f"Departure from the published protocol: {departure}"))
    if summary.stopped:
        screen.print(plain(f"Stopped early: {summary.stopped}", "yellow"))


def _print_counts(screen: Console, title: str, counts: Mapping[str, int]) -> None:
    if counts:
        screen.print(f"{title} (episodes)", style="bold")
    for text, count in islice(counts.items(), _MOST_LISTED):
        screen.print(plain(f"{count:>6,}  {text}"), soft_wrap=True)
