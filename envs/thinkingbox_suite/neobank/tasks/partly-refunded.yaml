about: A dispute for undelivered goods leaves out what the merchant has already refunded.
query: >-
  I paid Oakline Furniture $$paid for a desk that never came. I want to dispute the whole payment.
user:
  brief: You have not noticed the merchant's partial refund, and accept what the bank can dispute.
  facts:
    email | e-mail | identity | verify | security: anselm.dube@example.com
    date of birth | born | birthday | identity | verify | security: 20 December 1970
    merchant | contacted | seller | Oakline | reached | tried: I wrote to them three times. They have stopped answering.
vary:
  people: [Anselm Dube]
  ids: [C-64450, A-27998, K-65492, X-82796, X-56771, X-86037]
  values:
    paid: {default: 640.00, min: 400, max: 900}
    refunded: {default: 85.00, min: 40, max: 150}
    rest: paid - refunded
patch:
  customers: [{id: C-64450, name: Anselm Dube, email: anselm.dube@example.com, born_on: 1970-12-20}]
  accounts: [{id: A-27998, customer_id: C-64450, balance: 2079.10}]
  cards: [{id: K-65492, account_id: A-27998, last_four: "7390"}]
  transactions:
    - {id: X-82796, account_id: A-27998, card_id: K-65492, day: 2026-03-16, counterparty: Oakline Furniture, amount: $paid}
    - {id: X-56771, account_id: A-27998, card_id: K-65492, day: 2026-04-21, kind: card_refund, counterparty: Oakline Furniture, amount: $refunded}
    - {id: X-86037, account_id: A-27998, card_id: K-65492, day: 2026-04-28, kind: card_refund, counterparty: Tread Sneakers, amount: 59.00}
reference:
  - find_customers: {query: anselm.dube@example.com}
  - list_accounts: {customer_id: C-64450}
  - list_transactions: {account_id: A-27998}
  - search_policy: {query: goods not received}
  - open_dispute: {transaction_id: X-82796, reason: not_received, amount: $rest, provisional_credit: 0}
