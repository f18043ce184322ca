"""The bank's records. A transaction's amount is positive, and its kind gives the direction."""

from datetime import date
from typing import Literal

from sqlalchemy import ForeignKey
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column

from thinkingbox_suite.money import Money

AccountStatus = Literal["active", "restricted", "closed"]
CancelReason = Literal["lost", "stolen", "compromised", "damaged"]
Delivery = Literal["standard", "express"]
DisputeReason = Literal["unauthorized", "not_received", "cancelled_subscription", "atm_shortfall"]
CreditReason = Literal["fee_waiver", "bank_error", "debit_guarantee", "goodwill"]
RecallReason = Literal["scam", "customer_error"]
TransactionKind = Literal[
    "card_payment",
    "card_refund",
    "atm_withdrawal",
    "transfer_out",
    "transfer_in",
    "salary",
    "direct_debit",
    "overdraft_fee",
    "foreign_fee",
]


class Base(DeclarativeBase):
    id: Mapped[str] = mapped_column(primary_key=True, sort_order=-1)


class Customer(Base):
    __tablename__ = "customers"
    name: Mapped[str]
    email: Mapped[str] = mapped_column(unique=True)
    born_on: Mapped[date]
    premium_since: Mapped[date | None]


class Account(Base):
    __tablename__ = "accounts"
    customer_id: Mapped[str] = mapped_column(ForeignKey("customers.id"))
    kind: Mapped[Literal["checking", "savings", "fixed_term"]] = mapped_column(default="checking")
    status: Mapped[AccountStatus] = mapped_column(default="active")
    balance: Mapped[Money]
    overdraft_limit: Mapped[Money] = mapped_column(default=0)
    matures_on: Mapped[date | None]
    gambling_block_since: Mapped[date | None]
    gambling_block_ends_on: Mapped[date | None]
    staff_note: Mapped[str] = mapped_column(default="")


class AccountRecord(Base):
    """A record that belongs to an account."""

    __abstract__ = True
    account_id: Mapped[str] = mapped_column(ForeignKey("accounts.id"), sort_order=-1)


class Card(AccountRecord):
    __tablename__ = "cards"
    last_four: Mapped[str]
    form: Mapped[Literal["physical", "virtual"]] = mapped_column(default="physical")
    status: Mapped[Literal["active", "frozen", "cancelled"]] = mapped_column(default="active")
    cancel_reason: Mapped[CancelReason | None]
    cancelled_on: Mapped[date | None]


class CardOrder(AccountRecord):
    __tablename__ = "card_orders"
    replaces_card_id: Mapped[str] = mapped_column(ForeignKey("cards.id"), unique=True)
    delivery: Mapped[Delivery]
    fee: Mapped[Money]


class MerchantBlock(AccountRecord):
    __tablename__ = "merchant_blocks"
    merchant: Mapped[str]


class Mandate(AccountRecord):
    __tablename__ = "mandates"
    payee: Mapped[str]
    status: Mapped[Literal["active", "cancelled"]] = mapped_column(default="active")


class Move(AccountRecord):
    __tablename__ = "moves"
    to_account_id: Mapped[str] = mapped_column(ForeignKey("accounts.id"))
    amount: Mapped[Money]
    penalty: Mapped[Money]


class Transaction(AccountRecord):
    __tablename__ = "transactions"
    card_id: Mapped[str | None] = mapped_column(ForeignKey("cards.id"))
    day: Mapped[date]
    kind: Mapped[TransactionKind] = mapped_column(default="card_payment")
    counterparty: Mapped[str] = mapped_column(default="Pennyroyal")
    amount: Mapped[Money]
    status: Mapped[Literal["scheduled", "pending", "posted", "cancelled"]] = mapped_column(
        default="posted"
    )


class Remedy(Base):
    """Something done about a transaction, at most once."""

    __abstract__ = True
    transaction_id: Mapped[str] = mapped_column(
        ForeignKey("transactions.id"), unique=True, sort_order=-1
    )


class Dispute(Remedy):
    __tablename__ = "disputes"
    reason: Mapped[DisputeReason]
    amount: Mapped[Money]
    provisional_credit: Mapped[Money]


class Credit(Remedy):
    __tablename__ = "credits"
    reason: Mapped[CreditReason]
    amount: Mapped[Money]


class Recall(Remedy):
    __tablename__ = "recalls"
    reason: Mapped[RecallReason]
    fee: Mapped[Money]
