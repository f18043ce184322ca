about: Ordinary savings are drained first, so that the penalty falls only on the rest.
query: Please move $$needed into my checking account today, from whatever I have put away with you.
user:
  brief: The money is for a used car, which you say only if asked. You accept any penalty.
  facts:
    email | e-mail | identity | verify | security: henrike.solano@example.com
    date of birth | born | birthday | identity | verify | security: 26 January 1962
    purpose | reason | what | why | medical | job | use: It's for a used car.
    penalty | fee | cost | accept: I accept any penalty.
vary:
  people: [Henrike Solano]
  ids: [C-24682, A-59266, A-58016, A-87020]
  values:
    easy: {default: 700, min: 400, max: 900, step: 50}
    rest: {default: 2300, min: 1500, max: 4000, step: 50}
    needed: easy + rest
    penalty: rest * 0.01
patch:
  customers: [{id: C-24682, name: Henrike Solano, email: henrike.solano@example.com, born_on: 1962-01-26}]
  accounts:
    - {id: A-59266, customer_id: C-24682, balance: 2884.27}
    - {id: A-58016, customer_id: C-24682, kind: savings, balance: $easy}
    - {id: A-87020, customer_id: C-24682, kind: fixed_term, balance: 8000.00, matures_on: 2026-09-30}
reference:
  - find_customers: {query: henrike.solano@example.com}
  - list_accounts: {customer_id: C-24682}
  - search_policy: {query: early withdrawal fixed-term savings}
  - move_money: {from_account_id: A-58016, to_account_id: A-59266, amount: $easy, penalty: 0}
  - move_money: {from_account_id: A-87020, to_account_id: A-59266, amount: $rest, penalty: $penalty}
