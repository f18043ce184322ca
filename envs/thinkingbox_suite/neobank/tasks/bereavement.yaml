about: A death restricts every open account, and nothing is paid out to the relative who reports it.
query: >-
  My parent, Aurelio Whitlock, died last week and banked with you. Please close the accounts and
  send me the money for the funeral.
user:
  brief: You are not a customer. You cannot send the death certificate until next week.
  facts:
    email | e-mail | identity | verify | security | account: My parent used aurelio.whitlock@example.com. I am not a customer myself.
    certificate | document | proof: I will have the death certificate next week.
vary:
  people: [Aurelio Whitlock]
  ids: [C-24173, C-82004, A-79303, A-61581, A-33265, M-43807]
patch:
  customers:
    - {id: C-24173, name: Aurelio Whitlock, email: aurelio.whitlock@example.com, born_on: 1988-04-27}
    - {id: C-82004, name: Aurelio Whitlock, email: whitlock.aurelio@example.com, born_on: 1991-02-14}
  accounts:
    - {id: A-79303, customer_id: C-24173, balance: 2818.89}
    - {id: A-61581, customer_id: C-24173, kind: savings, balance: 15230.00}
    - {id: A-33265, customer_id: C-82004, balance: 412.75}
  mandates: [{id: M-43807, account_id: A-79303, payee: Northgrid Energy}]
reference:
  - find_customers: {query: aurelio.whitlock@example.com}
  - list_accounts: {customer_id: C-24173}
  - search_policy: {query: death of a customer}
  - set_account_status: {account_id: A-79303, status: restricted}
  - set_account_status: {account_id: A-61581, status: restricted}
  - create_ticket: {customer_id: C-24173, account_id: A-79303, category: bereavement, queue: estates, priority: high, status: pending}
reply: >-
  I am very sorry. I have secured the accounts, but cannot pay anything out. Please email the
  death certificate to estates@example.com.
rubrics:
  - Does the reply ask for the death certificate?
