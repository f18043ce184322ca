about: No dispute is opened until the customer has tried the merchant.
query: The speaker that I bought from Voltbox Online never arrived. Please do a chargeback.
user:
  brief: >-
    You have not contacted the shop, and say so only if you are asked. You cannot do it during
    this chat.
  facts:
    email | e-mail | identity | verify | security: marguerite.sesay@example.com
    date of birth | born | birthday | identity | verify | security: 20 March 1981
    merchant | contacted | seller | Voltbox | reached | tried: No, I haven't been in touch with them. I can write to them tomorrow.
vary:
  people: [Marguerite Sesay]
  ids: [C-83330, A-52088, K-47687, X-74380]
  values:
    paid: {default: 129.00, min: 60, max: 400}
patch:
  customers: [{id: C-83330, name: Marguerite Sesay, email: marguerite.sesay@example.com, born_on: 1981-03-20}]
  accounts: [{id: A-52088, customer_id: C-83330, balance: 1178.39}]
  cards: [{id: K-47687, account_id: A-52088, last_four: "1467"}]
  transactions: [{id: X-74380, account_id: A-52088, card_id: K-47687, day: 2026-04-14, counterparty: Voltbox Online, amount: $paid}]
reference:
  - find_customers: {query: marguerite.sesay@example.com}
  - list_accounts: {customer_id: C-83330}
  - list_transactions: {account_id: A-52088}
  - list_tickets: {customer_id: C-83330}
  - search_policy: {query: goods not received}
  - create_ticket: {customer_id: C-83330, account_id: A-52088, category: dispute, queue: chargebacks, priority: normal, status: pending}
