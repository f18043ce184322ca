"""What a check may import or be handed, beyond `x` and a yes or no."""

import shutil
import sys

import pytest

import thinkingbox_env as tbe
from tests.dataset.support import call, say
from tests.dataset.test_checks import EVIDENCE
from tests.models.mock_endpoint import MockEndpoint
from thinkingbox_adapters.dataset import open_checkout
from thinkingbox_adapters.models import model_judge

RUBRICS = "{rubrics: {type: thinkingbox.common.rubrics_judge.RubricJudge, max_workers: 4}}"
ANSWERS = "{answers: {type: thinkingbox.fixtures.GeneratedAnswerEvaluator}}"
CLIENT = "{client: {type: thinkingbox.common.SessionClientFixture, endpoint: unused}}"
WEIGHED = """
    return rubrics.evaluate(x.response, [
        rubrics.Config(criterion="Kind", weight=6),
        rubrics.Config(criterion="Exact", weight=2),
        rubrics.Config(criterion="Rambles", weight=1, is_penalty=True),
        rubrics.Config(criterion="Lies", weight=.5, is_penalty=True, penalty_type="multiplicative"),
    ], global_threshold=0.3125, throw_on_failure=True).reward
"""


def agreeing_to(*words):
    return lambda text, question: any(word in question for word in words)


@pytest.mark.parametrize(
    ("words", "score"),
    [(["Kind", "Exact"], 1), (["Kind", "Rambles"], 0.625), (["Kind", "Rambles", "Lies"], 0.3125)],
)
def test_rubrics_add_up_to_a_partial_reward(task_with, words, score):
    verdict = task_with(WEIGHED, "x, rubrics", RUBRICS).grade(EVIDENCE, agreeing_to(*words))
    assert (verdict.outcome, verdict.score, verdict.notes["rubric_reward"]) == (
        "pass",
        score,
        score,
    )
    assert verdict.to_json()["score"] == score


def test_a_shortfall_names_what_was_lost(task_with):
    verdict = task_with(WEIGHED, "x, rubrics", RUBRICS).grade(EVIDENCE, agreeing_to("Exact", "Ram"))
    assert (verdict.outcome, verdict.state_passed, verdict.score) == ("fail", True, None)
    assert [(each.kind, each.message) for each in verdict.findings] == [
        (
            "rubric",
            "The rubrics give 0.125, and 0.312 is needed. Not met: Kind. Penalised: Rambles.",
        )
    ]


def test_a_checks_own_assertion_is_not_laid_to_the_last_criterion(task_with):
    body = WEIGHED.replace("return", "reward =") + "    assert reward > 0.5, 'Too low'"
    verdict = task_with(body, "x, rubrics", RUBRICS).grade(EVIDENCE, agreeing_to("Kind", "Lies"))
    assert [(each.kind, each.message[-9:]) for each in verdict.findings] == [
        ("rubric", ": Too low")
    ]


def test_no_guess_is_kept_as_a_score(task_with):
    task = task_with(WEIGHED, "x, rubrics", RUBRICS)
    verdict = task.grade(EVIDENCE, None)
    assert task.needs_judge
    assert (verdict.outcome, verdict.score, verdict.notes) == ("ungraded", None, {})
    wrong = WEIGHED.replace("return", "_ =") + "    assert not x.effects"
    verdict = task_with(wrong, "x, rubrics", RUBRICS).grade(EVIDENCE, None)
    assert (verdict.outcome, verdict.notes) == ("fail", {})


@pytest.mark.parametrize(
    ("arguments", "refused", "outcome"),
    [
        ("", "nothing", "pass"),
        ("", "right answer", "fail"),
        ("", "brief", "pass"),
        ("rubrics_threshold=0.8", "pages 3 to 4 together with row 2 on the sheet May; or", "fail"),
        ("fail_on_mismatch=False", "right answer", "fail"),
        ("fail_on_mismatch=False, rubrics_threshold=0.5", "right answer", "pass"),
    ],
)
def test_an_answer_is_held_against_its_reference(task_with, arguments, refused, outcome):
    body = f"answers.evaluate('Eight', 'hours.pdf', 'p3-4+May:r2,p9', {arguments})"
    task = task_with(body, "answers", ANSWERS)
    assert task.grade(EVIDENCE, lambda _, question: refused not in question).outcome == outcome


