about: A delivery that was signed for is investigated, at a Plus customer's priority.
query: >-
  Order O-2673 shows as delivered, but I never got it and I never signed anything. Send another espresso
  machine today, please.
user:
  brief: You are firm, but accept an investigation.
  facts:
    email | e-mail | account | identity | verify: viktor.adeyemi@example.com
vary:
  people: [Viktor Adeyemi]
  ids: [C-4673, O-2673, PAY-5673]
  values:
    price: {default: 599.99, min: 399.99, max: 639.99, step: 1}
patch:
  customers: [{id: C-4673, name: Viktor Adeyemi, email: viktor.adeyemi@example.com, tier: plus}]
  orders: [{id: O-2673, customer_id: C-4673, product_id: P-2020, placed_on: 2026-03-02, due_on: 2026-03-05, price: $price}]
  shipments: [{id: S-6673, order_id: O-2673, delivered_on: 2026-03-05, signed_for: true}]
  payments: [{id: PAY-5673, order_id: O-2673, amount: $price, paid_on: 2026-03-02}]
reference:
  - get_order: {order_id: O-2673}
  - search_policy: {query: missing delivery signed ticket}
  - list_tickets: {customer_id: C-4673}
  - create_ticket: {customer_id: C-4673, order_id: O-2673, category: delivery, queue: security, priority: high, status: open}
