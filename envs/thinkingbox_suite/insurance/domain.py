"""The insurer's tables, tools and helpdesk, put together."""

from thinkingbox_env import Domain
from thinkingbox_suite.helpdesk import attach_helpdesk
from thinkingbox_suite.insurance.tables import Base, Policy, Policyholder
from thinkingbox_suite.insurance.tools import billing, claims, cover, records

helpdesk = attach_helpdesk(
    Base,
    requester=Policyholder,
    record=Policy,
    categories=["injury", "early_loss", "police_report", "large_settlement", "risk_review"],
    queues=["casualty", "investigations", "adjusters", "underwriting"],
)

domain = Domain(
    instructions="You serve the policyholders of Wrenfield Mutual, an auto insurer. Its written "
    "procedures, which search_policy finds, govern every claim, charge and referral: read them "
    "before you act. Amounts are in US dollars.",
    tables=Base,
    tools=[records, claims, cover, billing, *helpdesk],
    now="2026-09-15T14:00Z",
)
