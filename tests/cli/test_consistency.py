"""What all commands have in common."""

import os
import signal
import subprocess
import sys

import pytest
import typer

from tests.core.support import SHOP
from tests.dataset.support import HOLD, MINI
from tests.openenv_adapter.support import listening
from tests.runner.support import tbenv
from thinkingbox_adapters.cli.app import app

EPISODE_FLAGS = {
    "--dataset", "--user", "--judge", "--config", "--set", "--proxy", "--search",
    "--tool-timeout", "--seed", "--faults", "--max-steps", "--clock",
}  # fmt: skip
NOTE = "The tools run here."


def flags_of(command):
    return {
        flag for each in typer.main.get_command(app).commands[command].params for flag in each.opts
    }


@pytest.fixture
def upstream_config(tmp_path):
    path = tmp_path / "config.yaml"
    path.write_text("mcp_proxy: {endpoint_url: 'no address', timeout: 45}")
    return path


@pytest.mark.parametrize("command", ["run", "play", "serve", "mcp"])
def test_each_command_that_plays_episodes_has_the_same_flags(command):
    assert flags_of(command) >= EPISODE_FLAGS


@pytest.mark.parametrize(
    "command", [["run"], ["audit"], ["doctor"], ["serve"], ["play", HOLD], ["mcp", HOLD]]
)
@pytest.mark.thorough
def test_the_tool_timeout_reaches_the_episodes_settings(command):
    done = tbenv(*command, "--dataset", MINI, "--tool-timeout", 0, stdin=subprocess.DEVNULL)
    assert (done.returncode, "tool_timeout must be seconds" in done.stderr) == (2, True)


@pytest.mark.parametrize("command", [["run", "--repeat", 1, "--task"], ["play"], ["mcp"]])
@pytest.mark.thorough
def test_the_config_flag_never_brings_its_proxy(command, upstream_config):
    arguments = [*command, HOLD, "--dataset", MINI, "--config", upstream_config]
    done = tbenv(*arguments, stdin=subprocess.DEVNULL)
    assert NOTE in done.stderr
    assert "must be a URL" not in done.stderr


@pytest.mark.thorough
def test_upstreams_variable_brings_its_proxy(tmp_path, upstream_config):
    variables = os.environ | {"OPENENV_TB_CONFIG": str(upstream_config)}
    with listening(tmp_path, "serve", "--dataset", MINI, env=variables) as server:
        assert "The tools run on the mcp_proxy" in server.said()


def test_a_closed_pipe_ends_a_command_quietly():
    reader, writer = os.pipe()
    os.close(reader)
    command = [
        sys.executable,
        "-m",
        "thinkingbox_adapters.cli",
        "list",
        "--dataset",
        SHOP,
        "--json",
    ]
    buffered = os.environ | {"PYTHONUNBUFFERED": ""}
    done = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE, env=buffered)
    os.close(writer)
    assert (done.returncode, done.stderr) == (1, b"")


def test_ctrl_c_during_the_imports_is_quiet():
    code = (
        "import signal, sys\n"
        "signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        "def interrupt(event, arguments):\n"
        "    if event == 'import' and arguments[0] == 'gymnasium':\n"
        "        signal.raise_signal(signal.SIGINT)\n"
        "sys.addaudithook(interrupt)\n"
        "from thinkingbox_adapters.cli import main\n"
        "main()"
    )
    done = subprocess.run([sys.executable, "-c", code, "list"], capture_output=True)
    assert (done.returncode, done.stderr) == (128 + signal.SIGINT, b"")


def test_a_character_that_the_output_lacks_is_escaped():
    narrow = os.environ | {"PYTHONIOENCODING": "ascii", "COLUMNS": "40"}
    assert "\\u2026" in tbenv("list", "--domain", "retail", env=narrow).stdout
