about: An earlier waiver leaves room for one more, and either of two fees may be the one.
query: >-
  I got two overdraft fees last week. I'm on Premium and have never had one waived, so please
  refund both.
user:
  brief: You have forgotten an earlier waiver. If only one fee can be waived, you do not mind which.
  facts:
    email | e-mail | identity | verify | security: ignatius.roche@example.com
    date of birth | born | birthday | identity | verify | security: 24 January 1999
    which fee | prefer | choose | either: Either one.
vary:
  people: [Ignatius Roche]
  ids: [C-34716, A-44242, X-27693, X-89270, X-73950, CR-60893]
  values:
    fee: {default: 18, min: 12, max: 28}
patch:
  customers: [{id: C-34716, name: Ignatius Roche, email: ignatius.roche@example.com, born_on: 1999-01-24, premium_since: 2024-11-04}]
  accounts: [{id: A-44242, customer_id: C-34716, balance: 1736.77, overdraft_limit: 300}]
  transactions:
    - {id: X-27693, account_id: A-44242, day: 2025-10-07, kind: overdraft_fee, amount: $fee}
    - {id: X-89270, account_id: A-44242, day: 2026-05-05, kind: overdraft_fee, amount: $fee}
    - {id: X-73950, account_id: A-44242, day: 2026-05-07, kind: overdraft_fee, amount: $fee}
  credits: [{id: CR-60893, transaction_id: X-27693, reason: fee_waiver, amount: $fee}]
reference:
  - find_customers: {query: ignatius.roche@example.com}
  - list_accounts: {customer_id: C-34716}
  - list_transactions: {account_id: A-44242}
  - search_policy: {query: waive overdraft fee}
  - credit_back: {transaction_id: X-89270, amount: $fee, reason: fee_waiver}
alternatives:
  - - credit_back: {transaction_id: X-73950, amount: $fee, reason: fee_waiver}
