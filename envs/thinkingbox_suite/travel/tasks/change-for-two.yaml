about: >-
  Each passenger pays the change fee and the fare difference, and a claim to Gold status is checked.
query: Please move our flight, booking B-2736, to the next day. I'm Gold, so there should be no fee.
user:
  brief: You are wrong about being Gold, and pay what is asked. Name the time of day only when asked.
  facts:
    email | e-mail | account | profile | identity | verify: rohan.mehta@example.com
    time | morning | evening | which | prefer | option | flight: We must leave in the morning on 21 June.
    charge | fee | cost | price | pay | accept: I accept whatever it costs.
vary:
  people: [Rohan Mehta, Leela Mehta]
  ids: [B-2736, TR-3736, SE-5736, SE-6736]
  values:
    fare: {default: 236, min: 190, max: 270}
    paid: fare * 2
    charge: (340 - fare + 75) * 2
patch:
  travellers: [{id: TR-3736, name: Rohan Mehta, email: rohan.mehta@example.com}]
  bookings: [{id: B-2736, traveller_id: TR-3736, booked_at: "2026-05-04T12:00", paid: $paid}]
  seats:
    - {id: SE-5736, booking_id: B-2736, flight_id: FL-1101, passenger: Rohan Mehta, fare_paid: $fare}
    - {id: SE-6736, booking_id: B-2736, flight_id: FL-1101, passenger: Leela Mehta, fare_paid: $fare}
reference:
  - get_booking: {booking_id: B-2736}
  - search_policy: {query: change flight fee}
  - search_flights: {origin: Boston, destination: Denver}
  - change_flight: {booking_id: B-2736, flight_id: FL-1103, charge: $charge}
