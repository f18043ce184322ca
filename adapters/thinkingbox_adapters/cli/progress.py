"""A run's progress, on standard error."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from rich import progress as bars

from thinkingbox_adapters.cli.output import console, print_note
from thinkingbox_env.records.results import EpisodeSummary
from thinkingbox_env.runs.runner import Progress


@contextmanager
def showing_progress(with_outcomes: bool = True) -> Iterator[Progress]:
    screen = console(stderr=True)
    outcomes: Counter[str] = Counter()
    bar = bars.Progress(
        bars.BarColumn(),
        bars.MofNCompleteColumn(),
        bars.TimeRemainingColumn(),
        bars.TextColumn("{task.description}"),
        console=screen,
        transient=True,
        refresh_per_second=4,
        disable=not screen.is_terminal,
    )
    row = bar.add_task("starting", total=None)

    def show(done: int, planned: int, latest: EpisodeSummary | None) -> None:
        if latest is not None:
            outcomes[latest.verdict.outcome if with_outcomes else "read"] += 1
        elif done:
            print_note(f"Resuming: {done:,} of {planned:,} episodes are already stored.")
        tally = ", ".join(f"{count:,} {outcome}" for outcome, count in outcomes.most_common())
        bar.update(row, completed=done, total=planned, description=tally)
        if latest and not screen.is_terminal and done % 500 == 0:
            print_note(f"{done:,} of {planned:,} episodes: {tally}")

    with bar:
        yield show
