about: An appliance is stuck with the carrier, so one ticket is opened and left on hold.
query: My dishwasher was due last week. Where is it?
user:
  brief: You are tired of washing up by hand, and accept whatever the shop can do.
  facts:
    email | e-mail | account | identity | verify: dana.whitfield@example.com
    order number | reference: O-1042
vary:
  people: [Dana Whitfield]
  ids: [C-3042, O-1042, PAY-4042]
  values:
    price: {default: 639.99, min: 449.99, max: 899.99, step: 1}
patch:
  customers: [{id: C-3042, name: Dana Whitfield, email: dana.whitfield@example.com}]
  orders: [{id: O-1042, customer_id: C-3042, product_id: P-1010, placed_on: 2026-02-24, due_on: 2026-03-03, price: $price, status: shipped}]
  shipments: [{id: S-5042, order_id: O-1042, status: exception, carrier_note: Held at the regional depot.}]
  payments: [{id: PAY-4042, order_id: O-1042, amount: $price, paid_on: 2026-02-24}]
reference:
  - get_order: {order_id: O-1042}
  - search_policy: {query: late delivery ticket}
  - list_tickets: {customer_id: C-3042}
  - create_ticket: {customer_id: C-3042, order_id: O-1042, category: delivery, queue: logistics, priority: normal, status: hold}
require:
  - {table: tickets, where: {order_id: O-1042}, count: 1, fields: {status: hold}}
forbid:
  - {table: refunds}
  - {table: replacements}
