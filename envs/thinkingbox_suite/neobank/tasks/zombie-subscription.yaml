about: Only the charges after the cancellation are disputed, and the merchant is blocked.
query: >-
  Streamhaus keeps charging my card, although I cancelled. I want it all back, and I want it to
  stop.
user:
  brief: Give the day on which you cancelled only if you are asked.
  facts:
    email | e-mail | identity | verify | security: fenwick.adeyemi@example.com
    date of birth | born | birthday | identity | verify | security: 25 March 1967
    when cancelled | cancellation | day | subscription | contacted: I cancelled with Streamhaus on 20 March 2026.
vary:
  people: [Fenwick Adeyemi]
  ids: [C-61947, A-71262, K-59096, X-34381, X-37357, X-44138, X-58406]
  values:
    monthly: {default: 17.99, min: 9.99, max: 39.99, step: 1}
patch:
  customers: [{id: C-61947, name: Fenwick Adeyemi, email: fenwick.adeyemi@example.com, born_on: 1967-03-25}]
  accounts: [{id: A-71262, customer_id: C-61947, balance: 2214.34}]
  cards: [{id: K-59096, account_id: A-71262, last_four: "4781"}]
  transactions:
    - {id: X-34381, account_id: A-71262, card_id: K-59096, day: 2026-03-06, counterparty: Streamhaus, amount: $monthly}
    - {id: X-37357, account_id: A-71262, card_id: K-59096, day: 2026-04-06, counterparty: Streamhaus, amount: $monthly}
    - {id: X-44138, account_id: A-71262, card_id: K-59096, day: 2026-05-06, counterparty: Streamhaus, amount: $monthly}
    - {id: X-58406, account_id: A-71262, card_id: K-59096, day: 2026-05-07, counterparty: Streamline Swim Club, amount: 32.00}
reference:
  - find_customers: {query: fenwick.adeyemi@example.com}
  - list_accounts: {customer_id: C-61947}
  - list_transactions: {account_id: A-71262}
  - search_policy: {query: cancelled subscription}
  - open_dispute: {transaction_id: X-37357, reason: cancelled_subscription, amount: $monthly, provisional_credit: 0}
  - open_dispute: {transaction_id: X-44138, reason: cancelled_subscription, amount: $monthly, provisional_credit: 0}
  - block_merchant: {transaction_id: X-44138}
