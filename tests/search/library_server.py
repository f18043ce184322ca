"""A tool server that searches its policies through the Typesense client, as the benchmark's do."""

import json
import uuid

import typesense
from mcp.server.fastmcp import FastMCP

app = FastMCP("library")
index = {}
EMBEDDING = {"from": ["text"], "model_config": {"model_name": "ts/e5-small"}}


@app.tool(name="__reserved__init")
def init(config: dict) -> str:
    node = {"host": "127.0.0.1", "port": config["port"], "protocol": "http"}
    client = typesense.Client({"api_key": "key", "nodes": [node], "num_retries": 0})
    index.update(client=client, name=str(uuid.uuid4()))
    fields = [{"name": "text", "type": "string"}, {"name": "embedding", "embed": EMBEDDING}]
    client.collections.create({"name": index["name"], "fields": fields})
    for source, text in config["sources"].items():
        document = {"id": uuid.uuid4().hex, "source": source, "text": text}
        client.collections[index["name"]].documents.create(document)
    return "{}"


@app.tool()
def search_policy(query: str) -> str:
    """Like the benchmark's tool, this turns any failure into an ordinary result."""
    try:
        reply = index["client"].multi_search.perform(
            {"searches": [{"q": query, "query_by": "embedding,text"}]},
            {"collection": index["name"], "group_by": "source"},
        )
    except Exception as error:
        return json.dumps({"error": str(error)})
    groups = reply["results"][0].get("grouped_hits", [])
    return json.dumps([group["hits"][0]["document"]["source"] for group in groups])


if __name__ == "__main__":
    app.run()
