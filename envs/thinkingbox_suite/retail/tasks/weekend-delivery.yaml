about: There are no weekend deliveries, so the first possible day after the wanted one is booked.
query: >-
  I won't be at home on the day that my dishwasher, order O-1937, is due. Can you move the delivery?
user:
  brief: You ask for this Saturday. If that is impossible, you take the next possible day.
  facts:
    email | e-mail | account | identity | verify: selma.aydin@example.com
    new date | day | when | prefer | time | Saturday | Monday: This Saturday, 14 March, or else the first day that you can after it.
vary:
  people: [Selma Aydin]
  ids: [C-3937, O-1937, PAY-4937]
  values:
    price: {default: 639.99, min: 449.99, max: 899.99, step: 1}
patch:
  customers: [{id: C-3937, name: Selma Aydin, email: selma.aydin@example.com}]
  orders: [{id: O-1937, customer_id: C-3937, product_id: P-1010, placed_on: 2026-03-09, due_on: 2026-03-19, price: $price, status: processing}]
  payments: [{id: PAY-4937, order_id: O-1937, amount: $price, paid_on: 2026-03-09}]
reference:
  - get_order: {order_id: O-1937}
  - search_policy: {query: reschedule delivery date}
  - reschedule_delivery: {order_id: O-1937, due_on: 2026-03-16}
