"""`tbenv play`"""

import typer

from thinkingbox_adapters.cli import options


def command(
    task: options.TaskId,
    dataset: options.Dataset = None,
    seed: options.Seed = 0,
    user: options.UserName = None,
    judge: options.JudgeName = None,
    proxy: options.Proxy = None,
    search: options.Search = None,
    clock: options.Clock = None,
    faults: options.Faults = None,
) -> None:
    """Be the agent yourself, in the terminal."""
    from thinkingbox_adapters.cli.play_session import PlaySession
    from thinkingbox_env.episode.engine import Episode
    from thinkingbox_env.episode.settings import EpisodeSettings
    from thinkingbox_env.tasks.loading import load_task

    settings = EpisodeSettings.from_options(
        user=user, judge=judge, proxy=proxy, search=search, clock=clock, faults=faults
    )
    with Episode(load_task(task, dataset).seeded(seed), settings, seed) as episode:
        verdict = PlaySession(episode).run()
    raise typer.Exit(1 if verdict.outcome == "error" else 0)
