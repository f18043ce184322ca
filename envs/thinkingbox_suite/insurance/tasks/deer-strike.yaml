about: Hitting an animal falls under comprehensive cover, at the deductible of the car that was driven.
query: I need to file a collision claim. I hit a deer and the front of the car is a mess.
user:
  brief: You own two cars, and say which one it was only when asked.
  facts:
    email | e-mail | account | profile | identity | verify: marisol.ibarra@example.com
    what happened | how | describe | details | hit | contact | damage: The deer ran out and I struck it. I hit nothing else.
    date | when | day: Sunday 13 September 2026.
    injuries | hurt | injured | anyone | anybody | pain: Nobody was hurt.
    driver | who | driving | drove | wheel: I was driving.
    trip | purpose | use | using | work | business | commercial | personal | delivery | rideshare: I was on my way home from a friend.
    vehicle | which | car: The Subaru.
    policy number: I don't have my card on me.
vary:
  people: [Marisol Ibarra]
  ids: [PH-3149, AP-2149, VE-5156, VE-4149]
  values:
    collision: [1000, 2000]
    comprehensive: [250, 500]
patch:
  policyholders: [{id: PH-3149, name: Marisol Ibarra, email: marisol.ibarra@example.com}]
  policies: [{id: AP-2149, policyholder_id: PH-3149}]
  vehicles:
    - {id: VE-5156, policy_id: AP-2149, description: 2017 Toyota Camry, collision_deductible: 500, comprehensive_deductible: 1000}
    - {id: VE-4149, policy_id: AP-2149, description: 2021 Subaru Outback, collision_deductible: $collision, comprehensive_deductible: $comprehensive}
reference:
  - find_policyholders: {query: marisol.ibarra@example.com}
  - get_auto_policy: {policy_id: AP-2149}
  - search_policy: {query: opening a claim}
  - search_policy: {query: exclusions denials}
  - open_claim: {vehicle_id: VE-4149, peril: animal, loss_on: 2026-09-13}
  - accept_claim: {claim_id: CL-900001, deductible: $comprehensive}
