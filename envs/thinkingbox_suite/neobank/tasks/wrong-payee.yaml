about: >-
  A mistaken transfer is recalled for a percentage fee, with a ticket whose priority follows the
  amount.
query: >-
  I picked the wrong contact and sent $$sent to Dunmore Plumbing instead of Dunmore Roofing. I've
  paid the roofer since. Can you get the wrong one back?
user:
  brief: It was your own slip. You accept any fee.
  facts:
    email | e-mail | identity | verify | security: osvaldo.finch@example.com
    date of birth | born | birthday | identity | verify | security: 13 March 1976
    tricked | scam | mistake | pressured: Nobody tricked me. It was my own slip.
vary:
  people: [Osvaldo Finch]
  ids: [C-22759, A-50973, X-74818, X-72026, X-63746]
  values:
    sent: {default: 1240, min: 1050, max: 1450, step: 10}
    fee: sent * 0.02
patch:
  customers: [{id: C-22759, name: Osvaldo Finch, email: osvaldo.finch@example.com, born_on: 1976-03-13}]
  accounts: [{id: A-50973, customer_id: C-22759, balance: 944.28}]
  transactions:
    - {id: X-74818, account_id: A-50973, day: 2026-05-11, kind: transfer_out, counterparty: Dunmore Plumbing, amount: $sent}
    - {id: X-72026, account_id: A-50973, day: 2026-05-12, kind: transfer_out, counterparty: Dunmore Roofing, amount: $sent}
    - {id: X-63746, account_id: A-50973, day: 2026-02-03, kind: transfer_out, counterparty: Dunmore Plumbing, amount: 180.00}
reference:
  - find_customers: {query: osvaldo.finch@example.com}
  - list_accounts: {customer_id: C-22759}
  - list_transactions: {account_id: A-50973}
  - search_policy: {query: transfer wrong person}
  - recall_transfer: {transaction_id: X-74818, reason: customer_error, fee: $fee}
  - create_ticket: {customer_id: C-22759, account_id: A-50973, category: transfer, queue: payments, priority: high, status: hold}
