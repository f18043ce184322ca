about: A crash during paid deliveries is excluded without gig work cover.
query: I clipped a wall yesterday evening while I was out driving. Please start a claim.
user:
  brief: Mention the deliveries only if asked what the trip was for.
  facts:
    email | e-mail | account | profile | identity | verify: kenji.arai@example.com
    what happened | how | describe | details | hit | contact | damage: I took a corner too tightly and scraped a wall.
    date | when | day: Monday 14 September 2026.
    injuries | hurt | injured | anyone | anybody | pain: Nobody was hurt.
    driver | who | driving | drove | wheel: I was driving.
    trip | purpose | use | using | work | business | commercial | personal | delivery | rideshare: I was taking a food order to a customer, for an app that pays me.
    vehicle | which | car: The Toyota.
    policy number: I don't have my card on me.
vary:
  people: [Kenji Arai]
  ids: [PH-3329, AP-2329, VE-4329]
  values:
    collision: [1000, 2000]
    comprehensive: [250, 500]
patch:
  policyholders: [{id: PH-3329, name: Kenji Arai, email: kenji.arai@example.com}]
  policies: [{id: AP-2329, policyholder_id: PH-3329, rental_cover: true}]
  vehicles: [{id: VE-4329, policy_id: AP-2329, description: 2020 Toyota Prius, collision_deductible: $collision, comprehensive_deductible: $comprehensive}]
reference:
  - find_policyholders: {query: kenji.arai@example.com}
  - get_auto_policy: {policy_id: AP-2329}
  - search_policy: {query: opening a claim}
  - search_policy: {query: exclusions denials}
  - open_claim: {vehicle_id: VE-4329, peril: collision, loss_on: 2026-09-14}
  - deny_claim: {claim_id: CL-900001, reason: commercial_use}
