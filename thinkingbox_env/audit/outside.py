"""Steps of a reference that write no record, yet seem to act: an e-mail, a payment, a page."""

import re
from collections.abc import Iterator, Set
from dataclasses import replace

from thinkingbox_env.audit.report import Issue
from thinkingbox_env.audit.trials import Prober, Step, Trial
from thinkingbox_env.jsondata import JsonObject
from thinkingbox_env.records.naming import looks_read_only, words_of
from thinkingbox_env.records.transcript import Message
from thinkingbox_env.runs.agents.slips import wrong_values

_ACTING_VERBS = re.compile(
    r"(?<![a-z])(alert|book|call|cancel|charge|create|delete|dispatch|e?mail|escalate|fax|forward|"
    r"invite|issue|message|notify|page|pay|post|print|publish|push|refund|remind|reply|schedule|"
    r"send|ship|sms|submit|text|transfer|trigger|upload)(?![a-z])"
)
_BARE_RECEIPT = re.compile(
    r"\W*((status|ok|success|result)\W+)?(ok|true|done|sent|success)\W*", re.I
)
_NAMES_SOMETHING = re.compile(r"\S*[\d@]\S*")


def ungraded_effects(
    prober: Prober, steps: list[Step], reference: Trial, checked: Set[tuple[str, str]]
) -> Iterator[Issue]:
    for at, (step, answer) in enumerate(zip(steps, reference.results, strict=False)):
        if not seems_to_act(answer):
            continue
        name, arguments = step.action["tool_name"], step.action["arguments"]

        def played(*instead: Step, at: int = at) -> Trial:
            return prober.trial([*steps[:at], *instead, *steps[at + 1 :]])

        subject = f"The reference's {step.name} writes no record, but seems to act elsewhere."
        if (dropped := played()).accepted:
            # One that writes when given other values has merely set what was already there.
            others = wrong_values(arguments, reference.tools[name].input_schema)
            if not any(played(_given(step, each)).results[at].changes for _, each in others):
                advice = (
                    f"The task passes without it: add `require: [{{call: {name}, with: ...}}]`."
                )
                yield prober.issue("ungraded_effect", f"{subject} {advice}", dropped.actions)
            continue
        for argument, value in arguments.items():
            if names_something(value) and (name, argument) not in checked:
                trial = played(_given(step, arguments | {argument: _another(value)}))
                if trial.accepted and not trial.results[at].tool_error:
                    advice = f"The task passes with another {argument}: name it under `with`."
                    yield prober.issue("ungraded_effect", f"{subject} {advice}", trial.actions)
                    break


def names_something(value: object) -> bool:
    """As an id or an address does, and free text does not."""
    return isinstance(value, str) and _NAMES_SOMETHING.fullmatch(value) is not None


def seems_to_act(answer: Message) -> bool:
    """A guess from its name and its answer, since what it does elsewhere cannot be seen."""
    words = " ".join(words_of(answer.tool_name or ""))
    if answer.changes != () or looks_read_only(words):
        return False
    return bool(_ACTING_VERBS.search(words) or _BARE_RECEIPT.fullmatch(answer.content))


def _given(step: Step, arguments: JsonObject) -> Step:
    return replace(step, action=step.action | {"arguments": arguments})


def _another(value: str) -> str:
    """Of the same form, so that the tool takes it."""
    if "@" in value:
        return f"x{value}"
    return re.sub(r"\d(?=\D*$)", lambda digit: str((int(digit[0]) + 1) % 10), value)
