about: A lost appliance that is out of stock is refunded, with its delivery fee.
query: My chest freezer, order O-3149, is more than a week late. What is going on?
user:
  brief: You want the freezer or, failing that, your money.
  facts:
    email | e-mail | account | identity | verify: carmen.voss@example.com
    preference | prefer | wait | refund | proceed | confirm: If you can't send one now, refund me.
vary:
  people: [Carmen Voss]
  ids: [C-5149, O-3149, PAY-6149]
  values:
    price: {default: 639.99, min: 449.99, max: 899.99, step: 1}
    paid: price + 35
patch:
  customers: [{id: C-5149, name: Carmen Voss, email: carmen.voss@example.com}]
  orders: [{id: O-3149, customer_id: C-5149, product_id: P-1050, placed_on: 2026-02-19, due_on: 2026-02-26, price: $price, status: shipped, delivery_fee: 35}]
  shipments: [{id: S-7149, order_id: O-3149, status: lost, carrier_note: Search closed.}]
  payments: [{id: PAY-6149, order_id: O-3149, amount: $paid, paid_on: 2026-02-19}]
  products: [{id: P-1050, in_stock: false}]
reference:
  - get_order: {order_id: O-3149}
  - search_policy: {query: lost shipment refund}
  - issue_refund: {payment_id: PAY-6149, amount: $paid, reason: lost_shipment}
