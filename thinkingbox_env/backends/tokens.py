"""Random tokens: what they look like, which part is not random, and where tools write them."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from os.path import commonprefix
from typing import Any, NamedTuple

from thinkingbox_env.grading.references import is_measure
from thinkingbox_env.jsondata import JsonObject, leaves
from thinkingbox_env.records.rows import Rows, holds, written
from thinkingbox_env.records.schema import State, Tables
from thinkingbox_env.records.transcript import Change

LEAST_ID_LENGTH = 4
"""A shorter value could not be told from a quantity or a word."""
# Versions 3 and 5 are derived from a name, and so carry meaning.
RANDOM_UUID = re.compile(r"[\da-f]{8}(-?)[\da-f]{4}\1[1467][\da-f]{3}\1[\da-f]{4}\1[\da-f]{12}")
_TOKEN = re.compile(r"(?!\d{4}-\d\d-\d\d|\d\d:\d\d|-?[\d.]+$).{8,}")
# Two tokens may share a first digit or two by chance, and a long run of them through the clock.
_WHOLE_WORDS = re.compile(r"(?![\da-f]{1,2}[\W_])((?![\da-fA-F]{8}|\d{6})[^\W_]+[\W_]+)*")
_LEAST_UNBROKEN = 3
_MOST_DIGITS_BY_CHANCE = 5
_TOKEN_LETTER = r"[A-Za-z0-9_+/=.:-]"
_POSSIBLE_TOKEN = re.compile(rf"(?!\d{{4}}-\d\d-\d\d){_TOKEN_LETTER}{{6,}}")


def is_token(value: Any) -> bool:
    """Whether a made-up value is text that could be recognised in any other field."""
    return isinstance(value, str) and _TOKEN.fullmatch(value) is not None


def as_word(key: str) -> str:
    return rf"(?<![^\W_])(?<!\d[.,:]){re.escape(key)}(?![^\W_]|[.,:]\d)"


def texts_in(value: Any) -> set[str]:
    """Names too, as a mapping may go by ids."""
    names = (name for path, _ in leaves(value) for name in path if isinstance(name, str))
    return {*names, *(str(leaf) for _, leaf in leaves(value))}


def holds_word(value: Any, word: str) -> bool:
    return any(word in text and re.search(_as_id(word), text) for text in texts_in(value))


def holds_anywhere(tables: Tables, text: str) -> bool:
    """Whether some field of some row is this id. A large table is read only once for that."""
    for rows in tables.values():
        base = rows.base if isinstance(rows, Rows) else None
        if base and text in base.derived("spellings", partial(_spellings, base.rows)):
            return True
        if text in _spellings(written(rows)):
            return True
    return False


def _spellings(rows: Iterable[JsonObject]) -> set[str]:
    return {str(value) for row in rows for value in row.values() if type(value) in (int, str)}


def swapped(value: Any, swaps: Mapping[str, str], name: str = "") -> Any:
    """With other ids, at any depth and inside any text. A number stays one."""
    if not swaps:
        return value
    if isinstance(value, dict):
        return {swapped(n, swaps): swapped(item, swaps, n) for n, item in value.items()}
    if isinstance(value, list):
        return [swapped(item, swaps, name) for item in value]
    if type(value) not in (int, str) or _may_be_quantity(name, str(value)):
        return value
    text = str(value)
    if not (held := sorted((old for old in swaps if old in text), key=len, reverse=True)):
        return value
    text = re.sub("|".join(map(_as_id, held)), lambda found: swaps[found[0]], text)
    return int(text) if isinstance(value, int) and text.removeprefix("-").isdecimal() else text


def _may_be_quantity(name: str, text: str) -> bool:
    is_small = text.isdigit() and len(text) <= _MOST_DIGITS_BY_CHANCE
    return is_small and is_measure(name) and not name.lower().endswith(("id", "ids", "account"))


def _as_id(word: str) -> str:
    """A number is not sought inside a date or a UUID."""
    return rf"(?<!\w-){as_word(word)}(?!-\w)" if word.isdigit() else as_word(word)


def fixed_part(value: Any, others: Sequence[Any]) -> str:
    """Such as `SAVE10-*`: how it begins and ends in the other draws too. It may be empty."""
    texts = [value, *others]
    if not others or not all(isinstance(text, str) for text in texts):
        return ""
    start, end = _shared_start(texts), _shared_start([text[::-1] for text in texts])[::-1]
    return f"{start}*{end}" if start or end else ""


def _shared_start(texts: list[str]) -> str:
    shared = commonprefix(texts)  # noqa: RUF071
    # In only two draws, the next letter agrees by chance too often.
    if len(texts) > 2 and len(shared) >= _LEAST_UNBROKEN:
        return shared
    return found.group() if (found := _WHOLE_WORDS.match(shared)) else ""


class Written(NamedTuple):
    table: str
    field: str
    text: str


def possible_tokens(changes: Iterable[Change], given: Iterable[str]) -> list[Written]:
    return [
        Written(change.table, field, value)
        for change in changes
        for field, value in change.after.items()
        if isinstance(value, str)
        and _POSSIBLE_TOKEN.fullmatch(value)
        and not any(value in each for each in given)
    ]


class TokenForms:
    """The fields in which a task's tools write tokens, and what those look like.

    Only a second replay can show that what a tool's own code writes is random.
    """

    def __init__(self, start: Tables) -> None:
        self._start = start
        self._forms: dict[tuple[str, str], dict[re.Pattern[str], str]] = {}

    def learn(self, first: Sequence[Written], second: Sequence[Written]) -> None:
        """From what two replays of the same calls wrote."""
        for table, field, text in set(first) - set(second):
            if others := [each.text for each in second if each[:2] == (table, field)]:
                closest = max(others, key=lambda other: len(commonprefix([text, other])))  # noqa: RUF071
                fixed = fixed_part(text, [closest])
                forms = self._forms.get((table, field), {})
                self._forms[table, field] = forms | {_form(fixed, text, closest): fixed}

    def marked_in(self, state: State, written: Iterable[Written]) -> State:
        made_up = {table: dict(fields) for table, fields in state.made_up.items()}
        tokens = dict(state.tokens)
        for table, field, text in written if self._forms else ():
            forms = self._forms.get((table, field), {})
            fitting = [fixed for form, fixed in forms.items() if form.fullmatch(text)]
            if fitting and not holds(self._start[table], field, text):
                fields = made_up.setdefault(table, {})
                fields[field] = [*fields.get(field, ()), text]
                if is_token(text):
                    tokens.setdefault(text, max(fitting, key=len))
        return replace(state, made_up=made_up, tokens=tokens)


def _form(fixed: str, first: str, second: str) -> re.Pattern[str]:
    """What two tokens have in common: their length, and the part that is fixed."""
    start, _, end = fixed.partition("*")
    shortest, longest = sorted(len(token) - len(start + end) for token in (first, second))
    if (first + second).isdigit():
        return re.compile(rf"\d{{{shortest - 3},{longest + 3}}}")
    return re.compile(rf"{re.escape(start)}{_TOKEN_LETTER}{{{shortest},{longest}}}{re.escape(end)}")
