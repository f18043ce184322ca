import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

import thinkingbox_env as tbe
from tests.results.model_run import model_runs
from tests.results.support import HOSTILE, shop_run
from thinkingbox_adapters.cli import main
from thinkingbox_adapters.report import write_html


@pytest.fixture(scope="session")
def shop_folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("results") / "shop-run"
    shop_run(folder)
    return folder


@pytest.fixture(scope="session")
def model_folders(tmp_path_factory):
    with pytest.warns(UserWarning, match="flagged user"):
        return model_runs(tmp_path_factory.mktemp("model"))


@pytest.fixture(scope="session")
def model_report(model_folders):
    first, second = model_folders
    write_html(tbe.open_run(first), file := first.with_suffix(".html"), against=second)
    return file


@pytest.fixture
def visit(browser, tmp_path):
    """Opens a report's file, or the report of a run, at an address."""
    from tests.results.report_page import Page

    def visit(source, address="", width=1280):
        if not isinstance(source, Path):
            write_html(source, tmp_path / "report.html", title=HOSTILE)
            source = tmp_path / "report.html"
        return Page(browser, f"{source.as_uri()}#{address}", width)

    yield visit
    # A script error, a blocked script and a blocked request would each be logged.
    assert browser.get_log("browser") == []


@pytest.fixture
def tbenv(monkeypatch, capsys):
    """The real entry point, in this process."""

    def invoke(*arguments):
        monkeypatch.setattr(sys, "argv", ["tbenv", *map(str, arguments)])
        with pytest.raises(SystemExit) as stop:
            main()
        out, err = capsys.readouterr()
        return SimpleNamespace(status=stop.value.code, out=out, err=err)

    return invoke