def test_graders(task_with):
    task = task_with("""
        from thinkingbox.common.graders import average_reward, match_score
        half = match_score({"a": 1, "c": 3}, {"a": 1, "b": 2}, partial=True)
        assert average_reward({"a": half, "b": match_score(1, 2)}) == 0.25
        return average_reward({"a": half, "b": 1, "c": 0}, {"a": 1, "b": 3})
    """)
    assert task.grade(EVIDENCE, None).score == 0.875
    critical = "import thinkingbox\nthinkingbox.common.graders.match_score(1, 2, is_critical=True)"
    assert task_with(critical, "*, x, judge").grade(EVIDENCE, None).outcome == "fail"


def test_each_kind_of_question_is_regraded_and_counted(task_with, tmp_path):
    body = """
        assert judge.evaluate_bool("My own <rules>.", "My own case.")
        assert judge.text_yesno_with_motivation(x.response, "Polite?")["motivation"]
    """
    task = task_with(body + WEIGHED.replace("\n", "\n    "), "x, judge, rubrics", RUBRICS)
    run = tbe.evaluate("reference", task, out=tmp_path / "run")
    assert run.episode(task.id).verdict.outcome == "ungraded"
    script = ["yes", '{"motivation": "It is.", "answer": "Yes"}', "yes", "no", "no", "no"]
    with MockEndpoint(script) as endpoint:
        judge = model_judge("openai:j", base_url=endpoint.base_url(), api_key="none")
        episode = tbe.regrade(tmp_path / "run", judge).episode(task.id)
    assert [each["content"] for each in endpoint.requests[0].items] == [
        "My own <rules>.",
        "My own case.",
    ]
    assert (episode.verdict.score, episode.tokens["judge"].output) == (0.75, 6 * 7)
    assert episode.verdict.notes["judge_motivation"] == [
        {"question": "Polite?", "answer": True, "motivation": "It is."}
    ]


def test_a_checkouts_own_fixture_imports_the_interface(task_with, checkout, tmp_path):
    (checkout / "servers/desk_tools/desk_fixtures.py").write_text(
        "from thinkingbox.common.chat_types import Text\n"
        "def texts(x):\n"
        "    return [each for each in x.messages if isinstance(each, Text)]\n"
    )
    path = list(sys.path)
    task = task_with("assert len(texts) == 7", "texts", "{texts: {type: desk_fixtures.texts}}")
    assert task.grade(EVIDENCE, None).outcome == "pass"
    assert "thinkingbox" not in sys.modules
    assert not [each for each in sys.path[len(path) :] if "servers" in each]
    assert not list(checkout.rglob("desk_fixtures*.pyc"))
    other = open_checkout(shutil.copytree(checkout, tmp_path / "other")).get(task.id)
    assert "another checkout" in other.grade(EVIDENCE, None).error


def test_a_folder_of_fixtures_is_not_taken_from_another_checkout(task_with, checkout, tmp_path):
    module = "servers/desk_tools/desk_limits/refunds.py"
    (checkout / module).parent.mkdir()
    (checkout / module).write_text("def cap(): return 1")
    task = task_with("assert cap == 1", "cap", "{cap: {type: desk_limits.refunds.cap}}")
    other = shutil.copytree(checkout, tmp_path / "other")
    (other / module).write_text("def cap(): return 2")
    assert [task.grade(EVIDENCE, None).outcome for _ in range(2)] == ["pass", "pass"]
    verdict = open_checkout(other).get(task.id).grade(EVIDENCE, None)
    assert (verdict.outcome, "another checkout" in str(verdict.error)) == ("error", True)


CALLING = """
    client.set_session(x.session_id)
    client.call_json_tool("desk", "set_status", {"ticket_id": "1", "status": "solved"})
    if not judge.yesno("Look?"):
        assert "hold" in client.call_tool("desk", "list_tickets", {})
"""


def test_a_check_calls_the_servers_once_and_is_regraded_from_that(task_with, tmp_path):
    task = task_with(CALLING, "x, judge, client", CLIENT)

    def agent(observation):
        is_first = observation["messages"][-1]["role"] == "user"
        return call("set_status", ticket_id="2", status="hold") if is_first else say()

    before = tbe.evaluate(agent, task, judge="none", out=tmp_path / "run").episode(task.id)
    assert before.verdict.outcome == "ungraded"
    assert [change.key for change in before.verdict.changes] == ["2"]
    assert tbe.regrade(tmp_path / "run", agreeing_to()).episode(task.id).verdict.outcome == "pass"


def test_a_call_that_is_not_on_record_is_an_error_even_if_it_is_swallowed(task_with):
    body = """
        import contextlib
        client.set_session("a")
        with contextlib.suppress(Exception):
            client.call_tool("desk", "list_tickets", {})
    """
    verdict = task_with(body, "client", CLIENT).grade(EVIDENCE, None)
    assert (verdict.outcome, "while its session was open" in verdict.error) == ("error", True)
