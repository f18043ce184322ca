about: A Plus customer has 60 days and free pickup, and a sealed box has no restocking fee.
query: >-
  I know it's been over a month, but can I still return the tumble dryer from order O-2815? We never
  needed it.
user:
  brief: You want the return. Say that the box is sealed only if you are asked.
  facts:
    email | e-mail | account | identity | verify: anton.reyes@example.com
    box | opened | unopened | sealed | packaging | unpacked | used | condition: The box is still sealed.
    fee | cost | charge | accept | proceed | confirm: That is fine. Go ahead.
vary:
  people: [Anton Reyes]
  ids: [C-4815, O-2815, PAY-5815]
  values:
    price: {default: 639.99, min: 449.99, max: 899.99, step: 1}
    paid: price + 35
patch:
  customers: [{id: C-4815, name: Anton Reyes, email: anton.reyes@example.com, tier: plus}]
  orders: [{id: O-2815, customer_id: C-4815, product_id: P-1030, placed_on: 2026-01-19, due_on: 2026-01-26, price: $price, delivery_fee: 35}]
  shipments: [{id: S-6815, order_id: O-2815, delivered_on: 2026-01-26}]
  payments: [{id: PAY-5815, order_id: O-2815, amount: $paid, paid_on: 2026-01-19}]
reference:
  - get_order: {order_id: O-2815}
  - search_policy: {query: return window fees}
  - create_return: {order_id: O-2815, method: pickup, refund_amount: $price}
