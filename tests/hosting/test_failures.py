import multiprocessing
import subprocess
import sys

import psutil
import pytest

from tests.hosting.support import about, eventually, has_ended
from thinkingbox_env.errors import BackendError, UsageError
from thinkingbox_env.limits import MAX_TOOL_OUTPUT_CHARACTERS

GOLDEN = {"golden": [{"status": "on-hold", "amount": 4217, "note": "two\nlines"}]}
CALLER = """
import sys
from pathlib import Path
from thinkingbox_adapters.hosting import load_servers, open_servers
from thinkingbox_env.backends.session import BackendOptions
checkout, name, pid_file = Path(sys.argv[1]), sys.argv[2], sys.argv[3]
servers = load_servers(checkout / "servers" / "servers.yaml", checkout)
group = open_servers(servers, {name: {}}, now=None, options=BackendOptions())
group.call_tool("hang", {"pid_file": pid_file})
"""


def reveals_golden(error):
    return any(value in str(error) for value in ("on-hold", "4217", "lines"))


def test_a_crash_is_reported_without_the_config_and_harms_no_other_episode(start, stdio):
    group, neighbour = start(config=GOLDEN, stdio=stdio), start()
    pid = about(group)["pid"]
    with pytest.raises(BackendError, match=r"(?s)stopped unexpectedly.*last words.*status 3") as e:
        group.call_tool("crash", {})
    assert not reveals_golden(e.value)
    assert not psutil.pid_exists(pid)
    assert neighbour.effects() == start().effects() == {"sdk": {"orders": [], "config": {}}}


def test_a_hung_server_is_ended_with_all_that_it_started(start, stdio, tmp_path):
    group = start(stdio=stdio, timeout=2)
    pid = about(group)["pid"]
    with pytest.raises(BackendError, match="no answer within 2 s"):
        group.call_tool("hang", {"pid_file": str(tmp_path / "pid")})
    assert not psutil.pid_exists(pid)
    assert eventually(lambda: not psutil.pid_exists(int((tmp_path / "pid").read_text())))
    assert about(start())["pid"] != pid


def test_a_dead_host_is_replaced(start):
    group = start()
    host = psutil.Process(about(group)["parent"])
    family = [host, *host.children()]
    host.kill()
    assert about(start())["parent"] != host.pid
    assert eventually(lambda: all(map(has_ended, family)))
    with pytest.raises(BackendError, match="stopped unexpectedly"):
        group.effects()


@pytest.mark.parametrize("name", ["sdk", "shell"])
def test_hung_servers_end_when_the_caller_is_killed(checkout, tmp_path, name):
    pid_file = tmp_path / "pid"
    with subprocess.Popen([sys.executable, "-c", CALLER, checkout, name, pid_file]) as caller:
        try:
            assert eventually(pid_file.exists)
            family = psutil.Process(caller.pid).children(recursive=True)
        finally:
            caller.kill()
    assert len(family) >= 3
    assert eventually(lambda: all(map(has_ended, family)))


def test_a_forked_caller_gets_its_own_host_and_leaves_ours_alone(start):
    ours = start()
    host = about(ours)["parent"]

    def work():
        ours.close()
        assert about(start())["parent"] != host

    worker = multiprocessing.get_context("fork").Process(target=work, daemon=True)
    worker.start()
    worker.join(120)
    assert worker.exitcode == 0
    assert about(ours)["parent"] == about(start())["parent"] == host


def test_a_refused_init_does_not_echo_the_config(start):
    with pytest.raises(BackendError, match=r"(?s)refused its initial state.*no such table") as e:
        start(config={**GOLDEN, "refuse": True})
    assert not reveals_golden(e.value)


def test_broken_effects_are_an_error_and_not_an_empty_state(start):
    with pytest.raises(BackendError, match="the ledger is torn"):
        start(config={"break_effects": True}).effects()


def test_output_is_bounded_for_the_agent_only(start):
    group = start(config={"large": "x" * (MAX_TOOL_OUTPUT_CHARACTERS + 1)})
    assert len(group.effects()["sdk"]["config"]["large"]) > MAX_TOOL_OUTPUT_CHARACTERS
    assert not group.call_tool("echo", {"value": "x", "times": MAX_TOOL_OUTPUT_CHARACTERS}).error
    with pytest.raises(BackendError, match="more than"):
        group.call_tool("echo", {"value": "x", "times": MAX_TOOL_OUTPUT_CHARACTERS + 1})


@pytest.mark.parametrize(
    ("name", "kind", "text"),
    [
        ("needs-extra", UsageError, "odata_query, needs the 'bench' extra"),
        ("absent", BackendError, "Cannot run no-such-program"),
        ("skd", UsageError, "Did you mean 'sdk'"),
    ],
)
def test_a_server_that_cannot_start_says_why(start, name, kind, text):
    with pytest.raises(kind, match=text):
        start(name)
