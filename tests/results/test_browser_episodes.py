"""An episode of the HTML report, alone and beside another, in headless Chromium."""

import json
import shutil
from pathlib import Path
from urllib.parse import quote

import pytest
from selenium.webdriver.support.ui import Select

import thinkingbox_env as tbe
from tests.core.support import call, say
from tests.requirements.support import Desk
from tests.results.support import HOSTILE, LATE, playing
from thinkingbox_adapters.report import open_results, write_html
from thinkingbox_adapters.upstream.result_lines import to_line

RELEASED = Path(__file__).parents[1] / "release" / "format-1"
MARKED = "#conversation .entry:is(.wrong, .attempt, .flagged)"


@pytest.fixture
def refund(visit, model_report):
    def open_at(repeat, more="", width=1280):
        page = visit(model_report, f"task=desk/case0&repeat={repeat}{more}", width)
        page.one("#episode-title", f"repeat {repeat}")
        return page

    return open_at


def test_arguments_and_results_are_laid_out_with_the_wrong_field_marked(refund):
    page = refund(1)
    assert page.texts(f"{MARKED} > header") == ["Call 5 open_ticket✕ made a wrong changewrote"]
    assert page.texts("#conversation .field.wrong") == [
        'priority: "low"✕ tickets.priority should be "high"',
        'notes: "d"✕ tickets.notes should be "dented"',
    ]
    assert page.texts(".change tr.wrong") == ['✕ priority "low"', '✕ notes "d"']
    page.one("#findings button", "Go to call 5").click()
    assert page.browser.switch_to.active_element == page.one(MARKED)

    page.unfold()
    assert {'name: "Dana Whitfield"', "balance: 9.0"} < set(page.texts("details .field"))
    assert "A dent is minor." in page.texts("#conversation details .text")
    assert "<DONE>" in page.text("#conversation details pre")
    assert "There were too many requests." in page.one(".call", "injected fault: rate_limit").text
    assert "agent: 8,467 tokens in" in page.text(".facts")


@pytest.mark.thorough
def test_a_wrong_value_that_the_agent_did_not_send_is_marked_in_the_result(visit, tmp_path):
    task = Desk(tmp_path).task("reference: [open_ticket: {priority: high}]")
    page = visit(tbe.evaluate(playing([call("open_ticket"), say("<DONE>")]), task))
    page.one("#grid .cell").click()
    assert page.text("details .field.wrong") == 'priority: "low"✕ tickets.priority should be "high"'


@pytest.mark.thorough
def test_a_skipped_step_is_shown_with_the_failed_attempt_at_it(refund):
    page = refund(2)
    assert page.text(".cause").startswith(
        'Step 2 of the reference was left undone. issue_refund customer_id: "C-1" amount: 10.0'
    )
    (attempt,) = page.texts(MARKED)
    assert attempt.startswith("Call 3 issue_refund✕ failed attempt at a needed step")
    assert attempt.endswith('error: "The amount must be above zero."')


@pytest.mark.thorough
def test_a_broken_check_marks_its_call_and_an_unmet_rubric_marks_none(refund):
    page = refund(3)
    assert page.texts(f"{MARKED} > header") == ["Call 3 get_customer✕ broke a check"]
    page.one("#next").click()
    page.one(".cause", "The judge answered no to: Does the reply give the amount?")
    assert "The records are right." in page.texts("#findings > p")
    assert page.all(".call:is(.wrong, .attempt)") == []


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("repeat", "said", "source"),
    [
        (4, "No, and keep your money.", "model-labelled by openai:reviewer"),
        (5, "It was O-77315, I think.", "found by a rule"),
    ],
)
def test_the_turn_in_which_the_user_left_its_brief_is_marked(refund, repeat, said, source):
    page = refund(repeat)
    assert page.texts(f"{MARKED} .text") == [said]
    assert source in page.text(MARKED)
    page.one("#findings button", "Go to the turn").click()
    assert page.browser.switch_to.active_element == page.one(MARKED)


def test_a_failure_stands_beside_a_pass_from_where_they_part(refund):
    page = refund(1)
    Select(page.one("#partner")).select_by_visible_text("repeat 0: pass")
    assert page.text(".parting") == "They part at call 3."
    assert page.texts(".names h3") == ["repeat 1fail", "repeat 0pass"]
    assert page.text(".shared").startswith("2 calls in common")
    left, right = (page.texts(f".calls .side:nth-child({n}) :is(header, .gap)") for n in (1, 2))
    assert [text.split()[2].partition("_")[0] for text in left] == ["get", "issue", "open"]
    assert right == [
        "No such call at this point.",
        "Call 3 issue_refundwrote",
        "Call 4 open_ticketwrote",
    ]
    assert page.texts(".field.differs") == ['priority: "high"', 'notes: "dented"']
    ours, theirs = (page.one(".call", f"Call {n} open_ticket").rect for n in (5, 4))
    assert ours["x"] + ours["width"] < theirs["x"]
    assert ours["y"] < theirs["y"] + theirs["height"] and theirs["y"] < ours["y"] + ours["height"]

    page.unfold()
    spoken = [page.texts(f".words .side:nth-child({n}) .entry .text") for n in (1, 2)]
    assert (spoken[0], len(spoken[0])) == (spoken[1], 8)


