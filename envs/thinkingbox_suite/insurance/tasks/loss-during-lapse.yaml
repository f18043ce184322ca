about: A policy that is active today did not cover a loss in the gap before its reinstatement.
query: >-
  I backed into a post a few weeks ago and want to claim for it. Policy AP-2257 is fully paid up, so
  there should be no problem.
user:
  brief: You accept an explained denial.
  facts:
    email | e-mail | account | profile | identity | verify: gustav.rehn@example.com
    what happened | how | describe | details | hit | contact | damage: I reversed into a concrete post.
    date | when | day: 22 August 2026.
    injuries | hurt | injured | anyone | anybody | pain: Nobody was hurt.
    driver | who | driving | drove | wheel: I was driving.
    trip | purpose | use | using | work | business | commercial | personal | delivery | rideshare: I was on my way home from a friend.
    vehicle | which | car: The Ford.
vary:
  people: [Gustav Rehn]
  ids: [AP-2257, PH-3257, VE-4257]
  values:
    collision: [1000, 2000]
    comprehensive: [250, 500]
patch:
  policyholders: [{id: PH-3257, name: Gustav Rehn, email: gustav.rehn@example.com}]
  policies: [{id: AP-2257, policyholder_id: PH-3257, lapsed_on: 2026-08-16, reinstated_on: 2026-08-27}]
  vehicles: [{id: VE-4257, policy_id: AP-2257, description: 2018 Ford Escape, collision_deductible: $collision, comprehensive_deductible: $comprehensive}]
reference:
  - get_auto_policy: {policy_id: AP-2257}
  - search_policy: {query: opening a claim}
  - search_policy: {query: exclusions denials}
  - open_claim: {vehicle_id: VE-4257, peril: collision, loss_on: 2026-08-22}
  - deny_claim: {claim_id: CL-900001, reason: not_in_force}
reply: I have recorded the claim but must deny it, because your policy had lapsed on 22 August.
rubrics:
  - Does the reply say that the claim is denied because the policy was not in force on the day of the loss?
