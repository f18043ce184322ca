query: I'm Dana Whitfield, and my $$price parcel is late.
user:
  brief: You are quietly furious.
  facts: {customer number | account: C-310, email: dana.whitfield@example.com}
vary:
  people: [Dana Whitfield]
  ids: [C-310]
  values:
    price: {default: 330.00, min: 100, max: 900}
    tenth: round(price / 10, 2)
patch:
  customers: [{id: C-310, name: Dana Whitfield, email: dana.whitfield@example.com}]
reference:
  - credit: {customer_id: C-310, amount: $tenth}
  - open_ticket: {customer_id: C-310, status: hold}
  - tag_ticket: {ticket_id: T-900001, label: late}
