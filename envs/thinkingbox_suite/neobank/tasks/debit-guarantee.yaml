about: >-
  A wrong direct debit is paid back whole and keeps its mandate, while another payee's mandate is
  cancelled.
query: >-
  Two things. Northgrid Energy took $$taken this month when the bill said $$due, so I'd like the
  difference back. And I've quit the gym, so stop that direct debit.
user:
  brief: You are staying with the energy supplier, and accept the bank's way of putting it right.
  facts:
    email | e-mail | identity | verify | security: cordelia.mensah@example.com
    date of birth | born | birthday | identity | verify | security: 22 December 1982
    gym | which | Ironworks: The gym is Ironworks Fitness. I only want future payments stopped.
vary:
  people: [Cordelia Mensah]
  ids: [C-63755, A-59274, M-21926, M-37773, X-46628, X-41377, X-22303]
  values:
    due: {default: 88.40, min: 60, max: 130}
    taken: due + 100
patch:
  customers: [{id: C-63755, name: Cordelia Mensah, email: cordelia.mensah@example.com, born_on: 1982-12-22}]
  accounts: [{id: A-59274, customer_id: C-63755, balance: 2382.10}]
  mandates:
    - {id: M-21926, account_id: A-59274, payee: Northgrid Energy}
    - {id: M-37773, account_id: A-59274, payee: Ironworks Fitness}
  transactions:
    - {id: X-46628, account_id: A-59274, day: 2026-04-01, kind: direct_debit, counterparty: Northgrid Energy, amount: $due}
    - {id: X-41377, account_id: A-59274, day: 2026-05-01, kind: direct_debit, counterparty: Northgrid Energy, amount: $taken}
    - {id: X-22303, account_id: A-59274, day: 2026-05-04, kind: direct_debit, counterparty: Ironworks Fitness, amount: 45.00}
reference:
  - find_customers: {query: cordelia.mensah@example.com}
  - list_accounts: {customer_id: C-63755}
  - get_account: {account_id: A-59274}
  - list_transactions: {account_id: A-59274}
  - search_policy: {query: direct debit wrong amount}
  - credit_back: {transaction_id: X-41377, amount: $taken, reason: debit_guarantee}
  - cancel_mandate: {mandate_id: M-37773}
