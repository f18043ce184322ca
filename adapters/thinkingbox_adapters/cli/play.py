"""`tbenv play`"""

from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from thinkingbox_adapters.cli import options
from thinkingbox_adapters.cli.episode_options import EpisodeFlags
from thinkingbox_env.errors import UsageError


def command(
    episode: EpisodeFlags,
    task: Annotated[
        str | None, Argument(metavar="[TASK]", help="A task id, as `tbenv list` prints it.")
    ] = None,
    dataset: options.Dataset = None,
    stored: Annotated[
        Path | None,
        Option(
            "--from",
            metavar="RUN",
            help="Go on from an episode of this run or, with --save, from a transcript.",
        ),
    ] = None,
    repeat: Annotated[
        int | None, Option(min=0, help="With --from. Default: the first that did not pass.")
    ] = None,
    steps: Annotated[
        int | None,
        Option(
            "--steps",
            "--step",
            min=0,
            help="With --from: the steps to keep. Default: all but the last.",
        ),
    ] = None,
    save: Annotated[
        Path | None,
        Option(metavar="FILE", help="Write the episode as a task, or complete a draft."),
    ] = None,
    request: Annotated[
        str | None,
        Option(
            "--request", "--query", metavar="TEXT", help="With --save: the user's first message."
        ),
    ] = None,
    domain: Annotated[
        str | None, Option(metavar="NAME", help="With --save. Default: the one that FILE lies in.")
    ] = None,
) -> None:
    """Be the agent yourself, in the terminal."""
    from thinkingbox_adapters.cli.play_session import PlaySession
    from thinkingbox_adapters.cli.play_start import Start

    if stored is None and (repeat is not None or steps is not None or not (task or save)):
        raise UsageError("Name a task, or a run with --from. --repeat and --steps need a run.")
    if stored is not None and episode.seed:
        raise UsageError("A stored episode has its own seed. Leave out --seed.")
    if (request or domain) and not save:
        raise UsageError("--request and --domain are for recording a task. Add --save FILE.")
    if request and (task or stored):
        raise UsageError("The request is that of the task or the episode. Leave out --request.")
    start = Start(episode, dataset)
    if save is not None:
        from thinkingbox_adapters.cli.play_recording import record

        record(start, save, task, stored, repeat, steps, request, domain)
        return
    opened = start.of_stored(stored, task, repeat, steps) if stored else start.of_named(str(task))
    with opened as played:
        verdict = PlaySession(played).run()
    raise typer.Exit(1 if verdict.outcome == "error" else 0)
