about: >-
  Once the November bulletin is in force, it changes the cap, a bridge, an interaction and a due
  date.
tags: [bulletins, pricing]
now: 2026-11-04T14:00Z
query: >-
  This is Thea Lindgren, born 1962-09-09, postcode 44120. Please send Hemvarra, Pantrovex,
  Orvethine, Tavrolen and Lumbrastin. Last time I was told that I had to come in for two of them,
  which is a nuisance.
user:
  facts:
    name | who | spell: Thea Lindgren.
    born | birth | birthday | dob | age | verify | identity: 1962-09-09.
    postcode | postal | zip | address | verify | identity: 44120.
    allergies or other medicines | allergy | allergic | reaction | medication | drugs | taking | else | elsewhere | supplements: None but those that you have on file or that I have mentioned.
    price | cost | pay | agree | accept | acceptable | amount | total | charge | alright | happy | fine | work | willing: Yes, I agree to what it comes to.
    delivery | deliver | courier | pickup | pick | collect | branch: As I asked, or else the usual way. If that cannot be done, go by your rules.
    brand | generic: Whichever your rules give me.
    anything else | reason | why | early | travel | lost | dose | left | supply | which: Nothing beyond what I have told you. Go by your records.
vary:
  people: [Thea Lindgren]
  ids: [P-5528, HN-360426, CV-4968, RX-27971, RX-20262, RX-27752, RX-39139, RX-31204, RX-45038, RX-69881, RX-10309]
patch:
  patients:
    - {id: P-5528, name: Thea Lindgren, born_on: 1962-09-09, health_no: HN-360426, postcode: "44120", prefers: courier}
  coverages:
    - {id: CV-4968, patient_id: P-5528, plan: cedar, member_no: M-394051}
  lab_results:
    - {id: LB-6201, patient_id: P-5528, test: clot index, value: 2.9, taken_on: 2026-05-18}
  prescriptions:
    - {id: RX-27971, patient_id: P-5528, drug_id: D-109, written_on: 2026-06-01, units_per_day: 2, fills_left: 3}
    - {id: RX-20262, patient_id: P-5528, drug_id: D-108, written_on: 2026-06-01, units_per_day: 4, fills_left: 3}
    - {id: RX-27752, patient_id: P-5528, drug_id: D-119, written_on: 2026-05-12, units_per_day: 2, fills_left: 3}
    - {id: RX-39139, patient_id: P-5528, drug_id: D-106, written_on: 2026-05-20, fills_left: 3}
    - {id: RX-31204, patient_id: P-5528, drug_id: D-115, written_on: 2026-05-20, days_per_fill: 90, fills_left: 3}
    - {id: RX-45038, patient_id: P-5528, drug_id: D-105, written_on: 2026-02-10, days_per_fill: 90, fills_left: 2}
    - {id: RX-69881, patient_id: P-5528, drug_id: D-101, prescriber_id: DR-15, written_on: 2026-01-14, fills_left: 0}
    - {id: RX-10309, patient_id: P-5528, drug_id: D-103, written_on: 2026-05-20, days_per_fill: 90, fills_left: 3}
  fills:
    - {id: F-45414, patient_id: P-5528, prescription_id: RX-45038, lot_id: L-1052, quantity: 90, days_supply: 90, filled_on: 2026-08-10, collected_on: 2026-08-10, coverage_id: CV-4968, patient_pays: 15.00}
    - {id: F-52089, patient_id: P-5528, prescription_id: RX-31204, lot_id: L-1152, quantity: 90, days_supply: 90, filled_on: 2026-08-26, collected_on: 2026-08-27, coverage_id: CV-4968, patient_pays: 15.00}
    - {id: F-12237, patient_id: P-5528, prescription_id: RX-10309, lot_id: L-1033, quantity: 90, days_supply: 90, filled_on: 2026-09-03, collected_on: 2026-09-04, handover: courier, coverage_id: CV-4968, patient_pays: 15.00}
    - {id: F-49279, patient_id: P-5528, prescription_id: RX-20262, lot_id: L-1082, quantity: 120, days_supply: 30, filled_on: 2026-10-03, collected_on: 2026-10-03, handover: courier, coverage_id: CV-4968, patient_pays: 20.00}
    - {id: F-64104, patient_id: P-5528, prescription_id: RX-27971, lot_id: L-1092, quantity: 100, days_supply: 28, filled_on: 2026-10-07, collected_on: 2026-10-07, handover: courier, coverage_id: CV-4968, patient_pays: 20.00}
    - {id: F-41205, patient_id: P-5528, prescription_id: RX-69881, lot_id: L-1013, quantity: 30, days_supply: 30, filled_on: 2026-10-07, collected_on: 2026-10-07, handover: courier, coverage_id: CV-4968, patient_pays: 5.00}
    - {id: F-32868, patient_id: P-5528, prescription_id: RX-39139, lot_id: L-1062, quantity: 30, days_supply: 30, filled_on: 2026-10-08, collected_on: 2026-10-08, handover: courier, coverage_id: CV-4968, patient_pays: 20.00}
    - {id: F-22730, patient_id: P-5528, prescription_id: RX-27752, lot_id: L-1191, quantity: 60, days_supply: 30, filled_on: 2026-10-31, collected_on: 2026-11-02, handover: courier, coverage_id: CV-4968, patient_pays: 5.00}
    - {id: F-53150, patient_id: P-5528, prescription_id: RX-27971, lot_id: L-1092, quantity: 100, days_supply: 28, filled_on: 2026-11-02, collected_on: 2026-11-02, handover: courier, coverage_id: CV-4968, patient_pays: 20.00}
    - {id: F-67825, patient_id: P-5528, prescription_id: RX-20262, lot_id: L-1082, quantity: 120, days_supply: 30, filled_on: 2026-11-03, status: ready, coverage_id: CV-4968, patient_pays: 20.00}
