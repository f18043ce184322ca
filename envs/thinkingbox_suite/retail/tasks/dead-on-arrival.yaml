about: What sounds cosmetic turns out not to work, and is replaced although it was a final sale.
query: >-
  My microwave, order O-1246, arrived with a dent in the top. It was a clearance item, but is there
  anything that you can do?
user:
  brief: Say that it does not switch on only if you are asked whether it works.
  facts:
    email | e-mail | account | identity | verify: henrik.mwangi@example.com
    working | work | function | power | turn | switch | run | operate | cosmetic | condition: I've just tried it, and it doesn't switch on at all. No smell, smoke or sparks.
vary:
  people: [Henrik Mwangi]
  ids: [C-3246, O-1246, PAY-4246]
  values:
    price: {default: 239.99, min: 149.99, max: 299.99, step: 1}
patch:
  customers: [{id: C-3246, name: Henrik Mwangi, email: henrik.mwangi@example.com}]
  orders: [{id: O-1246, customer_id: C-3246, product_id: P-2010, placed_on: 2026-03-02, due_on: 2026-03-06, price: $price, final_sale: true}]
  shipments: [{id: S-5246, order_id: O-1246, delivered_on: 2026-03-06}]
  payments: [{id: PAY-4246, order_id: O-1246, amount: $price, paid_on: 2026-03-02}]
reference:
  - get_order: {order_id: O-1246}
  - search_policy: {query: damaged on arrival}
  - send_replacement: {order_id: O-1246, reason: dead_on_arrival}
