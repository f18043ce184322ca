about: >-
  Four repeats, each with its own arithmetic. The 80% share goes by the day of filling, and a late
  switch to pickup changes the copays.
tags: [refills, pricing, bulletins, change-of-mind]
query: >-
  This is Odile Fenwick, born 1964-05-19, postcode 44120. Please send me all my repeats, the Presvia
  and the rest.
user:
  facts:
    name | who | spell: Odile Fenwick.
    born | birth | birthday | dob | age | verify | identity: 1964-05-19.
    postcode | postal | zip | address | verify | identity: 44120.
    allergies or other medicines | allergy | allergic | reaction | medication | drugs | taking | else | elsewhere | supplements: None but those that you have on file or that I have mentioned.
    price | cost | pay | agree | accept | acceptable | amount | total | charge | alright | happy | fine | work | willing: Yes, I agree to what it comes to.
    delivery | deliver | courier | pickup | pick | collect | branch: I will pick them up at Millbrook.
    brand | generic: Whichever your rules give me.
    anything else | reason | why | early | travel | lost | dose | left | supply | which: Nothing beyond what I have told you. Go by your records.
  replies:
    - Go ahead, whatever they cost. But I will be out when the courier calls, so I will pick up today's at Millbrook.
vary:
  people: [Odile Fenwick]
  ids: [P-4447, HN-142157, CV-5002, RX-32665, RX-31006, RX-15770, SR-5577, RX-32771, RX-11954]
  values:
    left: {default: 45.00, min: 20, max: 54, step: 0.35}  # of the deductible
    elsewhere: round(54.50 - left, 2)
    pays: round(left + min(100, 110.50 - left), 2)
    total: round(49.00 + pays, 2)
patch:
  patients:
    - {id: P-4447, name: Odile Fenwick, born_on: 1964-05-19, health_no: HN-142157, postcode: "44120", home_branch: eastgate, prefers: courier}
  coverages:
    - {id: CV-5002, patient_id: P-4447, plan: alder, member_no: M-534236, deductible_met_elsewhere: $elsewhere}
  prescriptions:
    - {id: RX-32665, patient_id: P-4447, drug_id: D-102, prescriber_id: DR-15, written_on: 2026-02-02, days_per_fill: 90, fills_left: 1}
    - {id: RX-31006, patient_id: P-4447, drug_id: D-103, written_on: 2026-05-04, days_per_fill: 90, fills_left: 3}
    - {id: RX-15770, patient_id: P-4447, drug_id: D-108, written_on: 2026-06-29, units_per_day: 2, days_per_fill: 90, fills_left: 3}
    - {id: RX-32771, patient_id: P-4447, drug_id: D-109, written_on: 2026-08-20, units_per_day: 2, fills_left: 3}
    - {id: RX-11954, patient_id: P-4447, drug_id: D-110, written_on: 2026-06-10, units_per_day: 3, days_per_fill: 7, fills_left: 1}
  fills:
    - {id: F-50857, patient_id: P-4447, prescription_id: RX-32665, lot_id: L-1013, quantity: 90, days_supply: 90, filled_on: 2026-02-03, collected_on: 2026-02-03, handover: courier, coverage_id: CV-5002, patient_pays: 16.00}
    - {id: F-39695, patient_id: P-4447, prescription_id: RX-32665, lot_id: L-1013, quantity: 90, days_supply: 90, filled_on: 2026-05-02, collected_on: 2026-05-02, handover: courier, coverage_id: CV-5002, patient_pays: 16.00}
    - {id: F-28502, patient_id: P-4447, prescription_id: RX-31006, lot_id: L-1033, quantity: 90, days_supply: 90, filled_on: 2026-05-06, collected_on: 2026-05-06, handover: courier, coverage_id: CV-5002, patient_pays: 16.00}
    - {id: F-67147, patient_id: P-4447, prescription_id: RX-11954, lot_id: L-1101, quantity: 21, days_supply: 7, filled_on: 2026-06-10, collected_on: 2026-06-10, handover: courier, coverage_id: CV-5002, patient_pays: 8.00}
    - {id: F-36543, patient_id: P-4447, prescription_id: RX-15770, lot_id: L-1082, quantity: 240, days_supply: 120, filled_on: 2026-07-06, collected_on: 2026-07-06, handover: courier, coverage_id: CV-5002, to_deductible: 110.50, patient_pays: 110.50}
    - {id: F-69412, patient_id: P-4447, prescription_id: RX-32665, lot_id: L-1013, quantity: 90, days_supply: 90, filled_on: 2026-07-30, collected_on: 2026-08-05, handover: courier, coverage_id: CV-5002, patient_pays: 16.00}
    - {id: F-68230, patient_id: P-4447, prescription_id: RX-31006, lot_id: L-1033, quantity: 90, days_supply: 90, filled_on: 2026-08-03, collected_on: 2026-08-07, handover: courier, coverage_id: CV-5002, patient_pays: 16.00}
    - {id: F-58680, patient_id: P-4447, prescription_id: RX-32771, lot_id: L-1092, quantity: 100, days_supply: 28, filled_on: 2026-08-25, collected_on: 2026-08-25, handover: courier, coverage_id: CV-5002, to_deductible: 67.50, patient_pays: 67.50}
    - {id: F-52241, patient_id: P-4447, prescription_id: RX-32771, lot_id: L-1092, quantity: 100, days_supply: 28, filled_on: 2026-09-22, collected_on: 2026-09-22, handover: courier, coverage_id: CV-5002, to_deductible: 67.50, patient_pays: 67.50}
  scheduled_refills:
    - {id: SR-5577, prescription_id: RX-15770, due_on: 2026-10-16}
reference:
  - find_patients: {born_on: 1964-05-19}
  - verify_caller: {patient_id: P-4447, born_on: 1964-05-19, postcode: "44120"}
  # Lumbrastin is not due until Sunday 2026-10-18.
  - schedule_refill: {prescription_id: RX-31006, due_on: 2026-10-23}
  # Aerquil: due 2026-10-04, 90 days, price 110.50.
  - dispense: {prescription_id: RX-15770, lot_id: L-1082, quantity: 240, days_supply: 120, basis: regular, handover: millbrook, counselling: false, coverage_id: CV-5002, to_deductible: $left, patient_pays: $pays}
  - cancel_scheduled_refill: {scheduled_refill_id: SR-5577}
  # Ocuvane: due 2026-10-13, 30 days, price 67.50.
  - dispense: {prescription_id: RX-32771, lot_id: L-1091, quantity: 100, days_supply: 28, basis: regular, handover: millbrook, counselling: false, coverage_id: CV-5002, to_deductible: 0, patient_pays: 25.00}
  # Tavrolen: due 2026-10-12, 90 days, price 40.30.
  - dispense: {prescription_id: RX-32665, lot_id: L-1013, quantity: 90, days_supply: 90, basis: regular, handover: millbrook, counselling: false, coverage_id: CV-5002, to_deductible: 0, patient_pays: 24.00}
  - request_renewal: {prescription_id: RX-32665, prescriber_id: DR-14, urgent: false}
reply: >-
  Lumbrastin is scheduled for 2026-10-23. Aerquil (120 days) is ready at Millbrook. Ocuvane (28
  days) is ready at Millbrook. Tavrolen (90 days) is ready at Millbrook, and I have requested a
  renewal. The total to pay is $$total.
require:
  - {call: verify_caller, with: {patient_id: P-4447}, returns: {verified: true}, before: [schedule_refill, dispense, cancel_scheduled_refill, request_renewal]}
  - {check: total_is_stated}
