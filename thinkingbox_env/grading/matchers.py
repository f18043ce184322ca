"""What a check may have in place of a value: a rule that many values can fit."""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, TypeAlias

from thinkingbox_env.files.yaml_literal import Unquoted, typed_as_json
from thinkingbox_env.grading.assignment import assign
from thinkingbox_env.grading.measures import allowance, excess
from thinkingbox_env.grading.rubrics import no_judge_yet
from thinkingbox_env.grading.sameness import same
from thinkingbox_env.grading.showing import show, spell
from thinkingbox_env.jsondata import JsonObject
from thinkingbox_env.records.schema import TableSchema
from thinkingbox_env.records.verdict import Judge

Sameness: TypeAlias = Callable[[Any, Any], bool]

_NO_TABLE = TableSchema(())
_TYPOGRAPHY = str.maketrans("\u2018\u2019\u201c\u201d\u2010\u2013\u2212", "''\"\"---")


def plainly_same(wanted: Any, value: Any) -> bool:
    """Outside a column, `007` from a file is that text or that number."""
    forms = (str(wanted), typed_as_json(wanted)) if isinstance(wanted, Unquoted) else (wanted,)
    return any(same(form, value, _NO_TABLE, "") for form in forms)


@dataclass(frozen=True)
class Matcher:
    rules: JsonObject
    """Name -> operand. All of them must hold."""

    @property
    def question(self) -> str | None:
        return self.rules.get("judge")

    @property
    def is_relative(self) -> bool:
        """It says how a value may differ from the reference's, and so needs that one."""
        rules = self.rules
        return rules.get("any_order") is True or ("within" in rules and "equals" not in rules)

    def around(self, expected: Any) -> "Matcher":
        if not self.is_relative:
            return self
        if "within" in self.rules:
            return Matcher(self.rules | {"equals": expected})
        return Matcher(self.rules | {"any_order": expected if isinstance(expected, list) else []})

    def holds(self, value: Any, is_same: Sameness, judge: Judge) -> bool:
        """The judge is asked last, and never about an empty text."""
        if not all(self._holds(name, value, is_same, judge) for name in self.rules):
            return False
        if self.question is None:
            return True
        text = "" if value is None else value if isinstance(value, str) else spell(value)
        return bool(text.strip()) and judge(text, self.question)

    def _holds(self, name: str, value: Any, is_same: Sameness, judge: Judge) -> bool:
        operand = self.rules[name]
        match name:
            case "equals":
                return "within" in self.rules or is_same(operand, value)
            case "within":
                centre = self.rules["equals"]
                gap = excess(value, centre)
                return gap is not None and abs(gap) <= allowance(operand, centre)
            case "one_of":
                return any(fits(each, value, is_same, judge) for each in operand)
            case "between":
                return _is_in_order(operand[0], value) and _is_in_order(value, operand[1])
            case "at_least":
                return _is_in_order(operand, value)
            case "at_most":
                return _is_in_order(value, operand)
            case "matches":
                text = value if isinstance(value, str) else spell(value)
                return value is not None and re.search(operand, text) is not None
            case "contains":
                return _contains(value, operand, judge)
            case "any_order":
                return isinstance(value, list) and _is_permutation(value, operand, judge)
        return True

    def with_values(self, change: Callable[[Any], Any]) -> "Matcher":
        """With each value that it could equal or hold changed, as when an id is another."""
        named = self.rules.keys() & {"equals", "one_of", "contains", "any_order"}
        return replace(self, rules=self.rules | {n: changed(self.rules[n], change) for n in named})

    def __str__(self) -> str:
        return " and ".join(filter(None, map(self._wording, self.rules)))

    def _wording(self, name: str) -> str:
        operand = self.rules[name]
        match name:
            case "equals":
                return "" if "within" in self.rules else wording(operand)
            case "within":
                return f"within {operand} of {wording(self.rules.get('equals'))}"
            case "one_of":
                return f"one of {', '.join(map(wording, operand))}"
            case "between":
                return f"between {operand[0]} and {operand[1]}"
            case "at_least" | "at_most":
                return f"{name.replace('_', ' ')} {operand}"
            case "matches":
                return f"matching /{operand}/"
            case "contains" if isinstance(operand, dict):
                return f"having {conditions(operand)}"
            case "contains":
                return f"containing {' and '.join(map(wording, operand))}"
            case "any_order":
                return f"[{', '.join(map(wording, operand))}] in any order"
        return f"such that the judge answers yes to {show(operand)}"


