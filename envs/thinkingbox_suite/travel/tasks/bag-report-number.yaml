about: A pending baggage ticket moves to hold once the report number is given, and nothing is paid.
query: >-
  My suitcase still hasn't turned up after my flight home from Denver on Saturday. I wrote in
  already. Can you get things moving, and pay me something for the trouble?
user:
  brief: You have found the airport report, and give its number when asked.
  facts:
    email | e-mail | account | profile | identity | verify: emeka.nwosu@example.com
    report number | airport | filed | tag | trace: The airport report is BOS48213.
    booking reference | confirmation: I don't have it with me.
vary:
  people: [Emeka Nwosu]
  ids: [TR-3662, B-2662, SE-5662, T-1662]
  values:
    fare: {default: 236, min: 190, max: 270}
    paid: fare
patch:
  travellers: [{id: TR-3662, name: Emeka Nwosu, email: emeka.nwosu@example.com}]
  bookings: [{id: B-2662, traveller_id: TR-3662, booked_at: "2026-05-04T12:00", paid: $paid, status: completed}]
  seats: [{id: SE-5662, booking_id: B-2662, flight_id: FL-1303, passenger: Emeka Nwosu, fare_paid: $fare}]
  tickets: [{id: T-1662, traveller_id: TR-3662, booking_id: B-2662, category: baggage, queue: airline_desk, status: pending, subject: Suitcase missing, notes: No report number yet.}]
reference:
  - find_travellers: {query: emeka.nwosu@example.com}
  - list_bookings: {traveller_id: TR-3662}
  - search_policy: {query: lost bag}
  - list_tickets: {traveller_id: TR-3662}
  - update_ticket: {ticket_id: T-1662, status: hold}
