"""`tbenv regrade`"""

import typer

from thinkingbox_adapters.cli import model_options, options
from thinkingbox_env.errors import UsageError


def command(
    run: options.StoredRun,
    judge: options.JudgeName = None,
    config: model_options.ConfigFile = None,
    setting: model_options.ModelSettings = None,
    dataset: options.MovedDataset = None,
    json: options.Json = False,
) -> None:
    """Judge a run's rubrics again, without calling its agent."""
    from thinkingbox_adapters.cli.summary_view import print_summary
    from thinkingbox_env.runs.regrading import regrade

    roles, _ = model_options.choose_roles(config, setting, judge=judge)
    if roles["judge"] is None:
        raise UsageError("Name the judge: add --judge openai:MODEL, or another.")
    summary = regrade(run, roles["judge"], dataset=dataset).summary()
    print_summary(summary, json)
    raise typer.Exit(1 if summary.errors_to_retry else 0)
