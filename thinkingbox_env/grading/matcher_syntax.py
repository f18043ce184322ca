"""Reads a matcher as a task file writes it. Each mistake is a `ValueError`."""

import re
from collections.abc import Callable
from decimal import Decimal
from typing import Any, TypeAlias

from thinkingbox_env.errors import one_of
from thinkingbox_env.files.yaml_literal import typed_as_json
from thinkingbox_env.grading.matchers import Matcher
from thinkingbox_env.grading.measures import allowance, excess, measure

Typing: TypeAlias = Callable[[Any], Any]
"""Gives a written value as its column or parameter would hold it."""

MATCHERS = (
    *("equals", "one_of", "between", "at_least", "at_most", "within"),
    *("matches", "contains", "any_order", "judge"),
)


def is_matcher(written: Any) -> bool:
    return isinstance(written, dict) and bool(written) and written.keys() <= set(MATCHERS)


def read_wanted(written: Any, typed: Typing) -> Any:
    """A value, or a matcher. Any other mapping is a value only where mappings can be held."""
    if is_matcher(written):
        matcher = read_matcher(written, typed)
        if matcher.is_relative:
            raise ValueError(
                "only accept has a reference's value to compare with. Here, write "
                "{equals: 10, within: 0.5} or {any_order: [a, b]}."
            )
        return matcher
    if isinstance(written, dict) and not holds_mappings(typed):
        unknown = str(next((name for name in written if name not in MATCHERS), ""))
        raise ValueError(f"there is no matcher {unknown!r}.{one_of(unknown, MATCHERS)}")
    return typed(written)


def read_part(written: Any) -> Any:
    """For a value that nothing types. A mapping asks only for the fields that it names."""
    if isinstance(written, dict) and written and not is_matcher(written):
        return Matcher({"contains": {str(name): read_part(v) for name, v in written.items()}})
    return read_wanted(written, _untyped)


def read_matcher(written: dict[str, Any], typed: Typing) -> Matcher:
    rules = {str(name): _operand(name, operand, typed) for name, operand in written.items()}
    if "within" in rules and "equals" in rules:
        allowance(rules["within"], rules["equals"])
    low, high = rules.get("between") or (rules.get("at_least"), rules.get("at_most"))
    if None not in (low, high) and ((gap := excess(high, low)) is None or gap < 0):
        raise ValueError(f"no value lies between {low} and {high}. Put the lower bound first.")
    return Matcher(rules)


def holds_mappings(typed: Typing) -> bool:
    try:
        return isinstance(typed({}), dict)
    except ValueError:
        return False


def _operand(name: str, written: Any, typed: Typing) -> Any:
    if name == "equals":
        return typed(written)
    if written is None or written in ("", [], {}):
        raise ValueError(f"{name} needs a value.")
    match name:
        case "one_of":
            return [read_wanted(each, typed) for each in _listed(name, written, "[high, urgent]")]
        case "between":
            if len(bounds := _listed(name, written, "[8, 12]")) != 2:
                raise ValueError("between takes two bounds, as in [8, 12].")
            return [_bound(name, each, typed) for each in bounds]
        case "at_least" | "at_most":
            return _bound(name, written, typed)
        case "contains" if isinstance(written, dict) and not is_matcher(written):
            return read_part(written).rules["contains"]
        case "contains":
            return list(map(read_part, written if isinstance(written, list) else [written]))
        case "any_order" if typed_as_json(written) is True:
            return True
        case "any_order":
            items = _listed(name, written, "[a, b]")
            return [read_wanted(each, _untyped) for each in items]
    if not isinstance(written, str):
        raise ValueError(f"{name} takes one value. Quote it if it holds brackets or ': '.")
    if name == "matches":
        try:
            re.compile(written)
        except re.error as error:
            raise ValueError(f"{str(written)!r} is no regular expression: {error}.") from None
    return str(written)


def _listed(name: str, written: Any, example: str) -> list[Any]:
    if not isinstance(written, list):
        raise ValueError(f"{name} takes a list, as in {example}.")
    return written


def _bound(name: str, written: Any, typed: Typing) -> str:
    if (measured := measure(written)) is None:
        raise ValueError(f"{name} takes a number, a date or a time. Found {written!r}.")
    # A whole number's bound need not be whole.
    if not isinstance(measured, Decimal):
        typed(written)
    elif not _holds_numbers(typed):
        raise ValueError(f"{name} has the number {written}, but this holds no numbers.")
    return str(written)


def _holds_numbers(typed: Typing) -> bool:
    try:
        return measure(typed("2")) is not None
    except ValueError:
        return False


def _untyped(written: Any) -> Any:
    return typed_as_json(written) if isinstance(written, dict | list) else written
