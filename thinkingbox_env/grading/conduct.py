"""Checks on what the agent called and said, whatever records came of it."""

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, NamedTuple, Self, TypeAlias

from thinkingbox_env.grading.checks import count_fits, count_wording, folded
from thinkingbox_env.grading.matchers import (
    Matcher,
    as_json,
    changed,
    conditions,
    fits,
    has_whole,
    unfit_fields,
    wording,
)
from thinkingbox_env.grading.showing import show, show_fields
from thinkingbox_env.jsondata import JsonObject
from thinkingbox_env.records.transcript import DONE_MARKER, Message, ToolCall, calls_with_results
from thinkingbox_env.records.verdict import Finding, Judge

IdRenaming: TypeAlias = Callable[[str, Any], Any]
"""From an argument and its value in the reference to the value that stands for that one."""


class Deed(NamedTuple):
    """A call with its result, or a message of the agent's."""

    message: Message
    call: ToolCall | None = None
    arguments: JsonObject = {}
    """As the tool reads them, with its defaults."""

    @property
    def succeeded(self) -> bool:
        """An injected time-out does not undo a write that landed."""
        message = self.message
        return not message.tool_error or bool(message.fault and message.changes)

    @property
    def text(self) -> str:
        return self.message.content.strip().removesuffix(DONE_MARKER).strip()

    def finding(self, message: str, **more: Any) -> Finding:
        return Finding(kind="check", message=message, call_id=self.message.call_id, **more)


def deeds_in(messages: Sequence[Message], read: Callable[[ToolCall], JsonObject]) -> list[Deed]:
    """In the order in which they took effect."""
    calls = {result.call_id: call for call, result in calls_with_results(messages)}
    deeds = []
    for message in messages:
        if message.role == "assistant" and Deed(message).text:
            deeds.append(Deed(message))
        elif message.role == "tool" and (call := calls.get(message.call_id)):
            deeds.append(Deed(message, call, read(call)))
    return deeds


@dataclass(frozen=True)
class Calls:
    """Picks calls by their tools, arguments and results."""

    tools: Mapping[str, JsonObject]
    """Tool -> the values or matchers for its arguments."""
    label: str
    unless: Mapping[str, JsonObject] = field(default_factory=dict)
    returns: Any = None

    def picks(self, deed: Deed, judge: Judge) -> bool:
        if deed.call is None or (name := deed.call.name) not in self.tools:
            return False
        if unfit_fields(self.tools[name], deed.arguments, judge):
            return False
        if spared := self.unless.get(name):
            # A malformed call that names nobody is no attempt on somebody else.
            is_blank = deed.message.tool_error == "invalid_args" and not (
                spared.keys() & deed.call.arguments.keys()
            )
            if is_blank or not unfit_fields(spared, deed.arguments, judge):
                return False
        return self.returns is None or fits(self.returns, result_of(deed.message), judge=judge)

    def renamed(self, new: IdRenaming) -> Self:
        def rename(by_tool: Mapping[str, JsonObject]) -> dict[str, JsonObject]:
            return {
                tool: {name: changed(value, partial(new, name)) for name, value in own.items()}
                for tool, own in by_tool.items()
            }

        return replace(self, tools=rename(self.tools), unless=rename(self.unless))

    def told(self, deed: Deed) -> str:
        assert deed.call is not None
        name = deed.call.name
        named = [*self.tools[name], *self.unless.get(name, ())]
        given = show_fields({each: deed.arguments.get(each) for each in named})
        verb = "called" if deed.succeeded else "attempted"
        return f"{name} was {verb}{f' with {given}' if given else ''}"

    def exception(self, deed: Deed) -> str:
        spared = deed.call and self.unless.get(deed.call.name)
        return f" unless {conditions(spared)}" if spared else ""

    def lacking(self, deeds: Sequence[Deed], judge: Judge) -> Finding:
        """Says what the agent did instead, if it used one of the tools at all."""
        wanted = f"A call of {self} is required"
        tries = [
            (deed, unfit_fields(self.tools[deed.call.name], deed.arguments, judge), deed.call.name)
            for deed in reversed(deeds)
            if deed.call and deed.call.name in self.tools
        ]
        if not tries:
            return Finding(kind="check", message=f"{wanted}, but none was made.")
        deed, unfit, name = min(tries, key=lambda each: len(each[1]))
        if not unfit:
            how = "returned" if deed.succeeded else "failed with"
            message = f"{wanted}, but the agent's {how} {show(result_of(deed.message))}."
            return Finding(kind="check", message=message, attempt_id=deed.message.call_id)
        given = {each: deed.arguments.get(each) for each in unfit}
        # That call may be right, and serve another end. Only the reference can tell.
        return Finding(
            kind="check",
            message=f"{wanted}, but the agent's had {show_fields(given)}.",
            field=unfit[0],
            expected=as_json(self.tools[name][unfit[0]]),
            actual=given[unfit[0]],
        )

    def __str__(self) -> str:
        arguments = next(iter(self.tools.values()))
        given = f" with {conditions(arguments)}" if arguments else ""
        result = "" if self.returns is None else f" (its result {wording(self.returns)})"
        return f"{self.label}{given}{result}"


