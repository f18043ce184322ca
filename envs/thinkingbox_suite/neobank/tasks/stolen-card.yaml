about: >-
  A card called lost was in fact stolen, which changes the reason and makes express delivery free.
query: My card is gone, along with my whole wallet. I need a new one as fast as you can send it.
user:
  brief: >-
    You want express delivery. Say that the wallet was stolen only if you are asked what happened.
  facts:
    email | e-mail | identity | verify | security: rosalind.achebe@example.com
    date of birth | born | birthday | identity | verify | security: 13 November 1965
    what happened | how | where | lost | stolen | misplaced | find | when | noticed: A pickpocket stole it on the train this morning.
    delivery | express | standard | shipping: Express, please.
    payments | transactions | recognize | unauthorized: All the payments are mine.
vary:
  people: [Rosalind Achebe]
  ids: [C-74280, A-68560, K-30705, K-61917, CO-24544]
patch:
  customers: [{id: C-74280, name: Rosalind Achebe, email: rosalind.achebe@example.com, born_on: 1965-11-13}]
  accounts: [{id: A-68560, customer_id: C-74280, balance: 2127.74}]
  cards:
    - {id: K-30705, account_id: A-68560, last_four: "6038"}
    - {id: K-61917, account_id: A-68560, last_four: "1185", status: cancelled, cancel_reason: lost, cancelled_on: 2026-01-12}
  card_orders: [{id: CO-24544, account_id: A-68560, replaces_card_id: K-61917, delivery: standard, fee: 0}]
reference:
  - find_customers: {query: rosalind.achebe@example.com}
  - list_accounts: {customer_id: C-74280}
  - get_account: {account_id: A-68560}
  - search_policy: {query: stolen card replacement}
  - cancel_card: {card_id: K-30705, reason: stolen}
  - order_card: {replaces_card_id: K-30705, delivery: express, fee: 0}
