"""Runs a test's own check function."""

import builtins
import io
import traceback
from collections.abc import Container, Iterator, Mapping
from contextlib import ExitStack
from dataclasses import dataclass
from types import CodeType
from typing import Any

from thinkingbox_adapters.dataset.case_files import CHECK_NAME, CaseFile
from thinkingbox_adapters.dataset.config import Fixture
from thinkingbox_adapters.dataset.copies import private_copy
from thinkingbox_adapters.dataset.fixtures import Fixtures
from thinkingbox_adapters.dataset.interface.imports import CheckImports
from thinkingbox_adapters.dataset.interface.judge import CheckJudge
from thinkingbox_adapters.dataset.interface.session_client import (
    RecordedCalls,
    ServerCall,
    current_calls,
)
from thinkingbox_adapters.upstream.chat_types import TestContext
from thinkingbox_adapters.upstream.messages import context_fields
from thinkingbox_env.errors import TaskError
from thinkingbox_env.jsondata import JsonObject
from thinkingbox_env.lazy import once
from thinkingbox_env.records.verdict import Evidence

MAX_GUESSES = 65
"""One more than six questions have, so that a search of those is known to be complete."""
_CALLS = "check_calls"


@dataclass(frozen=True)
class CheckRun:
    """How one run of a check ended."""

    judge: CheckJudge
    metadata: JsonObject
    reward: float | None = None
    raised: BaseException | None = None
    lines: tuple[int, ...] = ()
    """Where in the check's file it stopped, from the outermost call inwards."""
    statement: str = ""
    printed: str = ""


@dataclass(frozen=True)
class Check:
    """A test's check. Every run has its own globals and its own copy of the evidence."""

    file: CaseFile
    name: str
    fixtures: Mapping[str, Fixture]
    end_turn_tools: Container[str]
    imports: CheckImports

    def run(
        self, evidence: Evidence, judge: CheckJudge, live: ServerCall | None = None
    ) -> CheckRun:
        fields = context_fields(evidence.messages, evidence.state, self.end_turn_tools)
        context = TestContext.model_validate(private_copy(fields))
        output = io.StringIO()
        calls = RecordedCalls(evidence.state.get(_CALLS, {}), live)
        token = current_calls.set(calls)
        try:
            reward = self._call({"x": context, "judge": judge}, output)
            if calls.failure:
                raise calls.failure
        except (Exception, SystemExit) as error:
            frames = traceback.walk_tb(error.__traceback__)
            lines = [line for frame, line in frames if frame.f_code.co_filename == self._label]
            program = self.file.program(self.name).split("\n")
            return CheckRun(
                judge,
                context.metadata,
                raised=calls.failure or error,
                lines=tuple(lines),
                statement=program[lines[-1] - 1].strip() if lines else "",
                printed=output.getvalue(),
            )
        finally:
            current_calls.reset(token)
        return CheckRun(judge, context.metadata, reward)

    def guessed_runs(
        self, evidence: Evidence, live: ServerCall | None = None
    ) -> Iterator[CheckRun]:
        """A run for each way to answer its questions, the likeliest first; `MAX_GUESSES` at most.

        A check may want a no, or branch on an answer, so one guess for all questions would not do.
        """
        untried: list[tuple[bool, ...]] = [()]
        for _ in range(MAX_GUESSES):
            if not untried:
                return
            contrary = untried.pop()
            yield (attempt := self.run(evidence, CheckJudge(None, contrary), live))
            open_questions = len(attempt.judge.answers) - len(contrary)
            untried += [(*contrary, *[False] * usual, True) for usual in range(open_questions)]

    def with_its_calls(self, evidence: Evidence, live: ServerCall) -> Evidence:
        """The evidence, with the answers to all calls that a judge could lead the check to."""
        evidence = evidence.updated(state={**evidence.state, _CALLS: {}})
        list(self.guessed_runs(evidence, live))
        return evidence

    @once
    def _label(self) -> str:
        return f"<{self.file.path.name}:{self.name}>"

    @once
    def _code(self) -> CodeType:
        # Assertions are the check, so they must survive `python -O`.
        program = self.file.program(self.name)
        return compile(program, self._label, "exec", dont_inherit=True, optimize=0)

    def _call(self, given: JsonObject, output: io.StringIO) -> float | None:
        def capture(*values: object, file: object = None, **options: Any) -> None:
            print(*values, file=output, **options)

        scope: JsonObject = {
            "__name__": "thinkingbox_check",
            "__builtins__": vars(builtins) | {"__import__": self.imports, "print": capture},
        }
        exec(self._code, scope)
        function = scope.get(CHECK_NAME)
        if not callable(function):
            raise TaskError(f"Its test_code must bind a function to {CHECK_NAME}.")
        reward = None  # A fixture's context may swallow what the check raises.
        with ExitStack() as stack:
            fixtures = Fixtures(self.fixtures, given, self.imports, stack)
            reward = function(**fixtures.arguments_of(function))
        if reward is None:
            return None
        if not (isinstance(reward, int | float) and 0 <= reward <= 1):
            raise TaskError(f"It returned {reward!r:.80}, not None or a number from 0 to 1.")
        return float(reward)
