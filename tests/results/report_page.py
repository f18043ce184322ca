"""The HTML report in a browser, as its tests read it."""

from selenium import webdriver
from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.ui import Select, WebDriverWait

_SHOWN = "[...document.querySelectorAll(arguments[0])].filter((node) => node.checkVisibility())"
_PICKED = """
return [...document.querySelectorAll(".row:not([hidden])")].flatMap((row) =>
  [...row.querySelectorAll(".cell")].flatMap((cell, repeat) =>
    cell.matches(".out") ? [] : [[row.firstChild.textContent, repeat]]))
"""
# The one-line preview of a folded text is cut short on purpose.
_CUT_OFF = f"""
return {_SHOWN}.filter((node) => !node.closest("summary, svg")).filter((node) => {{
  const {{ left, right }} = node.getBoundingClientRect();
  const clips = getComputedStyle(node).overflowX !== "visible" && !node.matches("select, input");
  return left < 0 || right > innerWidth || (clips && node.scrollWidth > node.clientWidth);
}}).map((node) => node.outerHTML.slice(0, 120))
"""


class Page:
    def __init__(self, browser, url, width):
        self.browser = browser
        size = {"width": width, "height": 844, "deviceScaleFactor": 1, "mobile": False}
        browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", size)
        # A change of the fragment alone would not load the page anew.
        browser.get("about:blank")
        browser.get(url)
        self.one("#count", "task")

    @property
    def address(self):
        return self.browser.current_url.partition("#")[2]

    def until(self, condition):
        wait = WebDriverWait(self.browser, 60, 0.02, [StaleElementReferenceException])
        return wait.until(lambda _: condition())

    def all(self, selector):
        return self.browser.find_elements(By.CSS_SELECTOR, selector)

    def one(self, selector, containing=""):
        script = f"return {_SHOWN}.find((node) => node.innerText.includes(arguments[1]))"
        return self.until(lambda: self.browser.execute_script(script, selector, containing))

    def texts(self, selector):
        script = f"return {_SHOWN}.map((node) => node.innerText.replace(/\\s+/g, ' ').trim())"
        return self.browser.execute_script(script, selector)

    def text(self, selector):
        self.one(selector)
        return " ".join(self.texts(selector))

    def press(self, *keys):
        webdriver.ActionChains(self.browser).send_keys(*keys).perform()

    def choose(self, menu, value):
        Select(self.one(f"#{menu}")).select_by_value(value)

    def reload(self):
        self.browser.refresh()
        self.one("#count", "task")

    def unfold(self):
        self.browser.execute_script(f"{_SHOWN}.forEach((node) => (node.open = true))", "details")
        self.until(lambda: not self.all("details[open]:has(> summary:only-child)"))

    def follow(self, link):
        """Quicker than the driver's click, which matters for hundreds of links."""
        self.browser.execute_script("arguments[0].click()", link)

    def tasks(self):
        return self.texts(".row [role=rowheader]")

    def picked(self):
        """The task and repeat of each cell that the filters leave marked."""
        return [tuple(each) for each in self.browser.execute_script(_PICKED)]

    def open_episode(self):
        return self.texts("#episode-title")

    def cut_off(self, within):
        """What lies outside the window, or would have to be scrolled sideways."""
        return self.browser.execute_script(_CUT_OFF, f"{within}, {within} *")
