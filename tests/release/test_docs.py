"""The manual's offline examples run and print what it shows, and its links lead somewhere."""

import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from tests.authoring.support import tbenv, write_files
from thinkingbox_env import limits
from thinkingbox_env.errors import ThinkingBoxError

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / f"{name}.md" for name in ("README", "CHANGELOG", "CONTRIBUTING")]
PAGES += sorted((ROOT / "docs").glob("*.md"))
BLOCK = re.compile(r"(?:<!-- (needs|file): ([^\n]*?) -->\n+)?^```(\w*)\n(.*?)^```", re.S | re.M)
SHOWN = re.compile(r"^```sh\n([^`]*)```\n+<!-- prints -->\n```text\n(.*?)^```", re.S | re.M)


def script_of(page):
    blocks = BLOCK.findall(page.read_text(encoding="utf-8"))
    return "\n".join(
        code for mark, _, language, code in blocks if language == "python" and not mark
    )


def shown_on(page):
    return SHOWN.findall(page.read_text(encoding="utf-8"))


@pytest.fixture
def folder(page, tmp_path):
    """Holds what the page tells its reader to make."""
    text = page.read_text(encoding="utf-8")
    if "`tbenv new shop`" in text:
        tbenv("new", tmp_path / "shop")
    files = {path: content for mark, path, _, content in BLOCK.findall(text) if mark == "file"}
    return write_files(tmp_path, files)


@pytest.mark.parametrize("page", list(filter(script_of, PAGES)), ids=lambda page: page.name)
def test_a_pages_examples_run(page, folder):
    script = script_of(page)
    (folder / "example.py").write_text(script, encoding="utf-8")
    done = subprocess.run(
        [sys.executable, "example.py"], cwd=folder, capture_output=True, text=True, timeout=300
    )
    assert done.returncode == 0, done.stderr
    for comments in re.findall(r"^ *print\(.*\n((?:# .*\n)+)", script, re.M):
        assert re.sub(r"(?m)^# ", "", comments) in done.stdout


def output_of(command):
    try:
        return tbenv(*shlex.split(command)[1:]).output
    except ThinkingBoxError as error:
        return str(error)


@pytest.mark.thorough
@pytest.mark.parametrize("page", list(filter(shown_on, PAGES)), ids=lambda page: page.name)
def test_a_pages_commands_print_what_it_shows(page, folder, monkeypatch):
    monkeypatch.chdir(folder)
    monkeypatch.syspath_prepend(folder)
    assert len(shown_on(page)) == page.read_text(encoding="utf-8").count("<!-- prints -->")
    for commands, shown in shown_on(page):
        *_, output = map(output_of, commands.splitlines())
        for part in shown.split("..."):
            assert " ".join(part.split()) in " ".join(output.split())


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_pages_links_lead_somewhere(page):
    prose = BLOCK.sub("", page.read_text(encoding="utf-8"))
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.M)
            anchors = [re.sub(r"[^\w -]", "", text).lower().replace(" ", "-") for text in headings]
            assert anchor in anchors, f"{path}#{anchor}"


def test_every_limit_is_documented_with_its_value():
    table = (ROOT / "docs" / "limits.md").read_text(encoding="utf-8")
    for name, value in vars(limits).items():
        if name.startswith(("MAX_", "DEFAULT_")):
            (row,) = (line for line in table.splitlines() if f"`{name}`" in line)
            assert f"| {value:,.0f}" in row or f"| {value / limits.MIB:g} MiB" in row
