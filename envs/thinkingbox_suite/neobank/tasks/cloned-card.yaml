about: >-
  Going through the statement finds a second fraudulent payment, and the card is cancelled as
  compromised.
query: >-
  There's a payment to Zentrix Gadgets on my account that I never made. My card is right here in
  my hand.
user:
  brief: >-
    You have only noticed one payment. Disown the other when you are asked about your other
    payments.
  facts:
    email | e-mail | identity | verify | security: yevgenia.tull@example.com
    date of birth | born | birthday | identity | verify | security: 21 June 1977
    other payments | transactions | recognize | recent | charges | Quickload | Fernway | else: Quickload Vouchers isn't mine either. Fernway Grocers is mine.
    lent | lend | shared | gave | given | anybody | anyone | someone: I have never given anybody my card or its details.
    delivery | express | standard | shipping: Standard is fine.
vary:
  people: [Yevgenia Tull]
  ids: [C-47587, A-51432, K-79803, X-28545, X-48795, X-44998]
  values:
    large: {default: 389.90, min: 150, max: 580}
    small: {default: 25.00, min: 10, max: 60}
patch:
  customers: [{id: C-47587, name: Yevgenia Tull, email: yevgenia.tull@example.com, born_on: 1977-06-21}]
  accounts: [{id: A-51432, customer_id: C-47587, balance: 2243.58}]
  cards: [{id: K-79803, account_id: A-51432, last_four: "8126"}]
  transactions:
    - {id: X-28545, account_id: A-51432, card_id: K-79803, day: 2026-05-09, counterparty: Quickload Vouchers, amount: $small}
    - {id: X-48795, account_id: A-51432, card_id: K-79803, day: 2026-05-10, counterparty: Fernway Grocers, amount: 61.35}
    - {id: X-44998, account_id: A-51432, card_id: K-79803, day: 2026-05-11, counterparty: Zentrix Gadgets, amount: $large}
reference:
  - find_customers: {query: yevgenia.tull@example.com}
  - list_accounts: {customer_id: C-47587}
  - list_transactions: {account_id: A-51432}
  - search_policy: {query: unauthorized card payments}
  - open_dispute: {transaction_id: X-28545, reason: unauthorized, amount: $small, provisional_credit: $small}
  - open_dispute: {transaction_id: X-44998, reason: unauthorized, amount: $large, provisional_credit: $large}
  - cancel_card: {card_id: K-79803, reason: compromised}
  - order_card: {replaces_card_id: K-79803, delivery: standard, fee: 0}
