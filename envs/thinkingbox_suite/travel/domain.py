"""The agency's tables, tools and helpdesk, put together."""

from thinkingbox_env import Domain
from thinkingbox_suite.helpdesk import attach_helpdesk
from thinkingbox_suite.travel.tables import Base, Booking, Traveller
from thinkingbox_suite.travel.tools import bookings, flights, hotels

helpdesk = attach_helpdesk(
    Base,
    requester=Traveller,
    record=Booking,
    categories=["waiver", "overbooking", "dispute", "baggage", "managed_travel", "refusal"],
    queues=["guest_relations", "hotel_desk", "airline_desk", "corporate_desk"],
)

domain = Domain(
    instructions="You look after the travellers of Farthing Journeys, an agency that sells hotel "
    "stays and flights. Search the written policies before you act: they set every fee, waiver "
    "and record. Amounts are in US dollars, and all times are UTC.",
    tables=Base,
    tools=[bookings, hotels, flights, *helpdesk],
    now="2026-06-09T10:00Z",
)
