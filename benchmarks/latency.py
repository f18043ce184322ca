"""Many episodes at once against a model endpoint that does nothing but take its time."""

import multiprocessing
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from multiprocessing.connection import Connection
from typing import Any

import thinkingbox_env as tbe
from benchmarks.common import (
    SEARCH,
    Row,
    Setup,
    built_in_tasks,
    require_right_states,
    seconds,
    times,
)
from benchmarks.meters import measuring
from tests.models.mock_endpoint import MockEndpoint, Reply, Request
from thinkingbox_adapters.models import model_agent

EPISODES = 128
LATENCY_SECONDS = 2.0


def concurrent_episodes(setup: Setup) -> Iterator[Row]:
    """All play one task, so that they start and end together: the hardest case."""
    for kind, tasks in (
        ("benchmark", tbe.load_tasks(setup.dataset)),
        ("built-in", built_in_tasks()),
    ):
        task = _of_median_length(tasks)
        calls = [(action["tool_name"], action["arguments"]) for action in task.reference]
        options: dict[str, Any] = {"user": "none", "judge": "none", "search": SEARCH}
        with _endpoint(calls, task.reference_reply) as url:
            agent = model_agent("openai:scripted", base_url=url)
            tbe.evaluate(agent, task, **options)
            with measuring() as cost:
                out = setup.scratch / f"latency {kind}"
                run = tbe.evaluate(agent, task, EPISODES, concurrency=EPISODES, out=out, **options)
        require_right_states(run)
        ideal = (len(calls) + 1) * LATENCY_SECONDS
        yield Row(
            f"{EPISODES} concurrent {kind} episodes, wall",
            seconds(cost.wall),
            f"latency alone {seconds(ideal)}",
            times(cost.wall, ideal),
        )


def _of_median_length(tasks: Sequence[tbe.Task]) -> tbe.Task:
    return sorted(tasks, key=lambda task: len(task.reference))[len(tasks) // 2]


@contextmanager
def _endpoint(calls: list[tuple[str, Any]], closing: str) -> Iterator[str]:
    """In a process of its own, where it does not compete for our interpreter lock."""
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    process = context.Process(target=_serve, args=(calls, closing, theirs))
    process.start()
    theirs.close()
    with ours:
        yield ours.recv()
    process.join()


def _serve(calls: list[tuple[str, Any]], closing: str, caller: Connection) -> None:
    def reply(request: Request) -> Reply:
        time.sleep(LATENCY_SECONDS)
        made = len(request.tool_results)
        return Reply(calls=[calls[made]]) if made < len(calls) else Reply(closing)

    with MockEndpoint(reply) as endpoint:  # type: ignore[no-untyped-call]
        caller.send(endpoint.base_url())
        caller.poll(None)
