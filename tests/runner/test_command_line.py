import json
import os
import random
import resource
import signal
import time

import pytest

import thinkingbox_env as tbe
from tests.core.support import SHOP
from tests.runner.support import many_tasks, start_tbenv, tbenv

SUMMARY_KEYS = {
    "tasks", "episodes", "errors", "ungraded", "state_passed", "pass_at_1", "pass_at_1_ci",
    "pass_at_k", "pass_all_k", "pass_power_k", "tokens",
}  # fmt: skip


@pytest.fixture
def slow_run(tmp_path, monkeypatch):
    """The arguments of a run of 200 episodes, and the file that counts those begun."""
    many_tasks(tmp_path, 4)
    starts = tmp_path / "starts"
    starts.touch()
    monkeypatch.setenv("STARTS_LOG", str(starts))
    arguments = ["run", "--dataset", tmp_path / "shop", "--task", "shop/case*", "--repeat", 50]
    arguments += ["--agent", "tests.runner.support:slow_subscriber", "--concurrency", 4]
    return [*arguments, "--out", tmp_path / "run", "--json"], starts


def wait_for_starts(starts, count, process):
    while starts.stat().st_size < count:
        assert process.poll() is None, process.communicate()
        time.sleep(0.005)


def stored(tmp_path):
    return {(e.task, e.repeat): e for e in tbe.open_run(tmp_path / "run").episodes()}


def test_a_bare_run_checks_the_harness_on_the_built_in_suite():
    done = tbenv("run", "--domain", "retail")
    assert done.returncode == 0
    assert "not a model score" in done.stdout
    assert "passed-all-5" in done.stdout


def test_run_and_list_print_json():
    summary = json.loads(tbenv("run", "--dataset", SHOP, "--agent", "reference", "--json").stdout)
    assert summary.keys() >= SUMMARY_KEYS
    assert (summary["episodes"], summary["state_passed"], summary["pass_at_k"]) == (1, 1, {"1": 1})
    assert [
        task["id"] for task in json.loads(tbenv("list", "--dataset", SHOP, "--json").stdout)
    ] == ["shop/late"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["run", "--task", "retail/late-delivry"], "Did you mean 'retail/late-delivery'"),
        (["run", "--dataset", "docs"], "is not a dataset"),
        (["run", "--dataset", SHOP, "--agent", "refrence"], "Did you mean 'reference'"),
        (["run", "--dataset", SHOP, "--price", "cheap"], "Cannot read the price"),
        (["regrade", "nowhere", "--judge", "none"], "There is no run"),
    ],
)
def test_bad_usage_exits_with_2_and_names_the_cause(arguments, cause):
    done = tbenv(*arguments)
    assert done.returncode == 2
    assert cause in done.stderr


def test_kill_9_at_random_moments_then_resume_leaves_each_episode_once(tmp_path, slow_run):
    arguments, starts = slow_run
    chance, kept, kills = random.Random(0), {}, 4
    for _ in range(kills):
        process = start_tbenv(*arguments)
        wait_for_starts(starts, starts.stat().st_size + chance.randint(5, 30), process)
        time.sleep(chance.random() * 0.05)
        process.kill()
        process.communicate()
        now = stored(tmp_path)
        assert all(now[key] == episode for key, episode in kept.items())
        kept = now
    assert 0 < len(kept) < 200
    summary = json.loads(tbenv(*arguments).stdout)
    assert (summary["episodes"], summary["passed"]) == (200, 200)
    assert set(stored(tmp_path)) == {(f"shop/case{t}", r) for t in range(4) for r in range(50)}
    assert starts.stat().st_size <= 200 + 4 * kills


def test_ctrl_c_finishes_and_stores_the_episodes_under_way(tmp_path, slow_run):
    arguments, starts = slow_run
    process = start_tbenv(*arguments, start_new_session=True)
    wait_for_starts(starts, 10, process)
    os.killpg(process.pid, signal.SIGINT)
    stdout, stderr = process.communicate(timeout=120)
    summary = json.loads(stdout)
    assert (process.returncode, summary["stopped"]) == (1, "Interrupted.")
    assert summary["passed"] == len(stored(tmp_path)) == starts.stat().st_size < 200
    assert "Run again with --out" in stderr


def test_a_full_disk_gives_a_clear_error_and_leaves_the_run_whole(tmp_path, slow_run):
    arguments, _ = slow_run

    def limit_file_size():
        resource.setrlimit(resource.RLIMIT_FSIZE, (300_000, 300_000))

    done = tbenv(*arguments, preexec_fn=limit_file_size)
    assert done.returncode == 1
    assert "The episodes stored so far are whole" in done.stderr
    assert 0 < len(stored(tmp_path)) < 200
    assert json.loads(tbenv(*arguments).stdout)["passed"] == 200


def test_an_output_that_cannot_be_written_is_refused_before_any_episode(tmp_path, slow_run):
    arguments, starts = slow_run
    done = tbenv(*arguments, "--out", starts / "run")
    assert (done.returncode, starts.stat().st_size) == (1, 0)
    assert "Cannot write to" in done.stderr
