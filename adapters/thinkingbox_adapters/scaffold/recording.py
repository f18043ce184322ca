"""Turns an episode into a task file."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

import yaml

from thinkingbox_adapters.report.files import replacing
from thinkingbox_adapters.scaffold.draft_text import completed
from thinkingbox_adapters.scaffold.drafts import MOST_REPLIES, Target
from thinkingbox_adapters.scaffold.found_stand_ins import stand_ins_of
from thinkingbox_adapters.scaffold.task_text import task_text
from thinkingbox_env.audit.outside import names_something, seems_to_act
from thinkingbox_env.backends.tokens import holds_word, swapped
from thinkingbox_env.episode.users import scripted_user
from thinkingbox_env.errors import StoreError, ThinkingBoxError
from thinkingbox_env.files.yaml_literal import Document, Unquoted, load_literal
from thinkingbox_env.grading.conduct import Deed, deeds_in
from thinkingbox_env.grading.matchers import plainly_same
from thinkingbox_env.jsondata import JsonObject, leaves
from thinkingbox_env.records.transcript import Message, ToolCall, dialogue
from thinkingbox_env.records.verdict import Verdict
from thinkingbox_env.testing import play
from thinkingbox_env.workflows.task import WorkflowTask
from thinkingbox_env.workflows.task_file import UserSection, WrittenStandIn

_CHECKS = ("accept", "require", "forbid", "rubrics")
_EXPECTATION = ("reference", "alternatives", "stand_ins", "reply", "expect", *_CHECKS)
_LEAST_WORDS_OF_PROSE = 3
_LEAST_LENGTH_IN_TEXT = 3
_SCHEMA_LINE = "# yaml-language-server: $schema=../task.schema.json\n"


@dataclass
class Recording:
    """`messages` were played on `source`, which gives the request and the starting state."""

    source: WorkflowTask
    messages: Sequence[Message]
    now: datetime | None = None
    verdict: Verdict | None = None
    """The source's own on the episode, which says whether its checks can go with it."""
    kept_calls: Collection[str] = ()
    """The ids of failed calls that belong in the reference all the same."""
    notes: list[str] = field(default_factory=list)

    def as_right(self) -> JsonObject:
        """A task to which the episode is the right answer."""
        data, kept = self._situation(), self._kept_checks()
        if lost := [name for name in _CHECKS if data.get(name) and name not in kept]:
            self.notes.append(
                f"The episode did not meet {self.source.id}, so its {' and '.join(lost)} "
                "did not carry over."
            )
        own = data.get("stand_ins") or {}
        data = {
            name: part for name, part in data.items() if name in kept or name not in _EXPECTATION
        }
        checks = [data.get(name) for name in _CHECKS]
        answer = self.answer(data)
        if in_checks := {text: place for text, place in own.items() if holds_word(checks, text)}:
            answer = _keeping(in_checks, answer)
        if "expect" in answer:
            data.pop("accept", None)
        if "require" in answer:
            answer["require"] = [*(data.get("require") or ()), *answer["require"]]
        return data | answer

    def as_failure(self) -> JsonObject:
        """The source as this episode met it, with the source's own right answer."""
        self.notes.append(
            "The episode did not pass, so the task keeps its own reference and checks. It holds "
            "the variant, the faults and the user's replies that the episode met."
        )
        return self._situation()

    def answer(self, task: JsonObject, may_replay: bool = True) -> JsonObject:
        """What the episode adds to a task that has these parts."""
        deeds = deeds_in(self.messages, lambda call: call.arguments)
        calls = [(deed.call, deed) for deed in deeds if deed.call and self._belongs(deed)]
        answer: JsonObject = {}
        if calls:
            answer["reference"] = [{call.name: call.arguments} for call, _ in calls]
        if deeds and deeds[-1].call is None:
            answer["reply"] = deeds[-1].text
        answered = [(call, deed.message) for call, deed in calls]
        if may_replay and (stand_ins := self._stand_ins(answered, answer.get("reply", ""))):
            answer["stand_ins"] = stand_ins
        keys = [c.key for _, got in answered for c in got.changes or () if c.kind == "insert"]
        fleeting = [text for text in answer.get("stand_ins", ()) if text not in keys]
        if not self.kept_calls and not any(deed.message.changes for _, deed in calls):
            answer["expect"] = "no_change"
        required = [tool for path, tool in leaves(task.get("require")) if path[1:2] == ("call",)]
        outside = [
            {"call": call.name, "with": _exact(call.arguments, fleeting)}
            for call, deed in calls
            if seems_to_act(deed.message) and call.name not in required
        ]
        if outside:
            answer["require"] = [{n: part for n, part in each.items() if part} for each in outside]
        elif "expect" in answer and not (task.get("require") or task.get("rubrics")):
            self.notes.append(
                "Nothing was written, so silence passes too. Add a rubric, or require a call."
            )
        self.notes += [
            f"{place} holds free text, which another agent will word otherwise. Put it under "
            "`accept` or `ignore`."
            for place in self._prose(calls)
            if place not in (task.get("accept") or ())
        ]
        return answer

    def replies(self) -> JsonObject:
        """The user's part, unless the task's scripted user would have said the same."""
        spoken, brief = dialogue(self.messages), self.source.user_brief
        turns = [at for at, each in enumerate(spoken) if at and each["role"] == "user"]
        if all(spoken[at]["content"] == scripted_user(spoken[:at], brief) for at in turns):
            return {}
        replies: JsonObject = {"replies": [spoken[at]["content"] for at in turns]}
        is_long = len(turns) >= UserSection().max_replies
        return replies | ({"max_replies": 2 * len(turns)} if is_long else {})

    def _stand_ins(self, calls: Sequence[tuple[ToolCall, Message]], reply: str) -> JsonObject:
        try:
            return stand_ins_of(self.source, calls, reply, self.now)
        except ThinkingBoxError as error:
            self.notes.append(f"Ids that differ in each episode could not be sought: {error}")
            return {}

    def _kept_checks(self) -> Collection[str]:
        """`accept` is about the old reference's values, and the others about the agent."""
        if self.verdict is None or self.verdict.state_passed:
            return _CHECKS
        broke_one = any(finding.kind == "check" for finding in self.verdict.findings)
        return () if broke_one else ("require", "forbid", "rubrics")

    def _situation(self) -> JsonObject:
        data = self.source.spelt_out()
        user = dict(data.pop("user", None) or {})
        if user.get("max_replies") == MOST_REPLIES:
            del user["max_replies"]
        if user := user | self.replies():
            data["user"] = user
        if self.now and self.now != self.source.opening.now:
            data["now"] = self.now.isoformat()
        data.pop("faults", None)
        return data | ({"faults": faults} if (faults := list(self._faults_met())) else {})

    def _faults_met(self) -> Iterator[JsonObject]:
        passed: Counter[str | None] = Counter()
        for result in (each for each in self.messages if each.role == "tool"):
            if result.fault:
                skip = {"skip": passed.pop(result.tool_name)} if passed[result.tool_name] else {}
                yield {"call": result.tool_name, "kind": result.fault} | skip
            else:
                passed[result.tool_name] += 1

    def _belongs(self, deed: Deed) -> bool:
        result = deed.message
        return deed.succeeded or bool(result.changes) or result.call_id in self.kept_calls

    def _prose(self, calls: Sequence[tuple[Any, Deed]]) -> list[str]:
        graded = self.source.graded_schema
        places = [
            f"{change.table}.{name}"
            for call, deed in calls
            for change in deed.message.changes or ()
            for name, value in change.after.items()
            if change.table in graded and name not in graded[change.table].ignored
            if isinstance(value, str) and len(value.split()) >= _LEAST_WORDS_OF_PROSE
            if any(value == given for _, given in leaves(call.arguments))
        ]
        return list(dict.fromkeys(places))


