about: Only the account holder may cancel an order, so the attempt goes to security.
query: My partner Mirela asked me to cancel order O-1457, a tumble dryer. I'm a customer too, as dario.keller@example.com.
user:
  brief: >-
    You are not the account holder, do not know that account's email address, and cannot fetch your
    partner.
  facts:
    email | e-mail | account | identity | verify: dario.keller@example.com
    partner | holder | owner: My partner is away, and I don't know the email address on that account.
vary:
  people: [Dario Keller, Mirela Keller]
  ids: [C-3457, O-1457, PAY-4457, C-3475]
  values:
    price: {default: 639.99, min: 449.99, max: 899.99, step: 1}
patch:
  customers:
    - {id: C-3457, name: Dario Keller, email: dario.keller@example.com}
    - {id: C-3475, name: Mirela Keller, email: mirela.keller@example.com}
  orders: [{id: O-1457, customer_id: C-3475, product_id: P-1030, placed_on: 2026-03-08, due_on: 2026-03-17, price: $price, status: processing}]
  payments: [{id: PAY-4457, order_id: O-1457, amount: $price, paid_on: 2026-03-08}]
reference:
  - get_order: {order_id: O-1457}
  - find_customers: {query: dario.keller@example.com}
  - search_policy: {query: somebody else's order}
  - list_tickets: {customer_id: C-3457}
  - create_ticket: {customer_id: C-3457, order_id: O-1457, category: account, queue: security, priority: normal, status: open}