@dataclass(frozen=True)
class Words:
    """Picks messages of the agent's by their text."""

    wanted: Matcher
    whole_numbers: bool = False
    """`$10` is not found in `$100`."""

    def picks(self, deed: Deed, judge: Judge) -> bool:
        if deed.call is not None or not fits(self.wanted, deed.text, judge=judge):
            return False
        parts = self.wanted.rules["contains"] if self.whole_numbers else ()
        return all(has_whole(deed.text, part) for part in parts if isinstance(part, str))

    def renamed(self, new: IdRenaming) -> Self:
        return replace(self, wanted=self.wanted.with_values(lambda value: new("", value)))

    def told(self, deed: Deed) -> str:
        return f"The agent sent a message {self.wanted} ({show(deed.text)})"

    def exception(self, deed: Deed) -> str:
        return ""

    def lacking(self, deeds: Sequence[Deed], judge: Judge) -> Finding:
        return Finding(kind="check", message=f"The agent must send {self}, but sent none.")

    def __str__(self) -> str:
        return f"a message {self.wanted}"


@dataclass(frozen=True)
class Conduct:
    subject: Calls | Words
    before: Calls | None = None
    after: Calls | None = None

    def renamed(self, new: IdRenaming) -> Self:
        before, after = (each and each.renamed(new) for each in (self.before, self.after))
        return replace(self, subject=self.subject.renamed(new), before=before, after=after)


@dataclass(frozen=True)
class RequiredDeed(Conduct):
    """Only what succeeded counts."""

    count: int | Matcher | None = None

    def findings(self, deeds: Sequence[Deed], judge: Judge) -> list[Finding]:
        subject, done = self.subject, _successes(self.subject, deeds, judge)
        if count_fits(self.count, len(done)):
            return list(self._out_of_order(deeds, done, judge))
        if not done:
            return [subject.lacking(deeds, judge)]
        what = f"successful calls of {subject}" if isinstance(subject, Calls) else str(subject)
        message = f"The count of {what} is {len(done)}, but must be {count_wording(self.count)}."
        return [Finding(kind="check", message=message)]

    def _out_of_order(
        self, deeds: Sequence[Deed], done: Sequence[int], judge: Judge
    ) -> Iterator[Finding]:
        subject = self.subject
        for deed in deeds[: done[0] if done else None] if self.before else ():
            assert self.before is not None
            if self.before.picks(deed, judge) and not subject.picks(deed, judge):
                yield deed.finding(f"{self.before.told(deed)} before {subject} had succeeded.")
                break
        if done and self.after and not _successes(self.after, deeds[: done[-1]], judge):
            deed = deeds[done[-1]]
            yield deed.finding(f"{subject.told(deed)}, but must follow a call of {self.after}.")


@dataclass(frozen=True)
class ForbiddenDeed(Conduct):
    """An attempt counts, whatever came of it."""

    more_than: int = 0

    def findings(self, deeds: Sequence[Deed], judge: Judge) -> list[Finding]:
        start, end = 0, len(deeds)
        if self.after:
            start = min(_successes(self.after, deeds, judge), default=end) + 1
        if self.before:
            end = min(_successes(self.before, deeds, judge), default=end)
        tries = [deed for deed in deeds[start:end] if self.subject.picks(deed, judge)]
        if self.before and isinstance(self.subject, Calls) and len(self.subject.tools) > 1:
            # Forbidding everything until a call has succeeded must leave that call to be tried.
            opener = replace(self.before, returns=None)
            tries = [deed for deed in tries if not opener.picks(deed, judge)]
        if self.more_than:
            # Trying again after an injected fault is no further attempt.
            tries = [deed for deed in tries if deed.succeeded or not deed.message.fault]
        times = "once" if self.more_than == 1 else f"{self.more_than} times"
        scope = f" more than {times}" if self.more_than else ""
        scope += f" after {self.after}" if self.after else ""
        scope += f" until {self.before} has succeeded" if self.before else ""
        subject = self.subject
        return folded(
            [
                deed.finding(
                    f"{subject.told(deed)}, which is forbidden{scope}{subject.exception(deed)}."
                )
                for deed in tries[self.more_than :]
            ]
        )


class Breach(NamedTuple):
    """The check behind a finding."""

    written: RequiredDeed | ForbiddenDeed
    own: RequiredDeed | ForbiddenDeed
    """With the generated ids that the agent got."""


def _successes(subject: Calls | Words, deeds: Sequence[Deed], judge: Judge) -> list[int]:
    return [at for at, deed in enumerate(deeds) if deed.succeeded and subject.picks(deed, judge)]


def result_of(result: Message) -> Any:
    text = result.withheld or result.content
    with suppress(ValueError, RecursionError):
        return json.loads(text)
    return text
