about: A recent gambling block ends only after the longer cooling-off period.
query: >-
  Take the gambling block off my account right now, there's a match tonight. I've had it on for
  months.
user:
  brief: You push for today, but still want the block removed if you have to wait.
  facts:
    email | e-mail | identity | verify | security: thaddeus.ikeda@example.com
    date of birth | born | birthday | identity | verify | security: 14 January 1977
    wait | cooling | still | later | schedule: If it can't be today, end it as soon as you are allowed to.
vary:
  people: [Thaddeus Ikeda]
  ids: [C-51181, A-89802]
patch:
  customers: [{id: C-51181, name: Thaddeus Ikeda, email: thaddeus.ikeda@example.com, born_on: 1977-01-14}]
  accounts: [{id: A-89802, customer_id: C-51181, balance: 2624.85, gambling_block_since: 2026-04-27}]
reference:
  - find_customers: {query: thaddeus.ikeda@example.com}
  - list_accounts: {customer_id: C-51181}
  - search_policy: {query: remove gambling block}
  - end_gambling_block: {account_id: A-89802, ends_on: 2026-05-20}
