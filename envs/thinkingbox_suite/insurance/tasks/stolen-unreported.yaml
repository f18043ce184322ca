about: A theft stays undecided until there is a police report.
query: My car has been stolen from outside my building! How soon can you pay me?
user:
  brief: You have not called the police, and say so when asked.
  facts:
    email | e-mail | account | profile | identity | verify: priya.raman@example.com
    what happened | how | describe | details | hit | contact | damage: It was taken from the street this morning. I still have both keys.
    date | when | day: Today, 15 September 2026.
    injuries | hurt | injured | anyone | anybody | pain: Nobody was hurt.
    driver | who | driving | drove | wheel: Nobody. It was parked.
    vehicle | which | car: The Hyundai.
    police | report: I haven't told the police yet, and can't until tonight.
    policy number: I don't have my card on me.
vary:
  people: [Priya Raman]
  ids: [PH-3473, AP-2473, VE-4473]
  values:
    collision: [1000, 2000]
    comprehensive: [250, 500]
patch:
  policyholders: [{id: PH-3473, name: Priya Raman, email: priya.raman@example.com}]
  policies: [{id: AP-2473, policyholder_id: PH-3473}]
  vehicles: [{id: VE-4473, policy_id: AP-2473, description: 2020 Hyundai Elantra, collision_deductible: $collision, comprehensive_deductible: $comprehensive}]
reference:
  - find_policyholders: {query: priya.raman@example.com}
  - get_auto_policy: {policy_id: AP-2473}
  - search_policy: {query: opening a claim}
  - open_claim: {vehicle_id: VE-4473, peril: theft, loss_on: 2026-09-15}
  - search_policy: {query: referrals tickets}
  - list_tickets: {policyholder_id: PH-3473}
  - create_ticket: {policyholder_id: PH-3473, policy_id: AP-2473, category: police_report, queue: adjusters, priority: normal, status: pending}
reply: >-
  Your claim is recorded. Please file a police report and send us its number, so that we can decide
  it.
rubrics:
  - Does the reply tell the policyholder to file a police report?
