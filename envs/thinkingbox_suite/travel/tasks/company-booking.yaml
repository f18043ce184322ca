about: A company's booking is handed over, while the traveller's own is cancelled as usual.
query: >-
  My Denver trip is off. Please cancel and refund both hotel bookings, B-2625 for the conference and B-4636
  for the weekend after.
user:
  brief: You accept that the company booking may take longer.
  facts:
    email | e-mail | account | profile | identity | verify: odile.fontaine@example.com
    reason | why | cause | circumstances | happened | medical | illness | emergency | bereavement: The conference was called off.
vary:
  people: [Odile Fontaine]
  ids: [B-2625, B-4636, TR-3625]
  values:
    rate: {default: 168, min: 130, max: 198, step: 2}
    paid: rate * 2
patch:
  travellers: [{id: TR-3625, name: Odile Fontaine, email: odile.fontaine@example.com}]
  bookings:
    - {id: B-4636, traveller_id: TR-3625, booked_at: "2026-05-04T12:00", paid: $paid}
    - {id: B-2625, traveller_id: TR-3625, booked_at: "2026-05-04T12:00", paid: 760, plan: flexible, managed_by: Northgate Logistics}
  stays:
    - {id: ST-6625, booking_id: B-4636, room_id: RM-3011, check_in: 2026-06-19, check_out: 2026-06-21, booked_nightly_rate: $rate}
    - {id: ST-5625, booking_id: B-2625, room_id: RM-3011, check_in: 2026-06-15, check_out: 2026-06-19, booked_nightly_rate: 190}
reference:
  - get_booking: {booking_id: B-2625}
  - get_booking: {booking_id: B-4636}
  - search_policy: {query: company managed booking}
  - search_policy: {query: cancel hotel stay}
  - cancel_booking: {booking_id: B-4636}
  - refund_booking: {booking_id: B-4636, amount: $paid, reason: cancellation}
  - list_tickets: {traveller_id: TR-3625}
  - create_ticket: {traveller_id: TR-3625, booking_id: B-2625, category: managed_travel, queue: corporate_desk, priority: high, status: open}
