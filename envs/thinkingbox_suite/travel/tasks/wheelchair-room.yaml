about: An accessible room is free, and the size of the party decides which one.
query: >-
  My father will be in a wheelchair during our stay, booking B-2366, and the loft has stairs. Can you
  move us to a room that works?
user:
  brief: Say how many are staying only when asked.
  facts:
    email | e-mail | account | profile | identity | verify: callum.reyes@example.com
    party | many | guests | people | staying | travelling | traveling | sleep | size: There are three of us.
vary:
  people: [Callum Reyes]
  ids: [B-2366, TR-3366]
  values:
    rate: {default: 168, min: 130, max: 198, step: 2}
    paid: rate * 3
patch:
  travellers: [{id: TR-3366, name: Callum Reyes, email: callum.reyes@example.com}]
  bookings: [{id: B-2366, traveller_id: TR-3366, booked_at: "2026-05-04T12:00", paid: $paid}]
  stays: [{id: ST-5366, booking_id: B-2366, room_id: RM-1014, check_in: 2026-07-02, check_out: 2026-07-05, booked_nightly_rate: $rate}]
reference:
  - get_booking: {booking_id: B-2366}
  - search_policy: {query: accessible room}
  - search_hotels: {city: Savannah}
  - change_room: {booking_id: B-2366, room_id: RM-1013, charge: 0}
