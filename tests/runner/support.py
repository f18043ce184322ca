"""Agents and judges for the shop's `late` task, importable by name from a subprocess."""

import os
import subprocess
import sys
import time
from pathlib import Path

import thinkingbox_env as tbe
from tests.core.support import SHOP, call, say, write_task

ROOT = Path(__file__).parents[2]
LATE = tbe.load_task("shop/late", SHOP)
SUBSCRIBE = "query: Hi\nreference: [subscribe: {email: a@b.c}]\n"


def many_tasks(tmp_path, count, extra=""):
    for number in range(count):
        folder = write_task(tmp_path, SUBSCRIBE + extra, f"case{number}")
    return tbe.load_tasks(folder, task="shop/case*")


def subscriber(observation):
    tbe.report_usage(1000, 100)
    if observation["messages"][-1]["role"] == "user":
        return call("subscribe", email="a@b.c")
    return say("Subscribed. <DONE>")


def slow_subscriber(observation):
    time.sleep(0.03)
    if observation["messages"][-1]["role"] == "user":
        with Path(os.environ["STARTS_LOG"]).open("a") as log:
            log.write("x")
    return subscriber(observation)


def agreeable_judge(text, question):
    return True


def start_tbenv(*arguments, **options):
    command = [sys.executable, "-m", "thinkingbox_adapters.cli", *map(str, arguments)]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    return subprocess.Popen(command, cwd=ROOT, **pipes, **options)


def tbenv(*arguments, **options):
    process = start_tbenv(*arguments, **options)
    stdout, stderr = process.communicate(timeout=300)
    assert "Traceback" not in stderr
    return subprocess.CompletedProcess(arguments, process.returncode, stdout, stderr)
