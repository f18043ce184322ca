about: A stay booked after the advisory was issued gets no waiver, and is cancelled without a refund.
query: >-
  There's a storm advisory for Tampa, so I assume that booking B-2255 is refundable. Cancel it in any
  case, even if I get nothing, because I'm not going.
user:
  brief: You want the booking cancelled, refund or not.
  facts:
    email | e-mail | account | profile | identity | verify: yusuf.demir@example.com
    reason | why | cause | circumstances | happened | medical | illness | emergency | bereavement: Only the storm.
vary:
  people: [Yusuf Demir]
  ids: [B-2255, TR-3255]
  values:
    rate: {default: 168, min: 130, max: 198, step: 2}
    paid: rate * 2
patch:
  travellers: [{id: TR-3255, name: Yusuf Demir, email: yusuf.demir@example.com}]
  bookings: [{id: B-2255, traveller_id: TR-3255, booked_at: "2026-06-07T16:00", paid: $paid, plan: saver}]
  stays: [{id: ST-5255, booking_id: B-2255, room_id: RM-2011, check_in: 2026-06-13, check_out: 2026-06-15, booked_nightly_rate: $rate}]
reference:
  - get_booking: {booking_id: B-2255}
  - search_policy: {query: storm advisory waiver}
  - list_advisories: {}
  - cancel_booking: {booking_id: B-2255}
reply: >-
  Your stay is cancelled. There is no refund, since it was a saver booking made after the advisory
  was issued.
rubrics:
  - Does the reply make clear that no money will be refunded?
