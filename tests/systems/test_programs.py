"""A user's MCP server or REST service as the tools."""

import json

import psutil
import pytest

import thinkingbox_env as tbe
from tests.hosting.support import eventually
from tests.systems.support import REFUND, make_task, mcp, play, rest, sqlite_shop
from thinkingbox_adapters.systems import McpServer, RestApi
from thinkingbox_env.errors import TaskError
from thinkingbox_env.testing import call

PROGRAMS = {"stdio": mcp(), "http": mcp("server.py", "{port}"), "rest": rest()}
MIGRATING = {"DATABASE_URL": "{database_url}", "MIGRATE": "1"}


def refunds(*orders):
    return [call("refund_order", order_id=order) for order in orders]


def running_programs():
    found = []
    for each in psutil.Process().children(recursive=True):
        if each.status() != psutil.STATUS_ZOMBIE and "keeper.py" in " ".join(each.cmdline()):
            found.append(each)
    return found


@pytest.mark.parametrize(
    ("kind", "database"), [*((kind, "postgres") for kind in PROGRAMS), ("stdio", "sqlite")]
)
def test_right_passes_and_wrong_fails_with_the_call_to_blame(request, tmp_path, kind, database):
    if database == "sqlite":
        url = str(sqlite_shop(tmp_path))
    else:
        url = request.getfixturevalue("cluster").url(request.getfixturevalue("shop"))
    task = make_task(tmp_path, url, REFUND, f"sql, {PROGRAMS[kind]}")
    looks = [
        call("list_orders", customer_id=2),
        call("sql", statement="SELECT count(*) FROM refunds"),
    ]
    results, verdict = play(task, [*refunds(7, 7, 1), *looks])
    assert verdict["outcome"] == "pass"
    assert "Order 7 is not open." in results[1]
    assert "5.5" in results[3] and results[4] == "[[2]]"
    _, verdict = play(task, refunds(1, 7, 3))
    assert verdict["outcome"] == "fail"
    assert len({finding["call_id"] for finding in verdict["findings"]} - {None}) == 1
    assert 'In orders 3, status became "refunded"' in str(verdict["findings"])
    assert running_programs() == []


@pytest.fixture(scope="module")
def unruly(cluster, shop, tmp_path_factory):
    return make_task(tmp_path_factory.mktemp("unruly"), cluster.url(shop), REFUND, mcp("unruly.py"))


def test_every_part_arrives_and_the_real_database_is_hidden(unruly, cluster, shop, monkeypatch):
    monkeypatch.setenv("PGDATABASE", shop)
    monkeypatch.setenv("STAGING", cluster.url(shop))
    monkeypatch.setenv("COLOUR", "green")
    (receipt, environment), _ = play(unruly, [call("receipt"), call("environment")])
    first, picture, last = receipt.splitlines()
    assert (first, json.loads(picture)["mimeType"], last) == (
        "first part",
        "image/png",
        "last part",
    )
    variables = json.loads(environment)
    assert variables["COLOUR"] == "green"
    assert variables["DATABASE_URL"].startswith("postgresql://app:[redacted]@127.0.0.1")
    assert not variables.keys() & {"PGDATABASE", "STAGING"}


@pytest.mark.parametrize(
    ("name", "cause"), [("crash", "out of receipt paper"), ("hang", "no answer within 2 seconds")]
)
def test_a_crash_or_a_hang_is_an_error(unruly, name, cause):
    play(unruly, [])
    _, verdict = play(unruly, [call(name)], tool_timeout=2)
    assert (verdict["outcome"], verdict["agent_error"]) == ("error", False)
    assert cause in verdict["error"]
    assert running_programs() == []


def test_a_5xx_is_an_error_that_quotes_the_log(cluster, shop, tmp_path):
    task = make_task(tmp_path, cluster.url(shop), REFUND, rest(tools=["refund_order"]))
    results, verdict = play(task, [call("list_orders", customer_id=1), *refunds(500)])
    assert "list_orders" in results[0] and "error" in results[0].lower()
    assert verdict["outcome"] == "error"
    assert "HTTP 500" in verdict["error"] and "the till is jammed" in verdict["error"]


def test_a_late_write_is_graded_and_no_call_is_blamed(unruly):
    with tbe.WorkflowEnv(unruly) as env:
        env.reset(seed=0)
        for action in (*refunds(1, 7), call("refund_later", order_id=3)):
            env.step(action)
        assert eventually(lambda: len(env.unwrapped.tables()["refunds"]) == 3)
        verdict = env.step({"type": "finish"})[-1]["verdict"]
    assert verdict["outcome"] == "fail"
    blamed = {finding["table"]: finding.get("call_id") for finding in verdict["findings"]}
    assert blamed["orders"] is None


@pytest.mark.parametrize(
    ("program", "problem"),
    [
        (mcp(env={}), "is not told where its copy is"),
        (mcp(tools=["refund"]), "has no tool 'refund'.*refund_order"),
        (mcp("missing.py"), "can't open file"),
        (mcp("unruly.py", env=MIGRATING), "table jobs.*Migrate the source first"),
        (mcp(cwd="nowhere"), "which is no folder"),
        (rest(openapi="/docs"), "/docs"),
        ("RestApi(url='http://127.0.0.1:1')", "url= and database= together"),
    ],
)
def test_a_program_that_cannot_work_is_explained(cluster, shop, tmp_path, program, problem):
    with pytest.raises((TaskError, tbe.BackendError), match=problem):
        play(make_task(tmp_path, cluster.url(shop), REFUND, program), [])


@pytest.mark.parametrize("kind", [McpServer, RestApi])
def test_a_command_with_an_open_quote_is_refused(kind):
    with pytest.raises(TaskError, match=f"Cannot read {kind.__name__}'s command: No closing quot"):
        kind(command="python 'server.py {port} {database_url}")