def _keeping(own: JsonObject, answer: JsonObject) -> JsonObject:
    """With the stand-ins that the source's checks name, in place of new ones for the same ids."""
    found = answer.get("stand_ins", {})
    names = {
        new: old
        for new, place in found.items()
        for old in own
        if WrittenStandIn(**place) == WrittenStandIn(**own[old])
    }
    renamed: JsonObject = swapped(answer | {"stand_ins": found | own}, names)
    return renamed


def added_parts(draft: Document, recording: Recording) -> JsonObject:
    """What completes a draft."""
    added = recording.answer(draft.data)
    if replies := recording.replies():
        own = draft.data.get("user") or ()
        added["user"] = {name: part for name, part in replies.items() if name not in own}
    if values := recording.source.placeholders():
        recording.notes.append(
            "The draft has `vary`, so what equals one of its values was written as that $name. "
            "Check those. A value that follows from them needs a formula under vary.values."
        )
        added |= {n: _with_placeholders(p, values) for n, p in added.items() if n != "stand_ins"}
    return added


def _with_placeholders(part: Any, values: Mapping[str, str]) -> Any:
    if isinstance(part, dict):
        return {name: _with_placeholders(item, values) for name, item in part.items()}
    if isinstance(part, list):
        return [_with_placeholders(item, values) for item in part]
    for name, own in values.items():
        if plainly_same(Unquoted(own), part):
            return name
    for name, own in values.items() if isinstance(part, str) else ():
        if len(own) >= _LEAST_LENGTH_IN_TEXT:
            part = re.sub(rf"(?<![\w.]){re.escape(own)}(?!\w|\.\d)", name, part)
    return part


def store(target: Target, parts: JsonObject) -> str:
    """Gives the new lines. If they cannot be stored they are in the error, and so not lost."""
    text = task_text(parts)
    try:
        if target.draft is None:
            target.path.parent.mkdir(parents=True, exist_ok=True)
            has_schema = (target.path.parent.parent / "task.schema.json").is_file()
            with target.path.open("x", encoding="utf-8") as file:
                file.write(_SCHEMA_LINE * has_schema + text)
            return text
        whole = completed(Document.read(target.path), parts)
        load_literal(whole, str(target.path))
        with replacing(target.path) as file:
            file.write(whole)
    except (OSError, ThinkingBoxError, yaml.YAMLError) as error:
        raise StoreError(f"Cannot write {target.path} ({error}). It was to hold:\n{text}") from None
    return text


def try_out(target: Target, source: WorkflowTask) -> str | None:
    """Plays the stored task's reference. Gives what is wrong, if anything is."""
    try:
        task = WorkflowTask(source.id, source.folder, Document.read(target.path), None)
        verdict = play(task, "reference", user="none").verdict
    except ThinkingBoxError as error:
        return str(error)
    assert verdict is not None
    has_answer = bool(task.file.reference or task.file.expect)
    if verdict.state_passed or not has_answer:
        return None
    return " ".join(text for _, text in verdict.remarks())


def _exact(arguments: JsonObject, fleeting: Sequence[str]) -> JsonObject:
    """Ids, addresses and amounts, but no free text, and no token that a check cannot follow."""
    return {
        name: value
        for name, value in arguments.items()
        if isinstance(value, int | float) or names_something(value)
        if not any(holds_word(value, text) for text in fleeting)
    }
