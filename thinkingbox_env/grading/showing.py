"""How values and rows read in a finding."""

import json
import unicodedata
from typing import Any

from thinkingbox_env.jsondata import JsonObject

_SHOWN_CHARACTERS = 120
_BLANK_CATEGORIES = frozenset({"Cc", "Cf", "Cn", "Co", "Cs", "Zl", "Zp", "Zs"})
_BLANK_NAMES = ("VARIATION SELECTOR", "FILLER", "GRAPHEME JOINER", "PATTERN BLANK", "INHERENT")


class Phrase(str):
    """Words that stand for a value, and so are shown without quotes."""


def spell(value: Any) -> str:
    """Much as JSON, but every character can be seen, and two spellings of one look different."""
    if isinstance(value, Phrase):
        return str(value)
    return _visible(json.dumps(value, ensure_ascii=False, default=str))


def show(value: Any) -> str:
    return _cut(spell(value))


def show_apart(first: Any, second: Any) -> tuple[str, str]:
    """Two values, cut around the point where they differ if they are too long to show whole."""
    texts = [spell(first), spell(second)]
    differences = (at for at, (a, b) in enumerate(zip(*texts, strict=False)) if a != b)
    shared = next(differences, min(map(len, texts)))
    if _may_look_alike(*(text[shared : shared + 1] for text in texts)):
        texts = [f"{t[:shared]}{_escaped(t[shared])}{t[shared + 1 :]}" for t in texts]
    if shared < _SHOWN_CHARACTERS // 2 or max(map(len, texts)) <= _SHOWN_CHARACTERS:
        return _cut(texts[0]), _cut(texts[1])
    start = shared - _SHOWN_CHARACTERS // 3
    return _cut(f"…{texts[0][start:]}"), _cut(f"…{texts[1][start:]}")


def show_fields(fields: JsonObject) -> str:
    return ", ".join(f"{name}={show(value)}" for name, value in fields.items())


def name_row(table: str, key: Any, row: JsonObject | None = None) -> str:
    """By its key, or where the table has none, by its values."""
    if key is not None:
        return f"{table} {_visible(key) if isinstance(key, str) else show(key)}"
    values = show_fields({name: value for name, value in (row or {}).items() if value is not None})
    return f"a row of {table}" + (f" ({values})" if values else "")


def _visible(text: str) -> str:
    if text.isascii() and text.isprintable():
        return text
    return "".join(
        _escaped(letter) if _is_unseen(letter, text[max(at - 2, 0) : at]) else letter
        for at, letter in enumerate(text)
    )


def _is_unseen(letter: str, before: str) -> bool:
    if " " <= letter <= "~":
        return False
    return (
        unicodedata.category(letter) in _BLANK_CATEGORIES
        or any(part in unicodedata.name(letter, "") for part in _BLANK_NAMES)
        or unicodedata.normalize("NFC", before + letter)
        != unicodedata.normalize("NFC", before) + letter
    )


def _may_look_alike(one: str, other: str) -> bool:
    """Such as a Latin and a Cyrillic a, or a hyphen and a minus sign."""
    if not (one and other) or (one + other).isascii():
        return False
    if one.isalpha() and other.isalpha():
        return len({unicodedata.name(letter, "").partition(" ")[0] for letter in (one, other)}) > 1
    return not (one.isalnum() or other.isalnum())


def _escaped(letter: str) -> str:
    return letter if " " <= letter <= "~" else letter.encode("unicode_escape").decode()


def _cut(text: str) -> str:
    return text if len(text) <= _SHOWN_CHARACTERS else text[: _SHOWN_CHARACTERS - 1] + "…"
