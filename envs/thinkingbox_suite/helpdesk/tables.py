"""The `tickets` table, of which each domain gets its own."""

import re
from collections.abc import Sequence
from typing import Any, Literal

from sqlalchemy import Enum, ForeignKey
from sqlalchemy.orm import DeclarativeBase, Mapped, class_mapper, mapped_column

from thinkingbox_env import IGNORED

Status = Literal["open", "pending", "hold", "solved"]
Priority = Literal["low", "normal", "high", "urgent"]


class TicketColumns:
    """The columns that are the same in every domain."""

    __tablename__ = "tickets"
    id: Mapped[str] = mapped_column(primary_key=True, sort_order=-1)
    status: Mapped[Status] = mapped_column(default="open")
    priority: Mapped[Priority] = mapped_column(default="normal")
    subject: Mapped[str] = mapped_column(default="", info=IGNORED)
    notes: Mapped[str] = mapped_column(default="", info=IGNORED)


def link_name(model: type[Any]) -> str:
    """The name of the column that refers to a model: `order_id` for `Order`."""
    return re.sub(r"(?<=[a-z])(?=[A-Z])", "_", model.__name__).lower() + "_id"


def declare_tickets(
    base: type[DeclarativeBase],
    requester: type[Any],
    record: type[Any],
    categories: Sequence[str],
    queues: Sequence[str],
) -> type[Any]:
    def link(model: type[Any], nullable: bool) -> Any:
        (key,) = class_mapper(model, configure=False).primary_key
        return mapped_column(key.type, ForeignKey(key), nullable=nullable)

    columns = {
        link_name(requester): link(requester, nullable=False),
        link_name(record): link(record, nullable=True),
        "category": mapped_column(Enum(*categories), nullable=False),
        "queue": mapped_column(Enum(*queues), nullable=False),
    }
    return type("Ticket", (TicketColumns, base), columns)
