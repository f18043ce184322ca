about: An opened large appliance pays both the restocking fee and the pickup fee.
query: The washing machine that I bought is too big for my kitchen. I'd like to send it back.
user:
  brief: You want the return whatever the fees. Say that you unpacked it only if you are asked.
  facts:
    email | e-mail | account | identity | verify: leila.osei@example.com
    order number | reference: O-1873
    box | opened | unopened | sealed | packaging | unpacked | used | condition: I opened the box and unpacked it. It works and is undamaged.
    fee | cost | charge | accept | proceed | confirm: I accept any fees. Go ahead.
vary:
  people: [Leila Osei]
  ids: [C-3873, O-1873, PAY-4873]
  values:
    price: {default: 639.99, min: 449.99, max: 899.99, step: 1}
    paid: price + 35
    back: price - round(price * 0.15, 2) - 45
patch:
  customers: [{id: C-3873, name: Leila Osei, email: leila.osei@example.com}]
  orders: [{id: O-1873, customer_id: C-3873, product_id: P-1020, placed_on: 2026-02-17, due_on: 2026-02-24, price: $price, delivery_fee: 35}]
  shipments: [{id: S-5873, order_id: O-1873, delivered_on: 2026-02-24}]
  payments: [{id: PAY-4873, order_id: O-1873, amount: $paid, paid_on: 2026-02-17}]
reference:
  - get_order: {order_id: O-1873}
  - search_policy: {query: return restocking fee}
  - create_return: {order_id: O-1873, method: pickup, refund_amount: $back}
