"""Finds ids and amounts that a simulated user had no source for. It needs no model.

A false alarm would excuse an agent, so whatever could be a known value in another form is let be.
"""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import combinations_with_replacement

from thinkingbox_env.records.transcript import Message, dialogue
from thinkingbox_env.records.user_flags import UserFlag, reply_positions
from thinkingbox_env.tasks.task import UserBrief

_NUMBER = r"\d+(?:[.,]\d+)*(?:k\b)?"
_CURRENCY = r"[$€£¥₹]|(?<![a-z])(?:usd|eur|gbp|cad|aud|chf)(?![a-z])"
_MONEY = re.compile(
    rf"(?<![\w.,-])(?:{_NUMBER})[ -]?(?:(?:{_CURRENCY})(?! ?\d)|(?:dollar|euro|buck|pound)s?\b)"
    rf"|(?:{_CURRENCY}) ?(?:{_NUMBER})|(?<![\w.,-])\d[\d,]*\.\d\d(?![\w%]|\.\d)",
    re.IGNORECASE,
)
# A date may follow from "last Monday", and has too many spellings to be compared.
_DATE = re.compile(
    r"(?<![\w-])(?:(?:19|20)\d\d[-/.]\d\d?[-/.]\d\d?(?:T[\d:.+Z-]+)?"
    r"|\d\d?[-/.]\d\d?[-/.](?:19|20)?\d\d|\d\d?-[A-Za-z]{3}-\d{2,4}|\d\d?[-/](?:19|20)\d\d"
    r"|(?:[a-z]+-)?(?:19|20)\d\d(?:s|-(?:19|20)?\d\d)?)(?![\w@]|-\w)"
)
_EMAIL = r"[\w.+-]+@[\w-]+(?:\.[\w-]+)+"
_WORD = re.compile(rf"{_EMAIL}|#?[A-Za-z\d]+(?:(?:[-_]|(?<=\d)[.,](?=\d))[A-Za-z\d]+)*")
_MEASURE = re.compile(r"[\d.,-]+[A-Za-z-]+")
_SHORT_ID = re.compile(r"([A-Za-z]+[-_])\d+")
_BOOKING_CODE = re.compile(r"(?=.*\d.*[A-Z])[A-Z\d]{6,}")
_DASHES = dict.fromkeys(map(ord, "\u2010\u2011\u2012\u2013\u2212"), "-")
_UNITS = (
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_SPELLED = {word: n for n, word in enumerate(_UNITS.split(), 1)}
_SPELLED |= {word: 10 * n for n, word in enumerate(_TENS.split(), 2)}
_FEWEST_ID_DIGITS = 3
_FEWEST_BARE_DIGITS = 4
_PHONE_DIGITS = 10
_FEWEST_CARD_DIGITS = 12


def invented_values(messages: Sequence[Message], brief: UserBrief) -> tuple[UserFlag, ...]:
    """A flag for each value, at the turn in which it first appears."""
    flags = []
    for position in reply_positions(messages):
        heard = [turn["content"] for turn in dialogue(messages[:position])]
        sources = _Sources("\n".join([brief.in_full, *heard]))
        for kind, value in dict.fromkeys(_unsourced(messages[position].content, sources)):
            reason = f"This {kind} is in neither its brief nor the dialogue."
            flags.append(UserFlag(message=position, quote=value, reason=reason))
    return tuple(flags)


class _Sources:
    """All that the user could have taken a value from."""

    def __init__(self, text: str) -> None:
        self._text = _plain(text).casefold()

    def has_amount(self, written: str) -> bool:
        """As it stands, rounded, or as the sum or difference of two sums of money."""
        numbers = {*_numbers(self._text), *_spelled_numbers(self._text)}
        money = {value for found in _MONEY.findall(self._text) for value in _numbers(found)}
        for one, other in combinations_with_replacement(money, 2):
            numbers |= {one + other, abs(one - other)}
        numbers |= {Decimal(round(each, places)) for each in money for places in (0, -1, -2)}
        return not numbers.isdisjoint(_numbers(written))

    def has_id(self, written: str) -> bool:
        """In any case and with any separators, or by its last digits, or given its prefix."""
        if "@" in written:
            return written.casefold() in re.findall(_EMAIL, self._text.replace("\\", ""))
        characters = re.findall(r"[^\W_]", written.casefold())
        loosely = r"[ ()._#\\-]{0,3}".join(characters)
        if re.search(rf"(?<![^\W_]){loosely}(?![^\W_])", self._text):
            return True
        digits = re.sub(r"\D", "", written)
        if len(digits) < len(characters):
            bare = rf"(?<![\w-]){digits}(?![^\W_])"
            return len(digits) >= _FEWEST_ID_DIGITS and bool(re.search(bare, self._text))
        runs = [re.sub(r"\D", "", run) for run in re.findall(r"\d(?:[ ()-]{0,2}\d)*", self._text)]
        return any(
            run.endswith(digits)
            or (len(run) == _PHONE_DIGITS and digits.endswith(run))
            or (len(run) >= _FEWEST_CARD_DIGITS and digits in run)
            for run in [*runs, *re.findall(r"\d+", self._text)]
        )

    def has_prefix(self, prefix: str) -> bool:
        return bool(re.search(rf"\b{prefix.casefold()}\d", self._text))


def _unsourced(said: str, sources: _Sources) -> Iterator[tuple[str, str]]:
    said = _plain(said)
    yield from (("amount", each) for each in _MONEY.findall(said) if not sources.has_amount(each))
    for word in _WORD.findall(_DATE.sub(" ", _MONEY.sub(" ", said))):
        is_number = re.fullmatch(_NUMBER, word)
        if not _looks_like_id(word, sources) or (is_number and sources.has_amount(word)):
            continue
        if not sources.has_id(word):
            yield "number" if is_number else "id", word


def _looks_like_id(word: str, sources: _Sources) -> bool:
    if "@" in word or _BOOKING_CODE.fullmatch(word):
        return not _MEASURE.fullmatch(word)
    if _MEASURE.fullmatch(word):
        return False
    if (short := _SHORT_ID.fullmatch(word)) and sources.has_prefix(short[1]):
        return True
    digits = sum(map(str.isdigit, word))
    if re.fullmatch(r"\d\d?-\d\d?", word):
        return False
    return digits >= (_FEWEST_BARE_DIGITS if re.fullmatch(_NUMBER, word) else _FEWEST_ID_DIGITS)


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text).translate(_DASHES)


def _numbers(text: str) -> Iterator[Decimal]:
    """Each reading of each number: a comma may mark thousands or decimals."""
    for written in re.findall(_NUMBER, text.casefold()):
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
