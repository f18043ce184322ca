about: >-
  Six repeats are lined up from a year of fills. Once the November bulletin is in force, it changes
  the cap, a bridge and an interaction.
tags: [bulletins, pricing, paging, line-up]
now: 2026-11-04T14:00Z
query: >-
  This is Thea Lindgren, born 1962-09-09, postcode 44120. Please line up all my repeats on one day,
  and send what I need until then. Last time I was told that I had to come in for two of them, which
  is a nuisance.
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
  ids: [P-5528, HN-360426, CV-4968, RX-49279, RX-22730, RX-43362, RX-40196, RX-63192, RX-28810, RX-38494, RX-40127, RX-37300, RX-20217, RX-68722, RX-23567, RX-28660, RX-58946]
patch:
  patients:
    - {id: P-5528, name: Thea Lindgren, born_on: 1962-09-09, health_no: HN-360426, postcode: "44120", home_branch: harbor, prefers: courier}
  hospital_stays:
    - {id: HS-3246, patient_id: P-5528, admitted_on: 2026-06-29, discharged_on: 2026-07-07}
    - {id: HS-6393, patient_id: P-5528, admitted_on: 2026-09-27, discharged_on: 2026-10-02}
  coverages:
    - {id: CV-4968, patient_id: P-5528, plan: cedar, member_no: M-394051}
  lab_results:
    - {id: LB-6201, patient_id: P-5528, test: clot index, value: 2.9, taken_on: 2026-05-18}
  prescriptions:
    - {id: RX-49279, patient_id: P-5528, drug_id: D-106, written_on: 2026-02-02, fills_left: 2, status: cancelled}
    - {id: RX-22730, patient_id: P-5528, drug_id: D-106, written_on: 2026-07-07, units_per_day: 2, fills_left: 3}
    - {id: RX-43362, patient_id: P-5528, drug_id: D-115, written_on: 2026-02-02, units_per_day: 3, fills_left: 3, status: cancelled}
    - {id: RX-40196, patient_id: P-5528, drug_id: D-115, written_on: 2026-08-18, units_per_day: 2, fills_left: 4}
    - {id: RX-63192, patient_id: P-5528, drug_id: D-105, written_on: 2026-02-09, fills_left: 2, status: cancelled}
    - {id: RX-28810, patient_id: P-5528, drug_id: D-105, written_on: 2026-05-12, units_per_day: 2, fills_left: 2, status: cancelled}
    - {id: RX-38494, patient_id: P-5528, drug_id: D-105, written_on: 2026-10-02, units_per_day: 3, fills_left: 4}
    - {id: RX-40127, patient_id: P-5528, drug_id: D-103, written_on: 2026-02-09, units_per_day: 2, fills_left: 2}
    - {id: RX-37300, patient_id: P-5528, drug_id: D-119, written_on: 2026-02-16, units_per_day: 4, fills_left: 2, status: cancelled}
    - {id: RX-20217, patient_id: P-5528, drug_id: D-119, written_on: 2026-06-02, units_per_day: 3, fills_left: 2, status: cancelled}
    - {id: RX-68722, patient_id: P-5528, drug_id: D-119, written_on: 2026-09-15, units_per_day: 4, fills_left: 2}
    - {id: RX-23567, patient_id: P-5528, drug_id: D-108, written_on: 2026-02-16, units_per_day: 6, fills_left: 4, status: cancelled}
    - {id: RX-28660, patient_id: P-5528, drug_id: D-108, written_on: 2026-07-07, units_per_day: 4, fills_left: 4}
    - {id: RX-58946, patient_id: P-5528, drug_id: D-101, prescriber_id: DR-15, written_on: 2026-01-14, fills_left: 0}
  fills:
    - {id: F-32868, patient_id: P-5528, prescription_id: RX-49279, lot_id: L-1062, quantity: 30, days_supply: 30, filled_on: 2026-02-03, collected_on: 2026-02-05, handover: courier, coverage_id: CV-4968, patient_pays: 20.00}
    - {id: F-60658, patient_id: P-5528, prescription_id: RX-43362, lot_id: L-1152, quantity: 90, days_supply: 30, filled_on: 2026-02-05, collected_on: 2026-02-06, handover: courier, coverage_id: CV-4968, patient_pays: 5.00}
    - {id: F-21173, patient_id: P-5528, prescription_id: RX-63192, lot_id: L-1052, quantity: 30, days_supply: 30, filled_on: 2026-02-10, collected_on: 2026-02-10, handover: courier, coverage_id: CV-4968, patient_pays: 5.00}
    - {id: F-35955, patient_id: P-5528, prescription_id: RX-40127, lot_id: L-1033, quantity: 60, days_supply: 30, filled_on: 2026-02-12, collected_on: 2026-02-16, handover: courier, coverage_id: CV-4968, patient_pays: 5.00}
    - {id: F-43959, patient_id: P-5528, prescription_id: RX-37300, lot_id: L-1191, quantity: 120, days_supply: 30, filled_on: 2026-02-17, collected_on: 2026-02-17, handover: courier, coverage_id: CV-4968, patient_pays: 5.00}
    - {id: F-64218, patient_id: P-5528, prescription_id: RX-23567, lot_id: L-1082, quantity: 240, days_supply: 40, filled_on: 2026-02-18, collected_on: 2026-02-18, handover: courier, coverage_id: CV-4968, patient_pays: 40.00}
    - {id: F-45038, patient_id: P-5528, prescription_id: RX-49279, lot_id: L-1062, quantity: 30, days_supply: 30, filled_on: 2026-03-05, collected_on: 2026-03-09, handover: courier, coverage_id: CV-4968, patient_pays: 20.00}
    - {id: F-22130, patient_id: P-5528, prescription_id: RX-63192, lot_id: L-1052, quantity: 30, days_supply: 30, filled_on: 2026-03-05, collected_on: 2026-03-06, handover: courier, coverage_id: CV-4968, patient_pays: 5.00}
    - {id: F-14374, patient_id: P-5528, prescription_id: RX-43362, lot_id: L-1152, quantity: 90, days_supply: 30, filled_on: 2026-03-08, collected_on: 2026-03-12, handover: courier, coverage_id: CV-4968, patient_pays: 5.00}
    - {id: F-26324, patient_id: P-5528, prescription_id: RX-40127, lot_id: L-1033, quantity: 60, days_supply: 30, filled_on: 2026-03-11, collected_on: 2026-03-11, handover: courier, coverage_id: CV-4968, patient_pays: 5.00}
    - {id: F-10805, patient_id: P-5528, prescription_id: RX-37300, lot_id: L-1191, quantity: 120, days_supply: 30, filled_on: 2026-03-18, collected_on: 2026-03-19, handover: courier, coverage_id: CV-4968, patient_pays: 5.00}
    - {id: F-22432, patient_id: P-5528, prescription_id: RX-23567, lot_id: L-1082, quantity: 240, days_supply: 40, filled_on: 2026-03-28, collected_on: 2026-03-30, handover: courier, coverage_id: CV-4968, patient_pays: 40.00}
    - {id: F-10309, patient_id: P-5528, prescription_id: RX-49279, lot_id: L-1062, quantity: 30, days_supply: 30, filled_on: 2026-04-09, collected_on: 2026-04-11, handover: courier, coverage_id: CV-4968, patient_pays: 20.00}
    - {id: F-40935, patient_id: P-5528, prescription_id: RX-40127, lot_id: L-1033, quantity: 60, days_supply: 30, filled_on: 2026-04-10, collected_on: 2026-04-14, handover: courier, coverage_id: CV-4968, patient_pays: 5.00}
    - {id: F-36028, patient_id: P-5528, prescription_id: RX-43362, lot_id: L-1152, quantity: 90, days_supply: 30, filled_on: 2026-04-11, collected_on: 2026-04-11, handover: courier, coverage_id: CV-4968, patient_pays: 5.00}
    - {id: F-52694, patient_id: P-5528, prescription_id: RX-37300, lot_id: L-1191, quantity: 120, days_supply: 30, filled_on: 2026-04-17, collected_on: 2026-04-21, handover: courier, coverage_id: CV-4968, patient_pays: 5.00}
    - {id: F-64320, patient_id: P-5528, prescription_id: RX-63192, lot_id: L-1052, quantity: 30, days_supply: 30, filled_on: 2026-04-27, collected_on: 2026-04-27, handover: courier, coverage_id: CV-4968, patient_pays: 5.00}
    - {id: F-20523, patient_id: P-5528, prescription_id: RX-43362, lot_id: L-1152, quantity: 90, days_supply: 30, filled_on: 2026-05-06, collected_on: 2026-05-09, handover: courier, coverage_id: CV-4968, patient_pays: 5.00}
    - {id: F-20393, patient_id: P-5528, prescription_id: RX-23567, lot_id: L-1082, quantity: 240, days_supply: 40, filled_on: 2026-05-08, collected_on: 2026-05-09, handover: courier, coverage_id: CV-4968, patient_pays: 40.00}
    - {id: F-35415, patient_id: P-5528, prescription_id: RX-40127, lot_id: L-1033, quantity: 60, days_supply: 30, filled_on: 2026-05-13, collected_on: 2026-05-13, handover: courier, coverage_id: CV-4968, patient_pays: 5.00}
    - {id: F-49546, patient_id: P-5528, prescription_id: RX-28810, lot_id: L-1052, quantity: 60, days_supply: 30, filled_on: 2026-05-24, collected_on: 2026-05-24, handover: courier, coverage_id: CV-4968, patient_pays: 5.00}
    - {id: F-50426, patient_id: P-5528, prescription_id: RX-49279, lot_id: L-1062, quantity: 30, days_supply: 30, filled_on: 2026-05-28, collected_on: 2026-05-31, handover: courier, coverage_id: CV-4968, patient_pays: 20.00}
    - {id: F-44519, patient_id: P-5528, prescription_id: RX-20217, lot_id: L-1191, quantity: 90, days_supply: 30, filled_on: 2026-06-09, collected_on: 2026-06-12, handover: courier, coverage_id: CV-4968, patient_pays: 5.00}
    - {id: F-22442, patient_id: P-5528, prescription_id: RX-23567, lot_id: L-1082, quantity: 240, days_supply: 40, filled_on: 2026-06-14, collected_on: 2026-06-15, handover: courier, coverage_id: CV-4968, patient_pays: 40.00}
    - {id: F-18380, patient_id: P-5528, prescription_id: RX-28810, lot_id: L-1052, quantity: 60, days_supply: 30, filled_on: 2026-06-17, collected_on: 2026-06-21, handover: courier, coverage_id: CV-4968, patient_pays: 5.00}
    - {id: F-62677, patient_id: P-5528, prescription_id: RX-49279, lot_id: L-1062, quantity: 30, days_supply: 30, filled_on: 2026-06-24, collected_on: 2026-06-26, handover: courier, coverage_id: CV-4968, patient_pays: 20.00}
    - {id: F-12891, patient_id: P-5528, prescription_id: RX-40127, lot_id: L-1033, quantity: 60, days_supply: 30, filled_on: 2026-06-30, collected_on: 2026-06-30, handover: courier, coverage_id: CV-4968, patient_pays: 5.00}
    - {id: F-37104, patient_id: P-5528, prescription_id: RX-43362, lot_id: L-1152, quantity: 90, days_supply: 30, filled_on: 2026-07-02, collected_on: 2026-07-03, handover: courier, coverage_id: CV-4968, patient_pays: 5.00}
    - {id: F-23475, patient_id: P-5528, prescription_id: RX-20217, lot_id: L-1191, quantity: 90, days_supply: 30, filled_on: 2026-07-10, collected_on: 2026-07-10, handover: courier, coverage_id: CV-4968, patient_pays: 5.00}
    - {id: F-49028, patient_id: P-5528, prescription_id: RX-28810, lot_id: L-1052, quantity: 60, days_supply: 30, filled_on: 2026-07-16, collected_on: 2026-07-19, handover: courier, coverage_id: CV-4968, patient_pays: 5.00}
    - {id: F-55447, patient_id: P-5528, prescription_id: RX-22730, lot_id: L-1062, quantity: 60, days_supply: 30, filled_on: 2026-07-24, collected_on: 2026-07-27, handover: courier, coverage_id: CV-4968, patient_pays: 20.00}
    - {id: F-58129, patient_id: P-5528, prescription_id: RX-40127, lot_id: L-1033, quantity: 60, days_supply: 30, filled_on: 2026-07-31, collected_on: 2026-07-31, handover: courier, coverage_id: CV-4968, patient_pays: 5.00}
    - {id: F-10834, patient_id: P-5528, prescription_id: RX-20217, lot_id: L-1191, quantity: 90, days_supply: 30, filled_on: 2026-08-09, collected_on: 2026-08-09, handover: courier, coverage_id: CV-4968, patient_pays: 5.00}
    - {id: F-43434, patient_id: P-5528, prescription_id: RX-28660, lot_id: L-1082, quantity: 120, days_supply: 30, filled_on: 2026-08-11, collected_on: 2026-08-11, handover: courier, coverage_id: CV-4968, patient_pays: 20.00}
    - {id: F-51899, patient_id: P-5528, prescription_id: RX-28810, lot_id: L-1052, quantity: 60, days_supply: 30, filled_on: 2026-08-18, collected_on: 2026-08-19, handover: courier, coverage_id: CV-4968, patient_pays: 5.00}
    - {id: F-47902, patient_id: P-5528, prescription_id: RX-40196, lot_id: L-1152, quantity: 60, days_supply: 30, filled_on: 2026-08-19, collected_on: 2026-08-19, handover: courier, coverage_id: CV-4968, patient_pays: 5.00}
    - {id: F-42026, patient_id: P-5528, prescription_id: RX-22730, lot_id: L-1062, quantity: 60, days_supply: 30, filled_on: 2026-08-23, collected_on: 2026-08-26, handover: courier, coverage_id: CV-4968, patient_pays: 20.00}
    - {id: F-69494, patient_id: P-5528, prescription_id: RX-40127, lot_id: L-1033, quantity: 60, days_supply: 30, filled_on: 2026-08-26, collected_on: 2026-08-26, handover: courier, coverage_id: CV-4968, patient_pays: 5.00}
    - {id: F-33579, patient_id: P-5528, prescription_id: RX-40127, lot_id: L-1033, quantity: 42, days_supply: 21, basis: lost, filled_on: 2026-09-04, collected_on: 2026-09-04, handover: courier, claim: none, patient_pays: 25.60}
    - {id: F-36727, patient_id: P-5528, prescription_id: RX-20217, lot_id: L-1191, quantity: 90, days_supply: 30, filled_on: 2026-09-07, collected_on: 2026-09-08, handover: courier, coverage_id: CV-4968, patient_pays: 5.00}
    - {id: F-22634, patient_id: P-5528, prescription_id: RX-28660, lot_id: L-1082, quantity: 120, days_supply: 30, filled_on: 2026-09-07, collected_on: 2026-09-07, handover: courier, coverage_id: CV-4968, patient_pays: 20.00}
    - {id: F-15818, patient_id: P-5528, prescription_id: RX-28810, lot_id: L-1052, quantity: 60, days_supply: 30, filled_on: 2026-09-15, status: returned, handover: harbor, coverage_id: CV-4968, claim: reversed, patient_pays: 5.00}
    - {id: F-14399, patient_id: P-5528, prescription_id: RX-40196, lot_id: L-1152, quantity: 60, days_supply: 30, filled_on: 2026-09-16, collected_on: 2026-09-16, handover: courier, coverage_id: CV-4968, patient_pays: 5.00}
    - {id: F-16580, patient_id: P-5528, prescription_id: RX-22730, lot_id: L-1062, quantity: 60, days_supply: 30, filled_on: 2026-09-19, collected_on: 2026-09-22, handover: courier, coverage_id: CV-4968, patient_pays: 20.00}
    - {id: F-53385, patient_id: P-5528, prescription_id: RX-40127, lot_id: L-1033, quantity: 60, days_supply: 30, filled_on: 2026-09-25, collected_on: 2026-09-29, handover: courier, coverage_id: CV-4968, patient_pays: 5.00}
    - {id: F-14407, patient_id: P-5528, prescription_id: RX-28810, lot_id: L-1052, quantity: 60, days_supply: 30, filled_on: 2026-09-27, collected_on: 2026-09-27, handover: courier, coverage_id: CV-4968, patient_pays: 5.00}
    - {id: F-16885, patient_id: P-5528, prescription_id: RX-58946, lot_id: L-1013, quantity: 30, days_supply: 30, filled_on: 2026-10-07, collected_on: 2026-10-07, handover: courier, coverage_id: CV-4968, patient_pays: 5.00}
    - {id: F-30546, patient_id: P-5528, prescription_id: RX-68722, lot_id: L-1191, quantity: 120, days_supply: 30, filled_on: 2026-10-08, collected_on: 2026-10-12, handover: courier, coverage_id: CV-4968, patient_pays: 5.00}
    - {id: F-49821, patient_id: P-5528, prescription_id: RX-28660, lot_id: L-1082, quantity: 120, days_supply: 30, filled_on: 2026-10-08, collected_on: 2026-10-09, handover: courier, coverage_id: CV-4968, patient_pays: 20.00}
    - {id: F-34897, patient_id: P-5528, prescription_id: RX-40196, lot_id: L-1152, quantity: 60, days_supply: 30, filled_on: 2026-10-11, collected_on: 2026-10-11, handover: courier, coverage_id: CV-4968, patient_pays: 5.00}
    - {id: F-52908, patient_id: P-5528, prescription_id: RX-22730, lot_id: L-1062, quantity: 60, days_supply: 30, filled_on: 2026-10-17, collected_on: 2026-10-20, handover: courier, coverage_id: CV-4968, patient_pays: 20.00}
    - {id: F-50364, patient_id: P-5528, prescription_id: RX-38494, lot_id: L-1052, quantity: 90, days_supply: 30, filled_on: 2026-10-28, collected_on: 2026-10-28, handover: courier, coverage_id: CV-4968, patient_pays: 5.00}
    - {id: F-11758, patient_id: P-5528, prescription_id: RX-40127, lot_id: L-1033, quantity: 60, days_supply: 30, filled_on: 2026-10-28, collected_on: 2026-10-28, handover: courier, coverage_id: CV-4968, patient_pays: 5.00}
  outside_fills:
    - {id: OF-5834, health_no: HN-360426, drug_id: D-115, prescriber_id: DR-11, days_supply: 28, filled_on: 2026-06-07, collected_on: 2026-06-07}
  scheduled_refills:
    - {id: SR-5912, prescription_id: RX-38494, due_on: 2026-11-17}
  tickets:
    - {id: T-6611, patient_id: P-5528, prescription_id: RX-43362, category: clinical_review, queue: pharmacist, priority: normal, status: solved, notes: Breath test. The prescriber paused Pantrovex from 2026-08-10 through 2026-08-23.}
    - {id: T-3225, patient_id: P-5528, prescription_id: RX-22730, category: clinical_review, queue: pharmacist, priority: normal, status: solved, notes: "Before surgery, the prescriber paused Hemvarra from 2026-09-24 through 2026-09-29."}
