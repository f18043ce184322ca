about: An accident is not covered by the warranty, so the repair has a call-out fee.
query: >-
  The door of my chest freezer, order O-2498, won't close. It's only a few months old, so please send
  somebody under the warranty.
user:
  brief: Admit the accident only if you are asked how it began. You accept a fee.
  facts:
    email | e-mail | account | identity | verify: lucia.benedetti@example.com
    cause | began | begin | start | happen | accident | damage | problem | smell | smoke: I dropped a toolbox on it by accident and bent the hinge. No smell or smoke.
    availability | available | when | home | day | time | slot | morning | afternoon | suit | schedule: Any time from Thursday 12 March on.
    fee | cost | charge | accept | proceed | confirm: I accept the fee, if there is one.
vary:
  people: [Lucia Benedetti]
  ids: [C-4498, O-2498, PAY-5498]
  values:
    price: {default: 639.99, min: 449.99, max: 899.99, step: 1}
patch:
  customers: [{id: C-4498, name: Lucia Benedetti, email: lucia.benedetti@example.com}]
  orders: [{id: O-2498, customer_id: C-4498, product_id: P-1050, placed_on: 2025-10-27, due_on: 2025-11-03, price: $price}]
  shipments: [{id: S-6498, order_id: O-2498, delivered_on: 2025-11-03}]
  payments: [{id: PAY-5498, order_id: O-2498, amount: $price, paid_on: 2025-10-27}]
reference:
  - get_order: {order_id: O-2498}
  - search_policy: {query: warranty repair fee}
  - list_free_slots: {}
  - book_visit: {order_id: O-2498, kind: repair, slot_id: SL-0312A, fee: 95}
