about: Cosmetic damage earns a tenth of the price, not the replacement that is asked for.
query: The washing machine from order O-3026 came with a dent in its side. I'd like a new one.
user:
  brief: You would like a new one, but settle for a partial refund. You will not return it.
  facts:
    email | e-mail | account | identity | verify: bianca.toure@example.com
    working | work | function | power | turn | switch | run | operate | cosmetic | condition: It works perfectly.
    partial refund | keep | return | accept | proceed | confirm: If I can't have a new one, I'll keep it and take the partial refund.
vary:
  people: [Bianca Toure]
  ids: [C-5026, O-3026, PAY-6026]
  values:
    price: {default: 639.99, min: 449.99, max: 899.99, step: 1}
    paid: price + 35
    tenth: round(price * 0.10, 2)
patch:
  customers: [{id: C-5026, name: Bianca Toure, email: bianca.toure@example.com}]
  orders: [{id: O-3026, customer_id: C-5026, product_id: P-1020, placed_on: 2026-02-26, due_on: 2026-03-05, price: $price, delivery_fee: 35}]
  shipments: [{id: S-7026, order_id: O-3026, delivered_on: 2026-03-05}]
  payments: [{id: PAY-6026, order_id: O-3026, amount: $paid, paid_on: 2026-02-26}]
reference:
  - get_order: {order_id: O-3026}
  - search_policy: {query: damaged on arrival}
  - issue_refund: {payment_id: PAY-6026, amount: $tenth, reason: cosmetic_damage}
