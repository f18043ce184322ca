"""The manual's examples, as they stand, on the real frameworks. Only the model is scripted."""

import json
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

import thinkingbox_env as tbe
from tests.agents.support import CALLS, LATE
from tests.models.mock_endpoint import Fault, MockEndpoint, Reply

PAGE = (Path(__file__).parents[2] / "docs/agents.md").read_text(encoding="utf-8")
EXAMPLES = dict(re.findall(r"<!-- file: (\w+)\.py -->\n```python\n(.*?)```", PAGE, re.S))
QUESTION = "What is your order number?"
MISSING = ("get_order", {"order_id": "O-0"})


def scripted(asks_by_tool):
    """It asks, meets a tool error, and then does right in one episode and nothing in the next.

    The third meets an outage after its first tool call.
    """
    episodes = []

    def script(request):
        results = len(request.tool_results) - asks_by_tool
        if len(request.user_texts) == 1 and not request.tool_results:
            episodes.append(request)
            asking = {"calls": [("message_user", {"content": QUESTION})]}
            return Reply(**(asking if asks_by_tool else {"text": QUESTION}), input_tokens=100)
        if len(episodes) == 3 and results:
            return Fault(503, headers={"retry-after-ms": "1"})
        left = [MISSING, *(CALLS if len(episodes) == 1 else ())][results:]
        return Reply("" if left else "It is being traced. <DONE>", left[:1], input_tokens=100)

    return script


@pytest.fixture
def endpoint(tmp_path):
    with MockEndpoint(key="test-key-1") as server:
        for name, code in EXAMPLES.items():
            port = server.url.rpartition(":")[2]
            (tmp_path / f"{name}.py").write_text(code.replace("8000", port))
        yield server


def run_in(folder, endpoint, *arguments, status=0):
    quiet = {"OPENAI_AGENTS_DISABLE_TRACING": "1", "LANGSMITH_TRACING": "false"}
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    variables = os.environ | endpoint.environment() | quiet | {"PATH": path}
    done = subprocess.run(
        [sys.executable, *arguments],
        cwd=folder,
        env=variables,
        capture_output=True,
        text=True,
        timeout=600,
    )
    assert done.returncode == status, done.stdout + done.stderr


def tbenv_run(folder, endpoint, *flags):
    common = ["--task", LATE.id, "--repeat", "3", "--out", "run"]
    run_in(folder, endpoint, "-m", "thinkingbox_adapters.cli", "run", *flags, *common, status=1)
    run = tbe.open_run(folder / "run")
    verdict = run.episode(LATE.id, 2).verdict
    assert (verdict.outcome, verdict.agent_error) == ("error", False) and "503" in verdict.error
    return run


def assert_right_verdicts(run):
    episodes = list(run.episodes())[:2]
    assert [(e.verdict.outcome, e.verdict.error) for e in episodes] == [
        ("pass", None),
        ("fail", None),
    ]
    for episode in episodes:
        said = [message.content for message in episode.messages]
        assert "Order number: O-1042" in said and said[-1] == "It is being traced. <DONE>"


def test_each_example_has_at_most_fifteen_lines():
    assert len(EXAMPLES) == 6
    assert max(len(code.splitlines()) for code in EXAMPLES.values()) <= 15


@pytest.mark.parametrize("module", ["with_agents_sdk", "with_langchain", "with_pydantic_ai"])
def test_a_framework(endpoint, tmp_path, module):
    endpoint.script = scripted(asks_by_tool=False)
    run = tbenv_run(tmp_path, endpoint, "--agent", f"{module}:agent", "--episode-timeout", "300")
    assert_right_verdicts(run)
    spent = [(each.tokens["agent"].input, each.tokens["agent"].output) for each in run.episodes()]
    assert spent == [(100 * replies, 7 * replies) for replies in (3 + len(CALLS), 3, 2)]


def test_a_command(endpoint, tmp_path):
    endpoint.script = scripted(asks_by_tool=True)
    flags = shlex.split(re.search(r"^tbenv run (--agent-command .*)", PAGE, re.M)[1])
    assert_right_verdicts(tbenv_run(tmp_path, endpoint, *flags))


def test_openenvs_harness(endpoint, tmp_path):
    endpoint.script, endpoint.key = scripted(asks_by_tool=True), None
    run_in(tmp_path, endpoint, "with_harness.py")
    assert_right_verdicts(tbe.open_run(tmp_path / "runs/harness"))
    rollouts = (tmp_path / "rollouts/results.jsonl").read_text().splitlines()
    assert [json.loads(line)["reward"] for line in rollouts] == [1.0, 0.0]
