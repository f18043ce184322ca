"""A run's summary in the terminal."""

from collections.abc import Mapping
from itertools import islice

import typer
from rich import box
from rich.console import Console
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from thinkingbox_adapters.cli.output import console, one_line, print_json, print_note
from thinkingbox_env.analysis.failures import FailureAnalysis
from thinkingbox_env.records.manifest import name_some
from thinkingbox_env.scores import wording
from thinkingbox_env.scores.summary import Summary

_MOST_FINDINGS = 3
_MOST_LISTED = 5
_LONGEST_EXAMPLE = 150


def print_summary(summary: Summary, as_json: bool) -> None:
    if as_json:
        print_json(summary.model_dump(mode="json"))
        return
    screen = console()
    if summary.harness_check:
        screen.print(wording.HARNESS_CHECK, style="bold", soft_wrap=True)
    if label := wording.label(summary.name, summary.metadata):
        screen.print(one_line(label, "bold"), soft_wrap=True)
    agent = f"Agent {summary.agent}. " if summary.agent else ""
    screen.print(one_line(agent + wording.outcomes(summary)), soft_wrap=True)
    if summary.episodes:
        _print_scores(screen, summary)
    for number, line in enumerate(wording.incompleteness(summary)):
        screen.print(f"  {line}" if number else f"* {line}", style="yellow", soft_wrap=True)
    for line in wording.caveats(summary):
        screen.print(one_line(line, "yellow"), soft_wrap=True)
    _print_findings(screen, summary)
    _print_counts(screen, "Errors (episodes)", summary.error_messages)
    _print_counts(screen, wording.replacements(summary.replaced), summary.replaced)
    _print_counts(screen, "Warnings (episodes)", summary.warnings)
    if spending := wording.spending(summary):
        screen.print("", *spending, sep="\n", soft_wrap=True)
    if summary.departures:
        _print_title(screen, "Departures from the published protocol")
        for departure in summary.departures:
            screen.print(one_line(f"- {departure}"), soft_wrap=True)


def print_failures(failures: FailureAnalysis) -> None:
    if not failures.failed:
        return
    screen = console()
    total = wording.counted(failures.failed, "failed episode")
    _print_title(screen, f"Observations on {total} (they overlap, and are not causes)")
    for title, counts in failures.lists().items():
        screen.print(title)
        for label, count in islice(counts.items(), _MOST_LISTED + 1):
            share = wording.percent(count / failures.failed)
            screen.print(Text(f"{count:>6,} {share:>7}  ") + one_line(label), soft_wrap=True)
        _print_more(screen, len(counts) - _MOST_LISTED - 1, indent=16)
    screen.print()
    for title, tasks in (("Flaky", failures.flaky), ("Never solved", failures.never_solved)):
        names = f"{wording.counted(len(tasks), 'task')}: {name_some(tasks)}" if tasks else "none"
        screen.print(one_line(f"{title}, {names}."), soft_wrap=True)


def exit_if_missed(reason: str | None) -> None:
    if reason:
        print_note(f"Gate missed: {reason}", "red")
        raise typer.Exit(1)


def _print_scores(screen: Console, summary: Summary) -> None:
    heads, rows = wording.score_table(summary)
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=(0, 0, 0, 1))
    table.add_column("domain", overflow="fold")
    for head in heads:
        table.add_column(head, justify="right", no_wrap=True)
    for name, scores, cells in rows:
        label = one_line(name if scores.complete else f"{name} *")
        table.add_row(label, *cells, style="bold" if scores is summary else "")
    screen.print()
    screen.print(table)
    screen.print()
    if (k := max(summary.pass_at_k)) > 1:
        legend = f"pass@{k}: at least one of {k} tries passes. passed-all-{k}: every one does."
        screen.print(legend, style="dim", soft_wrap=True)


def _print_findings(screen: Console, summary: Summary) -> None:
    if summary.findings:
        _print_title(screen, "Commonest findings (episodes)")
    for group in summary.findings[:_MOST_FINDINGS]:
        title = wording.KIND_NAMES[group.kind] + (f" in {group.place}" if group.place else "")
        screen.print(Text(f"{group.episodes:>6,}  ") + one_line(title), soft_wrap=True)
        example = one_line(f"{group.task}: ", "dim") + Text(" ")
        example += one_line(group.example, "dim", _LONGEST_EXAMPLE)
        screen.print(Padding.indent(example, 8))
    _print_more(screen, len(summary.findings) - _MOST_FINDINGS)


def _print_counts(screen: Console, title: str, counts: Mapping[str, int]) -> None:
    if counts:
        _print_title(screen, title)
    for text, count in islice(counts.items(), _MOST_LISTED):
        screen.print(Text(f"{count:>6,}  ") + one_line(text), soft_wrap=True)
    _print_more(screen, len(counts) - _MOST_LISTED)


def _print_more(screen: Console, count: int, indent: int = 8) -> None:
    if count > 0:
        screen.print(f"{'':{indent}}and {count:,} more, which --json lists")


def _print_title(screen: Console, title: str) -> None:
    screen.print()
    screen.print(title, style="bold", soft_wrap=True)
