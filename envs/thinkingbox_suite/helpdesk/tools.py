"""The helpdesk's tools, in the words of the domain that attaches them."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from functools import wraps
from typing import Any, Literal

from sqlalchemy.orm import DeclarativeBase

from thinkingbox_env import Context, ToolError, tool
from thinkingbox_env.backends.sql.tools import Tool
from thinkingbox_suite.helpdesk.tables import Priority, Status, declare_tickets, link_name


def attach_helpdesk(
    base: type[DeclarativeBase],
    *,
    requester: type[Any],
    record: type[Any],
    categories: Sequence[str],
    queues: Sequence[str],
) -> list[Tool[..., Any]]:
    """Add the `tickets` table to a domain's tables, and return the tools that work on it.

    A ticket belongs to a `requester` and may be linked to a `record`. Both have one text key.
    Columns and arguments are named after the classes: `Order` gives `order_id`.
    """
    ticket_model = declare_tickets(base, requester, record, categories, queues)
    requester_key, record_key = link_name(requester), link_name(record)

    def check_links(ctx: Context, requester_id: str | None, record_id: str | None) -> None:
        for model, key in ((requester, requester_id), (record, record_id)):
            if key is not None:
                ctx.get(model, key)

    def list_tickets(
        ctx: Context, requester_id: str | None = None, record_id: str | None = None
    ) -> Any:
        """List the tickets, solved ones included, that have this requester_id or record_id."""
        if requester_id is None and record_id is None:
            raise ToolError(f"Give {requester_key} or {record_key}.")
        check_links(ctx, requester_id, record_id)
        return ctx.find(ticket_model, **{requester_key: requester_id, record_key: record_id})

    def get_ticket(ctx: Context, ticket_id: str) -> Any:
        """Get one ticket with its notes."""
        return ctx.get(ticket_model, ticket_id)

    def create_ticket(
        ctx: Context,
        requester_id: str,
        category: str,
        queue: str,
        priority: Priority,
        status: Status,
        record_id: str | None = None,
        subject: str = "",
        note: str = "",
    ) -> Any:
        """Open a ticket. It can be updated afterwards, but never deleted.

        Args:
            requester_id: Whom the ticket is for.
            record_id: What the ticket is about, if anything.
            subject: One line of free text.
            note: Details for the next reader, in free text.
        """
        check_links(ctx, requester_id, record_id)
        ticket = ticket_model(
            id=ctx.new_id("T"),
            category=category,
            queue=queue,
            priority=priority,
            status=status,
            subject=subject,
            notes=note,
            **{requester_key: requester_id, record_key: record_id},
        )
        return ctx.add(ticket)

    def update_ticket(
        ctx: Context,
        ticket_id: str,
        status: Status | None = None,
        priority: Priority | None = None,
        category: str | None = None,
        queue: str | None = None,
        record_id: str | None = None,
    ) -> Any:
        """Change the given fields of a ticket, and leave the others as they are."""
        ticket = ctx.get(ticket_model, ticket_id)
        check_links(ctx, None, record_id)
        changes = {"status": status, "priority": priority, "category": category, "queue": queue}
        for field, value in {**changes, record_key: record_id}.items():
            if value is not None:
                setattr(ticket, field, value)
        return ticket

    def add_ticket_note(ctx: Context, ticket_id: str, note: str) -> Any:
        """Add an internal note to a ticket."""
        ticket = ctx.get(ticket_model, ticket_id)
        ticket.notes = f"{ticket.notes}\n{note}".strip()
        return ticket

    names = {"requester_id": requester_key, "record_id": record_key}
    choices = {"category": categories, "queue": queues}
    functions: list[Callable[..., Any]] = [
        list_tickets,
        get_ticket,
        create_ticket,
        update_ticket,
        add_ticket_note,
    ]
    return [tool(_specialised(function, names, choices)) for function in functions]


def _specialised(
    function: Callable[..., Any], names: Mapping[str, str], choices: Mapping[str, Sequence[str]]
) -> Callable[..., Any]:
    """The function with parameters renamed or narrowed to choices, as its schema must show."""
    generic_names = {own: generic for generic, own in names.items()}

    @wraps(function)
    def call(ctx: Context, **arguments: Any) -> Any:
        return function(ctx, **{generic_names.get(key, key): arguments[key] for key in arguments})

    parameters = []
    for found in inspect.signature(function).parameters.values():
        kind = found.annotation
        if found.name in choices:
            kind = Literal[tuple(choices[found.name])]
            kind = kind | None if found.default is None else kind
        parameters.append(found.replace(name=names.get(found.name, found.name), annotation=kind))
    vars(call)["__signature__"] = inspect.Signature(parameters)
    call.__annotations__ = {found.name: found.annotation for found in parameters}
    for generic, own in names.items():
        call.__doc__ = (call.__doc__ or "").replace(generic, own)
    return call
