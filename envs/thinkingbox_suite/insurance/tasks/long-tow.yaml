about: Last term's callouts leave this tow free, except for the miles beyond the allowance.
query: >-
  My engine died and won't restart. I'm safely in a parking lot. Can you tow me to my own mechanic?
  Policy AP-2689.
user:
  brief: You want your own mechanic, whatever it costs. There was no accident.
  facts:
    email | e-mail | account | profile | identity | verify: elodie.marchand@example.com
    distance | far | miles | where | mechanic | destination | location | address: My mechanic is $miles miles from here.
    charge | fee | cost | price | pay | accept | premium: I agree to whatever it costs.
vary:
  people: [Elodie Marchand]
  ids: [AP-2689, PH-3689, VE-4689]
  values:
    miles: {default: 27, min: 19, max: 44}
    charge: (miles - 15) * 4
patch:
  policyholders: [{id: PH-3689, name: Elodie Marchand, email: elodie.marchand@example.com}]
  policies: [{id: AP-2689, policyholder_id: PH-3689, roadside_cover: true}]
  vehicles: [{id: VE-4689, policy_id: AP-2689, description: 2014 Volkswagen Jetta, collision_deductible: 500, comprehensive_deductible: 250}]
  callouts:
    - {id: RS-1689, policy_id: AP-2689, service: jump_start, day: 2026-01-19}
    - {id: RS-2689, policy_id: AP-2689, service: jump_start, day: 2026-02-24}
    - {id: RS-3689, policy_id: AP-2689, service: flat_tire, day: 2026-05-06}
    - {id: RS-4689, policy_id: AP-2689, service: lockout, day: 2026-07-30}
reference:
  - get_auto_policy: {policy_id: AP-2689}
  - search_policy: {query: roadside tow}
  - dispatch_roadside: {policy_id: AP-2689, service: tow, charge: $charge}
