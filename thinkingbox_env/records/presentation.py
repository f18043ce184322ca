"""A conversation as a person reads it. Terminal, notebook and report all show these entries."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from textwrap import indent
from typing import Any, Literal, NamedTuple

from thinkingbox_env.records import markup
from thinkingbox_env.records.causes import MARKS, WHY_UNMARKED, Cause, causes_of
from thinkingbox_env.records.transcript import Message
from thinkingbox_env.records.verdict import Verdict

_CONTROL_CHARACTERS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_SHOWN_CHARACTERS = 200

FAULT_MEANINGS = {
    "transient": "The service was unavailable. Nothing was written, and the error said so.",
    "rate_limit": "There were too many requests. Nothing was written, and the error said so.",
    "timeout_before": "The call timed out before it ran. The error left open whether it had.",
    "timeout_after": "The call ran, and then timed out. A blind retry does its work twice.",
}


class Entry(NamedTuple):
    """One thing that was said, thought, called or answered."""

    kind: Literal["system", "user", "agent", "direct", "reasoning", "call", "result"]
    text: str
    tool: str | None = None
    call_id: str | None = None
    error: str | None = None
    fault: str | None = None
    warning: str | None = None
    wrote: bool = False
    earlier: bool = False
    """It is part of the history that the task starts with."""
    marks: tuple[str, ...] = ()
    """On a call: what it is known to have done wrong."""

    @property
    def label(self) -> str:
        if self.kind == "result":
            note = f" [injected fault: {self.fault}]" if self.fault else ""
            return ("  error" if self.error else "  result") + note
        name = {"direct": "tool, to the user", "call": "agent calls"}.get(self.kind, self.kind)
        return name + "".join(f" [{note}]" for note in (self.warning, *self.marks) if note)

    @property
    def body(self) -> str:
        return f"{self.tool} {self.text}" if self.kind == "call" else self.text


def entries(
    messages: Iterable[Message], with_reasoning: bool = False, causes: Sequence[Cause] = ()
) -> Iterator[Entry]:
    for message in messages:
        said = Entry(
            "agent", message.content, warning=message.warning, earlier=message.from_history
        )
        if with_reasoning and message.reasoning:
            yield Entry("reasoning", message.reasoning)
        if message.role == "tool":
            notes = message.call_id, message.tool_error, message.fault, None, bool(message.changes)
            yield Entry("result", message.content, message.tool_name, *notes)
        elif message.role != "assistant":
            yield said._replace(kind=message.role)
        elif message.content:
            yield said._replace(kind="direct") if message.direct else said
        for call in message.tool_calls:
            marks = tuple({MARKS[cause.kind]: None for cause in causes if cause.call is call})
            yield said._replace(
                kind="call",
                text=as_text(call.arguments),
                tool=call.name,
                call_id=call.id,
                marks=marks,
            )


def as_text(arguments: Any) -> str:
    return json.dumps(arguments, ensure_ascii=False)


def heading(cause: Cause) -> str:
    """What stands above a cause's findings. Empty if they need no more words."""
    if cause.kind in WHY_UNMARKED:
        return f"No call is marked: {WHY_UNMARKED[cause.kind]}."
    if cause.step:
        return f"Step {cause.step} of the reference was left undone."
    if cause.call is None:
        return ""
    if cause.kind == "failed_try":
        return f"The agent tried {cause.call.name}, without success."
    return f"A call of {cause.call.name} {MARKS[cause.kind]}."


def printable(text: str) -> str:
    """Spell out the characters with which a model's text could take over a terminal."""
    return _CONTROL_CHARACTERS.sub(
        lambda found: found.group().encode("unicode_escape").decode(), text
    )


def render_transcript(
    messages: Iterable[Message], verdict: Verdict | None = None, was_traced: bool = True
) -> str:
    messages = list(messages)
    causes = causes_of(verdict.findings if verdict else (), messages, was_traced)
    lines = []
    for entry in entries(messages, causes=causes):
        text = _cut(entry.text) if entry.kind == "system" else entry.body
        lines.append(f"{entry.label}: {_hanging(text)}")
    if verdict:
        lines.append(render_verdict(verdict, messages, was_traced))
    return printable("\n".join(lines))


def render_verdict(
    verdict: Verdict, messages: Sequence[Message] = (), was_traced: bool = True
) -> str:
    lines = [f"verdict: {verdict.outcome} ({verdict.finish_reason})"]
    for cause in causes_of(verdict.findings, messages, was_traced):
        lines += [f"  {_hanging(title)}"] if (title := heading(cause)) else []
        lines += [f"    {label}: {_hanging(text)}" for label, text in _particulars(cause)]
        lines += [f"  - {each.kind}: {each.message}" for each in cause.findings]
    lines += [f"  - {text}" for kind, text in verdict.remarks() if not kind]
    return printable("\n".join(lines))


def transcript_html(
    messages: Iterable[Message], verdict: Verdict | None = None, was_traced: bool = True
) -> str:
    messages = list(messages)
    causes = causes_of(verdict.findings if verdict else (), messages, was_traced)
    spoken = markup.table(
        (entry.label.strip(), entry.body) for entry in entries(messages, causes=causes)
    )
    if verdict is None:
        return markup.block(spoken)
    parts = [verdict.updated(findings=())._repr_html_()]
    for cause in causes:
        parts += [markup.line(title, "b")] if (title := heading(cause)) else []
        found = [(each.kind, each.message) for each in cause.findings]
        parts.append(markup.table([*_particulars(cause), *found]))
    return markup.block(spoken, *parts)


def _particulars(cause: Cause) -> Iterator[tuple[str, str]]:
    if step := cause.step_call:
        yield "the step", f"{step['name']} {as_text(step['arguments'])}"
    if cause.call and cause.result:
        is_attempt = cause.kind in ("undone", "failed_try")
        called = f"{cause.call.name} {as_text(cause.call.arguments)}"
        yield "the attempt" if is_attempt else "the call", called
        if is_attempt:
            yield "its answer", _cut(cause.result.content)


def _cut(text: str) -> str:
    hidden = len(text) - _SHOWN_CHARACTERS
    return f"{text[:_SHOWN_CHARACTERS]}… ({hidden:,} more characters)" if hidden > 0 else text


def _hanging(text: str) -> str:
    """Indenting the later lines keeps a message from passing itself off as several."""
    return indent(text, "    ").lstrip()
