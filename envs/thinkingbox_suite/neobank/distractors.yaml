vary:
  people: [Perrin Oakhurst]
  ids: [C-7001, A-7001, K-7001, X-7001]
  values:
    balance: {default: 800.00, min: 50, max: 4000}
    spent: {default: 40.00, min: 5, max: 300}
patch:
  customers: [{id: C-7001, name: Perrin Oakhurst, email: perrin.oakhurst@example.com, born_on: 1987-08-23}]
  accounts: [{id: A-7001, customer_id: C-7001, balance: $balance}]
  cards: [{id: K-7001, account_id: A-7001, last_four: "3370"}]
  transactions: [{id: X-7001, account_id: A-7001, card_id: K-7001, day: 2026-05-08, counterparty: Fernway Grocers, amount: $spent}]
