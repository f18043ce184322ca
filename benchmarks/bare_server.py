"""A tool server's own work in an episode, with no harness: the least that an episode can take."""

import asyncio
import gc
import json
import logging
import multiprocessing
import os
import runpy
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection
from typing import Any

import time_machine

from benchmarks.meters import Cost
from thinkingbox_adapters.hosting.inside import episode, memory, search
from thinkingbox_adapters.hosting.launch import Launch, prepare_launch
from thinkingbox_env.errors import BackendError

Call = tuple[str, dict[str, Any]]


@contextmanager
def bare_server(task: Any) -> Iterator[Callable[[Any, bool], Cost]]:
    """Gives what times the reference of any task that has the same server as this one.

    A fork copies each page that it first writes to. That is a cost of isolation, not the server's
    work, so with `is_copied` the pages are copied before the clock starts.
    """
    (name,) = task.server_configs
    launch = prepare_launch(name, task._world.servers.configs[name], task._world.stated_time)
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    process = context.Process(target=_serve, args=(launch, theirs))
    process.start()
    theirs.close()

    def play(task: Any, is_copied: bool) -> Cost:
        calls = [
            ("__reserved__init", {"config": task.server_configs[name]}),
            *((step["tool_name"], step["arguments"]) for step in task.reference),
            ("__reserved__geteffects", {}),
            ("__reserved__teardown", {}),
        ]
        ours.send((calls, is_copied))
        cost, is_right = ours.recv()
        ours.recv()
        if not is_right:
            raise BackendError(f"The reference of {task.id} did not pass on the bare server.")
        return cost

    with ours:
        yield play
    process.join()


def _serve(launch: Launch, caller: Connection) -> None:
    """As in a warm host, it is imported and warmed up, logs nothing, and is forked each time."""
    os.environ.update(launch.env)
    sys.path[:0] = launch.import_paths
    sys.pycache_prefix = launch.env["PYTHONPYCACHEPREFIX"]
    logging.disable()
    gc.disable()
    search.intercept_typesense()
    if launch.now:
        time_machine.travel(launch.now, tick=False).start()
    names = runpy.run_module(launch.command[-1])
    (app,) = (value for value in names.values() if isinstance(value, names["FastMCP"]))
    asyncio.run(episode.warm_up(app))
    memory.prepare_for_forks()
    with suppress(EOFError):
        while True:
            calls, is_copied = caller.recv()
            if (child := os.fork()) == 0:
                try:
                    if is_copied:
                        memory._advise(list(memory._private_memory()), memory._MADV_POPULATE_WRITE)
                    caller.send(asyncio.run(_timed(app, calls)))
                finally:
                    os._exit(0)
            os.waitpid(child, 0)
            caller.send("reaped")


async def _timed(app: Any, calls: list[Call]) -> tuple[Cost, bool]:
    cpu, started = time.process_time(), time.perf_counter()
    answers = [await episode._call(app, *call) for call in calls]
    cost = Cost(time.process_time() - cpu, time.perf_counter() - started)
    effects = json.loads(answers[-2][0])
    return cost, effects["result_db_hash"] == effects["golden_db_hash"]
