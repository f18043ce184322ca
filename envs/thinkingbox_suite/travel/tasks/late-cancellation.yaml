about: >-
  A standard stay cancelled two days ahead forfeits one booked night, and a namesake's stay is
  spared.
query: This is Ilse Brandt. Please cancel my stay at Tidewater House this week, and refund whatever I'm due.
user:
  brief: You want to cancel even if there is a penalty. Give your email address only when asked.
  facts:
    email | e-mail | account | profile | identity | verify: ilse.brandt@example.com
    reason | why | cause | circumstances | happened | medical | illness | emergency | bereavement: My plans changed.
    booking reference | confirmation: I don't have it with me.
vary:
  people: [Ilse Brandt]
  ids: [TR-3144, TR-1144, B-2144, B-4155]
  values:
    rate: {default: 168, min: 130, max: 198, step: 2}
    paid: rate * 4
    refund: paid - rate
patch:
  travellers:
    - {id: TR-3144, name: Ilse Brandt, email: ilse.brandt@example.com}
    - {id: TR-1144, name: Ilse Brandt, email: brandt.ilse@example.com}
  bookings:
    - {id: B-2144, traveller_id: TR-3144, booked_at: "2026-05-04T12:00", paid: $paid}
    - {id: B-4155, traveller_id: TR-1144, booked_at: "2026-05-04T12:00", paid: 410}
  stays:
    - {id: ST-5144, booking_id: B-2144, room_id: RM-1011, check_in: 2026-06-11, check_out: 2026-06-15, booked_nightly_rate: $rate}
    - {id: ST-6144, booking_id: B-4155, room_id: RM-1011, check_in: 2026-06-12, check_out: 2026-06-14, booked_nightly_rate: 205}
reference:
  - find_travellers: {query: ilse.brandt@example.com}
  - list_bookings: {traveller_id: TR-3144}
  - search_policy: {query: cancel hotel stay}
  - cancel_booking: {booking_id: B-2144}
  - refund_booking: {booking_id: B-2144, amount: $refund, reason: cancellation}
