"""Finding and cancelling bookings, and paying travellers back."""

from typing import Any

from pydantic import PositiveInt

from thinkingbox_env import Context, ToolError, tool
from thinkingbox_suite.money import Amount
from thinkingbox_suite.people import find_people
from thinkingbox_suite.travel.tables import (
    Advisory,
    Booking,
    Extra,
    Flight,
    Hotel,
    HotelCharge,
    PointsCredit,
    PointsReason,
    Refund,
    RefundReason,
    Room,
    Seat,
    Stay,
    Traveller,
    Voucher,
    VoucherReason,
)


@tool
def find_travellers(ctx: Context, query: str) -> list[Traveller]:
    """Find profiles, with their loyalty level, by a whole email address or part of a name."""
    return find_people(ctx, Traveller, query)


@tool
def list_bookings(ctx: Context, traveller_id: str) -> list[dict[str, Any]]:
    """List a traveller's bookings, past ones included, each with its hotel or flight."""
    ctx.get(Traveller, traveller_id)
    return [_itinerary(ctx, booking) for booking in ctx.find(Booking, traveller_id=traveller_id)]


@tool
def get_booking(ctx: Context, booking_id: str) -> dict[str, Any]:
    """Get a booking with its traveller, hotel or flight, charges, and all that was paid back.

    Tickets are listed separately.

    Args:
        booking_id: The booking reference: B, a hyphen and digits.
    """
    booking = ctx.get(Booking, booking_id)
    ledgers = (HotelCharge, Extra, Refund, Voucher, PointsCredit)
    return {
        **_itinerary(ctx, booking),
        "traveller": ctx.get(Traveller, booking.traveller_id),
        **{ledger.__tablename__: ctx.find(ledger, booking_id=booking_id) for ledger in ledgers},
    }


@tool
def list_advisories(ctx: Context) -> list[Advisory]:
    """List the travel advisories for storms and other events, with the days that they cover."""
    return ctx.find(Advisory)


@tool
def cancel_booking(ctx: Context, booking_id: str) -> Booking:
    """Give up a booking's room or seats for good. No money or points are returned by this."""
    booking = ctx.get(Booking, booking_id)
    if booking.status == "completed":
        raise ToolError(f"The trip of {booking_id} is over.")
    booking.status = "cancelled"
    return booking


@tool
def refund_booking(ctx: Context, booking_id: str, amount: Amount, reason: RefundReason) -> Refund:
    """Send money back to the card that paid for a booking and its hotel charges. It is final."""
    balance = ctx.get(Booking, booking_id).paid
    balance += sum(charge.amount for charge in ctx.find(HotelCharge, booking_id=booking_id))
    balance -= sum(earlier.amount for earlier in ctx.find(Refund, booking_id=booking_id))
    if amount > balance:
        raise ToolError(f"We hold only {balance} for {booking_id}.")
    return ctx.add(Refund(id=ctx.new_id("RF"), booking_id=booking_id, amount=amount, reason=reason))


@tool
def issue_voucher(ctx: Context, booking_id: str, amount: Amount, reason: VoucherReason) -> Voucher:
    """Give a booking's traveller a voucher for future travel. It cannot be withdrawn."""
    ctx.get(Booking, booking_id)
    return ctx.add(Voucher(id=ctx.new_id("V"), booking_id=booking_id, amount=amount, reason=reason))


@tool
def credit_points(
    ctx: Context, booking_id: str, points: PositiveInt, reason: PointsReason
) -> PointsCredit:
    """Add loyalty points to the profile of a booking's traveller. They cannot be taken back."""
    ctx.get(Booking, booking_id)
    return ctx.add(
        PointsCredit(id=ctx.new_id("PT"), booking_id=booking_id, points=points, reason=reason)
    )


def confirmed_booking(ctx: Context, booking_id: str) -> Booking:
    """The booking, provided that it can still be changed."""
    booking = ctx.get(Booking, booking_id)
    if booking.status != "confirmed":
        raise ToolError(f"{booking_id} is {booking.status}, and can no longer be changed.")
    return booking


def _itinerary(ctx: Context, booking: Booking) -> dict[str, Any]:
    if seats := ctx.find(Seat, booking_id=booking.id):
        return {"booking": booking, "flight": ctx.get(Flight, seats[0].flight_id), "seats": seats}
    (stay,) = ctx.find(Stay, booking_id=booking.id)
    room = ctx.get(Room, stay.room_id)
    return {"booking": booking, "stay": stay, "room": room, "hotel": ctx.get(Hotel, room.hotel_id)}
