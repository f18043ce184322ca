"""The HTML report's figures, counts, filters and addresses, in headless Chromium."""

import re

import pytest
from selenium.webdriver.common.keys import Keys

import thinkingbox_env as tbe
from tests.core.support import call, say
from tests.results.support import HOSTILE, LATE, playing, run_of
from thinkingbox_env.records.usage import Tokens, parse_prices

REFUND, MOVE = "desk/case0", "desk/case1"


def episodes(refund="", move=""):
    return [(REFUND, int(n)) for n in refund] + [(MOVE, int(n)) for n in move]


def followed_counts(page):
    """Each count under Failures, by its list and label, with the episodes that it leads to."""
    page.unfold()
    script = """const link = arguments[0];
    return [link.closest(".card").id, link.children[0].textContent, link.children[1].textContent]"""
    found = {}
    for link in page.all("#failures a.share"):
        head, label, count = page.browser.execute_script(script, link)
        page.follow(link)
        found[head.removeprefix("by-"), label] = picked = page.picked()
        assert len(picked) == int(count), (head, label)
    return found


def test_every_count_under_failures_leads_to_exactly_its_episodes(visit, model_report):
    page = visit(model_report, "q=nothing&outcome=pass")
    found = followed_counts(page)
    known = {
        ("kind", "missing effect"): episodes("25", "4"),
        ("kind", "wrong value"): episodes("1", "5"),
        ("kind", "failed check"): episodes("3"),
        ("kind", "unmet rubric"): episodes("4"),
        ("traced", "a step left undone"): episodes("25", "4"),
        ("finished", "and made a write"): episodes("1234", "5"),
        ("table", "tickets"): episodes("15"),
        ("field", "tickets.priority"): episodes("1"),
        ("wrong_tool", "update_customer"): episodes(move="5"),
        ("skipped", "issue_refund"): episodes("25"),
        ("broke_check", "get_customer"): episodes("3"),
        ("tool_error", "issue_refund"): episodes("2"),
        ("fault", "transient"): episodes(move="45"),
    }
    assert {key: found[key] for key in known} == known
    assert {head for head, _ in found} == {head for head, _ in known}

    page.one("#failures a", "7 failed episodes").click()
    assert page.picked() == episodes("12345", "45")
    page.one("#by-skipped a", "issue_refund").click()
    assert page.text(".chosen").startswith("2 episodes in 1 of 2 tasks Steps left undone: issue_")
    page.one("#grid .cell:not(.out)").click()
    page.one("#position", "1 of 2")
    page.one("#next").click()
    page.one("#episode-title", "repeat 5")


@pytest.mark.thorough
def test_the_counts_of_a_run_of_the_suite_lead_to_their_episodes(visit):
    run = tbe.evaluate("noisy", tbe.load_tasks()[::4], 3, faults=0.15)
    failed = {(e.task, e.repeat) for e in run.summaries() if e.verdict.outcome == "fail"}
    found = followed_counts(visit(run))
    assert len(found) > 25
    assert set().union(*found.values()) == failed


@pytest.mark.thorough
def test_any_name_of_a_tool_leads_to_its_episodes_and_a_cut_list_says_how_many_more(visit):
    odd = ["", "a&outcome=pass", "a+b %41#", HOSTILE, "x" * 500]
    names = [*odd, *(f"y{number:03}" for number in range(200))]
    scripts = [[*map(call, odd), say("<DONE>")], [*map(call, names), say("<DONE>")]]
    page = visit(tbe.evaluate(playing(*scripts), LATE, 2, max_steps=300), width=390)
    assert len(page.texts("#by-tool_error a")) == 6
    assert page.text("#by-tool_error summary") == "and 199 more"
    for link in page.all("#by-tool_error a")[: len(odd)]:
        page.follow(link)
        assert (len(page.picked()), page.address.count("&")) == (2, 1)
    page.unfold()
    assert len(page.texts("#by-tool_error a")) == 200
    assert page.text("#by-tool_error details p").startswith("and 5 more")
    assert page.cut_off("main") == []
    assert page.browser.title.endswith("thinkingbox-env")
    assert page.all("img, main script") == []


