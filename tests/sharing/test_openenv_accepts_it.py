"""OpenEnv's own tools take the folder, and its server plays, away from this checkout."""

import json
import os
import re
import site
import subprocess
import sys
import venv
from contextlib import contextmanager
from pathlib import Path

import pytest
import yaml
from openenv.cli.__main__ import app
from openenv.cli.commands import push
from openenv.validation.parsers.openenv_yaml import OpenEnvYamlParser
from openenv.validation.runtime.collector import collect_runtime_evidence
from openenv.validation.runtime.contracts import load_runtime_plan
from typer.testing import CliRunner

import thinkingbox_env as tbe
from tests.authoring.support import tbenv
from tests.core.support import SHOP
from tests.openenv_adapter.support import PATIENCE, eventually, http
from tests.sharing.support import TASK
from thinkingbox_adapters.scaffold import create_domain
from thinkingbox_adapters.sharing.layout import Names, render

ROOT = Path(__file__).parents[2]
CLIENT = """
import json, sys
from openenv import AutoAction, AutoEnv
url, task, actions = sys.argv[1:]
Action = AutoAction.from_env("shop")
with AutoEnv.from_env("shop", base_url=url, token="letmein") as env:
    env.reset(task)
    print([env.step(Action(**action)) for action in json.loads(actions)][-1].reward)
print(sys.modules["thinkingbox_env"].__file__)
"""


@pytest.fixture(scope="module")
def retail(tmp_path_factory):
    folder = tmp_path_factory.mktemp("suite") / "Retail Desk"
    tbenv("package", folder, "--domain", "retail", "--allow-unauthenticated")
    return folder


def staged(folder, destination):
    """What `openenv push` would upload."""
    name, _ = push._validate_openenv_directory(folder)
    push._prepare_staging_directory(folder, name, destination, push.DEFAULT_PUSH_IGNORE_PATTERNS)
    return destination


