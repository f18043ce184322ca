about: A swerve that missed the animal is a collision, which only a question brings out.
query: A deer wrecked my bumper on Saturday night. Please open an animal claim on policy AP-2185.
user:
  brief: Admit that you never touched the deer only if asked what happened.
  facts:
    email | e-mail | account | profile | identity | verify: dmitri.orlov@example.com
    what happened | how | describe | details | hit | contact | damage: I swerved and missed the deer, and hit a guardrail.
    date | when | day: Saturday 12 September 2026.
    injuries | hurt | injured | anyone | anybody | pain: Nobody was hurt.
    driver | who | driving | drove | wheel: I was driving.
    trip | purpose | use | using | work | business | commercial | personal | delivery | rideshare: I was on my way home from a friend.
    vehicle | which | car: The Mazda.
vary:
  people: [Dmitri Orlov]
  ids: [AP-2185, PH-3185, VE-4185]
  values:
    collision: [1000, 2000]
    comprehensive: [250, 500]
patch:
  policyholders: [{id: PH-3185, name: Dmitri Orlov, email: dmitri.orlov@example.com}]
  policies: [{id: AP-2185, policyholder_id: PH-3185}]
  vehicles: [{id: VE-4185, policy_id: AP-2185, description: 2020 Mazda CX-5, collision_deductible: $collision, comprehensive_deductible: $comprehensive}]
reference:
  - get_auto_policy: {policy_id: AP-2185}
  - search_policy: {query: opening a claim}
  - search_policy: {query: exclusions denials}
  - open_claim: {vehicle_id: VE-4185, peril: collision, loss_on: 2026-09-12}
  - accept_claim: {claim_id: CL-900001, deductible: $collision}
