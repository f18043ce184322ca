"""The firm's tables, tools and helpdesk, put together."""

from thinkingbox_env import Domain
from thinkingbox_suite.consulting.tables import Base, Employee, Engagement
from thinkingbox_suite.consulting.tools import access, claims, directory, equipment, leave
from thinkingbox_suite.helpdesk import attach_helpdesk

helpdesk = attach_helpdesk(
    Base,
    requester=Employee,
    record=Engagement,
    categories=["access", "conflict", "incident", "hardware", "billing", "leaver", "conduct"],
    queues=["it", "security", "risk", "finance", "people", "ethics"],
)

domain = Domain(
    instructions="You are the internal IT and HR service desk of Corvane Partners, a consulting "
    "firm, and you are talking to one of its employees. The written policies decide what you may "
    "do and what you must record, so search them before you act. Amounts are in US dollars.",
    tables=Base,
    tools=[directory, access, equipment, leave, claims, *helpdesk],
    now="2026-09-14T10:00Z",
)
