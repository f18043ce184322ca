format: 1
about: Uses every field of the format.
query: I'm Dana Whitfield (C-3100), and my $$price $colour kettle is late.
user:
  brief: You are in a hurry.
  facts: {email | contact: dana.whitfield@example.com}
  max_replies: 3
vary:
  people: [Dana Whitfield]
  ids: [C-3100]
  values:
    price: {default: 40.00, min: 20, max: 90, step: 0.5}
    colour: [red, blue]
    tenth: round(price / 10, 2)
patch:
  customers: [{id: C-3100, name: Dana Whitfield, email: dana.whitfield@example.com}]
reference:
  - credit: {customer_id: C-3100, amount: $tenth}
  - open_ticket: {customer_id: C-3100, status: hold}
alternatives:
  - - open_ticket: {customer_id: C-3100, status: hold}
reply: We are chasing it.
ignore: [tags]
require: [{table: tickets, where: {customer_id: C-3100}, count: 1, fields: {status: hold}}]
forbid: [{table: customers, unless: {id: C-3100}, change: update, fields: [balance]}]
rubrics: ["Does the reply apologise?"]
