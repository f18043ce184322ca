"""Seeded variants: the same decision with other names, ids and amounts."""

import json
import random
import re
from collections.abc import Callable, Iterable, Sequence
from decimal import Decimal
from typing import Any, TypeAlias

from pydantic import model_validator

from thinkingbox_env.errors import did_you_mean, one_of
from thinkingbox_env.files.yaml_literal import Document
from thinkingbox_env.files.yaml_tree import Location
from thinkingbox_env.jsondata import JsonObject
from thinkingbox_env.records.transcript import Frozen
from thinkingbox_env.workflows.arithmetic import calculate
from thinkingbox_env.workflows.names import FAMILY_NAMES, GIVEN_NAMES
from thinkingbox_env.workflows.task_file import Outline, Vary

_PLACEHOLDER = re.compile(r"\$([a-z_][a-z0-9_]*)(?:\.(\w+))?")
_ORDERED = re.compile(r"\border\s+by\b", re.IGNORECASE)
_EMAIL_NAME = re.compile(r"[\w.+-]{1,64}(?=@)")
_WORD = re.compile(r"[^\W\d_]+")
_DIGITS = re.compile(r"\d+")
_ID_ATTEMPTS = 1000

Select: TypeAlias = Callable[[str, JsonObject], Sequence[JsonObject]]
"""The rows that a query, with these parameters, finds among the domain's records."""


class _Range(Frozen):
    default: Decimal
    min: Decimal
    max: Decimal
    step: Decimal | None = None

    @model_validator(mode="after")
    def _ordered(self) -> "_Range":
        if not self.min <= self.default <= self.max or (self.step is not None and self.step <= 0):
            raise ValueError("min <= default <= max must hold, and step must be above 0")
        return self


class Draw:
    """One variant's random choices. No name or id is drawn twice, or is one that `text` uses."""

    def __init__(self, seed: str, text: str) -> None:
        self._random = random.Random(seed)
        self._text = text.casefold()
        self._drawn: set[str] = set()

    def below(self, count: int) -> int:
        # Only `random()` is promised to give the same sequence on every Python version.
        return int(self._random.random() * count)

    def name(self, pool: Sequence[str]) -> str:
        start = self.below(len(pool))
        return self._first_unused([*pool[start:], *pool[:start]], "too many people are varied.")

    def identifier(self, original: str) -> str:
        def digits(run: re.Match[str]) -> str:
            # A leading 9 is left to the ids that tools generate.
            return str(1 + self.below(8)) + "".join(str(self.below(10)) for _ in run.group()[1:])

        candidates = (_DIGITS.sub(digits, original) for _ in range(_ID_ATTEMPTS))
        return self._first_unused(candidates, f"{original!r} has too few digits to be varied.")

    def _first_unused(self, candidates: Iterable[str], otherwise: str) -> str:
        for candidate in candidates:
            if candidate not in self._drawn and candidate.casefold() not in self._text:
                self._drawn.add(candidate)
                return candidate
        raise ValueError(otherwise)


def picks_rows(document: Document) -> bool:
    return bool(_vary_of(document).rows)


def outline_of(document: Document) -> Outline:
    parts = {name: document.data[name] for name in Outline.model_fields if name in document.data}
    return document.validate(Outline, parts)


def _vary_of(document: Document) -> Vary:
    if not isinstance(document.data, dict):
        raise document.error((), "expected a mapping of `name: value` pairs.")
    return document.validate(Vary, document.data.get("vary") or {}, ("vary",))


def vary_document(document: Document, draw: Draw | None, select: Select) -> JsonObject:
    """The document's data with `$name` filled in and, given a draw, everything varied."""
    vary = _vary_of(document)
    content = {name: part for name, part in document.data.items() if name != "vary"}
    for field, originals in (("people", vary.people), ("ids", vary.ids)):
        for index, original in enumerate(originals):
            if not all(word in str(content) for word in original.split()):
                raise document.error(("vary", field, index), f"the file never uses {original!r}.")
    varied: JsonObject = _Rewriter(document, vary, draw, select).rewrite(content, ())
    return {**varied, "vary": vary}


def placeholders_of(document: Document, select: Select) -> dict[str, str]:
    """Each `$name` and `$name.column`, with its value at seed 0."""
    return _Rewriter(document, _vary_of(document), None, select).placeholders


def _is_searched_for(where: Location) -> bool:
    is_check = where[0] in ("require", "forbid", "accept")
    return is_check and not {"say", "matches", "contains"}.isdisjoint(where)


