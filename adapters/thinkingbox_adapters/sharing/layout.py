"""The files that OpenEnv looks for, made from the templates."""

import json
import re
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from thinkingbox_adapters.sharing.library import PACKAGES
from thinkingbox_env.errors import UsageError

_TEMPLATES = Environment(
    loader=FileSystemLoader(Path(__file__).parent / "template"),
    undefined=StrictUndefined,
    keep_trailing_newline=True,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.filters["quoted"] = lambda value: json.dumps(value, ensure_ascii=False)


@dataclass(frozen=True)
class Names:
    """What OpenEnv's `AutoEnv` derives from an environment's name."""

    module: str
    distribution: str
    classes: str
    """What `Env`, `Action` and `Observation` are appended to."""

    @classmethod
    def of(cls, name: str) -> "Names":
        stem = "_".join(re.findall("[a-z0-9]+", name.lower())).removesuffix("_env")
        module = f"{stem}_env"
        if not (name.isascii() and stem[:1].isalpha()) or module in PACKAGES:
            raise UsageError(
                f"An environment cannot be called {name!r}. Give --name one that is ASCII, starts "
                "with a letter, and is not this package's own."
            )
        words = module.replace("_env", "").split("_")
        return cls(
            module, f"openenv-{module.replace('_', '-')}", "".join(map(str.capitalize, words))
        )


def render(template: str, **values: Any) -> str:
    return _TEMPLATES.get_template(f"{template}.in").render(values)


def layout_files(**values: Any) -> dict[PurePosixPath, bytes]:
    names = (name.removesuffix(".in") for name in _TEMPLATES.list_templates(["in"]))
    # A template's own name is never hidden, or it would not be copied with this package.
    return {
        PurePosixPath(name.replace("DOT", ".")): render(name, **values).encode() for name in names
    }
