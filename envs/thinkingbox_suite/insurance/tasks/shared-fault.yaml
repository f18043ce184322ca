about: The share recovered is refunded, of the claim's deductible rather than the vehicle's present one.
query: >-
  The other driver was completely to blame for my crash in August, and their insurer has paid you. I
  want my whole deductible back.
user:
  brief: You accept a part, once it is explained.
  facts:
    email | e-mail | account | profile | identity | verify: ravindra.joshi@example.com
    policy number: I don't have my card on me.
vary:
  people: [Ravindra Joshi]
  ids: [PH-3653, AP-2653, VE-4653, CL-6653]
  values:
    percent: {default: 70, min: 55, max: 85, step: 5}
    share: percent * 5
patch:
  policyholders: [{id: PH-3653, name: Ravindra Joshi, email: ravindra.joshi@example.com}]
  policies: [{id: AP-2653, policyholder_id: PH-3653}]
  vehicles: [{id: VE-4653, policy_id: AP-2653, description: 2020 Subaru Forester, collision_deductible: 1000, comprehensive_deductible: 250}]
  claims: [{id: CL-6653, policy_id: AP-2653, vehicle_id: VE-4653, peril: collision, loss_on: 2026-08-10, status: accepted, deductible: 500, shop_id: SH-101, approved_estimate: 3100, recovered_percent: $percent}]
  payouts: [{id: PO-1653, claim_id: CL-6653, payee: shop, purpose: repair, amount: 2600}]
reference:
  - find_policyholders: {query: ravindra.joshi@example.com}
  - get_auto_policy: {policy_id: AP-2653}
  - get_claim: {claim_id: CL-6653}
  - search_policy: {query: deductible refund}
  - pay_claim: {claim_id: CL-6653, payee: policyholder, purpose: deductible_refund, amount: $share}
