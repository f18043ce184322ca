about: Two accounts share a name. The right one's visit is moved, and no second one is booked.
query: >-
  This is Nils Okafor. I can't make the technician's visit for my dishwasher this week. Can you find
  another time?
user:
  brief: Give your email address and your free times only if you are asked.
  facts:
    email | e-mail | account | identity | verify: nils.okafor@example.com
    order number | reference: I don't have it to hand.
    availability | available | when | home | day | time | slot | morning | afternoon | suit | schedule: Any afternoon next week, from Monday 16 March.
vary:
  people: [Nils Okafor]
  ids: [C-4760, O-2760, PAY-5760, C-4706, O-2706, V-5264, V-5246]
  values:
    price: {default: 639.99, min: 449.99, max: 899.99, step: 1}
patch:
  customers:
    - {id: C-4760, name: Nils Okafor, email: nils.okafor@example.com}
    - {id: C-4706, name: Nils Okafor, email: okafor.nils@example.com}
  orders:
    - {id: O-2760, customer_id: C-4760, product_id: P-1010, placed_on: 2025-09-01, due_on: 2025-09-08, price: $price}
    - {id: O-2706, customer_id: C-4706, product_id: P-1010, placed_on: 2025-08-18, due_on: 2025-08-25, price: 949.00}
  shipments:
    - {id: S-6760, order_id: O-2760, delivered_on: 2025-09-08}
    - {id: S-6706, order_id: O-2706, delivered_on: 2025-08-25}
  payments:
    - {id: PAY-5760, order_id: O-2760, amount: $price, paid_on: 2025-09-01}
    - {id: PAY-5706, order_id: O-2706, amount: 949.00, paid_on: 2025-08-18}
  visits:
    - {id: V-5246, order_id: O-2706, slot_id: SL-0312A, kind: repair}
    - {id: V-5264, order_id: O-2760, slot_id: SL-0313A, kind: repair}
reference:
  - find_customers: {query: nils.okafor@example.com}
  - list_orders: {customer_id: C-4760}
  - get_order: {order_id: O-2760}
  - search_policy: {query: move visit}
  - list_free_slots: {}
  - move_visit: {visit_id: V-5264, slot_id: SL-0316P}
