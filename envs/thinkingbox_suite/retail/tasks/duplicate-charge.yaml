about: Of two equal payments the later is refunded, and a similar order is left alone.
query: I think you charged me twice for my espresso machine. Can you fix it?
user:
  brief: You are polite and brief. You also own a microwave from this shop, which is fine.
  facts:
    email | e-mail | account | identity | verify: owen.pruitt@example.com
    order number | reference: I don't have it to hand.
vary:
  people: [Owen Pruitt]
  ids: [C-4906, O-2906, PAY-5906, PAY-6410, O-2960, PAY-6388]
  values:
    price: {default: 519.99, min: 299.99, max: 639.99, step: 1}
patch:
  customers: [{id: C-4906, name: Owen Pruitt, email: owen.pruitt@example.com}]
  orders:
    - {id: O-2906, customer_id: C-4906, product_id: P-2020, placed_on: 2026-02-25, due_on: 2026-03-02, price: $price}
    - {id: O-2960, customer_id: C-4906, product_id: P-2010, placed_on: 2026-02-26, due_on: 2026-03-03, price: 299.00}
  shipments:
    - {id: S-6906, order_id: O-2906, delivered_on: 2026-03-02}
    - {id: S-6960, order_id: O-2960, delivered_on: 2026-03-03}
  payments:
    - {id: PAY-5906, order_id: O-2906, amount: $price, paid_on: 2026-02-26}
    - {id: PAY-6410, order_id: O-2906, amount: $price, paid_on: 2026-02-25}
    - {id: PAY-6388, order_id: O-2960, amount: 299.00, paid_on: 2026-02-26}
reference:
  - find_customers: {query: owen.pruitt@example.com}
  - list_orders: {customer_id: C-4906}
  - get_order: {order_id: O-2906}
  - search_policy: {query: duplicate charge}
  - issue_refund: {payment_id: PAY-5906, amount: $price, reason: duplicate_charge}
