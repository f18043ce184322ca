"""The pages' templates, styles and scripts."""

from importlib.resources import files
from typing import TYPE_CHECKING, Any

from thinkingbox_adapters.report import facets
from thinkingbox_env.analysis.failures import HEADS
from thinkingbox_env.records.presentation import printable
from thinkingbox_env.scores import wording

if TYPE_CHECKING:
    import jinja2


def template(name: str) -> "jinja2.Template":
    import jinja2

    environment = jinja2.Environment(
        loader=jinja2.FunctionLoader(asset),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=_finalize,
    )
    environment.globals.update(words=wording, facets=facets, heads=HEADS)
    return environment.get_template(name)


def asset(name: str) -> str:
    return (files("thinkingbox_adapters.report") / "assets" / name).read_text(encoding="utf-8")


def _finalize(value: Any) -> Any:
    """Markup, a subclass of str, is our own and stays as it is."""
    return printable(value) if type(value) is str else value
