"""The page that compares runs, in headless Chromium."""

import pytest
from selenium.webdriver.common.by import By

import thinkingbox_env as tbe
from tests.results.support import HOSTILE, run_of, tasks_with
from thinkingbox_adapters.report import write_comparison_html
from thinkingbox_env.records.usage import Tokens, parse_prices

OUT_OF_SIGHT = """return [...document.querySelectorAll('td, th, .mark, .tick')].filter((node) => {
  const box = node.getBoundingClientRect();
  return box.left < 0 || box.right > document.documentElement.clientWidth;
}).length + [...document.querySelectorAll('.card')].filter((card) =>
  card.scrollWidth > card.clientWidth).length"""


def run(name, passes, price=None):
    letters = tasks_with(*["PP"] * passes, *["FF"] * (40 - passes))
    prices = parse_prices(f"{price}/0" if price else ())
    return run_of(letters, tokens={"agent": Tokens(input=10**6)}, name=name, prices=prices)


@pytest.fixture
def visit(browser, tmp_path):
    def visit(*runs, width=1280):
        write_comparison_html(tbe.compare(*runs), file := tmp_path / "compare.html")
        size = {"width": width, "height": 900, "deviceScaleFactor": 1, "mobile": False}
        browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", size)
        browser.get(file.as_uri())
        return lambda selector: browser.find_elements(By.CSS_SELECTOR, selector)

    yield visit
    browser.execute_cdp_cmd("Emulation.clearDeviceMetricsOverride", {})
    assert browser.get_log("browser") == []


@pytest.mark.parametrize("width", [pytest.param(1280, marks=pytest.mark.thorough), 390])
def test_the_page_ranks_plots_and_lists_the_tasks(visit, browser, width):
    runs = run("cheap", 10, 0.5), run("top", 40, 8), run("dear", 38, 9.5), run(HOSTILE * 2, 0)
    find = visit(*runs, width=width)
    assert "It cannot be told from dear." in find("#conclusion")[0].text
    assert [name.text for name in find("#ranking th b")][:3] == ["top", "dear", "cheap"]
    cells = [cell.text for cell in find("#ranking tr:nth-child(4) td[data-column]")]
    assert (cells[0], *cells[2:]) == ("25.0%", "25.0%", "2.00", "-", "-75.0, worse")

    (plot,), (top, dear, cheap) = find(".plot"), find(".point")
    area, last_tick = plot.rect, float(find(".tick")[-1].text)
    for point, cost, share in ((top, 8, 1), (dear, 10, 0.95), (cheap, 2, 0.25)):
        x, y = point.rect["x"] + 4 - area["x"], point.rect["y"] + 4 - area["y"]
        assert x / area["width"] == pytest.approx(cost / last_tick, abs=0.01)
        assert 1 - y / area["height"] == pytest.approx(share, abs=0.01)
    assert ["for less" in item.text for item in find(".key li")] == [False, True, False, False]
    assert "Not plotted" in find(".key li")[-1].text

    assert sum(row.is_displayed() for row in find(".tasks th[scope=row]")[24:26]) == 1
    find("#tasks summary")[0].click()
    assert find("#tasks summary")[0].text == "15 more tasks"
    assert [cell.text for cell in find(".tasks td")[-4:]] == ["2/2", "0/2", "0/2", "0/2"]
    assert browser.execute_script(OUT_OF_SIGHT) == 0
    assert (find("img, script"), browser.title) == ([], "4 runs compared · thinkingbox-env")


@pytest.mark.thorough
def test_two_runs_without_prices_are_plotted_by_their_tokens(visit):
    find = visit(run("old", 40), run("new", 20))
    assert "B is worse: a regression." in find("#conclusion")[0].text
    assert find("figcaption")[0].text == "tokens per success"
    assert "50.0% at 2,000,000" in find(".key li")[1].text
