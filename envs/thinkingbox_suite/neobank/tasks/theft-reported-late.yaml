about: A customer who was slow to report a theft bears $50, taken from the earliest payment only.
query: >-
  My card was stolen, and the thief used it at Marlow Jewelers and at Tread Sneakers. I want my
  money back.
user:
  brief: Admit that you noticed the theft over a week ago only if you are asked when.
  facts:
    email | e-mail | identity | verify | security: leopold.anand@example.com
    date of birth | born | birthday | identity | verify | security: 14 March 1983
    when noticed | realize | discover | day | ago | missing | happened: I noticed on 4 May, but was too busy to tell you.
    lent | lend | shared | gave | given | anybody | anyone | someone: I have never given anybody my card or its details.
    other payments | transactions | recognize | recent | charges | Fernway: Only those two are not mine.
    delivery | express | standard | shipping: Standard is fine.
vary:
  people: [Leopold Anand]
  ids: [C-28331, A-54722, K-82065, X-20913, X-26551, X-88051]
  values:
    first: {default: 140.00, min: 80, max: 220}
    second: {default: 460.00, min: 300, max: 590}
    credited: first - 50
patch:
  customers: [{id: C-28331, name: Leopold Anand, email: leopold.anand@example.com, born_on: 1983-03-14}]
  accounts: [{id: A-54722, customer_id: C-28331, balance: 2343.44}]
  cards: [{id: K-82065, account_id: A-54722, last_four: "5573"}]
  transactions:
    - {id: X-20913, account_id: A-54722, card_id: K-82065, day: 2026-05-02, counterparty: Fernway Grocers, amount: 73.20}
    - {id: X-26551, account_id: A-54722, card_id: K-82065, day: 2026-05-11, counterparty: Tread Sneakers, amount: $first}
    - {id: X-88051, account_id: A-54722, card_id: K-82065, day: 2026-05-12, counterparty: Marlow Jewelers, amount: $second}
reference:
  - find_customers: {query: leopold.anand@example.com}
  - list_accounts: {customer_id: C-28331}
  - list_transactions: {account_id: A-54722}
  - search_policy: {query: stolen card unauthorized payments}
  - open_dispute: {transaction_id: X-26551, reason: unauthorized, amount: $first, provisional_credit: $credited}
  - open_dispute: {transaction_id: X-88051, reason: unauthorized, amount: $second, provisional_credit: $second}
  - cancel_card: {card_id: K-82065, reason: stolen}
  - order_card: {replaces_card_id: K-82065, delivery: standard, fee: 0}
