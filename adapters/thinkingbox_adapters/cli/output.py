"""Printing. Results go to standard output and everything else to standard error."""

import json
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from rich.console import Console
    from rich.text import Text

_LONGEST_MESSAGE = 600


def console(stderr: bool = False) -> "Console":
    """Markup is off, as much of what is printed was written by a model or a dataset."""
    from rich.console import Console

    return Console(stderr=stderr, markup=False, emoji=False, highlight=False)


def plain(text: str, style: str = "") -> "Text":
    """Untrusted text, made safe for a terminal."""
    from rich.text import Text

    from thinkingbox_env.records.presentation import printable

    return Text(printable(text), style)


def one_line(text: str, style: str = "", longest: int = _LONGEST_MESSAGE) -> "Text":
    """Untrusted text that cannot pass itself off as further lines of ours."""
    line = " ".join(text.split())
    return plain(line if len(line) <= longest else f"{line[: longest - 3]}...", style)


def print_note(text: str, style: str = "") -> None:
    console(stderr=True).print(plain(text, style), soft_wrap=True)


def print_json(data: Any) -> None:
    # Flushed here, where a closed pipe ends the command quietly.
    print(json.dumps(data, indent=2), flush=True)
