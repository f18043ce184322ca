"""`tbenv show`"""

from typing import Annotated

from typer import Option

from thinkingbox_adapters.cli import options
from thinkingbox_adapters.cli.output import console, one_line, plain, print_json


def command(
    run: options.Results,
    task: options.TaskId,
    repeat: Annotated[
        int | None, Option(min=0, help="Counted from 0. Default: the first that did not pass.")
    ] = None,
    json: options.Json = False,
) -> None:
    """Print one episode's conversation and verdict."""
    from thinkingbox_adapters.cli.picking import pick_episode, repeats_of
    from thinkingbox_adapters.report import open_results
    from thinkingbox_env.records.presentation import FAULT_MEANINGS, render_transcript

    results = open_results(run)
    episode = pick_episode(results, task, repeat)
    if json:
        fields = episode.model_dump(mode="json", exclude={"state"})
        print_json({**fields, "verdict": episode.verdict.to_json()})
        return
    screen = console()
    screen.print(one_line(f"{task}, repeat {episode.repeat}", "bold"), soft_wrap=True)
    screen.print(f"Repeats: {repeats_of(results, task)}\n", style="dim")
    transcript = render_transcript(episode.noted_messages, episode.verdict, episode.was_traced)
    screen.print(plain(transcript), soft_wrap=True)
    met = {message.fault for message in episode.messages}
    if meanings := [f"{kind}: {text}" for kind, text in FAULT_MEANINGS.items() if kind in met]:
        screen.print("\nInjected faults", style="bold")
        screen.print(*meanings, sep="\n", soft_wrap=True)
    if episode.agent_log:
        screen.print("\nThe agent's standard error", style="bold")
        screen.print(plain(episode.agent_log), soft_wrap=True)
