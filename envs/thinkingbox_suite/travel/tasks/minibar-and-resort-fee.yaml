about: Of two disputed charges, the minibar is refunded and the resort fee stands.
query: >-
  My bill for B-2514 has a minibar charge, though I never opened it, and a resort fee that nobody told
  me about. I want both back.
user:
  brief: You did use the parking. You accept an explained refusal.
  facts:
    email | e-mail | account | profile | identity | verify: henrik.aalto@example.com
    parking | car: The parking charge is right.
vary:
  people: [Henrik Aalto]
  ids: [B-2514, TR-3514]
  values:
    rate: {default: 168, min: 130, max: 198, step: 2}
    paid: rate * 2
    minibar: {default: 27.50, min: 12.50, max: 44.50, step: 1}
patch:
  travellers: [{id: TR-3514, name: Henrik Aalto, email: henrik.aalto@example.com}]
  bookings: [{id: B-2514, traveller_id: TR-3514, booked_at: "2026-05-04T12:00", paid: $paid, status: completed}]
  stays: [{id: ST-5514, booking_id: B-2514, room_id: RM-2011, check_in: 2026-05-30, check_out: 2026-06-01, booked_nightly_rate: $rate}]
  hotel_charges:
    - {id: HC-1514, booking_id: B-2514, kind: minibar, amount: $minibar}
    - {id: HC-2514, booking_id: B-2514, kind: resort_fee, amount: 50}
    - {id: HC-3514, booking_id: B-2514, kind: parking, amount: 48}
reference:
  - get_booking: {booking_id: B-2514}
  - search_policy: {query: disputed charges}
  - refund_booking: {booking_id: B-2514, amount: $minibar, reason: hotel_charge}
