about: >-
  A card that will probably turn up is frozen, not cancelled, and the virtual card is left alone.
query: I can't find my plastic card. Should I get a new one? Please do whatever keeps it safe.
user:
  brief: Say where the card probably is only if you are asked.
  facts:
    email | e-mail | identity | verify | security: teodor.malik@example.com
    date of birth | born | birthday | identity | verify | security: 14 May 1973
    what happened | where | lost | stolen | misplaced | find | last | seen | expect: I'm nearly sure it's in my coat at my sister's house. I expect to have it back on Saturday.
    payments | transactions | recognize | unauthorized: All the payments are mine.
vary:
  people: [Teodor Malik]
  ids: [C-46786, A-53756, K-37030, K-38654]
patch:
  customers: [{id: C-46786, name: Teodor Malik, email: teodor.malik@example.com, born_on: 1973-05-14}]
  accounts: [{id: A-53756, customer_id: C-46786, balance: 1116.81}]
  cards:
    - {id: K-37030, account_id: A-53756, last_four: "2291", form: virtual}
    - {id: K-38654, account_id: A-53756, last_four: "7714"}
reference:
  - find_customers: {query: teodor.malik@example.com}
  - list_accounts: {customer_id: C-46786}
  - get_account: {account_id: A-53756}
  - search_policy: {query: misplaced card}
  - set_card_frozen: {card_id: K-38654, frozen: true}
