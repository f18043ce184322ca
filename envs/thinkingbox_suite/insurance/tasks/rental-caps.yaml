about: A rental is repaid at the daily cap, and only for the days that the car was in the shop.
query: I've got my car back from the shop, and would like my rental car paid for. It's claim CL-6617.
user:
  brief: Give the rate and the days when asked.
  facts:
    email | e-mail | account | profile | identity | verify: camille.roux@example.com
    rental | rate | daily | cost | days | long | receipt | much: I paid $rate dollars a day for $rented days.
    policy number: I don't have my card on me.
vary:
  people: [Camille Roux]
  ids: [CL-6617, PH-3617, AP-2617, VE-4617]
  values:
    rate: {default: 57, min: 46, max: 69}
    days: {default: 9, min: 6, max: 14}
    rented: days + 3
    due: days * 40
patch:
  policyholders: [{id: PH-3617, name: Camille Roux, email: camille.roux@example.com}]
  policies: [{id: AP-2617, policyholder_id: PH-3617, rental_cover: true}]
  vehicles: [{id: VE-4617, policy_id: AP-2617, description: 2021 Toyota RAV4, collision_deductible: 500, comprehensive_deductible: 250}]
  claims: [{id: CL-6617, policy_id: AP-2617, vehicle_id: VE-4617, peril: collision, loss_on: 2026-08-10, status: accepted, deductible: 500, shop_id: SH-101, approved_estimate: 3100, days_in_shop: $days}]
  payouts: [{id: PO-1617, claim_id: CL-6617, payee: shop, purpose: repair, amount: 2600}]
reference:
  - find_policyholders: {query: camille.roux@example.com}
  - get_auto_policy: {policy_id: AP-2617}
  - get_claim: {claim_id: CL-6617}
  - search_policy: {query: rental reimbursement}
  - pay_claim: {claim_id: CL-6617, payee: policyholder, purpose: rental, amount: $due}
