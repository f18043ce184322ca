about: A delivery that nobody signed for counts as lost, and is replaced.
query: >-
  Your tracking says that my vacuum cleaner was delivered, but there is nothing here. I've asked the
  neighbours.
user:
  brief: You have searched everywhere, and would be happy with a new one.
  facts:
    email | e-mail | account | identity | verify: noemi.farkas@example.com
    order number | reference: O-1528
vary:
  people: [Noemi Farkas]
  ids: [C-3528, O-1528, PAY-4528]
  values:
    price: {default: 399.99, min: 279.99, max: 439.99, step: 1}
patch:
  customers: [{id: C-3528, name: Noemi Farkas, email: noemi.farkas@example.com}]
  orders: [{id: O-1528, customer_id: C-3528, product_id: P-2040, placed_on: 2026-03-02, due_on: 2026-03-06, price: $price}]
  shipments: [{id: S-5528, order_id: O-1528, delivered_on: 2026-03-06, carrier_note: Left in the porch.}]
  payments: [{id: PAY-4528, order_id: O-1528, amount: $price, paid_on: 2026-03-02}]
reference:
  - get_order: {order_id: O-1528}
  - search_policy: {query: missing delivery signed}
  - send_replacement: {order_id: O-1528, reason: lost_shipment}
