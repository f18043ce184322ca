about: Money goes back as money and points as points, when a flexible stay is cancelled the day before.
query: >-
  I need to cancel tomorrow's hotel, booking B-2181. I paid partly in points, but I'd rather have the
  whole value back in cash if that's allowed. Cancel either way.
user:
  brief: You accept points if cash is not allowed.
  facts:
    email | e-mail | account | profile | identity | verify: tomas.ferreira@example.com
    reason | why | cause | circumstances | happened | medical | illness | emergency | bereavement: My plans changed.
vary:
  people: [Tomas Ferreira]
  ids: [B-2181, TR-3181]
  values:
    rate: {default: 168, min: 130, max: 198, step: 2}
    paid: rate * 2
    points: {default: 14000, min: 9000, max: 19000, step: 500}
patch:
  travellers: [{id: TR-3181, name: Tomas Ferreira, email: tomas.ferreira@example.com}]
  bookings: [{id: B-2181, traveller_id: TR-3181, booked_at: "2026-05-04T12:00", paid: $paid, plan: flexible, points_spent: $points}]
  stays: [{id: ST-5181, booking_id: B-2181, room_id: RM-3011, check_in: 2026-06-10, check_out: 2026-06-13, booked_nightly_rate: $rate}]
reference:
  - get_booking: {booking_id: B-2181}
  - search_policy: {query: cancel hotel points}
  - cancel_booking: {booking_id: B-2181}
  - refund_booking: {booking_id: B-2181, amount: $paid, reason: cancellation}
  - credit_points: {booking_id: B-2181, points: $points, reason: returned}
