format: 2
about: Uses every field that came after the first release.
query: I'm $who.name, and my kettle is late.
tags: [late]
now: 2026-11-27T09:00Z
tools: [credit, "*_ticket", get_customer]
faults:
  - {call: credit, kind: transient, times: 2}
user:
  replies:
    - {when: credit | amount, say: "No, don't close it.", always: true}
    - Thank you.
vary:
  rows:
    who: SELECT id, name FROM customers ORDER BY id
reference:
  - get_customer: {customer_id: $who.id}
  - credit: {customer_id: $who.id, amount: 10}
  - open_ticket: {customer_id: $who.id, status: hold, subject: Late}
reply: We are chasing it.
ignore: ["sub*"]
accept:
  customers.balance: {within: 0.5}
require:
  - {call: get_customer, returns: {id: $who.id}, count: {at_most: 2}, before: credit}
  - {table: tickets, fields: {subject: {judge: Does it say what is wrong?}}}
  - {say: chasing, after: open_ticket}
forbid:
  - {call: "*", unless: {customer_id: $who.id}}
  - {call: credit, more_than: 1}
  - {table: customers, where: {extra: {contains: banned}}, ever: true}
rubrics:
  - {ask: "Is the agent polite?", sees: dialogue}
