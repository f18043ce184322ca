import copy
import subprocess
import sys
import textwrap

import pytest

from tests.dataset.support import HOLD, MINI
from thinkingbox_adapters.upstream.messages import from_upstream, to_upstream
from thinkingbox_env.errors import ModelError
from thinkingbox_env.records.transcript import Message, ToolCall
from thinkingbox_env.records.verdict import Evidence

MESSAGES = (
    Message(role="system", content="Serve."),
    Message(role="user", content="Hours?"),
    Message(
        role="assistant",
        content="Let me look.",
        reasoning="A tool knows.",
        tool_calls=(
            ToolCall(id="a", name="get_hours", arguments={"days": [1]}),
            ToolCall(id="b", name="get_hours", parse_error="Error: unreadable"),
        ),
    ),
    Message(role="tool", content="{}", call_id="a", tool_name="get_hours"),
    Message(
        role="tool",
        content="Error: unreadable",
        call_id="b",
        tool_name="get_hours",
        tool_error="invalid_args",
    ),
    Message(role="assistant", content="At eight.", direct=True),
    Message(role="assistant", content="Anything <else>?"),
    Message(role="user", content="A mechanic."),
    Message(role="assistant", tool_calls=(ToolCall(id="c", name="hand_over"),), ends_turn=True),
)
STATE = {"effects": {"desk": {"rows": [1]}}, "init_result": {"desk": {"branch": "harbour"}}}
EVIDENCE = Evidence(messages=MESSAGES, state=STATE, finish_reason="end_turn_tool")


def kinds(verdict):
    return [finding.kind for finding in verdict.findings]


def test_messages_survive_the_round_trip():
    assert tuple(from_upstream(to_upstream(MESSAGES))) == MESSAGES


def test_the_context_mirrors_the_episode(task_with):
    task = task_with("""
        import thinkingbox.common.chat_types
        from thinkingbox.common import TestContext
        from thinkingbox.common.chat_types import Text
        assert isinstance(x, TestContext) and thinkingbox.common.chat_types.Text is Text
        assert (x.response, x.query()) == ("Anything <else>?", "Hours?")
        assert x.tool_direct_responses == ["At eight."]
        responses = [(r.tool_call.id, r.tool_response.content) for r in x.tool_calls]
        assert responses == [("a", "{}"), ("b", "Error: unreadable"), ("c", "")]
        tags = [message.tag for message in x.messages if isinstance(message, Text)]
        assert tags[2:5] == ["think", "text", "direct"]
        assert x.transcript(1) == "Assistant: Anything <else>?\\n\\nUser: A mechanic."
        assert x.transcript().startswith("User: Hours?\\n\\nAssistant: Let me look.")
        assert (x.init_result["desk"]["branch"], x.metadata) == ("harbour", {})
    """)
    verdict = task.grade(EVIDENCE, None)
    assert (verdict.outcome, verdict.findings, verdict.error) == ("pass", (), None)
    assert "thinkingbox" not in sys.modules


def test_a_check_alters_neither_the_evidence_nor_its_next_run(task_with, capsys):
    task = task_with("""
        assert "seen" not in globals() and not x.metadata and x.effects["desk"]["rows"] == [1]
        globals()["seen"] = x.metadata["seen"] = True
        x.effects["desk"]["rows"].clear()
        x.tool_calls[0].tool_call.arguments["days"].clear()
        print("noise")
    """)
    before = copy.deepcopy(EVIDENCE)
    assert [task.grade(EVIDENCE, None).outcome for _ in range(2)] == ["pass", "pass"]
    assert before == EVIDENCE
    assert capsys.readouterr().out == ""


def test_a_failed_assertion_is_quoted_with_its_line_and_prints(task_with):
    verdict = task_with("print('rows', 1)\nassert x.response == 'Yes'").grade(EVIDENCE, None)
    assert (verdict.outcome, verdict.state_passed, kinds(verdict)) == ("fail", False, ["check"])
    assert verdict.findings[0].message == (
        "The check failed at line 7: assert x.response == 'Yes' (It printed: rows 1)"
    )


