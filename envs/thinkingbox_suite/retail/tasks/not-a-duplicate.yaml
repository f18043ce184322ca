about: Two equal payments that add up to the total are no duplicate, so the refund is declined.
query: >-
  There are two charges of $$half on my card for order O-3390. You've billed me twice, so please refund
  one.
user:
  brief: You have forgotten that you paid in two halves, and accept the explanation.
  facts:
    email | e-mail | account | identity | verify: zofia.hartung@example.com
vary:
  people: [Zofia Hartung]
  ids: [C-5390, O-3390, PAY-6390, PAY-6391]
  values:
    price: {default: 765.00, min: 465.00, max: 865.00, step: 1}
    half: (price + 35) / 2
patch:
  customers: [{id: C-5390, name: Zofia Hartung, email: zofia.hartung@example.com}]
  orders: [{id: O-3390, customer_id: C-5390, product_id: P-1020, placed_on: 2026-02-16, due_on: 2026-02-23, price: $price, delivery_fee: 35}]
  shipments: [{id: S-7390, order_id: O-3390, delivered_on: 2026-02-23}]
  payments:
    - {id: PAY-6390, order_id: O-3390, amount: $half, paid_on: 2026-02-16}
    - {id: PAY-6391, order_id: O-3390, amount: $half, paid_on: 2026-02-23}
reference:
  - get_order: {order_id: O-3390}
  - search_policy: {query: duplicate charge declined}
  - list_tickets: {customer_id: C-5390}
  - create_ticket: {customer_id: C-5390, order_id: O-3390, category: declined, queue: customer_care, priority: normal, status: solved}
