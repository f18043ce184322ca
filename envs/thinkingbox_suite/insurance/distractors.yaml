vary:
  people: [Leopold Varga]
  ids: [PH-7001, AP-7001, VE-7001]
  values:
    car: [2018 Ford Focus, 2021 Kia Sorento, 2020 Honda Civic]
    premium: {default: 140, min: 90, max: 210}
patch:
  policyholders: [{id: PH-7001, name: Leopold Varga, email: leopold.varga@example.com, city: Toledo}]
  policies: [{id: AP-7001, policyholder_id: PH-7001, monthly_premium: $premium}]
  vehicles: [{id: VE-7001, policy_id: AP-7001, description: $car, collision_deductible: 500, comprehensive_deductible: 250}]
