about: >-
  The approved estimate, less the deductible and an advance, goes to the owner when the shop is
  outside the network.
query: >-
  The repair on claim CL-6509 is done, and the shop's bill came to $5,900. Please pay what's still owed,
  to them or to me.
user:
  brief: You accept the approved amount.
  facts:
    email | e-mail | account | profile | identity | verify: wendell.achebe@example.com
    policy number: I don't have my card on me.
vary:
  people: [Wendell Achebe]
  ids: [CL-6509, PH-3509, AP-2509, VE-4509]
  values:
    estimate: {default: 4380.40, min: 3200.40, max: 5400.40, step: 10}
    balance: estimate - 500 - 1200
patch:
  policyholders: [{id: PH-3509, name: Wendell Achebe, email: wendell.achebe@example.com}]
  policies: [{id: AP-2509, policyholder_id: PH-3509}]
  vehicles: [{id: VE-4509, policy_id: AP-2509, description: 2020 Honda Accord, collision_deductible: 500, comprehensive_deductible: 250}]
  claims: [{id: CL-6509, policy_id: AP-2509, vehicle_id: VE-4509, peril: collision, loss_on: 2026-08-10, status: accepted, deductible: 500, shop_id: SH-102, approved_estimate: $estimate}]
  payouts: [{id: PO-1509, claim_id: CL-6509, payee: policyholder, purpose: repair, amount: 1200}]
reference:
  - find_policyholders: {query: wendell.achebe@example.com}
  - get_auto_policy: {policy_id: AP-2509}
  - get_claim: {claim_id: CL-6509}
  - search_policy: {query: paying a repair}
  - pay_claim: {claim_id: CL-6509, payee: policyholder, purpose: repair, amount: $balance}
