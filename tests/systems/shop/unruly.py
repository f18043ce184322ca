"""The shop's server, with tools that misbehave. An argument overrides its database."""

import os
import sys
import threading
import time

import store
from mcp.server.fastmcp import FastMCP, Image

if sys.argv[1:]:
    os.environ["DATABASE_URL"] = bytes.fromhex(sys.argv[1]).decode()
server = FastMCP("shop")
server.add_tool(store.refund_order)
if not os.environ.get("WRITE_ONLY"):
    server.add_tool(store.list_orders)
if os.environ.get("CAMEL_CASE"):
    server.add_tool(store.list_orders, name="listOrders")
if os.environ.get("MIGRATE"):
    store.run("CREATE TABLE IF NOT EXISTS jobs (id int)")


@server.tool()
def mark_all_read():
    store.run("UPDATE customers SET tags = '{read}'")


@server.tool()
def get_ticket():
    raise LookupError(f"No such ticket (request {time.time_ns()}).")


@server.tool()
def crash():
    print("out of receipt paper", file=sys.stderr, flush=True)
    os._exit(3)


@server.tool()
def hang():
    time.sleep(600)


@server.tool()
def receipt():
    return ["first part", Image(data=b"picture", format="png"), "last part"]


@server.tool()
def environment() -> dict:
    return dict(os.environ)


@server.tool()
def refund_later(order_id: int):
    threading.Timer(0.2, store.refund_order, [order_id]).start()


server.run()
