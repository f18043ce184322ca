"""The page that compares runs: one file, with no script."""

import os

from thinkingbox_adapters.report.files import replacing
from thinkingbox_adapters.report.templates import asset, template
from thinkingbox_adapters.report.tradeoff import plot_of
from thinkingbox_env.analysis.comparison import Comparison
from thinkingbox_env.analysis.ranking import Ranking

_STYLES = ("report.css", "compare.css")


def write_comparison_html(result: Ranking, path: str | os.PathLike[str]) -> None:
    """`result` is what `compare` gave, for two runs or more."""
    with replacing(path) as file:
        page = template("compare.html").generate(
            result=result,
            is_pair=isinstance(result, Comparison),
            plot=plot_of(result),
            style="\n".join(map(asset, _STYLES)),
        )
        file.writelines(page)
