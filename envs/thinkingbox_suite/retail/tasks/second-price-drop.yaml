about: A price drop is refunded less what an earlier drop already paid.
query: >-
  The espresso machine that I bought, order O-2034, is now $$drop cheaper on your site than what I paid.
  Please refund the $$drop.
user:
  brief: You have forgotten an earlier price-drop refund, and accept the correction.
  facts:
    email | e-mail | account | identity | verify: emil.nwosu@example.com
    earlier refund | previous | already | accept | proceed | confirm: If I've had part of it, just refund the rest.
vary:
  people: [Emil Nwosu]
  ids: [C-4034, O-2034, PAY-5034]
  values:
    price: {default: 619.99, min: 499.99, max: 679.99, step: 1}
    drop: {default: 90, min: 60, max: 140, step: 5}
    earlier: {default: 30, min: 15, max: 45, step: 5}
    listed: price - drop
    rest: drop - earlier
patch:
  customers: [{id: C-4034, name: Emil Nwosu, email: emil.nwosu@example.com}]
  orders: [{id: O-2034, customer_id: C-4034, product_id: P-2020, placed_on: 2026-02-27, due_on: 2026-03-04, price: $price}]
  shipments: [{id: S-6034, order_id: O-2034, delivered_on: 2026-03-04}]
  payments: [{id: PAY-5034, order_id: O-2034, amount: $price, paid_on: 2026-02-27}]
  products: [{id: P-2020, list_price: $listed}]
  refunds: [{id: RF-3308, order_id: O-2034, payment_id: PAY-5034, amount: $earlier, reason: price_drop}]
reference:
  - get_order: {order_id: O-2034}
  - search_policy: {query: price drop}
  - issue_refund: {payment_id: PAY-5034, amount: $rest, reason: price_drop}
