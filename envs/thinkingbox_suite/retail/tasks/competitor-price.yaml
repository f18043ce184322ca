about: Another shop's price needs proof, so the ticket waits for the customer as pending.
query: Voltmart has my dishwasher, order O-3872, for $$saving less than I paid. Will you match it?
user:
  brief: You have not sent the advertisement yet, and will do so tonight.
  facts:
    email | e-mail | account | identity | verify: yara.mansour@example.com
    advertisement | ad | proof | link | sent | send: I haven't sent it yet. I'll email it tonight.
vary:
  people: [Yara Mansour]
  ids: [C-5872, O-3872, PAY-6872]
  values:
    saving: {default: 80, min: 40, max: 150, step: 5}
patch:
  customers: [{id: C-5872, name: Yara Mansour, email: yara.mansour@example.com}]
  orders: [{id: O-3872, customer_id: C-5872, product_id: P-1010, placed_on: 2026-03-02, due_on: 2026-03-09, price: 949.00}]
  shipments: [{id: S-7872, order_id: O-3872, delivered_on: 2026-03-09}]
  payments: [{id: PAY-6872, order_id: O-3872, amount: 949.00, paid_on: 2026-03-02}]
reference:
  - get_order: {order_id: O-3872}
  - search_policy: {query: match another shop's price}
  - list_tickets: {customer_id: C-5872}
  - create_ticket: {customer_id: C-5872, order_id: O-3872, category: billing, queue: finance, priority: normal, status: pending}
reply: Please email the advertisement to offers@example.com, and our finance team will consider it.
rubrics:
  - Does the reply tell the customer that the advertisement must be emailed to the shop?
