"""Sums of money in a text, and those that a person could work out from them."""

import re
from collections.abc import Iterator
from decimal import ROUND_HALF_UP, Decimal
from itertools import combinations_with_replacement, product

NUMBER = r"\d+(?:[.,]\d+)*(?:k\b)?"
_CURRENCY = r"[$€£¥₹]|(?<![a-z])(?:usd|eur|gbp|cad|aud|chf)(?![a-z])"
MONEY = re.compile(
    rf"(?<![\w.,-])(?:{NUMBER})[ -]?(?:(?:{_CURRENCY})(?! ?\d)|(?:dollar|euro|buck)s?\b)"
    rf"|(?:{_CURRENCY}) ?(?:{NUMBER})|(?<![\w.,-])\d[\d,]*\.\d\d(?![\w%]|\.\d)",
    re.IGNORECASE,
)
_PERCENT = re.compile(r"(\d+(?:\.\d+)?) ?(?:%|per ?cent)")
# A small number that a word follows, as in "3 nights", and not a day of a month.
_MONTH = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
_DAY = re.compile(rf"\b(?:{_MONTH})[a-z]*\.? \d\d?\b")
_COUNT = re.compile(r"(?<![\w.,:/$-])(\d\d?)[ -](?=[a-z])")
_UNITS = (
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_SPELLED = {word: n for n, word in enumerate(_UNITS.split(), 1)}
_SPELLED |= {word: 10 * n for n, word in enumerate(_TENS.split(), 2)}
# A text full of figures explains any amount, so the latest ones stand for it.
_MOST_SUMS = 40


def follows_from(amount: str, known: str, said: str) -> bool:
    """Whether it stands in the `known` text, or is one step of arithmetic from the sums there.

    The counts and percentages to work with may also come from what is being `said`.
    """
    known, both = known.casefold(), f"{known}\n{said}".casefold()
    wanted = set(_numbers(amount))
    if not wanted.isdisjoint([*_numbers(known), *_spelled_numbers(known)]):
        return True
    sums = [value for found in MONEY.findall(known) for value in _numbers(found)]
    sums = list(dict.fromkeys(reversed(sums)))[:_MOST_SUMS]
    counts = {*map(Decimal, ["2", *_COUNT.findall(_DAY.sub("", both))]), *_spelled_numbers(both)}
    shares = [Decimal(each) / 100 for each in _PERCENT.findall(both)]
    factors = {*counts, *(1 / count for count in counts if count)}
    factors |= {factor for share in shares for factor in (share, 1 - share, 1 + share)}
    worked = [value * factor for value, factor in product(sums, factors)]
    for one, other in combinations_with_replacement(sums, 2):
        worked += [one + other, abs(one - other)]
    rounded = {_rounded(value, unit) for value in worked for unit in ("0.01", "1")}
    # Nobody rounds 14 to 10, but 1,715 is "about 1,700".
    near = ((value, _rounded(value, unit)) for value in sums for unit in ("1", "10", "100"))
    rounded |= {about for value, about in near if abs(about - value) <= value / 10}
    return not wanted.isdisjoint(rounded)


def _rounded(value: Decimal, unit: str) -> Decimal:
    return (value / Decimal(unit)).to_integral_value(ROUND_HALF_UP) * Decimal(unit)


def _numbers(text: str) -> Iterator[Decimal]:
    """Each reading of each number: a comma may mark thousands or decimals."""
    for written in re.findall(NUMBER, text.casefold()):
        figures, scale = written.removesuffix("k"), 1000 if written.endswith("k") else 1
        for thousands, point in (",.", ".,"):
            grouped = rf"(\d+|\d{{1,3}}(\{thousands}\d{{3}})+)(\{point}\d+)?"
            if re.fullmatch(grouped, figures):
                yield Decimal(figures.replace(thousands, "").replace(point, ".")) * scale


def _spelled_numbers(text: str) -> Iterator[Decimal]:
    thousands = rest = 0
    for word in re.findall(r"[a-z]+|[.,;\n]", f"{text}."):
        if word in _SPELLED:
            rest += _SPELLED[word]
        elif word == "hundred":
            rest = (rest or 1) * 100
        elif word == "thousand":
            thousands, rest = (rest or 1) * 1000, 0
        elif thousands or rest:
            yield Decimal(thousands + rest)
            if word != "and":
                thousands = rest = 0
