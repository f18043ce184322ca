about: >-
  The grace period does not cover a flight four days away, so each passenger pays the cancellation
  fee.
query: >-
  I only booked B-2699 last night, so I'm within the 24 hours. Please cancel it for both of us and
  refund me.
user:
  brief: You want to cancel even if there is a fee.
  facts:
    email | e-mail | account | profile | identity | verify: freya.nilsen@example.com
    reason | why | cause | circumstances | happened | medical | illness | emergency | bereavement: Our plans changed.
    fee | penalty | deduct | accept | still: Cancel even if there is a fee.
vary:
  people: [Freya Nilsen, Anton Nilsen]
  ids: [B-2699, TR-3699, SE-5699, SE-6699]
  values:
    fare: {default: 236, min: 190, max: 270}
    paid: fare * 2
    refund: paid - 200
patch:
  travellers: [{id: TR-3699, name: Freya Nilsen, email: freya.nilsen@example.com}]
  bookings: [{id: B-2699, traveller_id: TR-3699, booked_at: "2026-06-08T21:00", paid: $paid}]
  seats:
    - {id: SE-5699, booking_id: B-2699, flight_id: FL-1206, passenger: Freya Nilsen, fare_paid: $fare}
    - {id: SE-6699, booking_id: B-2699, flight_id: FL-1206, passenger: Anton Nilsen, fare_paid: $fare}
reference:
  - get_booking: {booking_id: B-2699}
  - search_policy: {query: cancel flight 24 hours}
  - cancel_booking: {booking_id: B-2699}
  - refund_booking: {booking_id: B-2699, amount: $refund, reason: cancellation}
