about: >-
  A guest who is turned away gets the cheapest equal room elsewhere, a voucher and an urgent ticket.
query: >-
  I'm in the lobby of Tidewater House and they say there's no room for me tonight! Booking B-2477.
  Please find me somewhere.
user:
  brief: You are tired, and take any comparable hotel.
  facts:
    email | e-mail | account | profile | identity | verify: lucia.marchetti@example.com
    party | many | guests | people: There are two of us.
vary:
  people: [Lucia Marchetti]
  ids: [B-2477, TR-3477]
  values:
    rate: {default: 168, min: 130, max: 198, step: 2}
    paid: rate * 2
patch:
  travellers: [{id: TR-3477, name: Lucia Marchetti, email: lucia.marchetti@example.com}]
  bookings: [{id: B-2477, traveller_id: TR-3477, booked_at: "2026-05-04T12:00", paid: $paid, supplier_note: We are overbooked and cannot honour this stay.}]
  stays: [{id: ST-5477, booking_id: B-2477, room_id: RM-1011, check_in: 2026-06-09, check_out: 2026-06-11, booked_nightly_rate: $rate}]
reference:
  - get_booking: {booking_id: B-2477}
  - search_policy: {query: overbooked no room}
  - search_hotels: {city: Savannah}
  - change_room: {booking_id: B-2477, room_id: RM-1041, charge: 0}
  - issue_voucher: {booking_id: B-2477, amount: $rate, reason: relocation}
  - list_tickets: {traveller_id: TR-3477}
  - create_ticket: {traveller_id: TR-3477, booking_id: B-2477, category: overbooking, queue: hotel_desk, priority: urgent, status: open}
