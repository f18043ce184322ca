"""A task file's `stand_ins`, checked against its references and against what their steps return."""

from collections.abc import Iterator, Mapping, Sequence

from thinkingbox_env.backends.tokens import RANDOM_UUID, holds_word
from thinkingbox_env.errors import one_of
from thinkingbox_env.files.yaml_literal import Document
from thinkingbox_env.files.yaml_tree import Location
from thinkingbox_env.grading.showing import show
from thinkingbox_env.jsondata import JsonObject, leaves
from thinkingbox_env.records.schema import State
from thinkingbox_env.records.transcript import Message
from thinkingbox_env.tasks.stand_ins import StandIn
from thinkingbox_env.workflows.task_file import TaskFile, WrittenCall


class StandInReader:
    def __init__(
        self, file: TaskFile, document: Document, references: Mapping[Location, list[WrittenCall]]
    ) -> None:
        self._document, self._references = document, references
        self.all = [StandIn(str(text), **vars(each)) for text, each in file.stand_ins.items()]
        checks = [document.data.get(part) for part in ("accept", "require", "forbid")]
        self._in_checks = [each for each in self.all if holds_word(checks, each.text)]
        for each in self.all:
            for problem in self._misuses(each, [file.reply, checks]):
                raise document.error(("stand_ins", each.text), problem)

    def _misuses(self, stand_in: StandIn, elsewhere: object) -> Iterator[str]:
        if not holds_word([elsewhere, *self._references.values()], stand_in.text):
            yield "no step, reply or check uses it."
        for where, steps in self._references.items():
            uses = (at for at, step in enumerate(steps) if holds_word(step, stand_in.text))
            first = next(uses, None)
            if first is None and not holds_word(elsewhere, stand_in.text):
                continue
            earlier = [name for step in steps[:first] for name in step]
            if (count := earlier.count(stand_in.call)) <= stand_in.skip:
                subject = "the reference" if len(where) == 1 else "an alternative"
                hint = " Lower skip." if count else one_of(stand_in.call, dict.fromkeys(earlier))
                yield f"{subject} has {count} calls of {stand_in.call} before it is used.{hint}"

    def check_answers(self, transcript: Sequence[Message]) -> None:
        """The step that has just been answered must give what is expected of it."""
        answer = transcript[-1]
        for each in self.all:
            if each.source_in(transcript) is answer and each.value_in(answer) is None:
                problem = (
                    f"{each.call} returns {show(answer.content)}, in which its field and "
                    "matches find no single value."
                )
                raise self._document.error(("stand_ins", each.text), problem)

    def for_checks(self, values: Mapping[str, str], outcome: State) -> dict[str, str]:
        """From each key of a replay that a check names, to the name that it has there."""
        keys = [key for _, key in leaves(dict(outcome.generated))]
        for each in self._in_checks:
            if values.get(each.text) not in keys:
                problem = "a check can name it only if it is a new row's key, and is text."
                raise self._document.error(("stand_ins", each.text), problem)
        return {values[each.text]: each.text for each in self._in_checks}

    def advice(self, written: JsonObject, transcript: Sequence[Message]) -> str:
        """For a step that failed, and may have been given an id of another episode."""
        has_made_one = any(
            change.kind == "insert" for m in transcript for change in m.changes or ()
        )
        ids = {found[0] for found in RANDOM_UUID.finditer(str(written))}
        if has_made_one and ids - {each.text for each in self.all}:
            return " If an earlier step makes that id anew each time, list it under `stand_ins`."
        return ""
