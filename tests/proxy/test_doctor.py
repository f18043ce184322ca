import json
import shutil
import subprocess

from tests.dataset.support import MINI
from tests.proxy.support import TBENV
from tests.search.support import dead_url
from thinkingbox_adapters.cli.model_options import choose_roles
from thinkingbox_adapters.health import probe_all
from thinkingbox_env.backends.session import BackendOptions


def outcomes(dataset, roles=None, **options):
    probes = probe_all(dataset, BackendOptions(**options), roles or {})
    assert all(probe.detail and bool(probe.remedy) != probe.ok for probe in probes)
    return {probe.name: probe.ok for probe in probes}


def test_probes_name_what_is_down(proxy, tmp_path):
    assert outcomes(MINI, proxy=proxy) == {"data": True, "proxy": True, "tools:desk": True}
    assert outcomes(tmp_path / "missing") == {"data": False}
    broken = shutil.copytree(MINI, tmp_path / "broken")
    (broken / "servers" / "desk_tools" / "desk_tools" / "mcp_desk.py").write_text("1 / 0")
    assert outcomes(broken) == {"data": True, "tools:desk": False}


def test_the_command_prints_the_probes_and_fails_with_them(proxy):
    command = [*TBENV, "doctor", "--dataset", MINI, "--proxy"]
    well = subprocess.run([*command, proxy], capture_output=True, text=True)
    assert (well.returncode, "tools:desk" in well.stdout) == (0, True)
    with dead_url() as url:
        ill = subprocess.run([*command, url, "--json"], capture_output=True, text=True)
    report = json.loads(ill.stdout)
    assert (ill.returncode, report["ok"]) == (1, False)
    assert [probe["name"] for probe in report["probes"] if not probe["ok"]] == ["proxy"]


def test_a_model_that_does_not_answer_is_named(tmp_path):
    with dead_url() as url:
        settings = [f"judge.base_url={url}", "judge.api_key=secret-key", "judge.retries=0"]
        roles, _ = choose_roles(None, settings, judge="openai:any", user="scripted")
        assert outcomes(tmp_path, roles) == {"data": False, "judge": False}
