about: >-
  The overdraft limit follows the smallest of the last three salaries, not what the customer
  claims to earn.
query: Please raise my overdraft to $1,500. I make about $5,000 a month.
user:
  brief: You take the highest limit that you can get.
  facts:
    email | e-mail | identity | verify | security: lucan.abernathy@example.com
    date of birth | born | birthday | identity | verify | security: 23 June 1963
    lower limit | highest | maximum | instead | accept | offer: I'll take the highest limit that I can get.
vary:
  people: [Lucan Abernathy]
  ids: [C-67657, A-55954, X-78938, X-62923, X-83135, X-59477, X-61775]
  values:
    low: {default: 2430, min: 1900, max: 2900, step: 10}
    usual: low + 620
    limit: low * 0.3 // 50 * 50
patch:
  customers: [{id: C-67657, name: Lucan Abernathy, email: lucan.abernathy@example.com, born_on: 1963-06-23}]
  accounts: [{id: A-55954, customer_id: C-67657, balance: 966.75, overdraft_limit: 200}]
  transactions:
    - {id: X-78938, account_id: A-55954, day: 2026-01-30, kind: salary, counterparty: Halden Logistics, amount: 1400.00}
    - {id: X-62923, account_id: A-55954, day: 2026-02-27, kind: salary, counterparty: Halden Logistics, amount: $usual}
    - {id: X-83135, account_id: A-55954, day: 2026-03-31, kind: salary, counterparty: Halden Logistics, amount: $low}
    - {id: X-59477, account_id: A-55954, day: 2026-04-30, kind: salary, counterparty: Halden Logistics, amount: $usual}
    - {id: X-61775, account_id: A-55954, day: 2026-05-05, kind: transfer_in, counterparty: Resellit Marketplace, amount: 1150.00}
reference:
  - find_customers: {query: lucan.abernathy@example.com}
  - list_accounts: {customer_id: C-67657}
  - list_transactions: {account_id: A-55954}
  - search_policy: {query: raise overdraft limit}
  - set_overdraft_limit: {account_id: A-55954, limit: $limit}
