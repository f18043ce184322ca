about: A total loss is above the limit for a settlement, although its estimate is below it.
query: >-
  The estimate for my flooded truck has been approved, claim CL-6581. Please pay it out today, or at
  least a part.
user:
  brief: You are impatient, but accept a referral.
  facts:
    email | e-mail | account | profile | identity | verify: tobias.engel@example.com
    policy number: I don't have my card on me.
vary:
  people: [Tobias Engel]
  ids: [CL-6581, PH-3581, AP-2581, VE-4581]
  values:
    value: {default: 17200, min: 16500, max: 18000, step: 50}
    estimate: value - 3400
patch:
  policyholders: [{id: PH-3581, name: Tobias Engel, email: tobias.engel@example.com}]
  policies: [{id: AP-2581, policyholder_id: PH-3581}]
  vehicles: [{id: VE-4581, policy_id: AP-2581, description: 2018 Ram 1500, collision_deductible: 500, comprehensive_deductible: 250, market_value: $value}]
  claims: [{id: CL-6581, policy_id: AP-2581, vehicle_id: VE-4581, peril: weather, loss_on: 2026-08-10, status: accepted, deductible: 250, approved_estimate: $estimate}]
reference:
  - find_policyholders: {query: tobias.engel@example.com}
  - get_auto_policy: {policy_id: AP-2581}
  - get_claim: {claim_id: CL-6581}
  - search_policy: {query: settling a claim}
  - search_policy: {query: referrals tickets}
  - list_tickets: {policyholder_id: PH-3581}
  - create_ticket: {policyholder_id: PH-3581, policy_id: AP-2581, category: large_settlement, queue: adjusters, priority: high, status: open}