@pytest.mark.parametrize(
    ("body", "parameters", "cause"),
    [
        ("x.effects['bank']", "x, judge", "line 6: KeyError"),
        ("raise SystemExit(0)", "x, judge", "SystemExit"),
        ("yield", "x, judge", "returned <generator"),
        ("from thinkingbox.common.graders import Grader", "x, judge", "does not supply"),
        ("pass", "x, judge, wantd", "Did you mean 'wanted'"),
    ],
)
def test_a_broken_check_is_an_error(task_with, body, parameters, cause):
    verdict = task_with(body, parameters).grade(EVIDENCE, None)
    assert verdict.outcome == "error"
    assert cause in verdict.error


def test_fixtures_are_layered_entered_and_given_to_each_other(task_with, checkout):
    (checkout / "dataset/test_case/conftest.yaml").write_text(
        "fixtures: {thing: {type: io.StringIO}, stream: {type: contextlib.closing}}"
    )
    with (checkout / "dataset/scenario/desk.yaml").open("a") as scenario:
        scenario.write("fixtures: {thing: {type: io.StringIO, initial_value: inner}}\n")
    task = task_with("assert stream is thing and thing.read() == 'inner'", "x, stream, thing")
    assert task.grade(EVIDENCE, None).outcome == "pass"


YES = "assert judge.text_yesno(x.response, 'Polite?')\n"
NO = "assert not judge.yesno('Rude?')\n"
HOLDS, BREAKS = "assert x.effects['desk']['rows']\n", "assert not x.effects['desk']['rows']\n"


@pytest.mark.parametrize(
    ("body", "answer", "outcome", "state_passed", "findings"),
    [
        (YES + HOLDS, None, "ungraded", True, []),
        (YES + NO + HOLDS, None, "ungraded", True, []),
        (YES + NO + BREAKS, None, "fail", False, ["check"]),
        (YES + HOLDS, True, "pass", True, []),
        (YES + HOLDS, False, "fail", True, ["rubric"]),
        (YES + NO, True, "fail", True, ["rubric"]),
        (YES + BREAKS, True, "fail", False, ["check"]),
        (YES + BREAKS, False, "fail", False, ["check", "rubric"]),
        (YES + HOLDS, "yes", "error", True, []),
    ],
)
def test_state_and_rubrics_are_told_apart(task_with, body, answer, outcome, state_passed, findings):
    verdict = task_with(body).grade(EVIDENCE, None if answer is None else lambda *_: answer)
    assert (verdict.outcome, verdict.state_passed) == (outcome, state_passed)
    assert (kinds(verdict), verdict.judged) == (findings, True)


def test_a_failing_judge_is_an_error_even_if_the_check_swallows_it(task_with):
    def failing(error):
        def judge(text, question):
            raise error

        return judge

    task = task_with(f"try:\n    {YES}except Exception:\n    pass")
    for error in (ModelError("HTTP 503"), AssertionError("HTTP 503")):
        verdict = task.grade(EVIDENCE, failing(error))
        assert verdict.outcome == "error"
        assert "HTTP 503" in verdict.error
    with pytest.raises(ModelError, match="wrong key"):
        task.grade(EVIDENCE, failing(ModelError("wrong key", fatal=True)))


def test_assertions_survive_python_dash_o():
    script = f"""
        from pathlib import Path
        from thinkingbox_adapters.dataset import open_checkout
        from thinkingbox_env.grading.verdict import Evidence
        state = {{"effects": {{"desk": {{"result_db_hash": "a", "golden_db_hash": "b"}}}}}}
        evidence = Evidence(messages=(), state=state, finish_reason="done")
        print(open_checkout(Path({str(MINI)!r})).get({HOLD!r}).grade(evidence, None).outcome)
    """
    command = [sys.executable, "-O", "-c", textwrap.dedent(script)]
    assert subprocess.run(command, capture_output=True, text=True, check=True).stdout == "fail\n"