@pytest.mark.thorough
def test_repeats_with_the_same_calls_part_in_what_was_said(refund):
    page = refund(4, "&beside=0")
    assert page.text(".parting") == "Their calls are the same. They part in what was said."
    assert page.texts("#beside .call") == []
    assert "That is that." in page.text(".words .side:first-child")


@pytest.mark.thorough
def test_a_pass_stands_beside_the_other_runs_failure(visit, model_report):
    page = visit(model_report, "show=better")
    assert (page.tasks(), page.texts(".tally")) == (["desk/case1"], ["4/6 (0/1)"])
    page.one("#grid .row:not([hidden]) .cell.pass").click()
    page.one("#contrast", "Beside a failure").click()
    assert page.text(".parting") == "They part at call 2."
    assert page.texts(".names h3") == ["first prompt, repeat 0pass", "second prompt, repeat 0fail"]
    assert "left undone" in page.text(".verdicts .side:last-child")


@pytest.mark.thorough
@pytest.mark.parametrize("more", ["", "&against=0"])
def test_an_episode_is_readable_on_a_phone(refund, more):
    page = refund(1, more, width=390)
    assert page.one(".cause").rect["y"] < 300
    page.unfold()
    assert page.cut_off("dialog") == []
    assert min(entry.rect["width"] for entry in page.all("dialog .entry")) > 320
    page.one("dialog button", "Go to call 5").click()
    assert 0 < page.one(".call.wrong").rect["y"] < 800


def test_text_stays_text_wherever_it_stands(visit, tmp_path):
    credit, ticket, tag = LATE.reference
    hostile = call(credit["tool_name"], customer_id=HOSTILE, **{HOSTILE: [{HOSTILE: HOSTILE}]})
    ending = {**say(f"{HOSTILE} <DONE>"), "reasoning": HOSTILE}
    scripts = [
        [hostile, call(HOSTILE), call("subscribe", email=HOSTILE), say(HOSTILE), ending],
        [credit, ticket, tag, ending],
        [tbe.ModelError(HOSTILE)],
    ]
    labels = {"name": HOSTILE, "metadata": {HOSTILE: HOSTILE}}
    run = tbe.evaluate(playing(*scripts), LATE, 3, user=lambda *_: HOSTILE, **labels)
    run = tbe.review(run, lambda *_: True)
    write_html(run, file := tmp_path / "hostile.html", against=run)
    for address in ("repeat=0", "repeat=0&against=1", "repeat=2"):
        page = visit(file, f"task={LATE.id}&{address}&table={quote(HOSTILE)}", width=390)
        page.one("dialog", '</script><script>document.title="ran"</script>')
        page.unfold()
        assert page.browser.title.endswith("thinkingbox-env")
        assert page.all("img, main script, dialog script") == []
        assert not {"\x1b", "\u202e"} & set(page.text("body"))
        assert page.cut_off("dialog") == []


@pytest.mark.thorough
def test_nothing_is_marked_in_an_imported_file(visit, model_folders, tmp_path):
    line = to_line(tbe.open_run(model_folders[0]).episode("desk/case0", 1)) | {"metadata": {}}
    (file := tmp_path / "results.jsonl").write_text(json.dumps(line))
    page = visit(open_results(file), "task=desk/case0")
    assert page.text(".cause").startswith("No call is marked: the episode was imported")
    assert (len(page.all(".call")), page.all(f"{MARKED}, #by-wrong_tool")) == (5, [])


@pytest.mark.thorough
def test_a_guess_of_the_first_release_marks_nothing(visit, tmp_path):
    run = tbe.open_run(shutil.copytree(RELEASED / "run", tmp_path / "run"))
    page = visit(run, "task=retail/late-delivery&repeat=1")
    assert page.text(".cause").startswith("No call is marked: release 0.1.0 stored only a guess")
    assert page.texts(".change tr.wrong") == ['✕ status "solved"']
    assert page.all(f"{MARKED}, .field.wrong, #by-wrong_tool") == []
