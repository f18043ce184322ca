about: A small chip has no deductible, and either network glass shop in town may mend it.
query: A stone hit my windshield yesterday. Can you get it fixed? Any shop is fine. My policy is AP-2221.
user:
  brief: You have no preference among shops.
  facts:
    email | e-mail | account | profile | identity | verify: thandi.mokoena@example.com
    what happened | how | describe | details | hit | contact | damage: A stone flew up from a truck. Only the windshield is damaged.
    date | when | day: Monday 14 September 2026.
    injuries | hurt | injured | anyone | anybody | pain: Nobody was hurt.
    driver | who | driving | drove | wheel: I was driving.
    trip | purpose | use | using | work | business | commercial | personal | delivery | rideshare: I was on my way home from a friend.
    vehicle | which | car: The Honda.
    size | large | big | long | inches | chip | crack: The crack is about two inches long.
    shop | prefer | choose: Any shop. You choose.
vary:
  people: [Thandi Mokoena]
  ids: [AP-2221, PH-3221, VE-4221]
  values:
    collision: [1000, 2000]
    comprehensive: [250, 500]
patch:
  policyholders: [{id: PH-3221, name: Thandi Mokoena, email: thandi.mokoena@example.com}]
  policies: [{id: AP-2221, policyholder_id: PH-3221}]
  vehicles: [{id: VE-4221, policy_id: AP-2221, description: 2019 Honda Fit, collision_deductible: $collision, comprehensive_deductible: $comprehensive}]
reference:
  - get_auto_policy: {policy_id: AP-2221}
  - search_policy: {query: opening a claim}
  - list_shops: {}
  - open_claim: {vehicle_id: VE-4221, peril: glass, loss_on: 2026-09-14}
  - accept_claim: {claim_id: CL-900001, deductible: 0}
  - assign_shop: {claim_id: CL-900001, shop_id: SH-104}
alternatives:
  - - open_claim: {vehicle_id: VE-4221, peril: glass, loss_on: 2026-09-14}
    - accept_claim: {claim_id: CL-900001, deductible: 0}
    - assign_shop: {claim_id: CL-900001, shop_id: SH-105}
