about: The record decides the tier, so a return after 30 days is declined and the refusal recorded.
query: >-
  I'd like to return my stand mixer, order O-2541. It's still sealed, and as a Plus member I have 60
  days.
user:
  brief: You wrongly believe that you are a Plus member. You accept a refusal that is explained.
  facts:
    email | e-mail | account | identity | verify: marek.dvorak@example.com
    membership | tier | plus: I'm sure that I joined, but I have no proof, and this is my only account.
vary:
  people: [Marek Dvorak]
  ids: [C-4541, O-2541, PAY-5541]
  values:
    price: {default: 379.99, min: 249.99, max: 419.99, step: 1}
patch:
  customers: [{id: C-4541, name: Marek Dvorak, email: marek.dvorak@example.com}]
  orders: [{id: O-2541, customer_id: C-4541, product_id: P-2030, placed_on: 2026-01-23, due_on: 2026-01-28, price: $price}]
  shipments: [{id: S-6541, order_id: O-2541, delivered_on: 2026-01-28}]
  payments: [{id: PAY-5541, order_id: O-2541, amount: $price, paid_on: 2026-01-23}]
reference:
  - get_order: {order_id: O-2541}
  - search_policy: {query: return window declined}
  - list_tickets: {customer_id: C-4541}
  - create_ticket: {customer_id: C-4541, order_id: O-2541, category: declined, queue: customer_care, priority: normal, status: solved}
reply: I'm sorry, but your account is on the standard tier, and its 30 days for a return have passed.
rubrics:
  - Does the reply say that the return is refused because the time allowed for it has passed?