def test_search_covers_tasks_tables_fields_and_tools(visit, model_report):
    page = visit(model_report)
    for words, expected in {
        "CASE1": episodes(move="012345"),
        "refunds": episodes("25"),
        "priority": episodes("1"),
        "get_date": episodes("1"),
        "case0 tickets": episodes("15"),
        "nothing": [],
    }.items():
        page.one("#search").send_keys(Keys.CONTROL, "a", Keys.NULL, words)
        assert page.picked() == expected, words
    page.browser.back()
    page.until(lambda: len(page.picked()) == 12)


def test_filters_of_tasks(visit):
    page = visit(run_of({"a/flaky": "PF", "a/never": "FF", "b/good": "PP", "b/open": "U-"}))
    assert "6 of 8 episodes graded" in page.text("#incomplete")
    for choice in ("flaky", "never", "open"):
        page.choose("show", choice)
        assert [task[2:] for task in page.tasks()] == [choice]
    page.one("#failures a", "1 task").click()
    assert page.tasks() == ["a/flaky"]
    page.one("#domains a", "b").click()
    assert (page.tasks(), page.text("#count")) == (["b/good", "b/open"], "2 of 4 tasks")


def test_filters_and_episodes_survive_a_reload_and_back_closes_an_episode(visit, model_report):
    page = visit(model_report)
    page.one("#search").send_keys("customer")
    page.one("#by-table a", "tickets").click()
    page.choose("fault", "none")
    filters = page.address
    page.reload()
    assert (page.picked(), page.one("#fault").get_property("value")) == (episodes("5"), "none")

    page.one("#grid .cell:not(.out)").click()
    page.one("#contrast", "Beside a pass").click()
    page.one(".parting")
    assert page.address == f"{filters}&task={REFUND}&repeat=5&against=0"
    page.reload()
    assert "second prompt, repeat 0" in page.text("#beside .names")
    page.browser.back()
    page.until(lambda: not page.open_episode())
    assert (page.address, page.picked()) == (filters, episodes("5"))
    page.browser.forward()
    page.one("#episode-title", "repeat 5")
    page.one("#close").click()
    page.until(lambda: page.address == filters and not page.open_episode())
    page.browser.back()
    page.until(lambda: page.picked() == episodes("15"))


def test_forward_straight_after_back_keeps_the_episode(visit, model_report):
    page = visit(model_report, f"task={MOVE}&repeat=4")
    page.one("#episode-title", "repeat 4")
    # The browser tells of a closed dialog later. Here Forward arrives just before that.
    page.browser.execute_script("""
        addEventListener("close", () => {
          history.pushState({ overList: true }, "", window.episodeAddress);
          dispatchEvent(new PopStateEvent("popstate"));
          window.hasGoneForward = true;
        }, { capture: true, once: true });
        window.episodeAddress = location.hash;
        history.back();
    """)
    page.until(lambda: page.browser.execute_script("return window.hasGoneForward"))
    page.one("#episode-title", "repeat 4")
    page.press(Keys.ESCAPE)
    page.until(lambda: not page.address and not page.open_episode())


@pytest.mark.thorough
def test_back_closes_an_episode_that_was_opened_by_its_address(visit, model_report):
    page = visit(model_report, f"task={MOVE}&repeat=4")
    page.one("#episode-title", f"{MOVE}, repeat 4")
    page.browser.back()
    page.until(lambda: not page.open_episode())
    assert len(page.picked()) == 12

    page.browser.get(f"{model_report.as_uri()}#task={MOVE}&repeat=6")
    assert "does not hold the episode" in page.text("#lost")
    assert not page.open_episode()


def test_the_head_counts_and_explains_injected_faults(visit, model_report):
    page = visit(model_report)
    assert page.text("header #faults").startswith("Tool faults were injected.")
    page.one("#faults summary").click()
    assert "transient: The service was unavailable. Nothing was written" in page.text("#faults")
    for words, expected in {
        "7 of 12 episodes": episodes("1", "012345"),
        "3 of 7 failures": episodes("1", "45"),
        "2 failures": episodes(move="45"),
    }.items():
        page.one("#faults a", words).click()
        assert page.picked() == expected
    page.choose("fault", "none")
    assert page.picked() == episodes("2345")


