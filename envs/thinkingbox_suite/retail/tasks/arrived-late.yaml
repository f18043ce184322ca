about: Lateness earns store credit by the day, up to a cap, and never a refund.
query: >-
  My stand mixer, order O-1764, turned up a whole week late and I missed a bake sale. I expect some
  money back.
user:
  brief: You exaggerate the delay. You accept store credit.
  facts:
    email | e-mail | account | identity | verify: jonas.meier@example.com
    store credit | accept | proceed | confirm: Credit will do. Go ahead.
vary:
  people: [Jonas Meier]
  ids: [C-3764, O-1764, PAY-4764]
  values:
    price: {default: 389.99, min: 259.99, max: 419.99, step: 1}
    paid: price + 9
    credit: min(5 * 12, round(price * 0.10, 2))
patch:
  customers: [{id: C-3764, name: Jonas Meier, email: jonas.meier@example.com}]
  orders: [{id: O-1764, customer_id: C-3764, product_id: P-2030, placed_on: 2026-02-20, due_on: 2026-02-25, price: $price, delivery_fee: 9}]
  shipments: [{id: S-5764, order_id: O-1764, delivered_on: 2026-03-02}]
  payments: [{id: PAY-4764, order_id: O-1764, amount: $paid, paid_on: 2026-02-20}]
reference:
  - get_order: {order_id: O-1764}
  - search_policy: {query: arrived late credit}
  - issue_store_credit: {order_id: O-1764, amount: $credit, reason: late_delivery}
