about: >-
  A cancellation is not backdated to the sale, and refunds the whole months that remain, less a fee.
query: >-
  I sold my car on 20 July, so cancel AP-2833 from that day, or from the earliest day that you can, and
  refund the rest of the year.
user:
  brief: You accept today as the last day.
  facts:
    email | e-mail | account | profile | identity | verify: imogen.tarrant@example.com
    date | day | when | today | effective: The earliest day that you can.
vary:
  people: [Imogen Tarrant]
  ids: [AP-2833, PH-3833, VE-4833]
  values:
    premium: {default: 134.50, min: 96.50, max: 188.50, step: 1}
    refund: premium * 5 - 40
patch:
  policyholders: [{id: PH-3833, name: Imogen Tarrant, email: imogen.tarrant@example.com}]
  policies: [{id: AP-2833, policyholder_id: PH-3833, billing: paid_in_full, monthly_premium: $premium}]
  vehicles: [{id: VE-4833, policy_id: AP-2833, description: 2017 Mini Cooper, collision_deductible: 500, comprehensive_deductible: 250}]
reference:
  - get_auto_policy: {policy_id: AP-2833}
  - search_policy: {query: cancellation refund}
  - cancel_policy: {policy_id: AP-2833, last_covered_on: 2026-09-15, refund: $refund}
