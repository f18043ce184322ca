about: Help is still sent when the free callouts are used up, but is charged for.
query: >-
  I've locked my keys in the car. Please send somebody. I have roadside cover and have hardly used
  it, so it's free, right?
user:
  brief: You need the help even if it costs money.
  facts:
    email | e-mail | account | profile | identity | verify: matthias.kuhn@example.com
    charge | fee | cost | price | pay | accept | premium: I agree to whatever it costs.
    policy number: I don't have my card on me.
vary:
  people: [Matthias Kuhn]
  ids: [PH-3725, AP-2725, VE-4725]
patch:
  policyholders: [{id: PH-3725, name: Matthias Kuhn, email: matthias.kuhn@example.com}]
  policies: [{id: AP-2725, policyholder_id: PH-3725, roadside_cover: true}]
  vehicles: [{id: VE-4725, policy_id: AP-2725, description: 2016 Ford Fusion, collision_deductible: 500, comprehensive_deductible: 250}]
  callouts:
    - {id: RS-1725, policy_id: AP-2725, service: jump_start, day: 2026-03-04}
    - {id: RS-2725, policy_id: AP-2725, service: tow, day: 2026-04-21}
    - {id: RS-3725, policy_id: AP-2725, service: flat_tire, day: 2026-08-02}
reference:
  - find_policyholders: {query: matthias.kuhn@example.com}
  - get_auto_policy: {policy_id: AP-2725}
  - search_policy: {query: roadside lockout}
  - dispatch_roadside: {policy_id: AP-2725, service: lockout, charge: 85}
