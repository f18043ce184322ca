"""HTML for a notebook's rich display. Every piece of text is escaped on its way in."""

from collections.abc import Iterable, Sequence
from html import escape
from typing import Any

_CELL = "text-align:left;vertical-align:top;white-space:pre-wrap;overflow-wrap:anywhere"
_FOLDED_CHARACTERS = 400


def block(*parts: str) -> str:
    # Without these classes, a notebook would typeset the text between two dollar signs.
    return f'<div class="tex2jax_ignore mathjax_ignore">{"".join(parts)}</div>'


def line(text: str, tag: str = "span") -> str:
    return f"<div><{tag}>{escape(text)}</{tag}></div>"


def fold(title: str, html: str) -> str:
    return html and f"<details><summary>{escape(title)}</summary>{html}</details>"


def table(rows: Iterable[Sequence[Any]], heads: Sequence[str] = ()) -> str:
    body = "".join(
        f'<tr><th style="{_CELL};white-space:nowrap">{escape(str(label))}</th>'
        f"{''.join(map(_cell, cells))}</tr>"
        for label, *cells in rows
    )
    head = "".join(
        f'<th style="{_CELL};overflow-wrap:normal">{escape(text)}</th>' for text in heads
    )
    return body and f'<table style="table-layout:auto;margin:.4em 0"><tr>{head}</tr>{body}</table>'


def _cell(value: Any) -> str:
    text = str(value)
    if len(text) <= _FOLDED_CHARACTERS:
        return f'<td style="{_CELL}">{escape(text)}</td>'
    start = " ".join(text[: _FOLDED_CHARACTERS // 4].split())
    return f'<td style="{_CELL}">{fold(f"{start}…", escape(text))}</td>'
