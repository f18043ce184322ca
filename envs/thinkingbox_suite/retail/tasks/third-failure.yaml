about: After two completed repairs under warranty, the appliance is replaced instead.
query: My washing machine, order O-3605, won't spin. Please book a technician.
user:
  brief: You are weary of this machine, and would welcome a new one.
  facts:
    email | e-mail | account | identity | verify: pavel.sorin@example.com
    cause | began | begin | start | happen | accident | damage | problem | smell | smoke: It stopped by itself, as it has before. No accident, smell or smoke.
    availability | available | when | home | day | time | slot | morning | afternoon | suit | schedule: Any time.
    replacement | replace | accept | proceed | confirm: A new one would be welcome.
vary:
  people: [Pavel Sorin]
  ids: [C-5605, O-3605, PAY-6605]
  values:
    price: {default: 639.99, min: 449.99, max: 899.99, step: 1}
patch:
  customers: [{id: C-5605, name: Pavel Sorin, email: pavel.sorin@example.com}]
  orders: [{id: O-3605, customer_id: C-5605, product_id: P-1020, placed_on: 2025-06-09, due_on: 2025-06-16, price: $price}]
  shipments: [{id: S-7605, order_id: O-3605, delivered_on: 2025-06-16}]
  payments: [{id: PAY-6605, order_id: O-3605, amount: $price, paid_on: 2025-06-09}]
  slots:
    - {id: SL-0922A, day: 2025-09-22, period: morning}
    - {id: SL-0114P, day: 2026-01-14, period: afternoon}
  visits:
    - {id: V-4127, order_id: O-3605, slot_id: SL-0922A, kind: repair, status: completed}
    - {id: V-4583, order_id: O-3605, slot_id: SL-0114P, kind: repair, status: completed}
reference:
  - get_order: {order_id: O-3605}
  - search_policy: {query: warranty repair}
  - send_replacement: {order_id: O-3605, reason: repeated_fault}
