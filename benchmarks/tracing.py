"""What tracing adds to a failed episode of ThinkingBox-Bench: the reference, less its last step."""

import argparse
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median
from time import perf_counter
from typing import Any

import thinkingbox_env as tbe
from thinkingbox_env.tasks.task import Task
from thinkingbox_env.testing import play, say


def _timed(work: Callable[[], Any]) -> tuple[Any, float]:
    start = perf_counter()
    return work(), perf_counter() - start


def _seconds(task: Task) -> dict[str, float]:
    """Nothing, if the task passes without its last step."""
    end = say(task.reference_reply)
    play(task, [*task.reference, end], user="none")  # The servers are imported only once.
    fail = partial(play, task, [*task.reference[:-1], end], user="none")
    (episode, first), (_, later) = _timed(fail), _timed(fail)
    if episode.verdict.state_passed:
        return {}
    evidence = episode.evidence
    untraceable = evidence.updated(state={**evidence.state, "replay_options": None})
    traced, plain = (_timed(partial(task.grade, e, None))[1] for e in (evidence, untraceable))
    return {
        "The episode without tracing": later - (traced - plain),
        "Tracing": traced - plain,
        "Replaying the reference, once for a task": first - later,
    }


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.tracing", description=__doc__)
    parser.add_argument("dataset", type=Path, help="a checkout of ThinkingBox-Bench")
    parser.add_argument("--every", type=int, default=5, help="take every nth task")
    given = parser.parse_args()
    times = defaultdict(list)
    for task in tbe.load_tasks(given.dataset)[:: given.every]:
        for part, seconds in _seconds(task).items():
            times[part].append(seconds)
    for part, seconds in times.items():
        print(f"{part}: median {1000 * median(seconds):.0f} ms over {len(seconds)} tasks")


if __name__ == "__main__":
    main()
