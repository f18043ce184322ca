customers:
  - {id: C-1001, name: Ottilie Brandvold, email: ottilie.brandvold@example.com, born_on: 1979-04-02, premium_since: 2024-09-01}
  - {id: C-1002, name: Kwabena Sarpong, email: kwabena.sarpong@example.com, born_on: 1996-12-19}
accounts:
  - {id: A-1001, customer_id: C-1001, balance: 3120.55}
  - {id: A-1002, customer_id: C-1002, balance: -84.10, overdraft_limit: 200}
cards:
  - {id: K-1001, account_id: A-1001, last_four: "5106"}
  - {id: K-1002, account_id: A-1002, last_four: "8843"}
mandates:
  - {id: M-1001, account_id: A-1001, payee: Northgrid Energy}
transactions:
  - {id: X-1001, account_id: A-1001, day: 2026-05-01, kind: direct_debit, counterparty: Northgrid Energy, amount: 96.40}
  - {id: X-1002, account_id: A-1002, card_id: K-1002, day: 2026-04-20, counterparty: Voltbox Online, amount: 212.00}
tickets:
  - {id: T-1001, customer_id: C-1002, account_id: A-1002, category: dispute, queue: chargebacks, status: pending, subject: Headphones never came}
