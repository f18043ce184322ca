"""Finds the tool call behind each wrong change."""

import json
import re
from collections.abc import Sequence

from thinkingbox_env.backends.naming import looks_read_only
from thinkingbox_env.grading.verdict import Finding
from thinkingbox_env.transcript import Message, ToolCall, calls_with_results


def blame(findings: Sequence[Finding], messages: Sequence[Message]) -> list[Finding]:
    """Set `call_id` where a call made the change.

    This is exact where the backend records each call's writes. Elsewhere it is the last
    successful, write-like call that mentions the row, preferably with the field.
    """
    calls = calls_with_results(messages) if findings else []
    blamed = []
    for finding in findings:
        culprit = _culprit(finding, calls) if finding.kind != "missing_effect" else None
        blamed.append(finding.model_copy(update={"call_id": culprit}) if culprit else finding)
    return blamed


def _culprit(finding: Finding, calls: Sequence[tuple[ToolCall, Message]]) -> str | None:
    scored = [(_suspicion(finding, call, result), call.id) for call, result in reversed(calls)]
    score, call_id = max(scored, key=lambda pair: pair[0], default=(0, None))
    return call_id if score else None


def _suspicion(finding: Finding, call: ToolCall, result: Message) -> int:
    if result.changes is not None:
        return any(
            (change.table, change.key) == (finding.table, finding.key)
            and (finding.field is None or finding.field in change.after)
            for change in result.changes
        )
    if finding.key is None or result.tool_error or looks_read_only(call.name):
        return 0
    arguments = json.dumps(call.arguments, ensure_ascii=False)
    parts = finding.key if isinstance(finding.key, list) else [finding.key]
    text = arguments + result.content
    if not all(re.search(rf"(?<![\w.:-]){re.escape(str(part))}(?![\w:-])", text) for part in parts):
        return 0
    names_table = (finding.table or "").rsplit("_", 1)[-1].rstrip("s") in call.name + arguments
    return 1 + 2 * names_table + (f'"{finding.field}"' in arguments)
