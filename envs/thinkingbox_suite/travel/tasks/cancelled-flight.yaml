about: A cancelled saver flight is rebooked free, on either of the flights that suit the whole party.
query: >-
  Our flight to Chicago tomorrow has been cancelled, booking B-2810. We still need to go, together, on
  any flight that leaves before 17:00.
user:
  brief: Any flight tomorrow before 17:00 is as good as another. You do not want a refund.
  facts:
    email | e-mail | account | profile | identity | verify: mateo.quiroga@example.com
    time | which | prefer | option | choose | flight | refund: Any flight tomorrow before 17:00. You choose.
vary:
  people: [Mateo Quiroga, Ines Quiroga]
  ids: [B-2810, TR-3810, SE-5810, SE-6810]
  values:
    fare: {default: 236, min: 190, max: 270}
    paid: fare * 2
patch:
  travellers: [{id: TR-3810, name: Mateo Quiroga, email: mateo.quiroga@example.com}]
  bookings: [{id: B-2810, traveller_id: TR-3810, booked_at: "2026-05-04T12:00", paid: $paid, plan: saver}]
  seats:
    - {id: SE-5810, booking_id: B-2810, flight_id: FL-1201, passenger: Mateo Quiroga, fare_paid: $fare}
    - {id: SE-6810, booking_id: B-2810, flight_id: FL-1201, passenger: Ines Quiroga, fare_paid: $fare}
reference:
  - get_booking: {booking_id: B-2810}
  - search_policy: {query: airline cancelled flight}
  - search_flights: {origin: Seattle, destination: Chicago}
  - change_flight: {booking_id: B-2810, flight_id: FL-1203, charge: 0}
alternatives:
  - - change_flight: {booking_id: B-2810, flight_id: FL-1204, charge: 0}
