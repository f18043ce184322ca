"""In a virtualenv without the extras, a run ends with how to install the one that it needs."""

import os
import shutil
import site
import subprocess
import venv
from pathlib import Path

import pytest

from tests.authoring.support import write_files
from tests.core.support import SHOP
from tests.dataset.support import HOLD, MINI
from thinkingbox_adapters.cli.extras import is_missing_extra
from thinkingbox_env.errors import missing_extra

LEFT_OUT = {"anthropic", "azure", "onnxruntime", "psycopg", "ray", "typesense"}
ON_POSTGRES = """
from thinkingbox_env import Domain
domain = Domain(instructions="", tools=[], now="2026-01-01", database="postgresql:///shop")
"""
LATE_AGENT = """
from thinkingbox_env.plugins import load_role
def act(observation):
    return load_role("agent", "anthropic:any", ())(observation)
"""


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    home = tmp_path_factory.mktemp("plain")
    venv.create(home / "venv", symlinks=True)
    (packages,) = home.glob("venv/lib/*/site-packages")
    ours = {entry.name: entry for each in site.getsitepackages() for entry in Path(each).glob("*")}
    for name in ours.keys() - LEFT_OUT:
        (packages / name).symlink_to(ours[name])
    shutil.copytree(SHOP, home / "on-postgres")
    write_files(home, {"on-postgres/domain.py": ON_POSTGRES, "late.py": LATE_AGENT})
    (server,) = shutil.copytree(MINI, home / "checkout").rglob("mcp_desk.py")
    server.write_text(f"import typesense\n{server.read_text()}")

    def run(*flags):
        command = [home / "venv/bin/python", "-m", "thinkingbox_adapters.cli", "run", *flags]
        env = os.environ | {"ANTHROPIC_API_KEY": "made-up", "PYTHONPATH": ""}
        return subprocess.run(command, cwd=home, env=env, capture_output=True, text=True)

    return run


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("extra", "flags"),
    [
        ("bench", ["--dataset", "checkout", "--task", HOLD]),
        ("postgres", ["--dataset", "on-postgres"]),
        ("ray", ["--dataset", SHOP, "--executor", "ray"]),
        ("anthropic", ["--dataset", SHOP, "--agent", "late:act"]),
    ],
)
def test_it_prints_the_install_command_and_no_table(run, extra, flags, tmp_path):
    done = run(*flags, "--out", tmp_path / "run")
    assert (done.returncode, done.stdout) == (2, "")
    assert done.stderr.count(f'pip install ".[{extra}]"') == 1
    assert "Traceback" not in done.stderr
    if extra == "bench":
        assert not (tmp_path / "run").exists()


def test_only_that_reason_to_stop_hides_the_table():
    reasons = [str(missing_extra("ray", "A cluster")), "The budget of 1 is spent.", None]
    assert list(map(is_missing_extra, reasons)) == [True, False, False]
