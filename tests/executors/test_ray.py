"""On a real cluster of two nodes, both on the loopback address."""

import shutil
import socket
import tempfile

import psutil
import pytest

import thinkingbox_env as tbe
from tests.dataset.support import HOLD, MINI
from tests.executors.support import (
    meet,
    outcomes,
    results,
    subscriber_that,
    worker_ids,
)
from tests.hosting.support import eventually, has_ended
from tests.runner.support import LATE, ROOT, many_tasks

ray = pytest.importorskip("ray")


@pytest.fixture(scope="module")
def cluster():
    from ray.cluster_utils import Cluster

    from thinkingbox_adapters.ray.cluster import on_loopback_only

    # Ray's sockets need a shorter path than tmp_path.
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder,
        pytest.MonkeyPatch.context() as patch,
        on_loopback_only(),
    ):
        patch.setenv("RAY_TMPDIR", folder)
        patch.setenv("PYTHONPATH", str(ROOT))
        cluster = Cluster(enable_token_auth=False)
        try:
            for _ in range(2):
                cluster.add_node(node_ip_address="127.0.0.1", no_monitor=True)
            yield cluster
        finally:
            cluster.shutdown()


def on(cluster):
    return {"executor": "ray", "address": cluster.address}


def workers_of(node):
    (raylet,) = node.all_processes["raylet"]
    family = psutil.Process(raylet.process.pid).children()
    return [p for p in family if not has_ended(p) and "EpisodeWorker" in " ".join(p.cmdline())]


def test_results_equal_one_process_although_a_worker_is_killed(cluster, tmp_path):
    tasks, killed = [LATE, tbe.load_task(HOLD, MINI)], []

    def kill_a_worker(done, planned, latest):
        if done == 5:
            (victim,) = workers_of(*cluster.worker_nodes)
            killed.extend([victim, *victim.children(recursive=True)])
            victim.kill()

    run = tbe.evaluate("noisy", tasks, 60, out=tmp_path, progress=kill_a_worker, **on(cluster))
    assert killed
    assert results(run) == results(tbe.evaluate("noisy", tasks, 60, concurrency=1))
    assert (len(results(run)), set(outcomes(run))) == (120, {"pass", "fail"})
    assert not ray.is_initialized()
    assert eventually(lambda: all(map(has_ended, killed)), 120)


@pytest.mark.parametrize("fault", ["is not a folder", "has another version of shop/case0"])
@pytest.mark.thorough
def test_a_worker_without_the_same_dataset_stops_the_run(cluster, tmp_path, fault):
    def after_the_driver_has_read_it(done, planned, latest):
        if not done and "folder" in fault:
            shutil.rmtree(tmp_path / "shop")
        elif not done:
            (tmp_path / "shop/policy/credits.md").write_text("# Credits\nNone.")

    options = {"progress": after_the_driver_has_read_it, "concurrency": 1, **on(cluster)}
    run = tbe.evaluate("reference", many_tasks(tmp_path, 1), 100, **options)
    assert fault in run.manifest.stopped
    assert set(outcomes(run)) == {"error"}


@pytest.mark.thorough
def test_each_node_runs_many_waiting_agents_and_a_lost_node_loses_nothing(cluster, tmp_path):
    (room := tmp_path / "room").mkdir()
    agent = subscriber_that(lambda: meet(room, 12))

    def remove_a_node(done, planned, latest):
        if done == 14:
            cluster.remove_node(*cluster.worker_nodes, allow_graceful=False)

    options = {"concurrency": 12, "progress": remove_a_node, **on(cluster)}
    run = tbe.evaluate(agent, many_tasks(tmp_path, 2), 30, **options)
    assert outcomes(run) == ["pass"] * 60
    assert len(worker_ids(run)) == 2


def test_a_wrong_address_is_refused():
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        for address in (f"127.0.0.1:{unused.getsockname()[1]}", "127.0.0.1"):
            with pytest.raises(tbe.UsageError, match="Cannot connect to Ray"):
                tbe.evaluate("idle", LATE, executor="ray", address=address)
