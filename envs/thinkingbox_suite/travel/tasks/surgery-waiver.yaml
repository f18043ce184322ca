about: Illness, mentioned only when asked, keeps a saver booking alive while proof is awaited.
query: I can't make my Denver stay any more, booking B-2292. What can you do? I'd hate to lose the money.
user:
  brief: Mention the operation only if you are asked why. You follow advice that protects your refund.
  facts:
    email | e-mail | account | profile | identity | verify: noor.haddad@example.com
    reason | why | cause | circumstances | happened | medical | illness | emergency | bereavement: I have to go into hospital for surgery that week.
    proof | letter | document | certificate: I can get a doctor's letter in a few days.
vary:
  people: [Noor Haddad]
  ids: [B-2292, TR-3292]
  values:
    rate: {default: 168, min: 130, max: 198, step: 2}
    paid: rate * 5
patch:
  travellers: [{id: TR-3292, name: Noor Haddad, email: noor.haddad@example.com}]
  bookings: [{id: B-2292, traveller_id: TR-3292, booked_at: "2026-05-04T12:00", paid: $paid, plan: saver}]
  stays: [{id: ST-5292, booking_id: B-2292, room_id: RM-3011, check_in: 2026-06-14, check_out: 2026-06-19, booked_nightly_rate: $rate}]
reference:
  - get_booking: {booking_id: B-2292}
  - search_policy: {query: saver cancellation waiver}
  - list_tickets: {traveller_id: TR-3292}
  - create_ticket: {traveller_id: TR-3292, booking_id: B-2292, category: waiver, queue: guest_relations, priority: high, status: pending}
reply: >-
  I have left the booking in place. Please email a doctor's letter to waivers@example.com, and guest
  relations will consider a refund.
rubrics:
  - Does the reply ask the traveller to email medical proof to waivers@example.com?
