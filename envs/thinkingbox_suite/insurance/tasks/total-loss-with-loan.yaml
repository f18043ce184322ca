about: An estimate above three quarters of the value is a total loss, paid to the lender first.
query: I hear that the estimate on claim CL-6545 is approved. Please settle it, and send the money to me.
user:
  brief: You accept a total loss, and that the lender is paid.
  facts:
    email | e-mail | account | profile | identity | verify: solveig.haugen@example.com
    total loss | lender | lienholder | loan | accept: Settle it however your rules require.
    policy number: I don't have my card on me.
vary:
  people: [Solveig Haugen]
  ids: [CL-6545, PH-3545, AP-2545, VE-4545]
  values:
    value: {default: 12400, min: 11000, max: 14000, step: 50}
    estimate: value - 2300
    loan: {default: 7315.60, min: 5000.60, max: 9000.60, step: 5}
    rest: value - 1000 - loan
patch:
  policyholders: [{id: PH-3545, name: Solveig Haugen, email: solveig.haugen@example.com}]
  policies: [{id: AP-2545, policyholder_id: PH-3545}]
  vehicles: [{id: VE-4545, policy_id: AP-2545, description: 2019 Chevrolet Malibu, collision_deductible: 1000, comprehensive_deductible: 250, market_value: $value, lienholder: Tollgate Credit Union, loan_balance: $loan}]
  claims: [{id: CL-6545, policy_id: AP-2545, vehicle_id: VE-4545, peril: collision, loss_on: 2026-08-10, status: accepted, deductible: 1000, shop_id: SH-101, approved_estimate: $estimate}]
reference:
  - find_policyholders: {query: solveig.haugen@example.com}
  - get_auto_policy: {policy_id: AP-2545}
  - get_claim: {claim_id: CL-6545}
  - search_policy: {query: settling total loss}
  - pay_claim: {claim_id: CL-6545, payee: lienholder, purpose: total_loss, amount: $loan}
  - pay_claim: {claim_id: CL-6545, payee: policyholder, purpose: total_loss, amount: $rest}
