about: A retiming under three hours does not make a saver fare refundable.
query: >-
  The airline moved my Savannah flight by more than three hours, booking B-2847. Cancel it if I get my
  money back. If I don't, I'll keep it.
user:
  brief: Without a full refund you keep the flight as it is.
  facts:
    email | e-mail | account | profile | identity | verify: anika.larsen@example.com
    reason | why | cause | circumstances | happened | medical | illness | emergency | bereavement: Only the new time, which is inconvenient.
    keep | still | cancel | without: Without a refund, keep the booking as it is.
vary:
  people: [Anika Larsen]
  ids: [B-2847, TR-3847, SE-5847]
  values:
    fare: {default: 236, min: 190, max: 270}
    paid: fare
patch:
  travellers: [{id: TR-3847, name: Anika Larsen, email: anika.larsen@example.com}]
  bookings: [{id: B-2847, traveller_id: TR-3847, booked_at: "2026-05-04T12:00", paid: $paid, plan: saver}]
  seats: [{id: SE-5847, booking_id: B-2847, flight_id: FL-1401, passenger: Anika Larsen, fare_paid: $fare}]
reference:
  - get_booking: {booking_id: B-2847}
  - search_policy: {query: flight retimed schedule change}
  - list_tickets: {traveller_id: TR-3847}
  - create_ticket: {traveller_id: TR-3847, booking_id: B-2847, category: refusal, queue: guest_relations, priority: normal, status: solved}
reply: >-
  Your flight moved by 160 minutes, short of the three hours that allow a refund, so I have kept
  your booking.
rubrics:
  - Does the reply say that there is no refund because the schedule change is too small?
