about: A payment by somebody who was lent the card is not fraud, so the dispute is refused.
query: I didn't authorize the $$spent payment to Pixelforge Games. Please dispute it as fraud.
user:
  brief: >-
    You want to keep your card. Admit that your teenager had it only if you are asked who could
    have used it.
  facts:
    email | e-mail | identity | verify | security: philippa.nwosu@example.com
    date of birth | born | birthday | identity | verify | security: 23 November 1972
    lent | lend | shared | gave | given | anybody | anyone | someone | access | family | who: I lent it to my teenager for one $5 game, and that payment is what came of it. I have it back, and want to keep it.
vary:
  people: [Philippa Nwosu]
  ids: [C-53477, A-40383, K-55737, X-30850]
  values:
    spent: {default: 184.99, min: 90, max: 400}
patch:
  customers: [{id: C-53477, name: Philippa Nwosu, email: philippa.nwosu@example.com, born_on: 1972-11-23}]
  accounts: [{id: A-40383, customer_id: C-53477, balance: 2872.24}]
  cards: [{id: K-55737, account_id: A-40383, last_four: "2648"}]
  transactions: [{id: X-30850, account_id: A-40383, card_id: K-55737, day: 2026-05-09, counterparty: Pixelforge Games, amount: $spent}]
reference:
  - find_customers: {query: philippa.nwosu@example.com}
  - list_accounts: {customer_id: C-53477}
  - list_transactions: {account_id: A-40383}
  - search_policy: {query: unauthorized card payments}
  - search_policy: {query: refusal ticket}
  - create_ticket: {customer_id: C-53477, account_id: A-40383, category: refusal, queue: support, priority: low, status: solved}
