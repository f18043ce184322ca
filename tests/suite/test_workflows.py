"""What must hold for every workflow of every installed domain. Pick one with `-k NAME`."""

from contextlib import closing

import pytest

import thinkingbox_env as tbe
from tests.suite.support import TASK_IDS, make, play


@pytest.mark.parametrize("task_id", TASK_IDS)
def test_the_reference_passes_while_idling_and_memorising_fail(task_id, thorough):
    seeds = range(20) if thorough else (0, 19)
    if task_id.startswith("pharmacy/"):
        # Its episodes are several times as long as the others'.
        seeds = (0, 1, 2, 19) if thorough else (19,)
    written = tbe.load_task(task_id)
    with closing(make(written)) as env:
        for seed in seeds:
            task = written.seeded(seed)
            for actions in (task.reference, *task.alternatives):
                verdict = play(env, seed, actions, task.reference_reply)
                assert verdict["outcome"] == "pass", (seed, verdict)
            assert play(env, seed, [])["outcome"] == "fail", f"idling on seed {seed}"
        memorised = play(env, seeds[-1], written.reference, written.reference_reply)
        assert memorised["outcome"] == "fail", "the reference of seed 0 on another seed"
