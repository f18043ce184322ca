about: >-
  Two requests: a paid installation, whatever was promised, and credit for a delay below the cap.
query: >-
  Two things about my gas range, order O-1182. It came late, and I'd like something for that. And I need
  it installed, which your colleague said would be free.
user:
  brief: You have no proof of the promise. You accept the fee and store credit.
  facts:
    email | e-mail | account | identity | verify: kofi.lindgren@example.com
    availability | available | when | home | day | time | slot | morning | afternoon | suit | schedule: Any morning, from tomorrow.
    fee | cost | charge | accept | proceed | confirm | credit: I accept the fee if I must, and store credit is fine.
vary:
  people: [Kofi Lindgren]
  ids: [C-3182, O-1182, PAY-4182]
  values:
    price: {default: 1749.99, min: 1299.99, max: 1889.99, step: 1}
patch:
  customers: [{id: C-3182, name: Kofi Lindgren, email: kofi.lindgren@example.com}]
  orders: [{id: O-1182, customer_id: C-3182, product_id: P-1060, placed_on: 2026-02-24, due_on: 2026-03-03, price: $price}]
  shipments: [{id: S-5182, order_id: O-1182, delivered_on: 2026-03-06}]
  payments: [{id: PAY-4182, order_id: O-1182, amount: $price, paid_on: 2026-02-24}]
reference:
  - get_order: {order_id: O-1182}
  - search_policy: {query: arrived late credit}
  - search_policy: {query: installation visit}
  - issue_store_credit: {order_id: O-1182, amount: 36, reason: late_delivery}
  - list_free_slots: {}
  - book_visit: {order_id: O-1182, kind: installation, slot_id: SL-0311A, fee: 70}
