"""The shop's records. An order is for one appliance."""

from datetime import date
from typing import Literal

from sqlalchemy import ForeignKey
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column

from thinkingbox_suite.money import Money

RefundReason = Literal[
    "cancellation", "lost_shipment", "cosmetic_damage", "price_drop", "duplicate_charge", "other"
]
CreditReason = Literal["late_delivery", "goodwill"]
ReturnMethod = Literal["pickup", "drop_off"]
ReplacementReason = Literal["lost_shipment", "dead_on_arrival", "repeated_fault"]
VisitKind = Literal["repair", "recall", "installation"]


class Base(DeclarativeBase):
    id: Mapped[str] = mapped_column(primary_key=True, sort_order=-1)


class Customer(Base):
    __tablename__ = "customers"
    name: Mapped[str]
    email: Mapped[str] = mapped_column(unique=True)
    tier: Mapped[Literal["standard", "plus"]] = mapped_column(default="standard")


class Address(Base):
    __tablename__ = "addresses"
    customer_id: Mapped[str] = mapped_column(ForeignKey("customers.id"))
    label: Mapped[str]
    street: Mapped[str]


class Product(Base):
    __tablename__ = "products"
    name: Mapped[str]
    size: Mapped[Literal["small", "large"]]
    list_price: Mapped[Money]
    in_stock: Mapped[bool] = mapped_column(default=True)
    recalled: Mapped[bool] = mapped_column(default=False)


class Order(Base):
    __tablename__ = "orders"
    customer_id: Mapped[str] = mapped_column(ForeignKey("customers.id"))
    product_id: Mapped[str] = mapped_column(ForeignKey("products.id"))
    address_id: Mapped[str | None] = mapped_column(ForeignKey("addresses.id"))
    status: Mapped[Literal["processing", "shipped", "delivered", "cancelled"]] = mapped_column(
        default="delivered"
    )
    placed_on: Mapped[date]
    due_on: Mapped[date]
    price: Mapped[Money]
    delivery_fee: Mapped[Money] = mapped_column(default=0)
    final_sale: Mapped[bool] = mapped_column(default=False)
    protection_plan: Mapped[bool] = mapped_column(default=False)


class OrderRecord(Base):
    """A record that belongs to an order."""

    __abstract__ = True
    order_id: Mapped[str] = mapped_column(ForeignKey("orders.id"), sort_order=-1)


class Shipment(OrderRecord):
    __tablename__ = "shipments"
    status: Mapped[Literal["in_transit", "exception", "lost", "delivered"]] = mapped_column(
        default="delivered"
    )
    delivered_on: Mapped[date | None]
    signed_for: Mapped[bool] = mapped_column(default=False)
    carrier_note: Mapped[str] = mapped_column(default="")


class Payment(OrderRecord):
    __tablename__ = "payments"
    amount: Mapped[Money]
    method: Mapped[Literal["card", "gift_card"]] = mapped_column(default="card")
    paid_on: Mapped[date]


class Refund(OrderRecord):
    __tablename__ = "refunds"
    payment_id: Mapped[str] = mapped_column(ForeignKey("payments.id"))
    amount: Mapped[Money]
    reason: Mapped[RefundReason]


class StoreCredit(OrderRecord):
    __tablename__ = "store_credits"
    amount: Mapped[Money]
    reason: Mapped[CreditReason]


class Return(OrderRecord):
    __tablename__ = "returns"
    method: Mapped[ReturnMethod]
    refund_amount: Mapped[Money]


class Replacement(OrderRecord):
    __tablename__ = "replacements"
    reason: Mapped[ReplacementReason]


class Slot(Base):
    __tablename__ = "slots"
    day: Mapped[date]
    period: Mapped[Literal["morning", "afternoon"]]


class Visit(OrderRecord):
    __tablename__ = "visits"
    slot_id: Mapped[str] = mapped_column(ForeignKey("slots.id"), unique=True)
    kind: Mapped[VisitKind]
    fee: Mapped[Money] = mapped_column(default=0)
    status: Mapped[Literal["booked", "completed"]] = mapped_column(default="booked")
