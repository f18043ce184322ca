"""A small tool server. LIBRARY picks its MCP library, and TRAIT adds one unusual habit."""

import asyncio
import json
import os
import random
import subprocess
import sys
import threading
import time
from contextlib import asynccontextmanager
from datetime import UTC, datetime
from typing import Annotated, ClassVar, Literal

from pydantic import BaseModel

if os.environ["LIBRARY"] == "fastmcp":
    from fastmcp import FastMCP
else:
    from mcp.server.fastmcp import FastMCP

TRAIT = os.environ.get("TRAIT")
IMPORTED_AT = datetime.now(UTC)
if TRAIT != "quiet":
    print("a line that is not JSON", end="", flush=True)


class UnstableField:
    pass


class Order(BaseModel):
    unstable_extra_fields: ClassVar[bool] = True
    id: str
    note: Annotated[str, UnstableField()] = ""

    def get_id(self):
        return self.id


class Stock(BaseModel):
    sku: str
    site: str
    count: int

    def get_id(self):
        return f"{self.sku}:{self.site.lower()}"


class Database:
    def __init__(self):
        self._model_cls_to_stem = {Order: "orders", Stock: "stock"}


@asynccontextmanager
async def lifespan(_):
    state["lifespan"] = True
    yield


state = {"orders": []}
database = None if TRAIT == "late-database" else Database()
app = FastMCP("shop", **({"lifespan": lifespan} if TRAIT == "lifespan" else {}))
if TRAIT == "thread":
    threading.Thread(target=time.sleep, args=(600,), daemon=True).start()
if TRAIT == "open-file":
    held = os.open(__file__, os.O_RDONLY)
if TRAIT == "seeded":
    random.seed(7)


@app.tool(name="__reserved__init")
def init(config: dict, session_id: str):
    global database
    database = database or Database()
    state["config"] = config
    if config.get("refuse"):
        return json.dumps({"status": "error", "message": f"no such table in {config}"})
    return json.dumps({"status": "ok", "session": session_id})


@app.tool(name="__reserved__geteffects")
def effects():
    if state["config"].get("break_effects"):
        raise RuntimeError("the ledger is torn")
    return json.dumps(state)


@app.tool(name="__reserved__teardown")
def teardown():
    if "farewell" in state["config"]:
        os.close(os.open(state["config"]["farewell"], os.O_CREAT))


@app.tool()
def place(order: Order, count: int = 1, speed: Literal["slow", "fast"] = "slow") -> dict:
    """Place an order."""
    print("placing", end="", flush=True)
    if count < 1:
        raise ValueError("count must be positive")
    state["orders"].append(order.id)
    return {"placed": order.id, "count": count, "speed": speed}


@app.tool()
async def echo(value=None, times: int = 1):
    return value * times if times > 1 else value


@app.tool()
def about():
    return {
        "pid": os.getpid(),
        "parent": os.getppid(),
        "now": datetime.now(UTC).isoformat(),
        "imported_at": IMPORTED_AT.isoformat(),
        "random": random.random(),
        "data": os.environ["THINKINGBOX_DATA"],
        "trait": TRAIT,
    }


@app.tool()
async def crash():
    print("last words:", state["config"], file=sys.stderr, flush=True)
    os._exit(3)


@app.tool()
async def hang(pid_file: str):
    sleeper = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(600)"])
    with open(pid_file, "w") as file:  # noqa: PTH123
        print(sleeper.pid, file=file)
    time.sleep(600)


@app.tool()
async def search(query: str):
    import typesense

    node = {"host": "127.0.0.1", "port": state["config"]["port"], "protocol": "http"}
    client = typesense.Client({"api_key": "key", "nodes": [node], "num_retries": 0})
    client.collections.create({"name": "policy", "fields": []})
    try:
        client.collections["policy"].documents.create({"text": "Refunds take a week."})
        return client.multi_search.perform({"searches": [{"q": query}]}, {"collection": "policy"})
    finally:
        client.collections["policy"].delete()


if __name__ == "__main__":
    if TRAIT == "no-run":
        asyncio.run(app.run_stdio_async())
    else:
        app.run()
