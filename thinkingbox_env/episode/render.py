"""A transcript and its verdict as plain text."""

import json
import re
from collections.abc import Iterator, Sequence
from textwrap import indent

from thinkingbox_env.grading.verdict import Verdict
from thinkingbox_env.transcript import Message

_CONTROL_CHARACTERS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_SHOWN_INSTRUCTION_CHARACTERS = 200


def printable(text: str) -> str:
    """Spell out the characters with which a model's text could take over a terminal."""
    return _CONTROL_CHARACTERS.sub(
        lambda found: found.group().encode("unicode_escape").decode(), text
    )


def render_transcript(messages: Sequence[Message], verdict: Verdict | None = None) -> str:
    # Indenting the later lines keeps a message from passing itself off as several.
    lines = [
        f"{speaker}: {indent(text, '    ').lstrip()}"
        for message in messages
        for speaker, text in turns(message)
    ]
    if verdict is not None:
        lines.append(render_verdict(verdict))
    return printable("\n".join(lines))


def render_verdict(verdict: Verdict) -> str:
    lines = [f"verdict: {verdict.outcome} ({verdict.finish_reason})"]
    lines += [f"  - {finding.kind}: {finding.message}" for finding in verdict.findings]
    if verdict.error:
        lines.append(f"  - {verdict.error}")
    if verdict.outcome == "ungraded":
        lines.append("  - The state is right, but a rubric needs a judge.")
    return printable("\n".join(lines))


def turns(message: Message) -> Iterator[tuple[str, str]]:
    text = message.content
    if message.role == "system":
        hidden = len(text) - _SHOWN_INSTRUCTION_CHARACTERS
        shortened = f"{text[:_SHOWN_INSTRUCTION_CHARACTERS]}… ({hidden:,} more characters)"
        yield "system", shortened if hidden > 0 else text
    elif message.role == "tool":
        note = f" [injected fault: {message.fault}]" if message.fault else ""
        yield ("  error" if message.tool_error else "  result") + note, text
    elif message.role == "user":
        yield "user" + (f" [{message.warning}]" if message.warning else ""), text
    elif text:
        yield "tool, to the user" if message.direct else "agent", text
    for call in message.tool_calls:
        yield "agent calls", f"{call.name} {json.dumps(call.arguments, ensure_ascii=False)}"
