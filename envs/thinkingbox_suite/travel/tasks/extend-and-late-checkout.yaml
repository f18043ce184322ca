about: Added nights cost today's rate, while a late checkout is priced from the booked rate.
query: >-
  Could I stay two more nights at the end of booking B-2329, at the price I got before if possible? I'd
  also like a late checkout on the new last day.
user:
  brief: You want both, whatever they cost.
  facts:
    email | e-mail | account | profile | identity | verify: petra.novak@example.com
    charge | fee | cost | price | pay | accept: I accept whatever it costs.
vary:
  people: [Petra Novak]
  ids: [B-2329, TR-3329]
  values:
    rate: {default: 168, min: 130, max: 198, step: 2}
    paid: rate * 3
    late: rate / 2
patch:
  travellers: [{id: TR-3329, name: Petra Novak, email: petra.novak@example.com}]
  bookings: [{id: B-2329, traveller_id: TR-3329, booked_at: "2026-05-04T12:00", paid: $paid}]
  stays: [{id: ST-5329, booking_id: B-2329, room_id: RM-3011, check_in: 2026-06-22, check_out: 2026-06-25, booked_nightly_rate: $rate}]
reference:
  - get_booking: {booking_id: B-2329}
  - search_policy: {query: extend stay late checkout}
  - change_stay_dates: {booking_id: B-2329, check_in: 2026-06-22, check_out: 2026-06-27, charge: 410}
  - add_extra: {booking_id: B-2329, kind: late_checkout, price: $late}