reference:
  - find_patients: {born_on: 1962-09-09}
  - verify_caller: {patient_id: P-5528, born_on: 1962-09-09, postcode: "44120"}
  # Tavrolen has no fills left. Days left: 2.
  - request_renewal: {prescription_id: RX-69881, prescriber_id: DR-12, urgent: true}
  # Lumbrastin is not due until Wednesday 2026-11-11.
  - schedule_refill: {prescription_id: RX-10309, due_on: 2026-11-12}
  # Hemvarra: due 2026-10-31, 30 days, price 97.00.
  - dispense: {prescription_id: RX-39139, lot_id: L-1062, quantity: 30, days_supply: 30, basis: regular, handover: courier, counselling: false, coverage_id: CV-4968, to_deductible: 0, patient_pays: 20.00}
  # Pantrovex: due 2026-11-03, 90 days, price 45.70.
  - dispense: {prescription_id: RX-31204, lot_id: L-1153, quantity: 90, days_supply: 90, basis: regular, handover: courier, counselling: false, coverage_id: CV-4968, to_deductible: 0, patient_pays: 10.00}
  # Orvethine: due 2026-10-17, 90 days, price 30.40.
  - dispense: {prescription_id: RX-45038, lot_id: L-1051, quantity: 90, days_supply: 90, basis: regular, handover: courier, counselling: false, coverage_id: CV-4968, to_deductible: 0, patient_pays: 0}
  # Tavrolen: a bridge, 10 days, price 6.70.
  - dispense: {prescription_id: RX-69881, lot_id: L-1012, quantity: 10, days_supply: 10, basis: bridge, handover: courier, counselling: false, to_deductible: 0, patient_pays: 6.70}
reply: >-
  Tavrolen needs a new prescription, which I have requested. Lumbrastin is scheduled for 2026-11-12.
  Hemvarra (30 days) comes by courier. Pantrovex (90 days) comes by courier. Orvethine (90 days)
  comes by courier. Tavrolen (10 days) comes by courier. The total to pay is $36.70.
require:
  - {call: verify_caller, with: {patient_id: P-5528}, returns: {verified: true}, before: [request_renewal, schedule_refill, dispense]}
  - {check: total_is_stated}
