"""`tbenv doctor`"""

from dataclasses import asdict
from typing import Annotated

import typer

from thinkingbox_adapters.cli import model_options, options
from thinkingbox_adapters.cli.output import console, plain, print_json


def command(
    dataset: options.Dataset = None,
    agent: Annotated[str | None, typer.Option(help="A model to try, as `run` names it.")] = None,
    user: options.UserName = None,
    judge: options.JudgeName = None,
    config: model_options.ConfigFile = None,
    model_settings: model_options.ModelSettings = None,
    proxy: options.Proxy = None,
    search: options.Search = None,
    json: options.Json = False,
) -> None:
    """Try the data, tools, search, proxy and models, and say how to mend what fails."""
    from thinkingbox_adapters.health import probe_all
    from thinkingbox_env.episode.settings import EpisodeSettings
    from thinkingbox_env.evaluation.agents import load_agent

    roles, _ = model_options.choose_roles(
        config, model_settings, agent=agent, user=user, judge=judge
    )
    settings = EpisodeSettings.from_options(
        user=roles["user"], judge=roles["judge"], proxy=proxy, search=search
    )
    if roles["agent"] is not None:
        roles["agent"] = load_agent(roles["agent"])
    probes = probe_all(dataset, settings.backend, roles)
    healthy = all(probe.ok for probe in probes)
    if json:
        print_json({"ok": healthy, "probes": [asdict(probe) for probe in probes]})
    else:
        width = max(len(probe.name) for probe in probes)
        for probe in probes:
            mark = plain("ok    ", "green") if probe.ok else plain("FAIL  ", "red")
            line = mark + plain(f"{probe.name:{width}}  ", "bold") + plain(probe.detail)
            console().print(line, soft_wrap=True)
            if probe.remedy:
                console().print(plain(" " * (width + 8) + probe.remedy), soft_wrap=True)
    raise typer.Exit(0 if healthy else 1)
