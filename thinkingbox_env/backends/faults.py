"""Seeded tool failures, laid over any backend."""

import json
import random
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence, Set
from copy import deepcopy
from dataclasses import dataclass, replace
from fnmatch import fnmatchcase
from typing import Any, Literal, TypeAlias

from thinkingbox_env.backends.session import Session, ToolResult
from thinkingbox_env.errors import UsageError, did_you_mean
from thinkingbox_env.jsondata import JsonObject

FaultKind: TypeAlias = Literal["transient", "rate_limit", "timeout_before", "timeout_after"]

# Both time-outs read alike: as in life, the agent must look to learn whether the write landed.
_TIMED_OUT = "The request timed out. It may or may not have been carried out."
_ERROR_TEXT = {
    "transient": "The service is temporarily unavailable. Nothing was changed; try again.",
    "rate_limit": "Too many requests. Nothing was changed; try again.",
    "timeout_before": _TIMED_OUT,
    "timeout_after": _TIMED_OUT,
}
_DEFAULT_RATE = 0.1
_MOST_IN_A_ROW = 2
"""Faults on one tool before a call is let through, so that every task stays solvable."""


@dataclass(frozen=True)
class FaultPlan:
    rates: Mapping[str, float]
    """Kind of fault -> its chance on each call."""
    tools: str = "*"
    """A glob of the tools that can fail."""

    @classmethod
    def parse(cls, faults: Any) -> "FaultPlan | None":
        """Read `0.2` (spread over all kinds), `"transient=0.1,tools=create_*"` or a mapping."""
        if faults is None or isinstance(faults, FaultPlan):
            return faults
        if isinstance(faults, str):
            pairs = (part.partition("=") for part in faults.split(",") if part.strip())
            faults = {name.strip(): value.strip() or None for name, _, value in pairs}
        elif not isinstance(faults, Mapping):
            faults = {str(faults): None}
        rates: dict[str, float] = {}
        for name, value in faults.items():
            if name in _ERROR_TEXT:
                rates[name] = _DEFAULT_RATE if value is None else _rate(value)
            elif name != "tools" and value is None and not name[:1].isalpha():
                rates.update(dict.fromkeys(_ERROR_TEXT, _rate(name) / len(_ERROR_TEXT)))
            elif name != "tools":
                raise UsageError(
                    f"Unknown fault {name!r}. The kinds are {', '.join(_ERROR_TEXT)}."
                    + did_you_mean(name, _ERROR_TEXT)
                )
        if not rates:
            raise UsageError("faults needs a rate or a kind, such as 0.2 or transient=0.1.")
        if sum(rates.values()) > 1 + 1e-9:
            raise UsageError("The fault rates add up to more than 1.")
        return cls(rates, faults.get("tools") or "*")

    def draw(self, tool: str, seed: str) -> str | None:
        if not fnmatchcase(tool, self.tools):
            return None
        point = random.Random(seed).random()
        for kind in _ERROR_TEXT:
            point -= self.rates.get(kind, 0.0)
            if point < 0:
                return kind
        return None


def _rate(value: Any) -> float:
    try:
        if 0 <= (rate := float(value)) <= 1:
            return rate
    except (TypeError, ValueError):
        pass
    raise UsageError(f"A fault rate is a number from 0 to 1, not {value!r}.")


@dataclass(frozen=True)
class FixedFaults:
    calls: Mapping[str, Sequence[str | None]]
    """Tool -> the fault, or none, of each of its first calls."""


class _Draws:
    """By tool and call count, so that two agents meet the same faults on the same calls."""

    def __init__(self, plan: FaultPlan | FixedFaults, seed: str) -> None:
        self._plan = plan
        self._seed = seed
        self._calls: Counter[str] = Counter()
        self._in_a_row: Counter[str] = Counter()

    def next_for(self, name: str) -> str | None:
        self._calls[name] += 1
        if isinstance(self._plan, FixedFaults):
            return next(iter(self._plan.calls.get(name, ())[self._calls[name] - 1 :]), None)
        kind = self._plan.draw(name, f"{self._seed}:{name}:{self._calls[name]}")
        if kind is None or self._in_a_row[name] == _MOST_IN_A_ROW:
            self._in_a_row[name] = 0
            return None
        self._in_a_row[name] += 1
        return kind


class FaultySession:
    """A session whose calls fail as a plan says."""

    def __init__(self, inner: Session, plan: FaultPlan | FixedFaults, seed: str) -> None:
        self.list_tools, self.state, self.close = inner.list_tools, inner.state, inner.close
        self._inner = inner
        self._draws = _Draws(plan, seed)

    def call_tool(self, name: str, arguments: JsonObject) -> ToolResult:
        if (kind := self._draws.next_for(name)) is None:
            return self._inner.call_tool(name, arguments)
        failure = ToolResult(json.dumps({"error": _ERROR_TEXT[kind]}), "execution_error", (), kind)
        if kind != "timeout_after":
            return failure
        result = self._inner.call_tool(name, arguments)
        if result.error and result.changes:
            # Behind a time-out, a refusal that was put on record would look like a success.
            return result
        withheld = result.content if result.changes else None
        return replace(failure, changes=result.changes, withheld=withheld)


def with_retries(
    actions: Iterable[JsonObject], plan: FaultPlan | FixedFaults, seed: str, writing: Set[str]
) -> list[JsonObject]:
    """Each call again until it has gone through. `writing` are the tools whose calls can land."""
    draws, retried = _Draws(plan, seed), []
    for action in actions:
        retried.append(action)
        name = action.get("tool_name")
        while name and (kind := draws.next_for(name)):
            if kind == "timeout_after" and name in writing:
                break
            retried.append(deepcopy(action))
    return retried
