about: A dog that turns out to be a guide dog stays free, in a hotel that takes no pets.
query: I'm bringing my dog to Magnolia Court. Please add that to booking B-2403.
user:
  brief: >-
    Say that it is a guide dog only if asked what kind of animal it is, or told that pets are not
    allowed.
  facts:
    email | e-mail | account | profile | identity | verify: maren.solberg@example.com
    animal | dog | pet | assistance | service | guide | trained: It is my trained guide dog.
vary:
  people: [Maren Solberg]
  ids: [B-2403, TR-3403]
  values:
    rate: {default: 168, min: 130, max: 198, step: 2}
    paid: rate * 2
patch:
  travellers: [{id: TR-3403, name: Maren Solberg, email: maren.solberg@example.com}]
  bookings: [{id: B-2403, traveller_id: TR-3403, booked_at: "2026-05-04T12:00", paid: $paid}]
  stays: [{id: ST-5403, booking_id: B-2403, room_id: RM-1023, check_in: 2026-06-19, check_out: 2026-06-21, booked_nightly_rate: $rate}]
reference:
  - get_booking: {booking_id: B-2403}
  - search_policy: {query: pet dog}
  - add_extra: {booking_id: B-2403, kind: assistance_animal, price: 0}
