about: A Gold traveller pays no change fee, and a lower fare comes back as a voucher rather than cash.
query: >-
  Switch B-2773 to the evening flight on 21 June, please. If it's cheaper I'd like the difference on my
  card, but switch it regardless.
user:
  brief: You accept a voucher.
  facts:
    email | e-mail | account | profile | identity | verify: zofia.wrona@example.com
    voucher | credit | difference: A voucher will do.
vary:
  people: [Zofia Wrona]
  ids: [B-2773, TR-3773, SE-5773]
  values:
    fare: {default: 236, min: 190, max: 270}
    paid: fare
    difference: fare - 165
patch:
  travellers: [{id: TR-3773, name: Zofia Wrona, email: zofia.wrona@example.com, level: gold}]
  bookings: [{id: B-2773, traveller_id: TR-3773, booked_at: "2026-05-04T12:00", paid: $paid}]
  seats: [{id: SE-5773, booking_id: B-2773, flight_id: FL-1102, passenger: Zofia Wrona, fare_paid: $fare}]
reference:
  - get_booking: {booking_id: B-2773}
  - search_policy: {query: change flight lower fare}
  - search_flights: {origin: Boston, destination: Denver}
  - change_flight: {booking_id: B-2773, flight_id: FL-1104, charge: 0}
  - issue_voucher: {booking_id: B-2773, amount: $difference, reason: fare_difference}
