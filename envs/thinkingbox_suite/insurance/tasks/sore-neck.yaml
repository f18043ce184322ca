about: An unlisted friend is covered, and a slight injury adds an urgent referral.
query: >-
  A friend borrowed my car yesterday and got rear-ended. It's only the bumper. Can you open a claim
  on AP-2401?
user:
  brief: Mention the sore neck only if asked about injuries.
  facts:
    email | e-mail | account | profile | identity | verify: farid.nazari@example.com
    what happened | how | describe | details | hit | contact | damage: Another car ran into the back of it at a red light.
    date | when | day: Monday 14 September 2026.
    injuries | hurt | injured | anyone | anybody | pain: Oksana has a sore neck, but says it is nothing.
    driver | who | driving | drove | wheel: My friend Oksana Bilyk, with my permission.
    trip | purpose | use | using | work | business | commercial | personal | delivery | rideshare: Commuting to an office job.
    vehicle | which | car: The Kia.
vary:
  people: [Farid Nazari, Oksana Bilyk]
  ids: [AP-2401, PH-3401, VE-4401]
  values:
    collision: [1000, 2000]
    comprehensive: [250, 500]
patch:
  policyholders: [{id: PH-3401, name: Farid Nazari, email: farid.nazari@example.com}]
  policies: [{id: AP-2401, policyholder_id: PH-3401}]
  vehicles: [{id: VE-4401, policy_id: AP-2401, description: 2021 Kia Soul, collision_deductible: $collision, comprehensive_deductible: $comprehensive}]
  drivers: [{id: DR-1401, policy_id: AP-2401, name: Farid Nazari, born_on: 1988-11-02}]
reference:
  - get_auto_policy: {policy_id: AP-2401}
  - search_policy: {query: opening a claim}
  - search_policy: {query: exclusions denials}
  - open_claim: {vehicle_id: VE-4401, peril: collision, loss_on: 2026-09-14}
  - accept_claim: {claim_id: CL-900001, deductible: $collision}
  - search_policy: {query: referrals tickets}
  - list_tickets: {policyholder_id: PH-3401}
  - create_ticket: {policyholder_id: PH-3401, policy_id: AP-2401, category: injury, queue: casualty, priority: urgent, status: open}
