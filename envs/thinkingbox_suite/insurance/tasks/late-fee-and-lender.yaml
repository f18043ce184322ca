about: >-
  A late fee is waived when the last waiver is over a year old, and the lender gets the right
  document.
query: >-
  Two things. Could you remove this month's late fee? And the bank that holds my car loan wants
  proof of insurance, so please get that to them.
user:
  brief: You want no copy for yourself, and pay nothing today.
  facts:
    email | e-mail | account | profile | identity | verify: valeria.montoya@example.com
    document | send | bank | lender | lienholder | copy: Send it straight to Tollgate Credit Union. I need no copy.
    policy number: I don't have my card on me.
vary:
  people: [Valeria Montoya]
  ids: [PH-3905, AP-2905, VE-4905, IN-1905, IN-2905, IN-3905, IN-4905]
  values:
    premium: {default: 134.50, min: 96.50, max: 188.50, step: 1}
patch:
  policyholders: [{id: PH-3905, name: Valeria Montoya, email: valeria.montoya@example.com}]
  policies: [{id: AP-2905, policyholder_id: PH-3905, monthly_premium: $premium}]
  vehicles: [{id: VE-4905, policy_id: AP-2905, description: 2022 Mazda 3, collision_deductible: 500, comprehensive_deductible: 250, lienholder: Tollgate Credit Union, loan_balance: 9400}]
  invoices:
    - {id: IN-1905, policy_id: AP-2905, due_on: 2025-06-11, amount: 15, kind: late_fee, status: waived}
    - {id: IN-2905, policy_id: AP-2905, due_on: 2026-09-01, amount: $premium, status: paid}
    - {id: IN-3905, policy_id: AP-2905, due_on: 2026-09-11, amount: 15, kind: late_fee}
    - {id: IN-4905, policy_id: AP-2905, due_on: 2026-10-01, amount: $premium}
reference:
  - find_policyholders: {query: valeria.montoya@example.com}
  - get_auto_policy: {policy_id: AP-2905}
  - search_policy: {query: late fee proof of insurance}
  - waive_invoice: {invoice_id: IN-3905}
  - send_document: {policy_id: AP-2905, kind: declarations, recipient: lienholder}
