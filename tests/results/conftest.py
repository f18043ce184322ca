import sys
from types import SimpleNamespace

import pytest

from tests.results.support import shop_run
from thinkingbox_adapters.cli import main


@pytest.fixture(scope="session")
def shop_folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("results") / "shop-run"
    shop_run(folder)
    return folder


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
