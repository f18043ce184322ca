"""Trajectories, right and wrong, and ways to watch a server."""

import json
import re
import subprocess
import sys
import time
from contextlib import contextmanager

import httpx

from tests.core.support import SHOP, call, say
from tests.dataset.support import HAND_OVER, HISTORY, HOLD, HOURS, MINI, RUBRIC

PATIENCE = 120
LATE = "shop/late"
MINI_TASKS = [HOLD, RUBRIC, HAND_OVER, HISTORY, HOURS]
DONE = say("That is done. <DONE>")
CREDIT = call("credit", customer_id="C-310", amount=33)
TICKET = [
    call("open_ticket", customer_id="C-310", status="hold"),
    call("tag_ticket", ticket_id="T-900001", label="late"),
]
RIGHT = [CREDIT, *TICKET, DONE]
WRONG = [call("credit", customer_id="C-310", amount=1), *TICKET, DONE]
PUT_ON_HOLD = call("set_status", ticket_id="2", status="hold")
CREDITS = [
    call("give_credit", customer="ada", amount=33.0),
    call("give_credit", customer="bo", amount=5),
]

# Name -> dataset, task, actions, outcome.
TRAJECTORIES = {
    "right": (SHOP, LATE, [say("Your email?"), call("no_such_tool"), *RIGHT], "pass"),
    "wrong value": (SHOP, LATE, WRONG, "fail"),
    "idle": (SHOP, LATE, [DONE], "fail"),
    "dataset, right": (MINI, HOLD, [PUT_ON_HOLD, DONE], "pass"),
    "dataset, extra write": (MINI, HOLD, [PUT_ON_HOLD, CREDITS[0], DONE], "fail"),
    "dataset, no judge": (MINI, RUBRIC, [*CREDITS, DONE], "ungraded"),
    "dataset, end-turn tool": (MINI, HAND_OVER, [call("hand_over")], "pass"),
    "dataset, history": (
        MINI,
        HISTORY,
        [call("set_status", ticket_id="3", status="solved"), DONE],
        "pass",
    ),
}


def in_process(dataset, task, actions, seed=0):
    from thinkingbox_env import WorkflowEnv

    with WorkflowEnv(task, dataset) as env:
        env.reset(seed=seed)
        return [env.step(action) for action in actions][-1][4]["verdict"]


def connect(server, **options):
    from thinkingbox_env import ThinkingBoxEnv

    return ThinkingBoxEnv(server.url, **{"message_timeout_s": PATIENCE, **options})


def play(server, task, actions, **reset):
    with connect(server) as env:
        env.reset(task, **reset)
        return [env.step(action) for action in actions][-1]


def http(method, url, **options):
    return httpx.request(method, url, trust_env=False, timeout=PATIENCE, **options)


def active_sessions(server):
    return http("GET", f"{server.url}/sessions").json()["active"]


def logged(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


def eventually(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline, "The condition never came to hold."
        time.sleep(0.05)


def tbenv(*arguments):
    return [sys.executable, "-m", "thinkingbox_adapters.cli", *map(str, arguments)]


@contextmanager
def listening(folder, *arguments, env=None):
    """A command that serves on a free port. The process has its `url`, and `said()`."""
    path = folder / f"{arguments[0]}-output.txt"
    with path.open("w") as output:
        command = tbenv(*arguments, "--port", 0)
        process = subprocess.Popen(command, stdout=output, stderr=output, env=env)
    try:
        process.said = path.read_text
        address = re.compile(r"http://127\.0\.0\.1:\d+(/mcp)?(?=\W)")
        eventually(lambda: address.search(process.said()) or process.poll() is not None)
        assert process.poll() is None, process.said()
        process.url = address.search(process.said()).group()
        yield process
    finally:
        process.terminate()
        process.wait(PATIENCE)
