"""One episode as the page's script reads it.

Values are spelt out here, since JavaScript would turn 33.0 into 33 and round long integers.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from thinkingbox_adapters.report import wrong_values
from thinkingbox_env.grading.showing import spell
from thinkingbox_env.jsondata import JsonObject
from thinkingbox_env.records.causes import Cause, causes_of
from thinkingbox_env.records.presentation import Entry, as_text, entries, heading
from thinkingbox_env.records.results import EpisodeResult
from thinkingbox_env.records.transcript import Change, Message
from thinkingbox_env.records.usage import Tokens
from thinkingbox_env.records.user_flags import UserFlag
from thinkingbox_env.records.verdict import Finding, Verdict
from thinkingbox_env.scores.wording import KIND_NAMES, counted

_LOG_CHARACTERS = 4000
_ENDINGS = {
    "done": "the agent said it was done",
    "finished": "the agent finished",
    "end_turn_tool": "the agent called a tool that ends its turn",
    "no_user_llm": "the agent awaited an answer, and there was no user",
    "user_done": "the user ended the conversation",
    "user_limit": "the user's replies reached their limit",
    "agent_limit": "the agent's actions reached their limit",
    "step_limit": "the steps reached their limit",
    "system_error": "a backend or a model failed",
    "agent_error": "the agent raised, gave no action or ran out of time",
    "abandoned": "the client left",
}


def episode_data(episode: EpisodeResult, keep: Callable[[Entry], int]) -> JsonObject:
    """`keep` stores an entry's text, and gives its number."""
    verdict, messages = episode.verdict, episode.noted_messages
    causes = causes_of(verdict.findings, messages, episode.was_traced)
    shown = entries(messages, with_reasoning=True, causes=causes)
    return {
        "facts": list(_facts(episode)),
        "remarks": list(_remarks(verdict)),
        "warnings": list(filter(None, [verdict.error, *episode.warnings])),
        "log": episode.agent_log[-_LOG_CHARACTERS:],
        "flags": [_flag(flag, messages) for flag in episode.user_flags],
        "causes": list(map(_cause, causes)),
        "changes": [_change(change, verdict.findings) for change in verdict.changes],
        "entries": [
            {
                name: value
                for name, value in (each._asdict() | {"text": keep(each)}).items()
                if value
            }
            for each in shown
        ],
    }


def _facts(episode: EpisodeResult) -> Iterator[str]:
    reason = episode.verdict.finish_reason
    yield f"Ended: {_ENDINGS.get(reason, reason)}"
    if episode.steps:
        yield counted(episode.steps, "step")
    if episode.seconds:
        yield f"{episode.seconds:,.1f} s"
    if episode.seed:
        yield f"variant {episode.seed}"
    for role, used in episode.tokens.items():
        if used != Tokens():
            yield f"{role}: {used.input:,} tokens in, {used.output:,} out"


def _remarks(verdict: Verdict) -> Iterator[str]:
    if verdict.passed:
        yield "Nothing is wrong." + " The judge agreed." * verdict.judged
    elif verdict.outcome == "fail" and verdict.state_passed:
        yield "The records are right."
    yield from (text for kind, text in verdict.remarks() if not kind and text != verdict.error)


def _flag(flag: UserFlag, messages: Sequence[Message]) -> JsonObject:
    turn = sum(message.role == "user" for message in messages[: flag.message])
    return {"text": str(flag), "turn": turn}


def _cause(cause: Cause) -> JsonObject:
    data: JsonObject = {
        "kind": cause.kind,
        "heading": heading(cause),
        "findings": list(map(_finding, cause.findings)),
    }
    if step := cause.step_call:
        data["step"] = {"tool": step["name"], "arguments": as_text(step["arguments"])}
    if cause.call and cause.result:
        data["call"] = cause.call.id
        if cause.kind in ("wrong_change", "broke_check"):
            data["arguments"] = wrong_values.in_arguments(cause.call.arguments, cause.findings)
            data["result"] = wrong_values.in_result(cause.result.content, cause.findings)
    return data


def _finding(finding: Finding) -> JsonObject:
    sides = [spell(finding.expected), spell(finding.actual)] if finding.field else None
    return {"kind": KIND_NAMES[finding.kind], "message": finding.message, "sides": sides}


def _change(change: Change, findings: Sequence[Finding]) -> JsonObject:
    def side(row: JsonObject, field: str) -> str:
        return spell(row[field]) if field in row else ""

    row = _row(change.table, change.key)
    own = [
        each
        for each in findings
        if each.kind != "missing_effect" and _row(each.table, each.key) == row
    ]
    wrong = {each.field for each in own}
    fields = [
        [field, side(change.before, field), side(change.after, field), field in wrong]
        for field in sorted(change.before | change.after, key=lambda name: name not in wrong)
    ]
    return {"kind": change.kind, "row": row, "fields": fields, "wrong": bool(own)}


def _row(table: str | None, key: Any) -> str:
    return " ".join(str(part) for part in (table, key) if part is not None)
