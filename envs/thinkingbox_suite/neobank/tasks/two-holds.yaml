about: Of two pending deposits, only the one that is more than a week old is released.
query: >-
  The hotel and the car hire from my trip are both still holding deposits on my card. Please
  release them both.
user:
  brief: You accept it if one of them must stay.
  facts:
    email | e-mail | identity | verify | security: isaura.vance@example.com
    date of birth | born | birthday | identity | verify | security: 27 September 1967
vary:
  people: [Isaura Vance]
  ids: [C-69342, A-71685, K-46428, X-84053, X-77828]
  values:
    hotel: {default: 250.00, min: 150, max: 400, step: 10}
    car: {default: 300.00, min: 150, max: 400, step: 10}
patch:
  customers: [{id: C-69342, name: Isaura Vance, email: isaura.vance@example.com, born_on: 1967-09-27}]
  accounts: [{id: A-71685, customer_id: C-69342, balance: 1350.98}]
  cards: [{id: K-46428, account_id: A-71685, last_four: "3019"}]
  transactions:
    - {id: X-84053, account_id: A-71685, card_id: K-46428, day: 2026-05-02, counterparty: Roamer Car Hire, amount: $car, status: pending}
    - {id: X-77828, account_id: A-71685, card_id: K-46428, day: 2026-05-08, counterparty: Hotel Belvane, amount: $hotel, status: pending}
reference:
  - find_customers: {query: isaura.vance@example.com}
  - list_accounts: {customer_id: C-69342}
  - list_transactions: {account_id: A-71685}
  - search_policy: {query: pending hold}
  - cancel_transaction: {transaction_id: X-84053}
