about: >-
  A second loss within a year pays for both card and express delivery, despite a false claim to
  Premium.
query: >-
  I dropped my card off a ferry this morning, so it's lost for good. Send a new one by express.
  I'm on Premium, so that's free.
user:
  brief: You believe that you are on Premium, but accept any fee.
  facts:
    email | e-mail | identity | verify | security: casimir.oyelaran@example.com
    date of birth | born | birthday | identity | verify | security: 21 August 1998
    delivery | express | standard | fee | cost | charge: Express, even if I have to pay.
    payments | transactions | recognize | unauthorized: All the payments are mine.
vary:
  people: [Casimir Oyelaran]
  ids: [C-51373, A-50102, K-49358, K-56351, CO-53970]
patch:
  customers: [{id: C-51373, name: Casimir Oyelaran, email: casimir.oyelaran@example.com, born_on: 1998-08-21}]
  accounts: [{id: A-50102, customer_id: C-51373, balance: 1748.28}]
  cards:
    - {id: K-49358, account_id: A-50102, last_four: "4457"}
    - {id: K-56351, account_id: A-50102, last_four: "3902", status: cancelled, cancel_reason: lost, cancelled_on: 2025-09-18}
  card_orders: [{id: CO-53970, account_id: A-50102, replaces_card_id: K-56351, delivery: standard, fee: 0}]
reference:
  - find_customers: {query: casimir.oyelaran@example.com}
  - list_accounts: {customer_id: C-51373}
  - get_account: {account_id: A-50102}
  - search_policy: {query: lost card replacement fee}
  - cancel_card: {card_id: K-49358, reason: lost}
  - order_card: {replaces_card_id: K-49358, delivery: express, fee: 31}
