"""Models as applications have them: natural, UUID and composite keys, and a table with none."""

from typing import Literal
from uuid import UUID, uuid4

import sqlalchemy as sa
from pydantic import BaseModel
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column

from thinkingbox_env import IGNORED, Context, Domain, tool


class Base(DeclarativeBase):
    pass


class Code(sa.TypeDecorator):
    impl = sa.String
    cache_ok = True


class Room(Base):
    __tablename__ = "rooms"
    number: Mapped[int] = mapped_column(primary_key=True)
    state: Mapped[Literal["clean", "dirty"]] = mapped_column(default="clean")


class Guest(Base):
    __tablename__ = "guests"
    id: Mapped[int] = mapped_column(primary_key=True)
    name: Mapped[str]
    nights: Mapped[int | None]
    code: Mapped[str | None] = mapped_column(Code)


class Key(Base):
    __tablename__ = "keys"
    id: Mapped[UUID] = mapped_column(primary_key=True)
    room: Mapped[int]


class Voucher(Base):
    __tablename__ = "vouchers"
    hotel: Mapped[str] = mapped_column(primary_key=True)
    id: Mapped[str] = mapped_column(primary_key=True)
    room: Mapped[int]


notices = sa.Table(
    "notices",
    Base.metadata,
    sa.Column("text", sa.Text),
    sa.Column("seen", sa.Boolean, info=IGNORED),
)


class Edit(BaseModel):
    nights: int | None = None
    code: str | None = None


@tool
def add_room(ctx: Context, number: int):
    """Add a room."""
    return ctx.add(Room(number=number))


@tool
def renumber_first_room(ctx: Context, number: int):
    """Give room 1 another number."""
    ctx.get(Room, 1).number = number


@tool
def set_state(ctx: Context, number: int, state: str):
    """Mark a room as clean or dirty."""
    ctx.get(Room, number).state = state


@tool
def add_guest(ctx: Context, name: str, nights: int = 1):
    """Add a guest."""
    return ctx.add(Guest(name=name, nights=nights))


@tool
def edit_guest(ctx: Context, guest: int, edit: Edit):
    """Change the given fields."""
    for name, value in edit.model_dump(exclude_unset=True).items():
        setattr(ctx.get(Guest, guest), name, value)


@tool
def remove_guest(ctx: Context, guest: int):
    """Remove a guest."""
    ctx.db.delete(ctx.get(Guest, guest))


@tool
def cut_key(ctx: Context, room: int):
    """Make a key."""
    return ctx.add(Key(id=uuid4(), room=room))


@tool
def issue_voucher(ctx: Context, room: int):
    """Give a room a voucher."""
    return ctx.add(Voucher(hotel="main", id=ctx.new_id("V"), room=room))


@tool
def read_notices(ctx: Context):
    """Mark every notice as seen."""
    ctx.db.execute(notices.update().values(seen=True))


domain = Domain(
    instructions="You work for a hotel.",
    tables=Base,
    tools=[
        add_room,
        renumber_first_room,
        set_state,
        add_guest,
        edit_guest,
        remove_guest,
        cut_key,
        issue_voucher,
        read_notices,
    ],
    now="2026-03-02T09:00Z",
)
