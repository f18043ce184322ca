"""The HTML report in headless Chromium."""

import pytest
from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.ui import Select, WebDriverWait

import thinkingbox_env as tbe
from tests.results.support import HOSTILE, LATE, run_of
from thinkingbox_adapters.report import write_html


class Page:
    def __init__(self, browser):
        self.browser = browser

    def all(self, selector):
        return self.browser.find_elements(By.CSS_SELECTOR, selector)

    def one(self, selector, containing=""):
        def find(_):
            return next((node for node in self.all(selector) if containing in node.text), None)

        return WebDriverWait(self.browser, 15, 0.05).until(find)

    def press(self, *keys):
        webdriver.ActionChains(self.browser).send_keys(*keys).perform()

    def tasks(self):
        names = self.all(".row:not([hidden]) [role=rowheader]")
        return [name.get_property("textContent") for name in names]


@pytest.fixture
def visit(browser, tmp_path):
    def visit(run):
        write_html(run, file := tmp_path / "report.html", title=HOSTILE)
        browser.get(file.as_uri())
        page = Page(browser)
        page.one("#count", "task")
        return page

    yield visit
    # A script error, a blocked script and a blocked request would each be logged.
    assert browser.get_log("browser") == []


def test_filters(visit):
    page = visit(run_of({"a/flaky": "PF", "a/never": "FF", "b/good": "PP", "b/open": "U-"}))
    assert "6 of 8 episodes graded" in page.one("#incomplete").text
    for choice in ("flaky", "never", "open"):
        Select(page.one("#show")).select_by_value(choice)
        assert [task[2:] for task in page.tasks()] == [choice]
    Select(page.one("#show")).select_by_value("")
    Select(page.one("#domain")).select_by_value("b")
    assert page.tasks() == ["b/good", "b/open"]
    page.one("#search").send_keys("GOO")
    assert (page.tasks(), page.one("#count").text) == (["b/good"], "1 of 4 tasks")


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
    assert "HTTP 503" in page.one("#state").text
    page.one("#previous").send_keys(Keys.ENTER)
    page.one("#episode-title", "a/2, repeat 19")
    page.press(Keys.ESCAPE)
    assert page.one(".cell:focus[title^='repeat 19']").accessible_name == "repeat 19: pass"


def test_an_episode_marks_the_wrong_step_and_keeps_text_as_text(visit, shop_folder):
    page = visit(tbe.open_run(shop_folder))
    Select(page.one("#kind")).select_by_value("check")
    assert page.tasks() == []
    Select(page.one("#kind")).select_by_value("wrong_value")
    page.one("#grid .cell.fail").click()
    step = page.one("#conversation .call.wrong", "made a wrong change")
    assert "amount: 34.0" in step.text
    assert page.all("#conversation .call.wrong") == [step]
    assert "34.0" in page.one("#state .change tr.wrong", "balance").text
    page.one("#state button", "Go to call 1").click()
    assert page.browser.switch_to.active_element == step
    page.one("#conversation summary", "System message").click()
    page.one("#conversation details[open] pre", "<DONE>")

    assert '</script><script>document.title="ran"</script>' in page.one("#conversation").text
    assert page.browser.title.endswith("thinkingbox-env")
    assert page.all("img, main script, dialog script") == []


def test_an_injected_fault_is_marked(visit):
    page = visit(tbe.evaluate("reference", LATE, faults=1.0))
    page.one("#grid .cell").click()
    assert page.one("#conversation .call .tag", "injected fault").is_displayed()
