"""Flights and passengers."""

from thinkingbox_env import Context, ToolError, tool
from thinkingbox_suite.money import Fee
from thinkingbox_suite.people import full_name
from thinkingbox_suite.travel.tables import Flight, Seat
from thinkingbox_suite.travel.tools.bookings import confirmed_booking


@tool
def search_flights(ctx: Context, origin: str, destination: str) -> list[Flight]:
    """List the coming flights between two cities, earliest first, with today's fare for a seat.

    Args:
        origin: A city's name, not an airport code.
        destination: A city's name.
    """
    return [
        flight
        for flight in sorted(ctx.find(Flight), key=lambda flight: flight.departs_at)
        if flight.departs_at > ctx.now
        and flight.origin.casefold() in origin.casefold()
        and flight.destination.casefold() in destination.casefold()
    ]


@tool
def change_flight(ctx: Context, booking_id: str, flight_id: str, charge: Fee) -> list[Seat]:
    """Move all of a booking's passengers to another flight.

    Args:
        charge: The total to pay for changes to this booking, for all passengers together, or 0.
            It replaces any earlier total.
    """
    booking = confirmed_booking(ctx, booking_id)
    if not (seats := ctx.find(Seat, booking_id=booking_id)):
        raise ToolError(f"{booking_id} is for a hotel, not a flight.")
    flight = ctx.get(Flight, flight_id)
    if flight.status != "scheduled":
        raise ToolError(f"{flight_id} is marked as {flight.status}.")
    if flight.seats_on_sale < len(seats):
        raise ToolError(f"{flight_id} has room for {flight.seats_on_sale}, not {len(seats)}.")
    for seat in seats:
        seat.flight_id = flight_id
    booking.change_charge = charge
    return seats


@tool
def rename_passenger(ctx: Context, seat_id: str, given_name: str, family_name: str) -> Seat:
    """Set the name in which a seat is held."""
    seat = ctx.get(Seat, seat_id)
    confirmed_booking(ctx, seat.booking_id)
    seat.passenger = full_name(given_name, family_name)
    return seat
