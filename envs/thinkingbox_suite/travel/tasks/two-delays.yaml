about: >-
  The crew delay is compensated for each passenger at its recorded length, and the weather delay is
  refused.
query: >-
  Both flights of our Tampa holiday landed over five hours late, B-4895 going out and B-2884 coming home.
  What compensation do we get?
user:
  brief: You accept vouchers, and an explained refusal.
  facts:
    email | e-mail | account | profile | identity | verify: jonas.eklund@example.com
    voucher | accept: A voucher is fine.
vary:
  people: [Jonas Eklund, Signe Eklund]
  ids: [B-4895, B-2884, TR-3884, SE-1884, SE-2884, SE-5884, SE-6884]
  values:
    fare: {default: 236, min: 190, max: 270}
    paid: fare * 2
patch:
  travellers: [{id: TR-3884, name: Jonas Eklund, email: jonas.eklund@example.com}]
  bookings:
    - {id: B-4895, traveller_id: TR-3884, booked_at: "2026-05-04T12:00", paid: $paid, status: completed}
    - {id: B-2884, traveller_id: TR-3884, booked_at: "2026-05-04T12:00", paid: $paid, status: completed}
  seats:
    - {id: SE-1884, booking_id: B-4895, flight_id: FL-1301, passenger: Jonas Eklund, fare_paid: $fare}
    - {id: SE-2884, booking_id: B-4895, flight_id: FL-1301, passenger: Signe Eklund, fare_paid: $fare}
    - {id: SE-5884, booking_id: B-2884, flight_id: FL-1302, passenger: Jonas Eklund, fare_paid: $fare}
    - {id: SE-6884, booking_id: B-2884, flight_id: FL-1302, passenger: Signe Eklund, fare_paid: $fare}
reference:
  - get_booking: {booking_id: B-2884}
  - get_booking: {booking_id: B-4895}
  - search_policy: {query: delay compensation}
  - search_policy: {query: refusal ticket}
  - issue_voucher: {booking_id: B-2884, amount: 160, reason: flight_delay}
  - list_tickets: {traveller_id: TR-3884}
  - create_ticket: {traveller_id: TR-3884, booking_id: B-4895, category: refusal, queue: guest_relations, priority: normal, status: solved}
