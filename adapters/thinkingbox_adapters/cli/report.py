"""`tbenv report`"""

from pathlib import Path
from typing import Annotated

from typer import Option

from thinkingbox_adapters.cli import options
from thinkingbox_adapters.cli.output import print_json, print_note


def command(
    run: options.Results,
    html: Annotated[
        Path | None, Option(metavar="FILE", help="Also write a report that works offline.")
    ] = None,
    price: options.Prices = None,
    fail_under: options.FailUnder = None,
    json: options.Json = False,
) -> None:
    """Print a run's scores, and what its failures have in common."""
    from thinkingbox_adapters.cli.summary_view import exit_if_missed, print_failures, print_summary
    from thinkingbox_adapters.report import open_results, write_html
    from thinkingbox_env.evaluation.failures import analyse_failures
    from thinkingbox_env.evaluation.gates import missed_threshold
    from thinkingbox_env.evaluation.summary import summarise_run
    from thinkingbox_env.evaluation.usage import parse_prices

    prices = parse_prices(price or ())
    results = open_results(run)
    summary = summarise_run(results, prices)
    if html is None:
        failures = analyse_failures(results.episodes())
    else:
        failures = write_html(results, html, title=run.resolve().name, summary=summary)
    if json:
        print_json({**summary.model_dump(mode="json"), "failures": failures.model_dump()})
    else:
        print_summary(summary, as_json=False)
        print_failures(failures)
    if html is not None:
        print_note(f"Wrote {html}.", "dim")
    if fail_under is not None:
        exit_if_missed(missed_threshold(summary, fail_under))
