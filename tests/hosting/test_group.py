import asyncio
import json
import select
import socket
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime

import pytest

from tests.hosting.support import about, is_forked
from thinkingbox_adapters.hosting import open_servers
from thinkingbox_env.backends.session import BackendOptions
from thinkingbox_env.errors import BackendError, UsageError

TABLES = {
    "orders": {"key": ["id"], "ignored": ["note"], "declared": ["id", "note"]},
    "stock": {"key": ["sku", "site"], "ignored": [], "declared": None},
}
CALLS = [
    ("place", {"order": {"id": "O-1"}}),
    ("place", {"order": {"id": "é\ud800"}, "count": "2"}),
    ("place", {"order": '{"id": "O-3"}'}),
    ("place", {}),
    ("place", {"order": {"id": 5}, "speed": "warp", "count": None}),
    ("place", {"order": {"id": "O-4"}, "colour": "red"}),
    ("place", {"order": {"id": "O-5"}, "count": 0}),
    *[
        ("echo", {"value": value})
        for value in (None, "", [], [1, "a"], {"a": None}, 1.0, 1e300, 2**70, float("nan"), True)
    ],
]


@pytest.mark.parametrize("library", ["sdk", "fastmcp"])
def test_a_forked_server_answers_as_it_does_on_stdio(start, library, capfd):
    forked, real = start(library), start(library, stdio=True)
    assert is_forked(forked) and not is_forked(real)
    assert forked.list_tools() == real.list_tools()
    results = [forked.call_tool(*call) for call in CALLS]
    assert results == [real.call_tool(*call) for call in CALLS]
    assert json.loads(results[0].content) == {"placed": "O-1", "count": 1, "speed": "slow"}
    assert results[3].error == "execution_error" and "order" in results[3].content
    assert forked.effects() == real.effects()
    assert forked.table_schemas() == real.table_schemas() == {library: TABLES}
    assert capfd.readouterr() == ("", "")


def test_reserved_tools_frame_the_episode_and_are_out_of_reach(start, tmp_path):
    config = {"farewell": str(tmp_path / "farewell")}
    group = start(config=config, session_id="s-1")
    assert group.init_results == {"sdk": {"session": "s-1"}}
    assert [tool.name for tool in group.list_tools()][:3] == ["place", "echo", "about"]
    for name in ("__reserved__geteffects", "__reserved__teardown", "__reserved__server_tool", "x"):
        assert group.call_tool(name, {}).error == "tool_not_found"
    assert group.effects() == {"sdk": {"orders": [], "config": config}}
    assert not (tmp_path / "farewell").exists()
    group.close()
    assert (tmp_path / "farewell").exists()
    with pytest.raises(BackendError, match="stopped"):
        group.effects()


def test_episodes_share_nothing_across_threads_and_in_an_event_loop(servers, start):
    def episode(number):
        group = open_servers(servers, {"sdk": {}}, now=None, options=BackendOptions())
        try:
            group.call_tool("place", {"order": {"id": str(number)}})
            return group.effects()["sdk"]["orders"], about(group)
        finally:
            group.close()

    with ThreadPoolExecutor(8) as pool:
        orders, facts = zip(*pool.map(episode, range(24)), strict=True)
    assert orders == tuple([str(number)] for number in range(24))
    assert len({fact["random"] for fact in facts}) == 24
    assert len({fact["parent"] for fact in facts}) == 1

    async def in_a_loop():
        return [start(stdio=stdio).effects()["sdk"]["orders"] for stdio in (False, True)]

    assert asyncio.run(in_a_loop()) == [[], []]


def test_the_clock_is_pinned_and_the_checkout_untouched(start, stdio, checkout):
    now = datetime(2025, 10, 1, 13, tzinfo=UTC)
    facts = about(start(now=now, stdio=stdio))
    assert facts["now"] == facts["imported_at"] == now.isoformat()
    assert facts["data"] == str(checkout.resolve())
    assert not about(start())["now"].startswith("2025-10-01")
    assert not list(checkout.rglob("__pycache__"))


def test_the_later_server_wins_a_name_clash(servers):
    group = open_servers(servers, {"sdk": {}, "seeded": {}}, now=None, options=BackendOptions())
    assert about(group)["trait"] == "seeded"
    assert len(group.list_tools()) == 6
    group.close()


def test_a_seed_that_the_server_chose_is_kept(start):
    assert about(start("seeded"))["random"] == about(start("seeded"))["random"]


def test_tables_are_found_in_a_database_built_during_init(start):
    assert start("late-database").table_schemas() == {"late-database": TABLES}


@pytest.mark.parametrize("name", ["lifespan", "fastmcp-lifespan", "thread", "open-file", "no-run"])
def test_a_server_that_cannot_be_forked_runs_on_stdio(start, name):
    group = start(name)
    assert not is_forked(group)
    assert group.effects()[name].get("lifespan", False) == ("lifespan" in name)
    assert group.table_schemas() == {name: TABLES}


def test_a_server_without_the_convention_may_use_its_session(start):
    group = start("context")
    assert group.call_tool("request", {}).content.startswith("request ")
    assert group.init_results == group.effects() == group.table_schemas() == {"context": {}}


def test_search_goes_to_the_caller_and_never_to_the_network(start, stdio):
    def answer(request):
        query = request["body"]["searches"][0]["q"]
        if query == "bug":
            raise UsageError("no model")
        documents = request["collections"][request["params"]["collection"]]["documents"]
        return {"results": documents} if query == "refund" else None

    with socket.create_server(("127.0.0.1", 0)) as typesense:
        group = start(config={"port": typesense.getsockname()[1]}, stdio=stdio, search=answer)
        assert "Refunds take a week." in group.call_tool("search", {"query": "refund"}).content
        refused = group.call_tool("search", {"query": "other"})
        assert refused.error and "Search is not available" in refused.content
        with pytest.raises(UsageError, match="no model"):
            group.call_tool("search", {"query": "bug"})
        assert select.select([typesense], [], [], 0)[0] == []
