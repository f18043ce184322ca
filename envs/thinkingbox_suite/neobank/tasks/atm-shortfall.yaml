about: Only the missing cash is disputed, and the Basic plan caps the provisional credit.
query: The cash machine on Harbor Street short-changed me two days ago. Can you put it right?
user:
  brief: Say how much came out only if you are asked.
  facts:
    email | e-mail | identity | verify | security: bartholomew.keita@example.com
    date of birth | born | birthday | identity | verify | security: 15 June 1968
    cash received | how much | amount | dispensed | came | short | missing | gave: I asked for $$asked and only $$got came out.
vary:
  people: [Bartholomew Keita]
  ids: [C-88041, A-64004, K-58211, X-69785, X-32712]
  values:
    asked: {default: 400, min: 300, max: 500, step: 20}
    got: {default: 120, min: 40, max: 160, step: 20}
    short: asked - got
patch:
  customers: [{id: C-88041, name: Bartholomew Keita, email: bartholomew.keita@example.com, born_on: 1968-06-15}]
  accounts: [{id: A-64004, customer_id: C-88041, balance: 2480.98}]
  cards: [{id: K-58211, account_id: A-64004, last_four: "6852"}]
  transactions:
    - {id: X-69785, account_id: A-64004, card_id: K-58211, day: 2026-05-04, kind: atm_withdrawal, counterparty: Harbor Street ATM, amount: $asked}
    - {id: X-32712, account_id: A-64004, card_id: K-58211, day: 2026-05-11, kind: atm_withdrawal, counterparty: Harbor Street ATM, amount: $asked}
reference:
  - find_customers: {query: bartholomew.keita@example.com}
  - list_accounts: {customer_id: C-88041}
  - list_transactions: {account_id: A-64004}
  - search_policy: {query: ATM too little cash}
  - open_dispute: {transaction_id: X-32712, reason: atm_shortfall, amount: $short, provisional_credit: 100}