class _Rewriter:
    def __init__(self, document: Document, vary: Vary, draw: Draw | None, select: Select) -> None:
        self._document = document
        self._values: dict[str, str] = {}
        self._swaps: dict[str, str] = {}
        self._rows: dict[str, JsonObject] = {}
        for name, query in vary.rows.items():
            with document.blaming(where := ("vary", "rows", name)):
                self._rows[name] = self._row(query, where, draw, select)
        for name, rule in vary.values.items():
            self._values[name] = self._value(rule, ("vary", "values", name), draw)
        if draw is not None:
            with document.blaming(("vary",)):
                self._draw_swaps(vary, draw)
        self._in_emails = {old.lower(): new.lower() for old, new in self._swaps.items()}
        longest_first = map(re.escape, sorted(self._swaps, key=len, reverse=True))
        self._pattern = re.compile(rf"(?<!\w)({'|'.join(longest_first)})(?!\w)")
        self._whole_names = sorted([*vary.people, *vary.ids], key=len, reverse=True)

    @property
    def placeholders(self) -> dict[str, str]:
        columns = {f"${n}.{c}": str(v) for n, row in self._rows.items() for c, v in row.items()}
        return {f"${name}": value for name, value in self._values.items()} | columns

    def rewrite(self, value: Any, where: Location) -> Any:
        if isinstance(value, dict):
            return {name: self.rewrite(item, (*where, name)) for name, item in value.items()}
        if isinstance(value, list):
            return [self.rewrite(item, (*where, index)) for index, item in enumerate(value)]
        if not isinstance(value, str):
            return value
        text = value
        if self._swaps:
            text = self._in_search(text) if _is_searched_for(where) else text
            text = self._swapped(text)
            if "@" in text:
                text = _EMAIL_NAME.sub(self._email_name, text)
        if (whole := _PLACEHOLDER.fullmatch(text)) and whole[1] in self._rows:
            stored = self._column(whole, where)
            # As it is stored, so that an empty field stays empty and "007" stays text.
            if not isinstance(stored, int | float):
                return stored
        if self._values or self._rows:
            text = _PLACEHOLDER.sub(lambda found: self._fill(found, where), text)
        return type(value)(text)

    def _swapped(self, text: str) -> str:
        return self._pattern.sub(lambda found: self._swaps[found.group()], text)

    def _in_search(self, text: str) -> str:
        """A search may have a name in another case, or after `\\b`. Unvaried, it never fires."""

        def swapped(found: re.Match[str]) -> str:
            new = self._swapped(known[found[0].lower()])
            return new.lower() if found[0].islower() else new

        known = {name.lower(): name for name in [*self._whole_names, *self._swaps]}
        names, words = ("|".join(map(re.escape, each)) for each in (self._whole_names, self._swaps))
        start = r"(?:(?<!\w)|(?<=\\[bsA]))"
        alone = rf"(?:^|(?<=\\b)|(?<=\(\?i\)))(?i:{words})(?=$|\\b)"
        return re.sub(rf"{start}(?:(?i:{names})|{words})(?!\w)|{alone}", swapped, text)

    def _row(self, query: str, where: Location, draw: Draw | None, select: Select) -> JsonObject:
        """An earlier row's values are bound, never pasted, so that no record can alter the SQL."""
        bound: JsonObject = {}

        def bind(found: re.Match[str]) -> str:
            if found[1] not in self._rows:
                return found[0]
            bound[name := f"picked_{len(bound)}"] = self._column(found, where)
            return f"(:{name})"

        if not (rows := select(_PLACEHOLDER.sub(bind, query.replace(":", r"\:")), bound)):
            raise ValueError("the query finds no row.")
        if draw is None and _ORDERED.search(query):
            return rows[0]
        # A database may give the same rows in any order.
        return sorted(rows, key=repr)[draw.below(len(rows)) if draw else 0]

    def _column(self, found: re.Match[str], where: Location) -> Any:
        row, column = self._rows[found[1]], found[2] or ""
        if column not in row:
            problem = f"write ${found[1]}.COLUMN, with a column of its query.{one_of(column, row)}"
            raise self._document.error(where, problem)
        return row[column]

    def _draw_swaps(self, vary: Vary, draw: Draw) -> None:
        """Word by word, so that look-alikes who share a name still share one."""
        for person in vary.people:
            for position, word in enumerate(person.split()):
                if word not in self._swaps:
                    self._swaps[word] = draw.name(FAMILY_NAMES if position else GIVEN_NAMES)
        self._swaps.update({original: draw.identifier(original) for original in vary.ids})

    def _email_name(self, found: re.Match[str]) -> str:
        return _WORD.sub(lambda word: self._in_emails.get(word[0], word[0]), found.group())

    def _fill(self, found: re.Match[str], where: Location) -> str:
        if (name := found[1]) in self._rows:
            if (stored := self._column(found, where)) is None:
                problem = f"{found[0]} is empty in the picked row. Have the query leave out NULLs."
                raise self._document.error(where, problem)
            return stored if isinstance(stored, str) else json.dumps(stored, ensure_ascii=False)
        if name not in self._values:
            hint = did_you_mean(name, [*self._values, *self._rows])
            raise self._document.error(where, f"vary.values has no {name!r}.{hint}")
        return self._values[name] + found[0][len(name) + 1 :]

    def _value(self, rule: Any, where: Location, draw: Draw | None) -> str:
        if isinstance(rule, list) and rule:
            return str(rule[draw.below(len(rule)) if draw else 0])
        if isinstance(rule, str):
            columns = {f"{n}.{c}": str(v) for n, row in self._rows.items() for c, v in row.items()}
            with self._document.blaming(where):
                return f"{calculate(rule, self._values | columns):f}"
        span = self._document.validate(_Range, rule, where)
        if draw is None:
            return f"{span.default:f}"
        # Drawn values have as many decimals as the default is written with.
        unit = Decimal(1).scaleb(min(0, int(span.default.as_tuple().exponent)))
        step = span.step or unit
        value = span.min + step * draw.below(int((span.max - span.min) / step) + 1)
        return f"{value + 0 * unit:f}"