def fits(
    wanted: Any, value: Any, is_same: Sameness = plainly_same, judge: Judge = no_judge_yet
) -> bool:
    """`wanted` is a value or a matcher."""
    if isinstance(wanted, Matcher):
        return wanted.holds(value, is_same, judge)
    return is_same(wanted, value)


def judged_last(wanted: JsonObject) -> list[str]:
    """The names, so ordered that the judge is asked only if all else fits."""
    return sorted(wanted, key=lambda name: asks_judge(wanted[name]))


def asks_judge(wanted: Any) -> bool:
    if isinstance(wanted, Matcher):
        return wanted.question is not None or asks_judge(wanted.rules)
    items = wanted.values() if isinstance(wanted, dict) else wanted
    return isinstance(wanted, dict | list) and any(map(asks_judge, items))


def unfit_fields(wanted: JsonObject, values: JsonObject, judge: Judge) -> list[str]:
    """Those that do not fit. Once one is known, the judge is spared."""
    unfit: list[str] = []
    for name in judged_last(wanted):
        if unfit and asks_judge(wanted[name]):
            break
        if not fits(wanted[name], values.get(name), judge=judge):
            unfit.append(name)
    return unfit


def changed(wanted: Any, change: Callable[[Any], Any]) -> Any:
    """A value or a matcher, with each single value in it changed."""
    if isinstance(wanted, Matcher):
        return wanted.with_values(change)
    if isinstance(wanted, dict):
        return {name: changed(item, change) for name, item in wanted.items()}
    if isinstance(wanted, list):
        return [changed(item, change) for item in wanted]
    return change(wanted)


def wording(wanted: Any) -> str:
    return str(wanted) if isinstance(wanted, Matcher) else show(typed_as_json(wanted))


def conditions(wanted: JsonObject) -> str:
    """Such as `status="open", amount at least 100`."""
    return ", ".join(
        f"{name}{' ' if isinstance(value, Matcher) else '='}{wording(value)}"
        for name, value in wanted.items()
    )


def as_json(wanted: Any) -> Any:
    """For a finding's `expected`."""
    return str(wanted) if isinstance(wanted, Matcher) else typed_as_json(wanted)


def _is_in_order(low: Any, high: Any) -> bool:
    gap = excess(high, low)
    return gap is not None and gap >= 0


def _contains(value: Any, parts: Any, judge: Judge) -> bool:
    if isinstance(parts, dict):
        if isinstance(value, list):
            return any(_contains(item, parts, judge) for item in value)
        return isinstance(value, dict) and not unfit_fields(parts, value, judge)
    if isinstance(value, list):
        return all(any(fits(part, item, judge=judge) for item in value) for part in parts)
    text = _folded(value if isinstance(value, str) else spell(value))
    return value is not None and all(
        fits(part, value, judge=judge) if isinstance(part, Matcher) else _folded(str(part)) in text
        for part in parts
    )


def has_whole(text: str, part: str) -> bool:
    """As `contains`, but a number at either end of `part` must not go on in the text."""
    part = _folded(part)
    start = r"(?<!\d)(?<!\d[.,])" if part[:1].isdigit() else ""
    zeros = "0*" if re.search(r"\.\d+$", part) else r"(\.0+)?"
    end = rf"{zeros}(?![.,]?\d)" if part[-1:].isdigit() else ""
    return re.search(f"{start}{re.escape(part)}{end}", _folded(text)) is not None


def _folded(text: str) -> str:
    plain = unicodedata.normalize("NFKC", text).translate(_TYPOGRAPHY)
    return " ".join(plain.casefold().split())


def _is_permutation(items: list[Any], wanted: list[Any], judge: Judge) -> bool:
    if len(items) != len(wanted):
        return False
    suitable = [
        [at for at, item in enumerate(items) if fits(each, item, judge=judge)] for each in wanted
    ]
    return len(assign(suitable)) == len(wanted)
