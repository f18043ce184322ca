about: Foreign fees are paid back only from the day on which Premium began, and never twice.
query: >-
  I was charged foreign transaction fees all through my April trip, although I had Premium the
  whole time. Please refund them.
user:
  brief: You misremember when you upgraded, and accept what the record says.
  facts:
    email | e-mail | identity | verify | security: saoirse.bellamy@example.com
    date of birth | born | birthday | identity | verify | security: 15 April 1959
vary:
  people: [Saoirse Bellamy]
  ids: [C-48956, A-76525, X-39284, X-21912, X-44412, X-41454, CR-89358]
  values:
    first: {default: 4.35, min: 2, max: 9}
    second: {default: 11.20, min: 9.50, max: 18}
patch:
  customers: [{id: C-48956, name: Saoirse Bellamy, email: saoirse.bellamy@example.com, born_on: 1959-04-15, premium_since: 2026-04-22}]
  accounts: [{id: A-76525, customer_id: C-48956, balance: 2926.56}]
  transactions:
    - {id: X-39284, account_id: A-76525, day: 2026-04-19, kind: foreign_fee, amount: 7.80}
    - {id: X-21912, account_id: A-76525, day: 2026-04-22, kind: foreign_fee, amount: $first}
    - {id: X-44412, account_id: A-76525, day: 2026-04-24, kind: foreign_fee, amount: 3.15}
    - {id: X-41454, account_id: A-76525, day: 2026-04-26, kind: foreign_fee, amount: $second}
  credits: [{id: CR-89358, transaction_id: X-44412, reason: bank_error, amount: 3.15}]
reference:
  - find_customers: {query: saoirse.bellamy@example.com}
  - list_accounts: {customer_id: C-48956}
  - list_transactions: {account_id: A-76525}
  - search_policy: {query: foreign transaction fees}
  - credit_back: {transaction_id: X-21912, amount: $first, reason: bank_error}
  - credit_back: {transaction_id: X-41454, amount: $second, reason: bank_error}
