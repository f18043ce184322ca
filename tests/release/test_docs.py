"""The manual's offline examples run, and its links lead somewhere."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

from thinkingbox_env import limits

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"(?:<!-- (needs|file): ([^\n]*?) -->\n+)?^```(\w*)\n(.*?)^```", re.S | re.M)


def script_of(page):
    blocks = BLOCK.findall(page.read_text(encoding="utf-8"))
    return "\n".join(
        code for mark, _, language, code in blocks if language == "python" and not mark
    )


@pytest.mark.parametrize("page", list(filter(script_of, PAGES)), ids=lambda page: page.name)
def test_a_pages_examples_run(page, tmp_path):
    for mark, path, _, content in BLOCK.findall(page.read_text(encoding="utf-8")):
        if mark == "file":
            (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / path).write_text(content, encoding="utf-8")
    (tmp_path / "example.py").write_text(script_of(page), encoding="utf-8")
    done = subprocess.run(
        [sys.executable, "example.py"], cwd=tmp_path, capture_output=True, text=True, timeout=300
    )
    assert done.returncode == 0, done.stderr
    if page.name == "README.md":
        assert f"# {done.stdout.splitlines()[0]}" in script_of(page)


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
