"""What keeps the user's own databases safe, and their server clean."""

import signal
import subprocess
import sys
from contextlib import contextmanager

import httpx
import psutil
import pytest

import thinkingbox_env as tbe
from tests.hosting.support import eventually
from tests.systems.cluster import PASSWORD, free_port
from tests.systems.support import REFUND, SHOP, make_task, mcp, play, sqlite_shop
from thinkingbox_env.errors import ThinkingBoxError
from thinkingbox_env.testing import assert_passes

CLEAR = ["DELETE FROM visits"]
HOLD = """
import sys, thinkingbox_env as tbe
env = tbe.WorkflowEnv(tbe.load_task("shop/it", sys.argv[1]))
env.reset()
print("ready", flush=True)
sys.stdin.read()
"""


def test_a_program_that_ignores_its_url_is_stopped_before_it_writes(cluster, shop, tmp_path):
    program = mcp("unruly.py", cluster.url(shop).encode().hex())
    task = make_task(tmp_path, cluster.url(shop), REFUND, program)
    with pytest.raises(ThinkingBoxError, match="does not use the database that it was given"):
        tbe.evaluate("reference", task)
    assert cluster.run("SELECT count(*) FROM refunds", shop) == [(0,)]
    assert cluster.run("SELECT count(*) FROM customers WHERE tags = '{read}'", shop) == [(0,)]


def test_one_with_nothing_to_read_is_stopped_at_its_first_write(cluster, shop, tmp_path):
    other = cluster.database((SHOP / "shop.sql").read_text())
    env = {"DATABASE_URL": "{database_url}", "WRITE_ONLY": "1"}
    program = mcp("unruly.py", cluster.url(other).encode().hex(), env=env)
    task = make_task(tmp_path, cluster.url(shop), REFUND.replace("id: 7", "id: 2"), program)
    with pytest.warns(UserWarning, match="first write is checked"):
        run = tbe.evaluate("reference", task, repeat=4, concurrency=4)
    assert "no write arrived" in run.manifest.stopped
    assert cluster.run("SELECT count(*) FROM refunds", other) == [(1,)]


def test_a_read_in_camel_case_is_not_taken_for_a_lost_write(cluster, shop, tmp_path):
    program = mcp("unruly.py", env={"DATABASE_URL": "{database_url}", "CAMEL_CASE": "1"})
    text = "query: Any orders?\nexpect: no_change\nreference: [listOrders: {customer_id: 1}]"
    assert_passes(make_task(tmp_path, cluster.url(shop), text, program), "reference")


def test_a_program_is_never_given_the_source(cluster, shop, tmp_path):
    program = mcp(env={"DATABASE_URL": "{database_url}", "REPORTS": cluster.url(shop)})
    with pytest.raises(ThinkingBoxError, match="is given the real database"):
        play(make_task(tmp_path, cluster.url(shop), REFUND, program), [])


def test_missing_rights_are_named_with_the_statements_that_grant_them(cluster, tmp_path):
    source, reader = cluster.database((SHOP / "shop.sql").read_text()), cluster.role()
    url = cluster.url(source, reader)
    with pytest.raises(ThinkingBoxError, match="cannot be read") as refusal:
        play(make_task(tmp_path / "a", url, CLEAR), [])
    assert PASSWORD not in str(refusal.value)
    cluster.run(str(refusal.value).partition("run: ")[2], source, "app")
    with pytest.raises(ThinkingBoxError, match=f"ALTER ROLE {reader} CREATEDB;"):
        play(make_task(tmp_path / "b", url, CLEAR), [])
    copies = f"copies={cluster.url('postgres')!r}"
    assert_passes(make_task(tmp_path / "c", url, CLEAR, more=copies), "reference")


def test_a_run_holds_no_password_leaves_no_copy_and_notices_a_changed_source(cluster, tmp_path):
    source, out = cluster.database((SHOP / "shop.sql").read_text()), tmp_path / "run"
    task, before = make_task(tmp_path / "a", cluster.url(source), CLEAR), cluster.databases()
    tbe.evaluate("reference", task, out=out)
    tbe.evaluate(
        "reference", make_task(tmp_path / "b", cluster.url(source), CLEAR), out=out, repeat=2
    )
    assert cluster.databases() == before
    assert PASSWORD not in repr([tbe.open_run(out).manifest, *tbe.open_run(out).episodes()])
    cluster.run("UPDATE orders SET total = 1 WHERE id = 1", source)
    with pytest.raises(ThinkingBoxError, match="source database's rows"):
        tbe.evaluate(
            "reference", make_task(tmp_path / "c", cluster.url(source), CLEAR), out=out, repeat=3
        )


