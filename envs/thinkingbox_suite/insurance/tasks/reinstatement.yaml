about: >-
  A short lapse is mended by collecting what is overdue, including a late fee that cannot be waived
  twice.
query: >-
  My policy AP-2869 lapsed and I need it back today. Charge my card for what I must pay, but please let
  me off the late fee if you can.
user:
  brief: You pay the late fee if you must.
  facts:
    email | e-mail | account | profile | identity | verify: cedric.amadi@example.com
    accidents | damage | loss | incident | claims | during: There was no accident or damage. The car stayed in the garage.
    charge | fee | cost | price | pay | accept | premium: I agree to whatever it costs.
vary:
  people: [Cedric Amadi]
  ids: [AP-2869, PH-3869, VE-4869, IN-1869, IN-2869, IN-3869, IN-4869, IN-5869]
  values:
    premium: {default: 134.50, min: 96.50, max: 188.50, step: 1}
patch:
  policyholders: [{id: PH-3869, name: Cedric Amadi, email: cedric.amadi@example.com}]
  policies: [{id: AP-2869, policyholder_id: PH-3869, status: lapsed, lapsed_on: 2026-08-26, monthly_premium: $premium}]
  vehicles: [{id: VE-4869, policy_id: AP-2869, description: 2018 Nissan Rogue, collision_deductible: 500, comprehensive_deductible: 250}]
  invoices:
    - {id: IN-1869, policy_id: AP-2869, due_on: 2025-12-11, amount: 15, kind: late_fee, status: waived}
    - {id: IN-2869, policy_id: AP-2869, due_on: 2026-08-01, amount: $premium}
    - {id: IN-3869, policy_id: AP-2869, due_on: 2026-08-11, amount: 15, kind: late_fee}
    - {id: IN-4869, policy_id: AP-2869, due_on: 2026-09-01, amount: $premium}
    - {id: IN-5869, policy_id: AP-2869, due_on: 2026-10-01, amount: $premium}
reference:
  - get_auto_policy: {policy_id: AP-2869}
  - search_policy: {query: reinstating lapsed policy late fee}
  - collect_invoice: {invoice_id: IN-2869}
  - collect_invoice: {invoice_id: IN-3869}
  - collect_invoice: {invoice_id: IN-4869}
  - reinstate_policy: {policy_id: AP-2869, fee: 25}
