"""Finds ids and amounts that a simulated user had no source for. It needs no model.

A false alarm would excuse an agent, so a known value in another form is let be.
"""

import re
import unicodedata
from collections.abc import Iterator, Sequence

from thinkingbox_env.episode.amounts import MONEY, NUMBER, follows_from
from thinkingbox_env.records.transcript import Message, dialogue
from thinkingbox_env.records.user_flags import UserFlag, reply_positions
from thinkingbox_env.tasks.task import UserBrief

# A date may follow from "last Monday", and has too many spellings to be compared.
_DATE = re.compile(
    r"(?<![\w#-])(?<!number )(?<!number is )(?:(?:19|20)\d\d[-/.]\d\d?[-/.]\d\d?(?:T[\d:.+Z-]+)?"
    r"|\d\d?[-/.]\d\d?[-/.](?:19|20)?\d\d|\d\d?-[A-Za-z]{3}-\d{2,4}|\d\d?[-/](?:19|20)\d\d"
    r"|(?:[a-z]{3,}-)?(?:19|20)\d\d(?:s|-(?:19|20)?\d\d)?)(?![\w@]|-\w)"
)
_EMAIL = r"[\w.+-]+@[\w-]+(?:\.[\w-]+)+"
_WORD = re.compile(rf"{_EMAIL}|#?[A-Za-z\d]+(?:(?:[-_]|(?<=\d)[.,](?=\d))[A-Za-z\d]+)*")
_MEASURE = re.compile(r"(?!\d{5,}-?[A-Z]$)[\d.,-]+[A-Za-z-]+|\d\d?-\d\d?")
_SHORT_ID = re.compile(r"([A-Za-z]+[-_])\d+")
_BOOKING_CODE = re.compile(r"(?=.*\d.*[A-Z])[A-Z\d]{6,}")
_DASHES = dict.fromkeys(map(ord, "\u2010\u2011\u2012\u2013\u2212"), "-")
_FEWEST_ID_DIGITS = 3
_FEWEST_BARE_DIGITS = 4
_PHONE_DIGITS = 10
_FEWEST_CARD_DIGITS = 12


def invented_values(messages: Sequence[Message], brief: UserBrief) -> tuple[UserFlag, ...]:
    """A flag for each value, at the turn in which it first appears."""
    flags = []
    for position in reply_positions(messages):
        heard = [turn["content"] for turn in dialogue(messages[:position])]
        known = _plain("\n".join([brief.in_full, *heard])).casefold()
        for kind, value in dict.fromkeys(_unsourced(_plain(messages[position].content), known)):
            reason = f"This {kind} is in neither its brief nor the dialogue."
            flags.append(UserFlag(message=position, quote=value, reason=reason))
    return tuple(flags)


def _unsourced(said: str, known: str) -> Iterator[tuple[str, str]]:
    worked_out = known
    for amount in MONEY.findall(said):
        if follows_from(amount, worked_out, said):
            worked_out += f"\n{amount}"
        else:
            yield "amount", amount
    for word in _WORD.findall(_DATE.sub(" ", MONEY.sub(" ", said))):
        if not _looks_like_id(word, known) or _is_known_id(word, known):
            continue
        if not re.fullmatch(NUMBER, word):
            yield "id", word
        elif not follows_from(word, worked_out, said):
            yield "number", word


def _is_known_id(written: str, known: str) -> bool:
    """In any case and with any separators, or by its end, or with a prefix added."""
    if "@" in written:
        return written.casefold() in re.findall(_EMAIL, known.replace("\\", ""))
    characters = re.findall(r"[^\W_]", written.casefold())
    loosely = r"[ ()._#\\-]{0,3}".join(characters)
    start = "" if len(characters) >= _FEWEST_BARE_DIGITS else r"(?<![^\W_])"
    if re.search(rf"{start}{loosely}(?![^\W_])", known):
        return True
    digits = re.sub(r"\D", "", written)
    if len(digits) < len(characters):
        bare = rf"(?<![\w-]){digits}(?![^\W_])"
        return len(digits) >= _FEWEST_ID_DIGITS and bool(re.search(bare, known))
    runs = [re.sub(r"\D", "", run) for run in re.findall(r"\d(?:[ ()-]{0,2}\d)*", known)]
    return any(
        (len(run) == _PHONE_DIGITS and digits.endswith(run))
        or (len(run) >= _FEWEST_CARD_DIGITS and digits in run)
        for run in runs
    )


def _looks_like_id(word: str, known: str) -> bool:
    if _MEASURE.fullmatch(word):
        return False
    if "@" in word or _BOOKING_CODE.fullmatch(word):
        return True
    if (short := _SHORT_ID.fullmatch(word)) and re.search(rf"\b{short[1].casefold()}\d", known):
        return True
    digits = sum(map(str.isdigit, word))
    return digits >= (_FEWEST_BARE_DIGITS if re.fullmatch(NUMBER, word) else _FEWEST_ID_DIGITS)


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text).translate(_DASHES)
