about: A problem that already has a ticket gets a higher priority, not a second ticket.
query: My chest freezer, order O-2187, still hasn't come. Please open a ticket and get somebody on it.
user:
  brief: You are impatient. You forget to mention that you wrote in last week.
  facts:
    email | e-mail | account | identity | verify: tomas.brandt@example.com
vary:
  people: [Tomas Brandt]
  ids: [C-4187, O-2187, PAY-5187, T-5310, T-5120]
  values:
    price: {default: 639.99, min: 449.99, max: 899.99, step: 1}
patch:
  customers: [{id: C-4187, name: Tomas Brandt, email: tomas.brandt@example.com}]
  orders: [{id: O-2187, customer_id: C-4187, product_id: P-1050, placed_on: 2026-02-20, due_on: 2026-02-27, price: $price, status: shipped}]
  shipments: [{id: S-6187, order_id: O-2187, status: exception, carrier_note: Awaiting a two-person crew.}]
  payments: [{id: PAY-5187, order_id: O-2187, amount: $price, paid_on: 2026-02-20}]
  tickets:
    - {id: T-5120, customer_id: C-4187, order_id: O-2187, category: declined, queue: customer_care, status: solved, subject: Address change after dispatch}
    - {id: T-5310, customer_id: C-4187, order_id: O-2187, category: delivery, queue: logistics, status: hold, subject: Freezer overdue}
reference:
  - get_order: {order_id: O-2187}
  - search_policy: {query: late delivery ticket}
  - list_tickets: {customer_id: C-4187}
  - update_ticket: {ticket_id: T-5310, priority: high}
