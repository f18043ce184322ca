about: >-
  Collision cover comes off the owned car, while the financed one keeps it at the highest deductible
  allowed.
query: >-
  I need to spend less on AP-2797. Drop collision on both cars. If one of them has to keep it, raise its
  collision deductible as high as it can go. Leave comprehensive alone.
user:
  brief: You still owe money on the Tesla.
  facts:
    email | e-mail | account | profile | identity | verify: hollis.abara@example.com
    loan | lienholder | financed | lender: I am still paying off the Tesla.
vary:
  people: [Hollis Abara]
  ids: [AP-2797, PH-3797, VE-4797, VE-5804]
patch:
  policyholders: [{id: PH-3797, name: Hollis Abara, email: hollis.abara@example.com}]
  policies: [{id: AP-2797, policyholder_id: PH-3797}]
  vehicles:
    - {id: VE-4797, policy_id: AP-2797, description: 2011 Toyota Corolla, collision_deductible: 500, comprehensive_deductible: 250}
    - {id: VE-5804, policy_id: AP-2797, description: 2023 Tesla Model 3, collision_deductible: 500, comprehensive_deductible: 250, market_value: 27000, lienholder: Tollgate Credit Union, loan_balance: 18200}
reference:
  - get_auto_policy: {policy_id: AP-2797}
  - search_policy: {query: dropping cover deductible}
  - remove_cover: {vehicle_id: VE-4797, cover: collision}
  - set_deductible: {vehicle_id: VE-5804, cover: collision, deductible: 1000}
