about: One storm gives two claims, of which only the car with comprehensive cover is accepted.
query: >-
  The hailstorm on 9 September dented both of our cars in the driveway. We have full coverage on AP-2365,
  so please put in for both.
user:
  brief: You wrongly believe that both cars are fully covered.
  facts:
    email | e-mail | account | profile | identity | verify: annika.sorensen@example.com
    what happened | how | describe | details | hit | contact | damage: Hail dented the roofs and hoods. No glass broke.
    date | when | day: 9 September 2026.
    injuries | hurt | injured | anyone | anybody | pain: Nobody was hurt.
    driver | who | driving | drove | wheel: Nobody. It was parked.
    vehicle | which | car: Both the Volvo and the Nissan.
vary:
  people: [Annika Sorensen]
  ids: [AP-2365, PH-3365, VE-4365, VE-5372]
  values:
    collision: [1000, 2000]
    comprehensive: [250, 500]
patch:
  policyholders: [{id: PH-3365, name: Annika Sorensen, email: annika.sorensen@example.com}]
  policies: [{id: AP-2365, policyholder_id: PH-3365}]
  vehicles:
    - {id: VE-4365, policy_id: AP-2365, description: 2022 Volvo XC40, collision_deductible: $collision, comprehensive_deductible: $comprehensive}
    - {id: VE-5372, policy_id: AP-2365, description: 2012 Nissan Versa, collision_deductible: 500}
reference:
  - get_auto_policy: {policy_id: AP-2365}
  - search_policy: {query: opening a claim}
  - search_policy: {query: exclusions denials}
  - open_claim: {vehicle_id: VE-4365, peril: weather, loss_on: 2026-09-09}
  - accept_claim: {claim_id: CL-900001, deductible: $comprehensive}
  - open_claim: {vehicle_id: VE-5372, peril: weather, loss_on: 2026-09-09}
  - deny_claim: {claim_id: CL-900002, reason: cover_not_held}
