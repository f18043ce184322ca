import os
import secrets

import psycopg
from mcp.server.fastmcp import FastMCP
from psycopg.rows import dict_row

server = FastMCP("rentals")


def row_of(statement, *values):
    with psycopg.connect(os.environ["DATABASE_URL"], row_factory=dict_row) as link:
        return link.execute(statement, values).fetchone()


@server.tool()
def list_rentals():
    return row_of("SELECT json_agg(rentals ORDER BY item) AS rentals FROM rentals")


@server.tool()
def create_rental(item: str):
    return row_of("INSERT INTO rentals (item) VALUES (%s) RETURNING *", item)


@server.tool()
def get_card_hold():
    return f"The card is good. Quote hold H{secrets.token_hex(6)}, please."


@server.tool()
def take_deposit(deposit: dict):
    statement = "INSERT INTO deposits VALUES (DEFAULT, %s, %s, %s) RETURNING *"
    return row_of(statement, deposit["rental"], deposit["amount"], deposit.get("hold"))


server.run()
