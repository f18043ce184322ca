"""Numbers and times as quantities, for the matchers that order them."""

import re
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta
from decimal import Decimal
from typing import Any, TypeAlias

Measure: TypeAlias = Decimal | datetime | date | timedelta
"""A time of day is the time since midnight."""

_DATE = re.compile(r"\d{4}-\d\d-\d\d")
_TIME_OF_DAY = re.compile(r"\d\d:\d\d")
_TOLERANCE = re.compile(r"(\d+(?:\.\d+)?) ?(%|[a-z]*)")
_UNITS = {"s": "seconds", "m": "minutes", "min": "minutes", "h": "hours", "d": "days"}
_UNITS |= {
    name: f"{unit}s"
    for unit in ("second", "minute", "hour", "day", "week")
    for name in (unit, f"{unit}s")
}
# Beyond these places, a float's digits are the noise of its sums.
_PLACES = 9


def measure(value: Any) -> Measure | None:
    """None for whatever is neither a number nor a time."""
    if isinstance(value, bool) or not isinstance(value, int | float | str):
        return None
    text = repr(round(value, _PLACES)) if isinstance(value, float) else str(value).strip()
    with suppress(ValueError, ArithmeticError):
        if _DATE.fullmatch(text):
            return date.fromisoformat(text)
        if _DATE.match(text):
            moment = datetime.fromisoformat(text)
            return moment.astimezone(UTC).replace(tzinfo=None) if moment.tzinfo else moment
        if _TIME_OF_DAY.match(text):
            return datetime.combine(date.min, time.fromisoformat(text), None) - datetime.min
        return number if (number := Decimal(text)).is_finite() else None
    return None


def excess(value: Any, bound: Any) -> Decimal | None:
    """How far the value lies above the bound, for times in seconds. A date is its whole day."""
    ours: Any = measure(value)
    theirs: Any = measure(bound)
    if date in (type(ours), type(theirs)):
        ours, theirs = (each.date() if type(each) is datetime else each for each in (ours, theirs))
    if ours is None or type(ours) is not type(theirs):
        return None
    with suppress(ArithmeticError):
        gap = ours - theirs
        return Decimal(str(gap.total_seconds())) if isinstance(gap, timedelta) else Decimal(gap)
    return None


def allowance(tolerance: str, around: Any) -> Decimal:
    """What `0.5`, `2%` or `3 days` comes to, as `excess` counts. Raises `ValueError` if unfit."""
    found, centre = _TOLERANCE.fullmatch(tolerance), measure(around)
    if centre is None:
        raise ValueError(f"within needs a number or a time to be near, not {around!r}.")
    if isinstance(centre, Decimal):
        if not found or found[2] not in ("", "%"):
            raise ValueError(f"for a number, write within as 0.5 or 2%. Found {tolerance!r}.")
        return Decimal(found[1]) * (abs(centre) / 100 if found[2] else 1)
    if not found or found[2] not in _UNITS:
        raise ValueError(f"for a time, write within as 15 minutes or 2 days. Found {tolerance!r}.")
    return Decimal(str(timedelta(**{_UNITS[found[2]]: float(found[1])}).total_seconds()))
