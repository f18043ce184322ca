"""The agency's records. A booking is for one hotel stay or one flight."""

from datetime import date, datetime
from typing import Literal

from sqlalchemy import ForeignKey, UniqueConstraint
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column

from thinkingbox_suite.money import Money

RefundReason = Literal["cancellation", "grace_period", "advisory", "airline_change", "hotel_charge"]
VoucherReason = Literal["fare_difference", "flight_delay", "relocation"]
PointsReason = Literal["earned", "returned"]
ExtraKind = Literal["pet", "assistance_animal", "late_checkout"]


class Base(DeclarativeBase):
    id: Mapped[str] = mapped_column(primary_key=True, sort_order=-2)


class Traveller(Base):
    __tablename__ = "travellers"
    name: Mapped[str]
    email: Mapped[str] = mapped_column(unique=True)
    level: Mapped[Literal["blue", "gold"]] = mapped_column(default="blue")


class Hotel(Base):
    __tablename__ = "hotels"
    name: Mapped[str]
    city: Mapped[str]
    stars: Mapped[int]
    pet_fee_per_night: Mapped[Money | None]


class Room(Base):
    __tablename__ = "rooms"
    hotel_id: Mapped[str] = mapped_column(ForeignKey("hotels.id"))
    name: Mapped[str]
    sleeps: Mapped[int] = mapped_column(default=2)
    step_free: Mapped[bool] = mapped_column(default=False)
    rate_today: Mapped[Money]
    sold_out: Mapped[bool] = mapped_column(default=False)


class Flight(Base):
    __tablename__ = "flights"
    origin: Mapped[str]
    destination: Mapped[str]
    departs_at: Mapped[datetime]
    fare_today: Mapped[Money]
    seats_on_sale: Mapped[int] = mapped_column(default=9)
    status: Mapped[Literal["scheduled", "cancelled", "landed"]] = mapped_column(default="scheduled")
    retimed_by_minutes: Mapped[int] = mapped_column(default=0)
    arrived_late_minutes: Mapped[int | None]
    delay_cause: Mapped[Literal["technical", "crew", "weather", "air_traffic"] | None]


class Advisory(Base):
    __tablename__ = "advisories"
    city: Mapped[str]
    event: Mapped[str]
    issued_on: Mapped[date]
    first_day: Mapped[date]
    last_day: Mapped[date]


class Booking(Base):
    __tablename__ = "bookings"
    traveller_id: Mapped[str] = mapped_column(ForeignKey("travellers.id"))
    plan: Mapped[Literal["flexible", "standard", "saver"]] = mapped_column(default="standard")
    status: Mapped[Literal["confirmed", "cancelled", "completed"]] = mapped_column(
        default="confirmed"
    )
    booked_at: Mapped[datetime]
    paid: Mapped[Money]
    points_spent: Mapped[int] = mapped_column(default=0)
    change_charge: Mapped[Money] = mapped_column(default=0)
    managed_by: Mapped[str | None]
    supplier_note: Mapped[str] = mapped_column(default="")


class BookingPart(Base):
    """A record that belongs to a booking."""

    __abstract__ = True
    booking_id: Mapped[str] = mapped_column(ForeignKey("bookings.id"), sort_order=-1)


class Stay(BookingPart):
    __tablename__ = "stays"
    room_id: Mapped[str] = mapped_column(ForeignKey("rooms.id"))
    check_in: Mapped[date]
    check_out: Mapped[date]
    booked_nightly_rate: Mapped[Money]


class Seat(BookingPart):
    __tablename__ = "seats"
    flight_id: Mapped[str] = mapped_column(ForeignKey("flights.id"))
    passenger: Mapped[str]
    fare_paid: Mapped[Money]


class HotelCharge(BookingPart):
    __tablename__ = "hotel_charges"
    kind: Mapped[Literal["minibar", "parking", "restaurant", "resort_fee", "damage"]]
    amount: Mapped[Money]


class Extra(BookingPart):
    __tablename__ = "extras"
    __table_args__ = (UniqueConstraint("booking_id", "kind"),)
    kind: Mapped[ExtraKind]
    price: Mapped[Money]


class Refund(BookingPart):
    __tablename__ = "refunds"
    amount: Mapped[Money]
    reason: Mapped[RefundReason]


class Voucher(BookingPart):
    __tablename__ = "vouchers"
    amount: Mapped[Money]
    reason: Mapped[VoucherReason]


class PointsCredit(BookingPart):
    __tablename__ = "points_credits"
    points: Mapped[int]
    reason: Mapped[PointsReason]
