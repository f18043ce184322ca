"""`tbenv review`"""

from typing import TYPE_CHECKING, Annotated

from typer import Option

from thinkingbox_adapters.cli import model_options, options

if TYPE_CHECKING:
    from thinkingbox_env.runs.results import Run

_MOST_LISTED = 20


def command(
    run: options.StoredRun,
    judge: Annotated[
        str | None,
        Option(help="A model such as openai:MODEL. With none, only ids and amounts are checked."),
    ] = None,
    config: model_options.ConfigFile = None,
    setting: model_options.ModelSettings = None,
    dataset: options.MovedDataset = None,
    concurrency: Annotated[int, Option(min=1, help="Episodes that are read at once.")] = 8,
    json: options.Json = False,
) -> None:
    """Flag the episodes in which the simulated user left its brief. No verdict changes."""
    from thinkingbox_adapters.cli.progress import showing_progress
    from thinkingbox_adapters.cli.summary_view import print_summary
    from thinkingbox_env.runs.reviewing import review

    roles, _ = model_options.choose_roles(config, setting, judge=judge)
    with showing_progress(with_outcomes=False) as progress:
        reviewed = review(
            run, roles["judge"], dataset=dataset, concurrency=concurrency, progress=progress
        )
    print_summary(reviewed.summary(), json)
    if not json:
        _print_flags(reviewed, is_judged=roles["judge"] is not None)


def _print_flags(run: "Run", is_judged: bool) -> None:
    from thinkingbox_adapters.cli.output import console, one_line

    screen = console()
    flagged = [episode for episode in run.summaries() if episode.user_flags]
    for episode in flagged[:_MOST_LISTED]:
        screen.print()
        title = f"{episode.task}, repeat {episode.repeat}: {episode.verdict.outcome}"
        screen.print(one_line(title, "bold"), soft_wrap=True)
        for flag in episode.user_flags:
            screen.print(one_line(str(flag)), soft_wrap=True)
    if len(flagged) > _MOST_LISTED:
        screen.print(f"\nand {len(flagged) - _MOST_LISTED:,} more, which the HTML report lists")
    if not is_judged:
        screen.print("\nOnly ids and amounts were checked. For the rest, add --judge MODEL.")
