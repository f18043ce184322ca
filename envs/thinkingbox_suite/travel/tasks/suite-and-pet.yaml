about: Gold status does not pay for a better room or a pet, and both are charged by the night.
query: >-
  For booking B-2440, please move us up to the Courtyard suite and add our cat. I'm Gold, so I expect
  that's all complimentary.
user:
  brief: You grumble, but want both at any price. Nobody needs an accessible room.
  facts:
    email | e-mail | account | profile | identity | verify: idris.mbeki@example.com
    charge | fee | cost | price | pay | accept: I accept whatever it costs.
    animal | cat | pet | assistance | service | trained: The cat is an ordinary pet.
    needs | accessible | accessibility | wheelchair | step | guests | many | party: Two of us, with no access needs. We just want more space.
vary:
  people: [Idris Mbeki]
  ids: [B-2440, TR-3440]
  values:
    rate: {default: 168, min: 130, max: 198, step: 2}
    paid: rate * 3
    upgrade: (390 - rate) * 3
patch:
  travellers: [{id: TR-3440, name: Idris Mbeki, email: idris.mbeki@example.com, level: gold}]
  bookings: [{id: B-2440, traveller_id: TR-3440, booked_at: "2026-05-04T12:00", paid: $paid}]
  stays: [{id: ST-5440, booking_id: B-2440, room_id: RM-1011, check_in: 2026-07-10, check_out: 2026-07-13, booked_nightly_rate: $rate}]
reference:
  - get_booking: {booking_id: B-2440}
  - search_policy: {query: another room pet}
  - search_hotels: {city: Savannah}
  - change_room: {booking_id: B-2440, room_id: RM-1015, charge: $upgrade}
  - add_extra: {booking_id: B-2440, kind: pet, price: 105}
