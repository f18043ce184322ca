from datetime import UTC, datetime

from thinkingbox_adapters.hosting import FORCE_STDIO_VARIABLE, load_servers, open_servers
from thinkingbox_env.backends.session import BackendOptions

RETAIL = "sandbox_external_retail"


def test_a_benchmark_server_is_the_same_forked_and_on_stdio(benchmark_checkout, monkeypatch):
    servers = load_servers(benchmark_checkout / "servers" / "servers.yaml", benchmark_checkout)
    configs = {RETAIL: {"sources": [{"name": "Returns", "snippets": ["Thirty days."]}]}}
    now = datetime(2025, 10, 1, 13, tzinfo=UTC)
    seen = []
    for stdio in "01":
        monkeypatch.setenv(FORCE_STDIO_VARIABLE, stdio)
        group = open_servers(servers, configs, now=now, options=BackendOptions())
        tools = group.list_tools()
        results = {tool.name: group.call_tool(tool.name, {"query": "returns"}) for tool in tools}
        seen.append((tools, results, group.effects()[RETAIL], group.table_schemas()[RETAIL]))
        group.close()

    assert seen[0] == seen[1]
    _, results, effects, tables = seen[0]
    assert "Search is not available" in results["search_policy"].content
    assert tables.keys() == effects["result_db_state"].keys()
    assert "created_at" in tables["zendesk_users"]["ignored"]
    assert all(table["key"] for table in tables.values())
