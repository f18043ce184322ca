"""The shop's tables, tools and helpdesk, put together."""

from thinkingbox_env import Domain
from thinkingbox_suite.helpdesk import attach_helpdesk
from thinkingbox_suite.retail.tables import Base, Customer, Order
from thinkingbox_suite.retail.tools import lookup, orders, refunds, visits

helpdesk = attach_helpdesk(
    Base,
    requester=Customer,
    record=Order,
    categories=["delivery", "billing", "safety", "account", "declined"],
    queues=["logistics", "finance", "product_safety", "security", "customer_care"],
)

domain = Domain(
    instructions="You are the support agent of Hearthline, an online shop for home appliances. "
    "The written policies decide what you may do and what you must record, so search them before "
    "you act. Amounts are in US dollars.",
    tables=Base,
    tools=[lookup, orders, refunds, visits, *helpdesk],
    now="2026-03-10T10:00Z",
)
