import json
import os
import signal
import subprocess
import sys
import threading
import time
from functools import partial

import psutil
import pytest

import thinkingbox_env as tbe
from tests.core.support import SHOP, write_task
from tests.dataset.support import HOLD, MINI
from tests.executors.support import (
    die_once,
    meet,
    outcomes,
    results,
    subscriber_that,
    worker_ids,
)
from tests.hosting.support import eventually, has_ended
from tests.runner.support import LATE, ROOT, SUBSCRIBE, many_tasks, start_tbenv
from thinkingbox_env.episode.settings import EpisodeSettings
from thinkingbox_env.runs.executors import choice
from thinkingbox_env.runs.executors.pool import WorkerPool
from thinkingbox_env.runs.executors.shipping import Receiver
from thinkingbox_env.runs.jobs import Plan, PlayJob, run_job


def test_results_equal_those_of_threads_and_no_process_is_left():
    before = set(psutil.Process().children(recursive=True))
    options = {"repeat": 12, "seed": 3, "vary": True, "faults": 0.1}
    run = tbe.evaluate("noisy", LATE, executor="processes", **options)
    assert results(run) == results(tbe.evaluate("noisy", LATE, executor="threads", **options))
    assert set(outcomes(run)) == {"pass", "fail"}
    assert set(psutil.Process().children(recursive=True)) <= before


def test_a_worker_runs_many_at_once_and_its_death_loses_none_of_them(tmp_path):
    (room := tmp_path / "room").mkdir()
    agent = subscriber_that(lambda: (meet(room, 8), die_once(tmp_path / "died")))
    run = tbe.evaluate(agent, many_tasks(tmp_path, 2), 8, executor="processes", concurrency=8)
    assert outcomes(run) == ["pass"] * 16
    assert (tmp_path / "died").exists()
    assert os.getpid() not in worker_ids(run)


@pytest.mark.thorough
def test_an_episode_that_kills_every_worker_is_an_error(tmp_path):
    agent = subscriber_that(lambda: os._exit(7))
    (episode,) = tbe.evaluate(agent, many_tasks(tmp_path, 1), executor="processes").episodes()
    assert episode.verdict.error == "A worker process died (exit status 7)."


def test_a_task_that_kills_its_worker_costs_its_neighbours_no_result(tmp_path):
    (room := tmp_path / "room").mkdir()
    write_task(tmp_path, SUBSCRIBE.replace("Hi", "Die"), "case-deadly")
    harmless = subscriber_that(lambda: time.sleep(0.3))

    def agent(observation):
        meet(room, 8)
        return (
            os._exit(7) if observation["messages"][2]["content"] == "Die" else harmless(observation)
        )

    run = tbe.evaluate(agent, many_tasks(tmp_path, 7), executor="processes", concurrency=8)
    assert outcomes(run) == ["error"] + ["pass"] * 7
    replaced = [attempt.task for attempt in run.superseded()]
    assert replaced.count("shop/case-deadly") == 2 and len(set(replaced)) == len(replaced) - 1 > 1
    assert run.summary().replaced == {"A worker process died (exit status 7).": len(replaced)}


def test_repeats_of_a_task_stay_on_one_worker(tmp_path):
    settings, in_step, seen = EpisodeSettings(), threading.Barrier(2, timeout=60), []
    submitted = threading.Event()

    class InThisProcess(Receiver):
        def wait_until_ready(self):
            submitted.wait()

        def run(self, ticket):
            outcome = super().run(ticket)
            seen.append((outcome.result.task, self))
            in_step.wait()
            return outcome

        def stop(self):
            pass

    tasks = many_tasks(tmp_path, 4)
    jobs = [PlayJob(task, Plan(settings), n) for task in tasks for n in range(5)]
    pool = WorkerPool(InThisProcess, workers=2, concurrency=2)
    futures = [pool.submit(job) for job in jobs]
    submitted.set()
    assert [f.result().result.verdict for f in futures] == [run_job(j).result.verdict for j in jobs]
    pool.close()
    assert len(set(seen)) == len(tasks)


@pytest.mark.parametrize(
    ("agent", "judge", "episodes", "concurrency", "expected"),
    [
        ("reference", None, 100_000, None, ("processes", 8)),
        ("reference", None, 700, None, ("processes", 3)),
        ("reference", None, 300, None, ("threads", None)),
        ("reference", None, 100_000, 1, ("threads", 1)),
        ("reference", print, 100_000, None, ("threads", None)),
        (print, None, 100_000, 4, ("threads", 4)),
    ],
)
def test_only_a_big_scripted_run_gets_processes_unasked(
    monkeypatch, agent, judge, episodes, concurrency, expected
):
    monkeypatch.setattr(choice, "usable_cores", lambda: 8)
    plan = Plan(EpisodeSettings(judge=judge), agent)
    assert choice.default_executor(plan, episodes, concurrency) == expected


def test_a_script_needs_no_main_guard_and_may_hold_its_own_noisy_agent(tmp_path):
    script = tmp_path / "script.py"
    script.write_text(f"""
import asyncio, thinkingbox_env as tbe
print("began")
def agent(observation):
    print("thinking")
    return {{"type": "finish"}}
async def cell():
    return tbe.evaluate(agent, tbe.load_tasks({str(SHOP)!r}), 2, executor="processes")
print([episode.verdict.outcome for episode in asyncio.run(cell()).summaries()])
""")
    environment = {**os.environ, "PYTHONPATH": str(ROOT)}
    printed = subprocess.check_output([sys.executable, script], text=True, env=environment)
    assert printed.splitlines() == ["began", "['fail', 'fail']"]


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGKILL])
def test_no_worker_or_server_outlives_the_command(tmp_path, number):
    arguments = ["--dataset", MINI, "--task", HOLD, "--agent", "reference", "--repeat", 20_000]
    arguments += ["--executor", "processes", "--concurrency", 1, "--out", tmp_path, "--json"]
    process = start_tbenv("run", *arguments, start_new_session=True)

    def has_stored_one():
        assert process.poll() is None, process.communicate()
        try:
            return any(tbe.open_run(tmp_path).summaries())
        except tbe.ThinkingBoxError:
            return False

    assert eventually(has_stored_one, 120)
    family = psutil.Process(process.pid).children(recursive=True)
    assert len(family) >= 3  # The worker, and a host with its guard.
    os.killpg(process.pid, number)
    stdout, stderr = process.communicate(timeout=120)
    assert eventually(lambda: all(map(has_ended, family)), 120)
    assert "Traceback" not in stderr
    assert set(outcomes(tbe.open_run(tmp_path))) == {"pass"}
    if number == signal.SIGINT:
        assert json.loads(stdout)["stopped"] == "Interrupted."


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"executor": "proceses"}, "Use threads, processes, ray"),
        ({"address": "127.0.0.1:1"}, "Add --executor ray"),
        ({"executor": "processes", "judge": partial(print, threading.Lock())}, "cannot be sent"),
    ],
)
def test_bad_usage_names_the_cause(options, cause):
    with pytest.raises(tbe.UsageError, match=cause):
        tbe.evaluate("idle", LATE, **options)
