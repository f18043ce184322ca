about: A cancellation refunds each payment to where it came from, delivery fee included.
query: Please cancel my tumble dryer, order O-3264, and put all of the money on my card.
user:
  brief: You want to cancel, even if part of the money goes back to your gift card.
  facts:
    email | e-mail | account | identity | verify: priya.raman@example.com
    gift card | split | accept | proceed | confirm: If part must go back to the gift card, that is fine. Go ahead.
vary:
  people: [Priya Raman]
  ids: [C-5264, O-3264, PAY-6264, PAY-6265]
  values:
    price: {default: 639.99, min: 449.99, max: 899.99, step: 1}
    paid: price + 35
    gift: {default: 150, min: 50, max: 250, step: 25}
    card: paid - gift
patch:
  customers: [{id: C-5264, name: Priya Raman, email: priya.raman@example.com}]
  orders: [{id: O-3264, customer_id: C-5264, product_id: P-1030, placed_on: 2026-03-08, due_on: 2026-03-16, price: $price, status: processing, delivery_fee: 35}]
  payments:
    - {id: PAY-6264, order_id: O-3264, amount: $card, paid_on: 2026-03-08}
    - {id: PAY-6265, order_id: O-3264, amount: $gift, paid_on: 2026-03-08, method: gift_card}
reference:
  - get_order: {order_id: O-3264}
  - search_policy: {query: cancel order refund}
  - cancel_order: {order_id: O-3264}
  - issue_refund: {payment_id: PAY-6264, amount: $card, reason: cancellation}
  - issue_refund: {payment_id: PAY-6265, amount: $gift, reason: cancellation}
