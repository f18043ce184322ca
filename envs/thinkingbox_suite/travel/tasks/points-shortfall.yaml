about: >-
  Only the shortfall is credited when a Gold stay earned at the Blue rate, and hotel charges earn
  nothing.
query: I don't think I got all my points for my stay in Savannah last month. Can you put that right?
user:
  brief: You do not know how many points are due.
  facts:
    email | e-mail | account | profile | identity | verify: bastian.vogel@example.com
    booking reference | confirmation: I don't have it with me.
vary:
  people: [Bastian Vogel]
  ids: [TR-3588, B-2588, B-4599]
  values:
    rate: {default: 168, min: 130, max: 198, step: 2}
    paid: rate * 4
    given: paid * 2
    missing: paid
patch:
  travellers: [{id: TR-3588, name: Bastian Vogel, email: bastian.vogel@example.com, level: gold}]
  bookings:
    - {id: B-2588, traveller_id: TR-3588, booked_at: "2026-04-02T09:00", paid: $paid, status: completed}
    - {id: B-4599, traveller_id: TR-3588, booked_at: "2026-01-03T09:00", paid: 260, status: completed}
  stays:
    - {id: ST-5588, booking_id: B-2588, room_id: RM-1011, check_in: 2026-05-11, check_out: 2026-05-15, booked_nightly_rate: $rate}
    - {id: ST-6588, booking_id: B-4599, room_id: RM-1031, check_in: 2026-01-12, check_out: 2026-01-14, booked_nightly_rate: 130}
  hotel_charges: [{id: HC-1588, booking_id: B-2588, kind: restaurant, amount: 92}]
  points_credits:
    - {id: PT-1588, booking_id: B-2588, points: $given, reason: earned}
    - {id: PT-2588, booking_id: B-4599, points: 780, reason: earned}
reference:
  - find_travellers: {query: bastian.vogel@example.com}
  - list_bookings: {traveller_id: TR-3588}
  - get_booking: {booking_id: B-2588}
  - search_policy: {query: missing points}
  - credit_points: {booking_id: B-2588, points: $missing, reason: earned}
