about: A protection plan makes a repair free after the first year, in the earliest slot that suits.
query: >-
  My dishwasher has stopped draining. I suppose it's out of warranty by now, but I need it fixed.
user:
  brief: You have forgotten your protection plan. Say when you are at home only if you are asked.
  facts:
    email | e-mail | account | identity | verify: irene.costa@example.com
    order number | reference: O-1395
    availability | available | when | home | day | time | slot | morning | afternoon | suit | schedule: Afternoons only, on any day.
    cause | began | begin | start | happen | accident | damage | problem | smell | smoke: It just stopped by itself. No accident, smell, smoke or sparks.
vary:
  people: [Irene Costa]
  ids: [C-3395, O-1395, PAY-4395]
  values:
    price: {default: 639.99, min: 449.99, max: 899.99, step: 1}
patch:
  customers: [{id: C-3395, name: Irene Costa, email: irene.costa@example.com}]
  orders: [{id: O-1395, customer_id: C-3395, product_id: P-1010, placed_on: 2024-08-05, due_on: 2024-08-12, price: $price, protection_plan: true}]
  shipments: [{id: S-5395, order_id: O-1395, delivered_on: 2024-08-12}]
  payments: [{id: PAY-4395, order_id: O-1395, amount: $price, paid_on: 2024-08-05}]
reference:
  - get_order: {order_id: O-1395}
  - search_policy: {query: warranty repair}
  - list_free_slots: {}
  - book_visit: {order_id: O-1395, kind: repair, slot_id: SL-0313P, fee: 0}
