"""Agents that read a task's private data. They check the harness; they score no model."""

import random
from collections.abc import Callable, Iterator

from thinkingbox_env.jsondata import JsonObject
from thinkingbox_env.records.naming import looks_read_only
from thinkingbox_env.records.transcript import DONE_MARKER
from thinkingbox_env.runs.agents.slips import wrong_values
from thinkingbox_env.tasks.stand_ins import marked
from thinkingbox_env.tasks.task import Task

_SLIP_RATE = 0.25

Script = Callable[[Task, list[JsonObject], str], Iterator[JsonObject]]
"""The actions for a task, given its tools and a seed."""


def reference(task: Task, tools: list[JsonObject], seed: str) -> Iterator[JsonObject]:
    yield from task.reference
    yield marked({"type": "submit_message", "content": task.reference_reply}, task.stand_ins)


def idle(task: Task, tools: list[JsonObject], seed: str) -> Iterator[JsonObject]:
    yield {"type": "submit_message", "content": f"Done. {DONE_MARKER}"}


def noisy(task: Task, tools: list[JsonObject], seed: str) -> Iterator[JsonObject]:
    """The reference, at times with one slip: a wrong value, a skipped write or an extra write."""
    *calls, closing = reference(task, tools, seed)
    chance = random.Random(seed)
    writes = [at for at, call in enumerate(calls) if not looks_read_only(call["tool_name"])]
    if writes and chance.random() < _SLIP_RATE:
        call = calls[at := chance.choice(writes)]
        schemas = {tool["function"]["name"]: tool["function"]["parameters"] for tool in tools}
        altered = list(wrong_values(call["arguments"], schemas.get(call["tool_name"], {})))
        slips = [[], [call, call]]
        if altered:
            slips.append([marked({**call, "arguments": chance.choice(altered)[1]}, task.stand_ins)])
        calls[at : at + 1] = chance.choice(slips)
    yield from calls
    yield closing


HARNESS_AGENTS: dict[str, Script] = {"reference": reference, "idle": idle, "noisy": noisy}
