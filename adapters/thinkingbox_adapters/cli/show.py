"""`tbenv show`"""

from typing import Annotated

from typer import Option

from thinkingbox_adapters.cli import options
from thinkingbox_adapters.cli.output import console, plain, print_json
from thinkingbox_env.errors import UsageError, did_you_mean


def command(
    run: options.Results,
    task: options.TaskId,
    repeat: Annotated[
        int | None, Option(min=0, help="Counted from 0. Default: the first that did not pass.")
    ] = None,
    json: options.Json = False,
) -> None:
    """Print one episode's conversation and verdict."""
    from thinkingbox_adapters.cli.summary_view import one_line
    from thinkingbox_adapters.report import open_results
    from thinkingbox_env.records.presentation import FAULT_MEANINGS, render_transcript

    results = open_results(run)
    if task not in results.manifest.tasks:
        raise UsageError(f"{run} has no task {task!r}.{did_you_mean(task, results.manifest.tasks)}")
    outcomes = {e.repeat: e.verdict.outcome for e in results.summaries() if e.task == task}
    repeats = ", ".join(f"{number} {outcomes[number]}" for number in sorted(outcomes)) or "none"
    if repeat is None:
        repeat = min(outcomes, key=lambda n: (outcomes[n] == "pass", n), default=0)
    episode = results.episode(task, repeat)
    if episode is None:
        raise UsageError(f"{run} has no repeat {repeat} of {task}. Its repeats: {repeats}.")
    if json:
        fields = episode.model_dump(mode="json", exclude={"state"})
        print_json({**fields, "verdict": episode.verdict.to_json()})
        return
    screen = console()
    screen.print(one_line(f"{task}, repeat {repeat}", "bold"), soft_wrap=True)
    screen.print(f"Repeats: {repeats}\n", style="dim")
    transcript = render_transcript(episode.noted_messages, episode.verdict, episode.was_traced)
    screen.print(plain(transcript), soft_wrap=True)
    met = {message.fault for message in episode.messages}
    if meanings := [f"{kind}: {text}" for kind, text in FAULT_MEANINGS.items() if kind in met]:
        screen.print("\nInjected faults", style="bold")
        screen.print(*meanings, sep="\n", soft_wrap=True)
    if episode.agent_log:
        screen.print("\nThe agent's standard error", style="bold")
        screen.print(plain(episode.agent_log), soft_wrap=True)
