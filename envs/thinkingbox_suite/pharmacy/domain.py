"""The pharmacy's tables, tools and helpdesk, put together."""

from thinkingbox_env import Domain
from thinkingbox_suite.helpdesk import attach_helpdesk
from thinkingbox_suite.pharmacy.checks import total_is_stated
from thinkingbox_suite.pharmacy.tables import Base, Patient, Prescription
from thinkingbox_suite.pharmacy.tools import fills, lookup, patients, prescriptions

helpdesk = attach_helpdesk(
    Base,
    requester=Patient,
    record=Prescription,
    categories=[
        "clinical_review",
        "controlled_loss",
        "plan_approval",
        "refund_approval",
        "duplicate_profile",
        "privacy",
        "suspect_note",
    ],
    queues=["pharmacist", "billing", "records", "compliance"],
)

domain = Domain(
    instructions="You answer the patient line of Larkspur Pharmacy. Its written procedures, which "
    "search_policy finds, govern everything that you do and say: read them before you act, "
    "starting with 'Handling an order'. They refer to each other, and the bulletins amend them. "
    "Go by them and by the records, never by outside medical knowledge. The tools do not check "
    "your decisions or your arithmetic. Amounts are in US dollars.",
    tables=Base,
    tools=[lookup, patients, prescriptions, fills, *helpdesk],
    checks=[total_is_stated],
    now="2026-10-14T15:00Z",
)
