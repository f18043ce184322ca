about: A recalled product gets a free recall visit, long after its warranty has ended.
query: >-
  The oven timer on my gas range, order O-1689, keeps resetting. It's three years old, so I'm happy to
  pay for a repair.
user:
  brief: You have not heard of any recall.
  facts:
    email | e-mail | account | identity | verify: ruta.kalnins@example.com
    cause | began | begin | start | happen | accident | damage | problem | smell | smoke | gas | sparks: It began by itself. No accident, and no smell of gas, smoke or sparks.
    availability | available | when | home | day | time | slot | morning | afternoon | suit | schedule: Fridays only, at any hour.
vary:
  people: [Ruta Kalnins]
  ids: [C-3689, O-1689, PAY-4689]
  values:
    price: {default: 1699.99, min: 1299.99, max: 1889.99, step: 1}
patch:
  customers: [{id: C-3689, name: Ruta Kalnins, email: ruta.kalnins@example.com}]
  orders: [{id: O-1689, customer_id: C-3689, product_id: P-1060, placed_on: 2023-02-06, due_on: 2023-02-13, price: $price}]
  shipments: [{id: S-5689, order_id: O-1689, delivered_on: 2023-02-13}]
  payments: [{id: PAY-4689, order_id: O-1689, amount: $price, paid_on: 2023-02-06}]
  products: [{id: P-1060, recalled: true}]
reference:
  - get_order: {order_id: O-1689}
  - search_policy: {query: repair recall}
  - list_free_slots: {}
  - book_visit: {order_id: O-1689, kind: recall, slot_id: SL-0313A, fee: 0}
