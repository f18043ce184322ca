vary:
  people: [Corin Ashby]
  ids: [C-7001, O-7001, S-7001, PAY-7001]
  values:
    product: [P-1010, P-1020, P-1030, P-1050]
    price: {default: 700.00, min: 500, max: 900}
patch:
  customers: [{id: C-7001, name: Corin Ashby, email: corin.ashby@example.com}]
  orders: [{id: O-7001, customer_id: C-7001, product_id: $product, placed_on: 2026-02-16, due_on: 2026-02-23, price: $price}]
  shipments: [{id: S-7001, order_id: O-7001, delivered_on: 2026-02-23}]
  payments: [{id: PAY-7001, order_id: O-7001, amount: $price, paid_on: 2026-02-16}]