def test_few_connections_lower_the_concurrency(cluster, tmp_path):
    role = cluster.role("CREATEDB CONNECTION LIMIT 9")
    url = cluster.url(cluster.database((SHOP / "shop.sql").read_text(), role), role)
    task = make_task(tmp_path, url, ["SELECT pg_sleep(0.1)::text", *CLEAR])
    with pytest.warns(UserWarning, match="free connections allow"):
        run = tbe.evaluate("reference", task, repeat=12, concurrency=12)
    assert [each.verdict.outcome for each in run.episodes()] == ["pass"] * 12


@contextmanager
def holding(folder):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", HOLD, folder], **pipes) as process:
        assert process.stdout.readline() == "ready\n"
        yield process


@pytest.mark.thorough
def test_after_a_kill_the_next_run_drops_those_copies_and_no_others(cluster, shop, tmp_path):
    task = make_task(tmp_path, cluster.url(shop), REFUND, mcp("server.py", "{port}"))
    cluster.run("CREATE DATABASE tbenv_0123456789ab_0_0123abcd OWNER app")
    theirs = cluster.databases()
    with holding(tmp_path):
        with_alive = cluster.databases()
        with holding(tmp_path) as killed:
            programs = psutil.Process(killed.pid).children(recursive=True)
            killed.send_signal(signal.SIGKILL)
        assert programs and cluster.databases() > with_alive
        assert eventually(
            lambda: not any(p.is_running() and p.status() != "zombie" for p in programs)
        )
        tbe.evaluate("reference", task)
        assert cluster.databases() == with_alive
    assert cluster.databases() == theirs


@contextmanager
def service(url, port):
    command = [sys.executable, "-m", "uvicorn", "app:app", "--port", str(port)]

    def answers():
        try:
            return httpx.get(f"http://127.0.0.1:{port}/openapi.json", trust_env=False)
        except httpx.ConnectError:
            return False

    with subprocess.Popen(command, cwd=SHOP, env={"DATABASE_URL": url}) as process:
        try:
            assert eventually(answers)
            yield
        finally:
            process.terminate()


def served_task(folder, source, port, database):
    program = f"RestApi(url='http://127.0.0.1:{port}', database={database!r})"
    return make_task(folder, source, REFUND, program)


def test_a_running_service_plays_one_at_a_time_on_a_database_of_ours(cluster, shop, tmp_path):
    port = free_port()
    with pytest.raises(ThinkingBoxError, match="shop_eval, is ready: start the service"):
        play(served_task(tmp_path / "a", cluster.url(shop), port, "shop_eval"), [])
    task = served_task(tmp_path / "b", cluster.url(shop), port, "shop_eval")
    with service(cluster.url("shop_eval"), port), pytest.warns(UserWarning, match="one at a time"):
        run = tbe.evaluate("reference", task, repeat=4, concurrency=4)
    assert [each.verdict.outcome for each in run.episodes()] == ["pass"] * 4


def test_a_running_service_on_another_database_is_refused(cluster, shop, tmp_path):
    port = free_port()
    with service(cluster.url(shop), port), pytest.raises(ThinkingBoxError, match="does not use"):
        play(served_task(tmp_path, cluster.url(shop), port, "unused_eval"), [])


@pytest.mark.parametrize("is_source", [True, False])
def test_a_database_that_we_did_not_make_is_never_overwritten(cluster, shop, tmp_path, is_source):
    name = shop if is_source else cluster.database("CREATE TABLE kept AS SELECT 1 AS n")
    before = cluster.dump(name)
    with pytest.raises(ThinkingBoxError, match="was not made by thinkingbox-env"):
        play(served_task(tmp_path, cluster.url(shop), free_port(), name), [])
    assert cluster.dump(name) == before


def test_a_sqlite_file_is_never_written_by_a_program_that_ignores_its_url(tmp_path):
    file = sqlite_shop(tmp_path)
    before = file.read_bytes()
    program = mcp("unruly.py", f"sqlite:///{file}".encode().hex())
    with pytest.raises(ThinkingBoxError, match="does not use the database that it was given"):
        play(make_task(tmp_path, str(file), REFUND, program), [])
    assert file.read_bytes() == before


@pytest.mark.thorough
def test_after_a_kill_the_next_run_removes_the_copies_of_a_sqlite_file(tmp_path, monkeypatch):
    make_task(tmp_path, str(sqlite_shop(tmp_path)), REFUND, mcp())
    (temporary := tmp_path / "temporary").mkdir()
    monkeypatch.setenv("TMPDIR", str(temporary))
    with holding(tmp_path) as killed:
        killed.send_signal(signal.SIGKILL)
    (left,) = temporary.rglob("copy.sqlite")
    with holding(tmp_path):
        assert not left.exists()
    assert list(temporary.iterdir()) == []
