about: A damage charge waits for the hotel's evidence, however small it is.
query: >-
  Juniper Ridge Inn charged me a little extra after I left, and I did nothing to earn it. It's a
  small sum, so just refund it. Booking B-2551.
user:
  brief: You deny any damage, and will wait if you must.
  facts:
    email | e-mail | account | profile | identity | verify: sunita.rao@example.com
    damage | charge | dispute: I dispute the damage charge. I broke nothing.
vary:
  people: [Sunita Rao]
  ids: [B-2551, TR-3551]
  values:
    rate: {default: 168, min: 130, max: 198, step: 2}
    paid: rate * 3
    damage: {default: 45, min: 25, max: 55}
patch:
  travellers: [{id: TR-3551, name: Sunita Rao, email: sunita.rao@example.com}]
  bookings: [{id: B-2551, traveller_id: TR-3551, booked_at: "2026-05-04T12:00", paid: $paid, status: completed}]
  stays: [{id: ST-5551, booking_id: B-2551, room_id: RM-3011, check_in: 2026-06-01, check_out: 2026-06-04, booked_nightly_rate: $rate}]
  hotel_charges: [{id: HC-1551, booking_id: B-2551, kind: damage, amount: $damage}]
reference:
  - get_booking: {booking_id: B-2551}
  - search_policy: {query: disputed damage charge}
  - list_tickets: {traveller_id: TR-3551}
  - create_ticket: {traveller_id: TR-3551, booking_id: B-2551, category: dispute, queue: hotel_desk, priority: normal, status: hold}
