"""Rooms, dates and extras."""

from datetime import date
from typing import Any

from thinkingbox_env import Context, ToolError, tool
from thinkingbox_suite.money import Fee
from thinkingbox_suite.travel.tables import Booking, Extra, ExtraKind, Hotel, Room, Stay
from thinkingbox_suite.travel.tools.bookings import confirmed_booking


@tool
def search_hotels(ctx: Context, city: str) -> list[dict[str, Any]]:
    """List a city's hotels and their rooms. A room that is not sold out is free on any date."""
    return [
        {"hotel": hotel, "rooms": ctx.find(Room, hotel_id=hotel.id)}
        for hotel in ctx.find(Hotel)
        if hotel.city.casefold() in city.casefold()
    ]


@tool
def change_stay_dates(
    ctx: Context, booking_id: str, check_in: date, check_out: date, charge: Fee
) -> Stay:
    """Set the dates of a hotel booking.

    Args:
        charge: The total to pay for changes of dates and room, without extras, or 0.
            It replaces any earlier total.
    """
    booking, stay = _open_stay(ctx, booking_id)
    if check_out <= check_in:
        raise ToolError("A stay lasts at least one night.")
    if check_in != stay.check_in and check_in < ctx.today:
        raise ToolError(f"A stay cannot be moved back to {check_in}.")
    stay.check_in, stay.check_out, booking.change_charge = check_in, check_out, charge
    return stay


@tool
def change_room(ctx: Context, booking_id: str, room_id: str, charge: Fee) -> Stay:
    """Move a hotel booking to another room, in the same hotel or another, on the same dates.

    Args:
        charge: The total to pay for changes of dates and room, without extras, or 0.
            It replaces any earlier total.
    """
    booking, stay = _open_stay(ctx, booking_id)
    if ctx.get(Room, room_id).sold_out:
        raise ToolError(f"{room_id} is sold out.")
    stay.room_id, booking.change_charge = room_id, charge
    return stay


@tool
def add_extra(ctx: Context, booking_id: str, kind: ExtraKind, price: Fee) -> Extra:
    """Add an extra to a hotel booking, or set the price of one that it has.

    Args:
        price: The price for the whole stay, or 0.
    """
    _open_stay(ctx, booking_id)
    for extra in ctx.find(Extra, booking_id=booking_id, kind=kind):
        extra.price = price
        return extra
    return ctx.add(Extra(id=ctx.new_id("X"), booking_id=booking_id, kind=kind, price=price))


def _open_stay(ctx: Context, booking_id: str) -> tuple[Booking, Stay]:
    booking = confirmed_booking(ctx, booking_id)
    if not (stays := ctx.find(Stay, booking_id=booking_id)):
        raise ToolError(f"{booking_id} is for a flight, not a hotel.")
    return booking, stays[0]
