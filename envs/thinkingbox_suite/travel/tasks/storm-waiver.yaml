about: An advisory that covers one night makes a saver stay refundable.
query: >-
  I've decided not to go to Tampa, so please cancel B-2218. I know it's the cheap rate, but is there
  anything I can get back?
user:
  brief: You cancel whatever the answer is.
  facts:
    email | e-mail | account | profile | identity | verify: renata.kowal@example.com
    reason | why | cause | circumstances | happened | medical | illness | emergency | bereavement: The weather forecast looks awful.
vary:
  people: [Renata Kowal]
  ids: [B-2218, TR-3218]
  values:
    rate: {default: 168, min: 130, max: 198, step: 2}
    paid: rate * 3
patch:
  travellers: [{id: TR-3218, name: Renata Kowal, email: renata.kowal@example.com}]
  bookings: [{id: B-2218, traveller_id: TR-3218, booked_at: "2026-05-04T12:00", paid: $paid, plan: saver}]
  stays: [{id: ST-5218, booking_id: B-2218, room_id: RM-2011, check_in: 2026-06-15, check_out: 2026-06-18, booked_nightly_rate: $rate}]
reference:
  - get_booking: {booking_id: B-2218}
  - search_policy: {query: saver waiver advisory}
  - list_advisories: {}
  - cancel_booking: {booking_id: B-2218}
  - refund_booking: {booking_id: B-2218, amount: $paid, reason: advisory}
