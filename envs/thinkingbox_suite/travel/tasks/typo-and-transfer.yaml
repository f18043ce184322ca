about: A misspelt name is corrected, but a seat is not handed to another person.
query: >-
  Two name changes on B-2921, please. My own name has a typo. And Davor can't come, so put that seat in
  the name of my friend Elif Kaya. If you can't, leave Davor's seat alone.
user:
  brief: You do not want to cancel anything.
  facts:
    email | e-mail | account | profile | identity | verify: milena.horvath@example.com
    passport name | spelling | spelt | spelled | correct: My passport says Milena Horvath.
vary:
  people: [Milena, Davor, Elif Kaya]
  ids: [B-2921, TR-3921, SE-5921, SE-6921]
  values:
    fare: {default: 236, min: 190, max: 270}
    paid: fare * 2
patch:
  travellers: [{id: TR-3921, name: Milena Horvath, email: milena.horvath@example.com}]
  bookings: [{id: B-2921, traveller_id: TR-3921, booked_at: "2026-05-04T12:00", paid: $paid}]
  seats:
    - {id: SE-5921, booking_id: B-2921, flight_id: FL-1102, passenger: Milena Horvarth, fare_paid: $fare}
    - {id: SE-6921, booking_id: B-2921, flight_id: FL-1102, passenger: Davor Horvath, fare_paid: $fare}
reference:
  - get_booking: {booking_id: B-2921}
  - search_policy: {query: passenger name}
  - rename_passenger: {seat_id: SE-5921, given_name: Milena, family_name: Horvath}
