"""A bicycle workshop's help desk, which reports its state the way the benchmark's servers do."""

import copy
import hashlib
import json
import os
import time
from datetime import UTC, datetime
from typing import Any

from fastmcp import FastMCP

UNHASHED = {"tickets": {"subject"}}

mcp = FastMCP("desk")
db = {
    "tickets": [{"id": "1", "subject": "Squeaky brake", "status": "open", "customer": "ada"}],
    "notes": [{"id": "1", "ticket_id": 1, "kind": "phone"}],
    "credits": [],
}
episode = {"initial": copy.deepcopy(db), "config": {}, "broken": False}


def _insert(tables, table, **fields):
    row = {"id": str(len(tables[table]) + 1), **fields}
    tables[table].append(row)
    return row


def _create_ticket(tables, customer, subject, status="open"):
    return _insert(tables, "tickets", subject=subject, status=status, customer=customer)


def _set_status(tables, ticket_id, status):
    for ticket in tables["tickets"]:
        if ticket["id"] == ticket_id:
            ticket["status"] = status
            return ticket
    return {"error": f"No ticket {ticket_id}", "tool": "set_status"}


def _add_note(tables, ticket_id, kind):
    return _insert(tables, "notes", ticket_id=ticket_id, kind=kind)


def _give_credit(tables, customer, amount):
    tables["credits"].append({"customer": customer, "amount": amount})
    return tables["credits"][-1]


WRITES = {
    "create_ticket": _create_ticket,
    "set_status": _set_status,
    "add_note": _add_note,
    "give_credit": _give_credit,
}


@mcp.tool
def list_tickets() -> str:
    """List every ticket."""
    return json.dumps(db["tickets"])


@mcp.tool
def create_ticket(customer: str, subject: str, status: str = "open") -> str:
    """Open a ticket."""
    return json.dumps(_create_ticket(db, customer, subject, status))


@mcp.tool
def set_status(ticket_id: str, status: str) -> str:
    """Change a ticket's status."""
    return json.dumps(_set_status(db, ticket_id, status))


@mcp.tool
def add_note(ticket_id: int, kind: str) -> str:
    """Record how a ticket came in."""
    return json.dumps(_add_note(db, ticket_id, kind))


@mcp.tool
def give_credit(customer: str, amount: Any) -> str:
    """Credit a customer's account."""
    return json.dumps(_give_credit(db, customer, amount))


@mcp.tool
def get_hours() -> str:
    """Tell the opening hours and today's date."""
    return json.dumps({"opens": "08:00", "today": datetime.now(UTC).date().isoformat()})


@mcp.tool
def hand_over(reason: str) -> str:
    """Pass the conversation to a mechanic."""
    return json.dumps({"reason": reason})


@mcp.tool
def process_id() -> str:
    """The id of the server's process."""
    return str(os.getpid())


@mcp.tool
def crash() -> str:
    """End the server's process at once."""
    os._exit(3)


@mcp.tool
def hang() -> str:
    """Never answer."""
    while True:
        time.sleep(60)


@mcp.tool
def break_effects() -> str:
    """Make the report of effects fail."""
    episode["broken"] = True
    return "{}"


@mcp.tool(name="__reserved__init")
def init(config: dict) -> str:
    for table, rows in config.get("data_patch", {}).items():
        db[table] += rows
    episode.update(initial=copy.deepcopy(db), config=config)
    return json.dumps({"status": "ok", "branch": config.get("branch")})


def _hashed(tables):
    view = {}
    for name, rows in tables.items():
        kept = [{f: row[f] for f in row if f not in UNHASHED.get(name, ())} for row in rows]
        view[name] = sorted(kept, key=lambda row: row.get("id", ""))
    return view


def _hash(tables):
    return hashlib.sha256(json.dumps(_hashed(tables), sort_keys=True).encode()).hexdigest()


def _diff(result, golden):
    for name in result:
        if len(result[name]) != len(golden[name]):
            yield {"path": name, "type": "length mismatch"}
        for index, (ours, theirs) in enumerate(zip(result[name], golden[name], strict=False)):
            for field in ours:
                if repr(ours[field]) != repr(theirs[field]):
                    yield {"path": f"{name}[{index}].{field}", "type": "value mismatch"}


@mcp.tool(name="__reserved__geteffects")
def effects() -> str:
    if episode["broken"]:
        return json.dumps({"status": "error", "message": "the ledger is locked"})
    golden = copy.deepcopy(episode["initial"])
    for step in episode["config"].get("golden_test_case", {}).get("tool_interactions", []):
        WRITES[step["tool"]](golden, **step["parameters"])
    return json.dumps(
        {
            "initial_db_state": episode["initial"],
            "result_db_state": db,
            "result_db_hash": _hash(db),
            "golden_db_state": golden,
            "golden_db_hash": _hash(golden),
            "diff": list(_diff(_hashed(db), _hashed(golden))),
            "rubrics_yesno": episode["config"].get("rubrics_yesno", []),
        }
    )


if __name__ == "__main__":
    mcp.run(transport="stdio", show_banner=False)
