vary:
  people: [Ansel Thorne]
  ids: [TR-7001, B-7001, ST-7001]
  values:
    room: [RM-1011, RM-1031, RM-2011, RM-3011]
    rate: {default: 150, min: 120, max: 200}
    paid: rate * 2
patch:
  travellers: [{id: TR-7001, name: Ansel Thorne, email: ansel.thorne@example.com}]
  bookings: [{id: B-7001, traveller_id: TR-7001, booked_at: "2026-05-04T12:00", paid: $paid}]
  stays: [{id: ST-7001, booking_id: B-7001, room_id: $room, check_in: 2026-07-03, check_out: 2026-07-05, booked_nightly_rate: $rate}]
