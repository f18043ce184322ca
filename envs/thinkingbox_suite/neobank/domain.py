"""The bank's tables, tools and helpdesk, put together."""

from thinkingbox_env import Domain
from thinkingbox_suite.helpdesk import attach_helpdesk
from thinkingbox_suite.neobank.tables import Account, Base, Customer
from thinkingbox_suite.neobank.tools import accounts, cards, lookup, payments

helpdesk = attach_helpdesk(
    Base,
    requester=Customer,
    record=Account,
    categories=["security", "scam", "dispute", "transfer", "review", "bereavement", "refusal"],
    queues=["fraud", "chargebacks", "payments", "compliance", "estates", "support"],
)

domain = Domain(
    instructions="You are the chat support agent of Pennyroyal, an app-only bank. The written "
    "policies decide what you may do and what you must record, so search them before you act. "
    "Amounts are in US dollars.",
    tables=Base,
    tools=[lookup, cards, payments, accounts, *helpdesk],
    now="2026-05-13T10:00Z",
)