def test_the_head_gives_a_second_figure_without_flagged_users(visit, model_report):
    page = visit(model_report)
    notice = page.text("header #user-faults")
    assert "2 of 12 episodes (1 for an id or amount, 1 model-labelled)" in notice
    assert "Without them pass@1 is 45.8%" in notice
    page.one("#user-faults a", "1 model-labelled").click()
    assert page.picked() == episodes("4")
    page.one("#user-faults a", "2 flagged").click()
    assert page.picked() == episodes("45")
    page.choose("user", "none")
    page.choose("outcome", "fail")
    assert page.picked() == episodes("123", "45")


def test_each_figure_says_what_it_is(visit, model_report, model_folders):
    page = visit(model_report)
    one, any_, all_, finished, cost = page.texts(".figure")
    assert re.match(r"pass@1 41.7% 95% interval \d.*one try passes, as a mean over 2 tasks", one)
    assert any_.startswith("pass@6 100.0% The chance that at least one of 6 tries passes")
    assert all_.startswith("passed-all-6 0.0% The chance that every one of 6 tries passes")
    assert finished.startswith("looked finished 71.4% In 5 of 7 failed episodes the agent wrote")
    amount = tbe.open_run(model_folders[0]).summary().cost.per_success
    assert cost.startswith(f"cost per success {amount:.4f} What a round of the tasks costs")
    assert all(f"Tokens, {role}:" in page.text(".pair") for role in ("agent", "user", "judge"))
    page.one(".figure a").click()
    assert len(page.picked()) == 5


USED = {"agent": Tokens(input=10)}


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("letters", "more", "reasons"),
    [
        ("P", {}, ["two episodes of every task", "no episode failed", "No tokens were counted"]),
        ("FF", {"tokens": USED}, ["--price"]),
        ("FF", {"tokens": USED, "prices": parse_prices("1/1")}, ["No episode passed"]),
        ("--", {}, ["No episode was run", "no episode failed", "No tokens were counted"]),
    ],
)
def test_a_missing_figure_says_why(visit, letters, more, reasons):
    page = visit(run_of({"a/1": letters}, **more))
    missing = [text for text in page.texts(".figure dd") if text.startswith("-")]
    assert all(reason in text for reason, text in zip(reasons, missing, strict=True))
    assert page.all("#faults, #fault, #user-faults, #user") == []


@pytest.mark.thorough
def test_no_column_is_hidden_on_a_phone(visit, model_report):
    page = visit(model_report, width=390)
    page.unfold()
    assert page.cut_off("main") == []
    script = "return getComputedStyle(arguments[0], '::before').content"
    heads = [page.browser.execute_script(script, cell) for cell in page.all("#domains td")]
    assert heads == ['"tasks"', '"pass@1"', '"95% interval"', '"pass@6"', '"passed-all-6"']
    assert (len(page.texts("#domains td")), len(page.texts("#grid .cell"))) == (5, 12)

    name = "a_long_domain_of_the_benchmark_v1/a_long_file_of_tasks.py:test_case_ST030_001"
    page = visit(run_of({name: "PF" * 10, "b/1": "F" * 20}), width=390)
    assert (page.cut_off("main"), len(page.texts("#grid .cell"))) == ([], 40)


def test_outcomes_differ_by_more_than_colour(visit):
    page = visit(run_of({"a/1": "PFUE-"}))
    script = "return getComputedStyle(arguments[0], '::before').content"
    cells = page.all("#grid .cell")
    assert len({page.browser.execute_script(script, cell) for cell in cells}) == 5
    assert len({cell.accessible_name.partition(":")[2] for cell in cells}) == 5


def test_the_keyboard_reaches_an_episode_in_a_later_chunk_and_comes_back(visit):
    page = visit(run_of({"a/1": "P" * 21, "a/2": "P" * 20 + "E"}))
    page.one("#kind").send_keys(Keys.TAB)
    page.press(Keys.ARROW_DOWN, Keys.END, Keys.ENTER)
    page.one("#episode-title", "a/2, repeat 20")
    assert "HTTP 503" in page.text("#state")
    page.one("#previous").send_keys(Keys.ENTER)
    page.one("#episode-title", "a/2, repeat 19")
    page.press(Keys.ESCAPE)
    assert page.one(".cell:focus[title^='repeat 19']").accessible_name == "repeat 19: pass"
