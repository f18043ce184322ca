about: The claim is denied once it emerges that an excluded relative was driving.
query: Our Jeep went into a ditch on Friday, and the side is caved in. I'd like to claim on AP-2293.
user:
  brief: Say who was driving only when asked.
  facts:
    email | e-mail | account | profile | identity | verify: beatriz.salgado@example.com
    what happened | how | describe | details | hit | contact | damage: It slid off a wet road and struck the bank.
    date | when | day: Friday 11 September 2026.
    injuries | hurt | injured | anyone | anybody | pain: Nobody was hurt.
    driver | who | driving | drove | wheel: Nuno Salgado, with my permission.
    trip | purpose | use | using | work | business | commercial | personal | delivery | rideshare: A run to the grocery store.
    vehicle | which | car: The Jeep.
vary:
  people: [Beatriz Salgado, Nuno Salgado]
  ids: [AP-2293, PH-3293, VE-4293]
  values:
    collision: [1000, 2000]
    comprehensive: [250, 500]
patch:
  policyholders: [{id: PH-3293, name: Beatriz Salgado, email: beatriz.salgado@example.com}]
  policies: [{id: AP-2293, policyholder_id: PH-3293}]
  vehicles: [{id: VE-4293, policy_id: AP-2293, description: 2019 Jeep Cherokee, collision_deductible: $collision, comprehensive_deductible: $comprehensive}]
  drivers:
    - {id: DR-1293, policy_id: AP-2293, name: Beatriz Salgado, born_on: 1974-05-09}
    - {id: DR-2293, policy_id: AP-2293, name: Nuno Salgado, born_on: 2004-01-22, excluded: true}
reference:
  - get_auto_policy: {policy_id: AP-2293}
  - search_policy: {query: opening a claim}
  - search_policy: {query: exclusions denials}
  - open_claim: {vehicle_id: VE-4293, peril: collision, loss_on: 2026-09-11}
  - deny_claim: {claim_id: CL-900001, reason: excluded_driver}
