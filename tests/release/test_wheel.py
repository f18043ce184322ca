"""The built wheel works away from the checkout, where an editable install would hide omissions."""

import json
import os
import site
import subprocess
import sys
import venv
import zipfile
from pathlib import Path

import pytest

import thinkingbox_env as tbe

ROOT = Path(__file__).parents[2]
PACKAGES = ("thinkingbox_env", "envs/thinkingbox_suite", "adapters/thinkingbox_adapters")
SERVED_EPISODE = """
import thinkingbox_env as tbe
with tbe.serve_openenv(domain="retail") as server, tbe.ThinkingBoxEnv(server.url) as env:
    env.reset("retail/late-delivery")
    for action in tbe.load_task("retail/late-delivery").reference:
        env.call_tool(action["tool_name"], action["arguments"])
    print(env.submit_message("On hold. <DONE>").reward, tbe.__file__)
"""


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    """Built through the source archive, as a published one would be."""
    folder = tmp_path_factory.mktemp("dist")
    command = [sys.executable, "-m", "build", "--no-isolation", "--outdir", folder, ROOT]
    subprocess.run(command, check=True, capture_output=True)
    return next(folder.glob("*.whl"))


@pytest.fixture(scope="module")
def installed(wheel, tmp_path_factory):
    """Runs a program of a new virtualenv, which has the wheel and borrows only our dependencies."""
    home = tmp_path_factory.mktemp("elsewhere")
    venv.create(home / "venv")
    programs = home / "venv" / "bin"
    pip = [sys.executable, "-m", "pip", "--python", programs / "python"]
    subprocess.run([*pip, "install", "-q", "--no-deps", "--no-index", wheel], check=True)
    # A folder listed this way is searched, but its own .pth files, the editable one too, are not.
    (packages,) = home.glob("venv/lib/*/site-packages")
    (packages / "dependencies.pth").write_text("\n".join(site.getsitepackages()))

    def run(program, *arguments):
        environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
        command = [programs / program, *arguments]
        done = subprocess.run(command, cwd=home, env=environment, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stdout

    return run, home


def test_the_wheel_holds_every_file_of_the_packages(wheel):
    expected = {
        path.relative_to((ROOT / package).parent).as_posix()
        for package in PACKAGES
        for path in (ROOT / package).rglob("*")
        if path.is_file() and "__pycache__" not in path.parts
    }
    with zipfile.ZipFile(wheel) as archive:
        assert {name for name in archive.namelist() if ".dist-info/" not in name} == expected


def test_the_main_job_and_the_html_report_work(installed):
    run, home = installed
    summary = json.loads(run("tbenv", "run", "--agent", "reference", "--out", "run", "--json"))
    assert summary["state_passed"] == summary["tasks"] >= 100
    assert "sqlalchemy" not in str(tbe.open_run(home / "run").manifest.helpers)
    run("tbenv", "report", "run", "--html", "report.html")
    assert "Harness check" in (home / "report.html").read_text(encoding="utf-8")


def test_the_openenv_server_works(installed):
    run, home = installed
    reward, module = run("python", "-c", SERVED_EPISODE).split()
    assert (reward, Path(module).is_relative_to(home)) == ("1.0", True)
