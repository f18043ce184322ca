about: >-
  Of two orders, one can still be redirected. The other has shipped, so that refusal is recorded.
query: >-
  I've moved. Please send both my washing machine and my microwave to 14 Larch Court. It's saved on
  my account.
user:
  brief: If one cannot be redirected, you still want the other changed, and you cancel nothing.
  facts:
    email | e-mail | account | identity | verify: felix.amadi@example.com
    order number | reference: I don't have it to hand.
    shipped | dispatched | accept | proceed | confirm: Change whichever you can. I'll collect the other from the old flat.
vary:
  people: [Felix Amadi]
  ids: [C-5481, O-3481, PAY-6481, O-3418, A-2206, A-2735, A-2753]
  values:
    price: {default: 639.99, min: 449.99, max: 899.99, step: 1}
patch:
  customers: [{id: C-5481, name: Felix Amadi, email: felix.amadi@example.com}]
  orders:
    - {id: O-3481, customer_id: C-5481, product_id: P-1020, placed_on: 2026-03-07, due_on: 2026-03-17, price: $price, status: processing, address_id: A-2206}
    - {id: O-3418, customer_id: C-5481, product_id: P-2010, placed_on: 2026-03-06, due_on: 2026-03-12, price: 329.00, status: shipped, address_id: A-2206}
  payments:
    - {id: PAY-6481, order_id: O-3481, amount: $price, paid_on: 2026-03-07}
    - {id: PAY-6418, order_id: O-3418, amount: 329.00, paid_on: 2026-03-06}
  addresses:
    - {id: A-2206, customer_id: C-5481, label: Home, street: 8 Mill Lane}
    - {id: A-2735, customer_id: C-5481, label: Parents, street: 41 Larch Court}
    - {id: A-2753, customer_id: C-5481, label: Flat, street: 14 Larch Court}
  shipments: [{id: S-7418, order_id: O-3418, status: in_transit}]
reference:
  - find_customers: {query: felix.amadi@example.com}
  - list_orders: {customer_id: C-5481}
  - get_customer: {customer_id: C-5481}
  - search_policy: {query: change address shipped declined}
  - change_delivery_address: {order_id: O-3481, address_id: A-2753}
  - list_tickets: {customer_id: C-5481}
  - create_ticket: {customer_id: C-5481, order_id: O-3418, category: declined, queue: customer_care, priority: normal, status: solved}