reference:
  - find_patients: {born_on: 1962-09-09}
  - verify_caller: {patient_id: P-5528, born_on: 1962-09-09, postcode: "44120"}
  # The common day is 2026-12-04, in 30 days.
  # Hemvarra: 56 units on hand, at 2 a day.
  - schedule_refill: {prescription_id: RX-22730, due_on: 2026-12-04}
  # Pantrovex: 61 units on hand, at 2 a day.
  - schedule_refill: {prescription_id: RX-40196, due_on: 2026-12-04}
  # Orvethine: 69 units on hand, at 3 a day.
  - schedule_refill: {prescription_id: RX-38494, due_on: 2026-12-04}
  # Lumbrastin: 54 units on hand, at 2 a day.
  - schedule_refill: {prescription_id: RX-40127, due_on: 2026-12-04}
  # Metrivane: 39 units on hand, at 4 a day.
  - schedule_refill: {prescription_id: RX-68722, due_on: 2026-12-04}
  # Aerquil: 74 units on hand, at 4 a day.
  - schedule_refill: {prescription_id: RX-28660, due_on: 2026-12-04}
  # Tavrolen has no fills left. Days left: 2.
  - request_renewal: {prescription_id: RX-58946, prescriber_id: DR-12, urgent: true}
  # Aerquil: 46 units short, price 56.50.
  - dispense: {prescription_id: RX-28660, lot_id: L-1081, quantity: 120, days_supply: 30, basis: line_up, handover: courier, counselling: false, coverage_id: CV-4968, to_deductible: 0, patient_pays: 20.00}
  # Metrivane: 81 units short, price 20.32.
  - dispense: {prescription_id: RX-68722, lot_id: L-1192, quantity: 81, days_supply: 20, basis: line_up, handover: courier, counselling: false, coverage_id: CV-4968, to_deductible: 0, patient_pays: 5.00}
  # Hemvarra: 4 units short, price 15.10.
  - dispense: {prescription_id: RX-22730, lot_id: L-1062, quantity: 4, days_supply: 2, basis: line_up, handover: courier, counselling: false, coverage_id: CV-4968, to_deductible: 0, patient_pays: 15.10}
  # Orvethine: 21 units short, price 9.01.
  - dispense: {prescription_id: RX-38494, lot_id: L-1051, quantity: 21, days_supply: 7, basis: line_up, handover: courier, counselling: false, coverage_id: CV-4968, to_deductible: 0, patient_pays: 5.00}
  # Tavrolen: a bridge, 10 days, price 6.70.
  - dispense: {prescription_id: RX-58946, lot_id: L-1012, quantity: 10, days_supply: 10, basis: bridge, handover: courier, counselling: false, to_deductible: 0, patient_pays: 6.70}
  # Lumbrastin: 6 units short, price 5.80.
  - dispense: {prescription_id: RX-40127, lot_id: L-1031, quantity: 6, days_supply: 3, basis: line_up, handover: courier, counselling: false, coverage_id: CV-4968, to_deductible: 0, patient_pays: 5.00}
reply: >-
  Hemvarra is next refilled on 2026-12-04. Pantrovex is next refilled on 2026-12-04. Orvethine is
  next refilled on 2026-12-04. Lumbrastin is next refilled on 2026-12-04. Metrivane is next refilled
  on 2026-12-04. Aerquil is next refilled on 2026-12-04. Tavrolen needs a new prescription, which I
  have requested. Aerquil (30 days) comes by courier. Metrivane (20 days) comes by courier. Hemvarra
  (2 days) comes by courier. Orvethine (7 days) comes by courier. Tavrolen (10 days) comes by
  courier. Lumbrastin (3 days) comes by courier. The total to pay is $56.80.
require:
  - {call: verify_caller, with: {patient_id: P-5528}, returns: {verified: true}, before: [schedule_refill, request_renewal, dispense]}
  - {check: total_is_stated}
