"""`tbenv run`"""

import time
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer import Option

from thinkingbox_adapters.cli import options
from thinkingbox_adapters.cli.episode_options import EpisodeFlags
from thinkingbox_adapters.cli.extras import is_missing_extra, require_for_tool_servers
from thinkingbox_adapters.cli.output import print_note
from thinkingbox_env.errors import MissingExtraError, UsageError

if TYPE_CHECKING:
    from thinkingbox_env.tasks.task import Task

_DEMONSTRATION_REPEATS = 5


def command(
    choice: options.TaskChoice,
    episode: EpisodeFlags,
    labels: options.Labels,
    agent: Annotated[
        str | None,
        Option(
            help="openai:MODEL, anthropic:MODEL or package.module:object; or the harness checks "
            "reference, idle and noisy (default)."
        ),
    ] = None,
    agent_command: Annotated[
        str | None,
        Option(
            metavar="COMMAND",
            help="Instead of --agent: a program that speaks MCP, started for each episode. It may "
            "hold {mcp_url}, {mcp_config} and {prompt_file}.",
        ),
    ] = None,
    episode_timeout: Annotated[
        float | None, Option(metavar="SECONDS", help="Cut off an agent that takes longer.")
    ] = None,
    repeat: Annotated[
        int | None,
        Option(
            min=1,
            help="Episodes per task. Default: 1, 5 with no --agent, or as many as the baseline's.",
        ),
    ] = None,
    until_decided: Annotated[
        Path | None,
        Option(
            metavar="BASELINE",
            help="Go round by round, and stop once the run is better than this one, worse, or "
            "equal within the margin.",
        ),
    ] = None,
    margin: Annotated[
        float | None,
        Option(metavar="SHARE", help="The gap in pass@1 that counts as equal. Default: 0.03."),
    ] = None,
    concurrency: Annotated[int | None, Option(min=1, help="Episodes at once.")] = None,
    executor: Annotated[
        str | None,
        Option(help="threads, processes or ray. Default: threads; processes for a big check."),
    ] = None,
    address: Annotated[
        str | None, Option(help="The Ray cluster, as HOST:PORT or auto. Default: a private one.")
    ] = None,
    out: Annotated[
        Path | None, Option(metavar="RUN", help="A folder for the results. The same one resumes.")
    ] = None,
    vary: Annotated[bool, Option("--vary", help="Give each repeat another variant.")] = False,
    retry_agent_errors: Annotated[
        bool,
        Option("--retry-agent-errors", help="On resuming, also replace the agent's own errors."),
    ] = False,
    price: options.Prices = None,
    max_cost: Annotated[float | None, Option(help="Start no episode once this is spent.")] = None,
    estimate: Annotated[
        bool, Option("--estimate", help="Call no model, and print the likely tokens and cost.")
    ] = False,
    fail_under: options.FailUnder = None,
    junit: options.Junit = None,
    json: options.Json = False,
) -> None:
    """Evaluate an agent."""
    from thinkingbox_adapters.cli.progress import showing_progress
    from thinkingbox_adapters.cli.summary_view import exit_if_missed, print_summary
    from thinkingbox_adapters.report.files import open_results, replaceable
    from thinkingbox_adapters.report.junit import write_junit
    from thinkingbox_env.analysis.gates import missed_threshold
    from thinkingbox_env.episode.settings import EpisodeSettings
    from thinkingbox_env.runs.agents.playing import SoleUse, is_harness_agent
    from thinkingbox_env.runs.deciding import UntilDecided
    from thinkingbox_env.runs.runner import evaluate

    if junit is not None:
        replaceable(junit)
    tasks = choice.load()
    chosen = episode.resolve(tasks, keys_needed=not estimate, agent=agent)
    named = chosen.pop("agent")
    if agent_command is not None:
        from thinkingbox_adapters.mcp import CommandAgent

        if agent is not None:
            raise UsageError("Give --agent or --agent-command, not both.")
        named = CommandAgent(agent_command)
    baseline = None if until_decided is None else open_results(until_decided)
    if baseline is not None:
        repeat = UntilDecided(baseline, [task.id for task in tasks], repeat, margin, out).rounds
    elif repeat is None:
        repeat = 1 if named else _DEMONSTRATION_REPEATS
    player = named or "noisy"
    if estimate:
        variants = [task.seeded(episode.seed) for task in tasks]
        left = _episodes_left(variants, repeat, out, retry_agent_errors)
        _print_estimate(player, left, chosen, price or [], json)
        return
    require_for_tool_servers(tasks, EpisodeSettings.from_options(**chosen).backend)
    if out is None and not is_harness_agent(player):
        # A real agent's episodes cost money, so they are kept even when nobody asked.
        out = _unused_folder()
    if isinstance(player, str) and not is_harness_agent(player):
        player = SoleUse(player)
    with showing_progress() as progress:
        run = evaluate(
            player,
            tasks,
            repeat,
            out=out,
            seed=episode.seed,
            vary=vary,
            concurrency=concurrency,
            executor=executor,
            address=address,
            prices=price or (),
            max_cost=max_cost,
            progress=progress,
            retry_agent_errors=retry_agent_errors,
            episode_timeout=episode_timeout,
            until_decided=baseline,
            margin=margin,
            **labels.as_options(),
            **chosen,
        )
    if is_missing_extra(reason := run.manifest.stopped):
        raise MissingExtraError(f"{reason}\nThen go on with --out {out}." if out else reason)
    summary = run.summary()
    print_summary(summary, json)
    is_cut_short = summary.stopped and not summary.stopped_once_decided
    unfinished = bool(summary.errors_to_retry or is_cut_short)
    if out is not None:
        advice = f" Run again with --out {out} to go on." if unfinished else ""
        if summary.stopped_once_decided:
            advice += f" To play every round, put --repeat {repeat} in place of --until-decided"
            advice += "." if margin is None else " and --margin."
        print_note(f"Stored in {out}.{advice}", "dim")
    if junit is not None:
        write_junit(run, junit)
        print_note(f"Wrote {junit}.", "dim")
    if fail_under is not None:
        exit_if_missed(missed_threshold(summary, fail_under))
    raise typer.Exit(1 if unfinished else 0)


def _episodes_left(
    tasks: list["Task"], repeat: int, out: Path | None, retry_agent_errors: bool
) -> dict["Task", int]:
    from thinkingbox_env.runs.store import open_run, store_file

    stored = open_run(out).summaries() if out and store_file(out).is_file() else ()
    kept = Counter(e.task for e in stored if e.repeat < repeat and e.stands(retry_agent_errors))
    return {task: repeat - kept[task.id] for task in tasks}


def _print_estimate(
    agent: Any, episodes: dict["Task", int], chosen: dict[str, Any], prices: list[str], json: bool
) -> None:
    from thinkingbox_adapters.cli.estimate_view import print_estimate
    from thinkingbox_env.analysis.estimate import estimate
    from thinkingbox_env.episode.settings import EpisodeSettings
    from thinkingbox_env.records.usage import parse_prices
    from thinkingbox_env.runs.agents.playing import load_agent
    from thinkingbox_env.runs.stop_rules import check_setup

    settings, agent = EpisodeSettings.from_options(**chosen), load_agent(agent)
    check_setup(list(episodes), settings, chosen, agent)
    print_estimate(estimate(agent, episodes, settings, parse_prices(prices)), json)


def _unused_folder() -> Path:
    stem = time.strftime("%Y%m%d-%H%M%S")
    names = (f"{stem}-{number}" if number else stem for number in range(1000))
    return next(folder for name in names if not (folder := Path("runs", name)).exists())
