import shutil
from pathlib import Path
from textwrap import dedent

import gymnasium as gym

import thinkingbox_env as tbe

SHOP = Path(__file__).parent / "shop"


def call(tool_name, **arguments):
    return {"type": "call_tool", "tool_name": tool_name, "arguments": arguments}


def say(content):
    return {"type": "submit_message", "content": content}


def write_task(tmp_path, text, name="case"):
    """A copy of the shop with one more task. Returns the folder."""
    folder = tmp_path / "shop"
    if not folder.exists():
        shutil.copytree(SHOP, folder)
    (folder / "tasks" / f"{name}.yaml").write_text(dedent(text).lstrip("\n"), encoding="utf-8")
    return folder


def task_from(tmp_path, text):
    return tbe.load_task("shop/case", write_task(tmp_path, text))


def start(task="shop/late", seed=0, **options):
    env = gym.make("thinkingbox/Workflow-v0", task=task, dataset=SHOP, **options)
    env.reset(seed=seed)
    return env


def verdict_of(task, actions, **options):
    env = start(task, **options)
    for action in actions:
        env.step(action)
    return env.step(say("Done. <DONE>"))[4]["verdict"]
