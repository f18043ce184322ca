"""`tbenv report`"""

from pathlib import Path
from typing import Annotated

from typer import Option

from thinkingbox_adapters.cli import options
from thinkingbox_adapters.cli.output import print_json, print_note
from thinkingbox_env.errors import UsageError


def command(
    run: options.Results,
    html: Annotated[
        Path | None, Option(metavar="FILE", help="Also write a report that works offline.")
    ] = None,
    against: Annotated[
        Path | None, Option(metavar="RUN", help="Another run, to set beside it in the HTML.")
    ] = None,
    junit: options.Junit = None,
    price: options.Prices = None,
    fail_under: options.FailUnder = None,
    json: options.Json = False,
) -> None:
    """Print a run's scores, and what its failures have in common."""
    from thinkingbox_adapters.cli.summary_view import exit_if_missed, print_failures, print_summary
    from thinkingbox_adapters.report import open_results, write_html, write_junit
    from thinkingbox_env.analysis.failures import analyse_failures
    from thinkingbox_env.analysis.gates import missed_threshold

    if against and html is None:
        raise UsageError("--against needs --html FILE. For scores, use tbenv compare.")
    results = open_results(run)
    summary = results.summary(price or ())
    if html is None:
        failures = analyse_failures(results.episodes())
    else:
        title = run.resolve().name
        failures = write_html(results, html, title=title, summary=summary, against=against)
    if junit is not None:
        write_junit(results, junit)
    if json:
        print_json({**summary.model_dump(mode="json"), "failures": failures.model_dump()})
    else:
        print_summary(summary, as_json=False)
        print_failures(failures)
    for written in filter(None, (html, junit)):
        print_note(f"Wrote {written}.", "dim")
    if fail_under is not None:
        exit_if_missed(missed_threshold(summary, fail_under))