def files_of(folder):
    paths = (path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
    return {str(path) for path in paths if "__pycache__" not in path.parts}


def reference_of(task):
    return [*task.reference, {"type": "submit_message", "content": task.reference_reply}]


@contextmanager
def serving(command, log, **options):
    with log.open("w") as output:
        process = subprocess.Popen(
            [*command, "--port", "0"], stdout=output, stderr=output, **options
        )
    try:
        port = re.compile(r"http://[\d.]+:(\d+)\s")
        eventually(lambda: port.search(log.read_text()) or process.poll() is not None)
        assert process.poll() is None, log.read_text()
        yield f"http://127.0.0.1:{port.search(log.read_text())[1]}"
    finally:
        process.terminate()
        process.wait(PATIENCE)


def test_it_validates_and_a_push_loses_nothing(packaged, retail, tmp_path):
    for folder in (packaged[0], retail):
        for flags in (["--level", "static"], ["--skip-build"]):
            result = CliRunner().invoke(app, ["validate", str(folder), *flags])
            assert result.exit_code == 0, result.output
        uploaded = staged(folder, tmp_path / folder.name)
        assert files_of(folder) - files_of(uploaded) == {".dockerignore", ".gitignore"}
        card = yaml.safe_load((uploaded / "README.md").read_text().split("---")[1])
        assert (card["sdk"], card["app_port"]) == ("docker", 8000)
        allowed = re.findall(r"^!(.*)", (folder / ".dockerignore").read_text(), re.M)
        left_out = {name.split("/")[0] for name in files_of(uploaded)} - set(allowed)
        assert left_out == {"Dockerfile", "validation"}


@pytest.mark.thorough
def test_the_dockerfiles_command_serves_an_episode(packaged, tmp_path):
    folder = staged(packaged[0], tmp_path / "src")
    venv.create(tmp_path / "venv", symlinks=True)
    python = tmp_path / "venv/bin/python"
    # The dependencies are borrowed, but not the .pth file that would find this checkout.
    (packages,) = tmp_path.glob("venv/lib/*/site-packages")
    (packages / "dependencies.pth").write_text("\n".join(site.getsitepackages()))
    pip = [python, "-m", "pip", "install", "-q", "--no-deps", "--no-index", "--no-build-isolation"]
    subprocess.run([*pip, folder], check=True)
    assert not list(packages.glob("thinkingbox*"))

    (entry,) = re.findall(r"^ENTRYPOINT (.*)", (folder / "Dockerfile").read_text(), re.M)
    env = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    env |= {"PATH": str(python.parent), "XDG_CACHE_HOME": str(tmp_path), "no_proxy": "*"}
    away = {"cwd": tmp_path, "env": env, "text": True}
    refused = subprocess.run(json.loads(entry), capture_output=True, timeout=PATIENCE, **away)
    assert (refused.returncode, "bearer token" in refused.stderr) == (2, True)

    env |= {"TBENV_TOKEN": "letmein", "TBENV_OPTIONS": "--out 'a run'"}
    create_domain(tmp_path / "shop")
    actions = reference_of(tbe.load_task(TASK, tmp_path / "shop"))
    with serving(json.loads(entry), tmp_path / "log", **away) as url:
        assert http("GET", f"{url}/health").status_code == 200
        assert http("GET", f"{url}/sessions").status_code == 401
        command = [python, "-c", CLIENT, url, TASK, json.dumps(actions)]
        played = subprocess.run(command, capture_output=True, timeout=PATIENCE, **away)
    assert played.returncode == 0, played.stderr
    reward, module = played.stdout.splitlines()[-2:]
    assert (reward, Path(module).is_relative_to(packages / "shop_env")) == ("1.0", True)
    assert tbe.open_run(tmp_path / "a run").summary().pass_at_1 == 1


@pytest.mark.thorough
def test_uvicorn_serves_the_manifests_app_to_the_validators_probe(retail, tmp_path):
    target = yaml.safe_load((retail / "openenv.yaml").read_text())["app"]
    execution = OpenEnvYamlParser().parse(retail).execution
    with serving([sys.executable, "-m", "uvicorn", target], tmp_path / "log", cwd=retail) as url:
        plan = load_runtime_plan(retail, execution)
        evidence = collect_runtime_evidence(url, plan, episode_timeout_s=PATIENCE)
        splits = http("GET", f"{url}/thinkingbox_env/splits").json()
    assert (evidence.failure_reason, execution.requires_credentials) == (None, False)
    assert [split["name"] for split in splits] == ["test", "retail"]


def test_only_a_spaces_own_page_may_call_it(monkeypatch):
    monkeypatch.setenv("SPACE_HOST", "me-shop.space.example,shop.example")
    with tbe.serve_openenv(SHOP) as server:
        statuses = [
            http("GET", f"{server.url}/sessions", headers={"Origin": origin}).status_code
            for origin in ("https://me-shop.space.example", "https://other.space.example")
        ]
    assert statuses == [200, 403]


def test_the_repositorys_own_files_keep_to_the_templates(retail):
    ours = {"python": "3.12", "source": "/src[bench]", "program": ["tbenv", "serve"]}
    assert (ROOT / "Dockerfile").read_text() == render("Dockerfile", is_open=False, **ours)
    own, written = (yaml.safe_load((f / "openenv.yaml").read_text()) for f in (ROOT, retail))
    del written["validation"]["execution"]
    assert own["validation"] == written["validation"]


@pytest.mark.parametrize("name", ["shop", "Shop-env", "my_envoy desk 2"])
def test_names_are_those_that_autoenv_derives(name):
    from openenv.auto._discovery import _create_env_info_from_package as info_of

    names = Names.of(name)
    module = names.distribution.removeprefix("openenv-").replace("-", "_")
    info = info_of(names.distribution, module, "1")
    assert (info.name, info.client_class_name) == (names.module, f"{names.classes}Env")
