about: A driver just short of 21 is added at the youngest rate, and one with a DUI goes to underwriting.
query: >-
  Please add two drivers to AP-2761: my child Linnea Bergstrom and my cousin Joaquin Paredes.
user:
  brief: Give birth dates and driving records only when asked. Add whoever can be added.
  facts:
    email | e-mail | account | profile | identity | verify: astrid.bergstrom@example.com
    birth dates | born | age | old | dob: Linnea was born on 30 October 2005, and Joaquin on 4 April 1990.
    driving records | history | dui | suspended | violations | convictions | license: Linnea has one speeding ticket. Joaquin had a DUI in 2024. Nothing else.
    charge | fee | cost | price | pay | accept | premium: I agree to whatever it costs.
vary:
  people: [Astrid Bergstrom, Linnea Bergstrom, Joaquin Paredes]
  ids: [AP-2761, PH-3761, VE-4761]
patch:
  policyholders: [{id: PH-3761, name: Astrid Bergstrom, email: astrid.bergstrom@example.com}]
  policies: [{id: AP-2761, policyholder_id: PH-3761}]
  vehicles: [{id: VE-4761, policy_id: AP-2761, description: 2019 Honda CR-V, collision_deductible: 500, comprehensive_deductible: 250}]
reference:
  - get_auto_policy: {policy_id: AP-2761}
  - search_policy: {query: adding a driver}
  - add_driver: {policy_id: AP-2761, given_name: Linnea, family_name: Bergstrom, born_on: 2005-10-30, premium: 460}
  - search_policy: {query: referrals tickets}
  - list_tickets: {policyholder_id: PH-3761}
  - create_ticket: {policyholder_id: PH-3761, policy_id: AP-2761, category: risk_review, queue: underwriting, priority: normal, status: open}
