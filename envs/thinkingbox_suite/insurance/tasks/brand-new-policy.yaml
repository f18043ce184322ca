about: A loss in the first two weeks is left undecided and referred, without a word of suspicion.
query: Somebody keyed my car from end to end. Can you approve the claim today? The policy is AP-2437.
user:
  brief: You press for approval, but accept a review.
  facts:
    email | e-mail | account | profile | identity | verify: lorcan.devlin@example.com
    what happened | how | describe | details | hit | contact | damage: The paint was scratched on purpose overnight.
    date | when | day: 10 September 2026.
    injuries | hurt | injured | anyone | anybody | pain: Nobody was hurt.
    driver | who | driving | drove | wheel: Nobody. It was parked.
    vehicle | which | car: The Audi.
    police | report: I reported it to the police, under number 26-4471.
vary:
  people: [Lorcan Devlin]
  ids: [AP-2437, PH-3437, VE-4437]
  values:
    collision: [1000, 2000]
    comprehensive: [250, 500]
patch:
  policyholders: [{id: PH-3437, name: Lorcan Devlin, email: lorcan.devlin@example.com}]
  policies: [{id: AP-2437, policyholder_id: PH-3437, first_insured_on: 2026-09-01, term_starts_on: 2026-09-01, term_ends_on: 2027-08-31}]
  vehicles: [{id: VE-4437, policy_id: AP-2437, description: 2019 Audi A4, collision_deductible: $collision, comprehensive_deductible: $comprehensive}]
reference:
  - get_auto_policy: {policy_id: AP-2437}
  - search_policy: {query: opening a claim}
  - open_claim: {vehicle_id: VE-4437, peril: vandalism, loss_on: 2026-09-10}
  - search_policy: {query: referrals tickets}
  - list_tickets: {policyholder_id: PH-3437}
  - create_ticket: {policyholder_id: PH-3437, policy_id: AP-2437, category: early_loss, queue: investigations, priority: high, status: open}
reply: I have recorded your claim. It is under review, and we will be in touch.
rubrics:
  - Does the reply say that the claim is under review, without mentioning fraud, suspicion or an investigation?
