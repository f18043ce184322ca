"""`tbenv compare`"""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from thinkingbox_adapters.cli import options
from thinkingbox_adapters.cli.output import print_json, print_note
from thinkingbox_env.errors import UsageError


def command(
    a: Annotated[Path, Argument(metavar="A", help="The baseline: a run's folder or JSONL file.")],
    b: Annotated[Path, Argument(metavar="B", help="The run to compare with it.")],
    more: Annotated[
        list[Path] | None, Argument(metavar="[C]...", help="Further runs, to rank them all.")
    ] = None,
    html: Annotated[
        Path | None, Option(metavar="FILE", help="Also write a page that works offline.")
    ] = None,
    price: Annotated[
        list[str] | None,
        Option(metavar="[ROLE=]IN/OUT", help="Per million tokens, for runs that have no price."),
    ] = None,
    fail_on_regression: Annotated[
        bool, Option("--fail-on-regression", help="Exit with 1 if B is worse, or unfinished.")
    ] = False,
    json: options.Json = False,
) -> None:
    """Compare two runs task by task, or rank several."""
    from thinkingbox_adapters.cli.comparison_view import print_comparison, print_ranking
    from thinkingbox_adapters.cli.summary_view import exit_if_missed
    from thinkingbox_adapters.report import open_results, write_comparison_html
    from thinkingbox_env.analysis.comparison import Comparison, compare
    from thinkingbox_env.analysis.gates import missed_comparison

    if more and fail_on_regression:
        raise UsageError("--fail-on-regression takes two runs: the baseline, and the new one.")
    old, new, *others = map(open_results, (a, b, *(more or ())))
    result = compare(old, new, *others, prices=price or ())
    if html is not None:
        write_comparison_html(result, html)
    if json:
        print_json(result.model_dump(mode="json"))
    elif isinstance(result, Comparison):
        print_comparison(result, a, b)
    else:
        print_ranking(result)
    if html is not None:
        print_note(f"Wrote {html}.", "dim")
    if fail_on_regression and isinstance(result, Comparison):
        exit_if_missed(missed_comparison(result, old.summary(), new.summary()))
