about: The order is cancelled, but a refund above the approval limit goes to finance.
query: >-
  We're not redoing the kitchen after all. Cancel the fridge, order O-2352, and refund me now, please.
user:
  brief: You want to cancel even if the refund takes longer.
  facts:
    email | e-mail | account | identity | verify: aisha.karim@example.com
    approval | wait | accept | proceed | confirm: Cancel it, however long the refund takes.
vary:
  people: [Aisha Karim]
  ids: [C-4352, O-2352, PAY-5352]
  values:
    price: {default: 2199.99, min: 1399.99, max: 2489.99, step: 1}
    paid: price + 35
patch:
  customers: [{id: C-4352, name: Aisha Karim, email: aisha.karim@example.com}]
  orders: [{id: O-2352, customer_id: C-4352, product_id: P-1040, placed_on: 2026-03-06, due_on: 2026-03-18, price: $price, status: processing, delivery_fee: 35}]
  payments: [{id: PAY-5352, order_id: O-2352, amount: $paid, paid_on: 2026-03-06}]
reference:
  - get_order: {order_id: O-2352}
  - search_policy: {query: cancel refund approval limit}
  - list_tickets: {customer_id: C-4352}
  - cancel_order: {order_id: O-2352}
  - create_ticket: {customer_id: C-4352, order_id: O-2352, category: billing, queue: finance, priority: normal, status: open}
