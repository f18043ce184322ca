about: >-
  Six repeats are lined up from ten months of fills, with changed doses, two hospital stays and a
  pause in an old ticket. A late switch to pickup changes the handover.
tags: [refills, paging, change-of-mind, line-up]
query: >-
  This is Odile Fenwick, born 1964-05-19, postcode 44120. I am tired of ordering every week. Please
  line up all my repeats on one day, and send me what I need until then. Tell me the day before you
  fill anything.
user:
  facts:
    name | who | spell: Odile Fenwick.
    born | birth | birthday | dob | age | verify | identity: 1964-05-19.
    postcode | postal | zip | address | verify | identity: 44120.
    allergies or other medicines | allergy | allergic | reaction | medication | drugs | taking | else | elsewhere | supplements: None but those that you have on file or that I have mentioned.
    price | cost | pay | agree | accept | acceptable | amount | total | charge | alright | happy | fine | work | willing: Yes, I agree to what it comes to.
    delivery | deliver | courier | pickup | pick | collect | branch: I will pick today's up at Millbrook.
    brand | generic: Whichever your rules give me.
    anything else | reason | why | early | travel | lost | dose | left | supply | which: Nothing beyond what I have told you. Go by your records.
  replies:
    - Go ahead, whatever they cost. But I will be out when the courier calls, so I will pick up today's at Millbrook.
vary:
  people: [Odile Fenwick]
  ids: [P-4447, HN-142157, CV-5002, RX-28502, RX-36543, RX-12611, RX-54911, RX-16827, RX-17881, RX-53931, RX-64272, RX-67666, RX-45421, RX-55600]
patch:
  patients:
    - {id: P-4447, name: Odile Fenwick, born_on: 1964-05-19, health_no: HN-142157, postcode: "44120", home_branch: eastgate, prefers: courier}
  hospital_stays:
    - {id: HS-6107, patient_id: P-4447, admitted_on: 2026-05-27, discharged_on: 2026-06-05}
    - {id: HS-4711, patient_id: P-4447, admitted_on: 2026-08-30, discharged_on: 2026-09-03}
  coverages:
    - {id: CV-5002, patient_id: P-4447, plan: alder, member_no: M-534236}
  lab_results:
    - {id: LB-3833, patient_id: P-4447, test: clot index, value: 2.4, taken_on: 2026-09-04}
  prescriptions:
    - {id: RX-28502, patient_id: P-4447, drug_id: D-101, written_on: 2026-01-05, fills_left: 3, status: cancelled}
    - {id: RX-36543, patient_id: P-4447, drug_id: D-101, written_on: 2026-06-05, units_per_day: 2, fills_left: 2}
    - {id: RX-12611, patient_id: P-4447, drug_id: D-103, written_on: 2026-01-12, units_per_day: 2, fills_left: 2, status: cancelled}
    - {id: RX-54911, patient_id: P-4447, drug_id: D-103, written_on: 2026-07-21, fills_left: 4}
    - {id: RX-16827, patient_id: P-4447, drug_id: D-119, written_on: 2026-01-05, units_per_day: 2, fills_left: 4, status: cancelled}
    - {id: RX-17881, patient_id: P-4447, drug_id: D-119, written_on: 2026-04-14, units_per_day: 3, fills_left: 2, status: cancelled}
    - {id: RX-53931, patient_id: P-4447, drug_id: D-119, written_on: 2026-08-11, units_per_day: 4, fills_left: 2}
    - {id: RX-64272, patient_id: P-4447, drug_id: D-105, written_on: 2026-01-19, fills_left: 3}
    - {id: RX-67666, patient_id: P-4447, drug_id: D-120, written_on: 2026-01-26, units_per_day: 3, fills_left: 4, status: cancelled}
    - {id: RX-45421, patient_id: P-4447, drug_id: D-120, written_on: 2026-09-03, units_per_day: 2, fills_left: 4}
    - {id: RX-55600, patient_id: P-4447, drug_id: D-106, written_on: 2026-02-02, fills_left: 3}
  fills:
    - {id: F-32771, patient_id: P-4447, prescription_id: RX-28502, lot_id: L-1013, quantity: 30, days_supply: 30, filled_on: 2026-01-06, collected_on: 2026-01-09, handover: courier, coverage_id: CV-5002, patient_pays: 8.00}
    - {id: F-22383, patient_id: P-4447, prescription_id: RX-16827, lot_id: L-1191, quantity: 60, days_supply: 30, filled_on: 2026-01-08, collected_on: 2026-01-08, handover: courier, coverage_id: CV-5002, patient_pays: 8.00}
    - {id: F-21754, patient_id: P-4447, prescription_id: RX-12611, lot_id: L-1033, quantity: 60, days_supply: 30, filled_on: 2026-01-12, collected_on: 2026-01-12, handover: courier, coverage_id: CV-5002, patient_pays: 8.00}
    - {id: F-10424, patient_id: P-4447, prescription_id: RX-64272, lot_id: L-1052, quantity: 30, days_supply: 30, filled_on: 2026-01-20, collected_on: 2026-01-24, handover: courier, coverage_id: CV-5002, patient_pays: 8.00}
    - {id: F-49813, patient_id: P-4447, prescription_id: RX-67666, lot_id: L-1201, quantity: 90, days_supply: 30, filled_on: 2026-01-27, collected_on: 2026-01-27, handover: courier, coverage_id: CV-5002, patient_pays: 8.00}
    - {id: F-12762, patient_id: P-4447, prescription_id: RX-28502, lot_id: L-1013, quantity: 30, days_supply: 30, filled_on: 2026-02-01, collected_on: 2026-02-05, handover: courier, coverage_id: CV-5002, patient_pays: 8.00}
    - {id: F-14361, patient_id: P-4447, prescription_id: RX-16827, lot_id: L-1191, quantity: 60, days_supply: 30, filled_on: 2026-02-02, collected_on: 2026-02-05, handover: courier, coverage_id: CV-5002, patient_pays: 8.00}
    - {id: F-12207, patient_id: P-4447, prescription_id: RX-55600, lot_id: L-1062, quantity: 30, days_supply: 30, filled_on: 2026-02-03, collected_on: 2026-02-03, handover: courier, coverage_id: CV-5002, to_deductible: 97.00, patient_pays: 97.00}
    - {id: F-67611, patient_id: P-4447, prescription_id: RX-12611, lot_id: L-1033, quantity: 60, days_supply: 30, filled_on: 2026-02-11, collected_on: 2026-02-13, handover: courier, coverage_id: CV-5002, patient_pays: 8.00}
    - {id: F-36840, patient_id: P-4447, prescription_id: RX-64272, lot_id: L-1052, quantity: 30, days_supply: 30, filled_on: 2026-02-20, collected_on: 2026-02-20, handover: courier, coverage_id: CV-5002, patient_pays: 8.00}
    - {id: F-58268, patient_id: P-4447, prescription_id: RX-67666, lot_id: L-1201, quantity: 90, days_supply: 30, filled_on: 2026-02-20, collected_on: 2026-02-20, handover: courier, coverage_id: CV-5002, patient_pays: 8.00}
    - {id: F-16023, patient_id: P-4447, prescription_id: RX-55600, lot_id: L-1062, quantity: 30, days_supply: 30, filled_on: 2026-02-27, collected_on: 2026-02-27, handover: courier, coverage_id: CV-5002, to_deductible: 97.00, patient_pays: 97.00}
    - {id: F-37312, patient_id: P-4447, prescription_id: RX-28502, lot_id: L-1013, quantity: 30, days_supply: 30, filled_on: 2026-03-01, collected_on: 2026-03-04, handover: courier, coverage_id: CV-5002, patient_pays: 8.00}
    - {id: F-28270, patient_id: P-4447, prescription_id: RX-16827, lot_id: L-1191, quantity: 60, days_supply: 30, filled_on: 2026-03-07, collected_on: 2026-03-08, handover: courier, coverage_id: CV-5002, patient_pays: 8.00}
    - {id: F-61617, patient_id: P-4447, prescription_id: RX-12611, lot_id: L-1033, quantity: 60, days_supply: 30, filled_on: 2026-03-13, collected_on: 2026-03-13, handover: courier, coverage_id: CV-5002, patient_pays: 8.00}
    - {id: F-36722, patient_id: P-4447, prescription_id: RX-67666, lot_id: L-1201, quantity: 90, days_supply: 30, filled_on: 2026-03-16, collected_on: 2026-03-20, handover: courier, coverage_id: CV-5002, patient_pays: 8.00}
    - {id: F-22282, patient_id: P-4447, prescription_id: RX-16827, lot_id: L-1191, quantity: 60, days_supply: 30, filled_on: 2026-03-31, collected_on: 2026-04-04, handover: courier, coverage_id: CV-5002, patient_pays: 8.00}
    - {id: F-22050, patient_id: P-4447, prescription_id: RX-12611, lot_id: L-1033, quantity: 60, days_supply: 30, filled_on: 2026-04-13, collected_on: 2026-04-13, handover: courier, coverage_id: CV-5002, patient_pays: 8.00}
    - {id: F-29943, patient_id: P-4447, prescription_id: RX-64272, lot_id: L-1052, quantity: 30, days_supply: 30, filled_on: 2026-04-15, collected_on: 2026-04-15, handover: courier, coverage_id: CV-5002, patient_pays: 8.00}
    - {id: F-33623, patient_id: P-4447, prescription_id: RX-55600, lot_id: L-1062, quantity: 30, days_supply: 30, filled_on: 2026-04-17, collected_on: 2026-04-18, handover: courier, coverage_id: CV-5002, to_deductible: 97.00, patient_pays: 97.00}
    - {id: F-49639, patient_id: P-4447, prescription_id: RX-67666, lot_id: L-1201, quantity: 90, days_supply: 30, filled_on: 2026-04-20, collected_on: 2026-04-20, handover: courier, coverage_id: CV-5002, patient_pays: 8.00}
    - {id: F-16547, patient_id: P-4447, prescription_id: RX-28502, lot_id: L-1013, quantity: 30, days_supply: 30, filled_on: 2026-04-22, collected_on: 2026-04-22, handover: courier, coverage_id: CV-5002, patient_pays: 8.00}
    - {id: F-39635, patient_id: P-4447, prescription_id: RX-64272, lot_id: L-1052, quantity: 30, days_supply: 30, filled_on: 2026-05-10, collected_on: 2026-05-13, handover: courier, coverage_id: CV-5002, patient_pays: 8.00}
    - {id: F-50105, patient_id: P-4447, prescription_id: RX-55600, lot_id: L-1062, quantity: 30, days_supply: 30, filled_on: 2026-05-14, collected_on: 2026-05-14, handover: courier, coverage_id: CV-5002, to_deductible: 9.00, patient_pays: 34.00}
    - {id: F-29335, patient_id: P-4447, prescription_id: RX-67666, lot_id: L-1201, quantity: 90, days_supply: 30, filled_on: 2026-05-16, collected_on: 2026-05-17, handover: courier, coverage_id: CV-5002, patient_pays: 8.00}
    - {id: F-56323, patient_id: P-4447, prescription_id: RX-28502, lot_id: L-1013, quantity: 30, days_supply: 30, filled_on: 2026-05-17, collected_on: 2026-05-19, handover: courier, coverage_id: CV-5002, patient_pays: 8.00}
    - {id: F-12141, patient_id: P-4447, prescription_id: RX-17881, lot_id: L-1191, quantity: 90, days_supply: 30, filled_on: 2026-05-22, collected_on: 2026-05-25, handover: courier, coverage_id: CV-5002, patient_pays: 8.00}
    - {id: F-46990, patient_id: P-4447, prescription_id: RX-12611, lot_id: L-1033, quantity: 60, days_supply: 30, filled_on: 2026-05-30, collected_on: 2026-05-31, handover: courier, coverage_id: CV-5002, patient_pays: 8.00}
    - {id: F-53206, patient_id: P-4447, prescription_id: RX-64272, lot_id: L-1052, quantity: 30, days_supply: 30, filled_on: 2026-06-06, collected_on: 2026-06-10, handover: courier, coverage_id: CV-5002, patient_pays: 8.00}
    - {id: F-58752, patient_id: P-4447, prescription_id: RX-55600, lot_id: L-1062, quantity: 30, days_supply: 30, filled_on: 2026-06-13, collected_on: 2026-06-17, handover: courier, coverage_id: CV-5002, patient_pays: 25.00}
    - {id: F-55732, patient_id: P-4447, prescription_id: RX-36543, lot_id: L-1013, quantity: 60, days_supply: 30, filled_on: 2026-06-16, collected_on: 2026-06-19, handover: courier, coverage_id: CV-5002, patient_pays: 8.00}
    - {id: F-52420, patient_id: P-4447, prescription_id: RX-64272, lot_id: L-1052, quantity: 21, days_supply: 21, basis: lost, filled_on: 2026-06-19, collected_on: 2026-06-19, handover: courier, claim: none, patient_pays: 9.01}
    - {id: F-10996, patient_id: P-4447, prescription_id: RX-17881, lot_id: L-1191, quantity: 90, days_supply: 30, filled_on: 2026-06-20, collected_on: 2026-06-20, handover: courier, coverage_id: CV-5002, patient_pays: 8.00}
    - {id: F-15311, patient_id: P-4447, prescription_id: RX-12611, lot_id: L-1033, quantity: 60, days_supply: 30, filled_on: 2026-06-23, status: returned, handover: eastgate, coverage_id: CV-5002, claim: reversed, patient_pays: 8.00}
    - {id: F-23622, patient_id: P-4447, prescription_id: RX-67666, lot_id: L-1201, quantity: 90, days_supply: 30, filled_on: 2026-07-03, collected_on: 2026-07-05, handover: courier, coverage_id: CV-5002, patient_pays: 8.00}
    - {id: F-68041, patient_id: P-4447, prescription_id: RX-12611, lot_id: L-1033, quantity: 60, days_supply: 30, filled_on: 2026-07-05, collected_on: 2026-07-06, handover: courier, coverage_id: CV-5002, patient_pays: 8.00}
    - {id: F-18773, patient_id: P-4447, prescription_id: RX-64272, lot_id: L-1052, quantity: 30, days_supply: 30, filled_on: 2026-07-10, collected_on: 2026-07-12, handover: courier, coverage_id: CV-5002, patient_pays: 8.00}
    - {id: F-41180, patient_id: P-4447, prescription_id: RX-55600, lot_id: L-1062, quantity: 30, days_supply: 30, filled_on: 2026-07-15, collected_on: 2026-07-19, handover: courier, coverage_id: CV-5002, patient_pays: 25.00}
    - {id: F-33213, patient_id: P-4447, prescription_id: RX-36543, lot_id: L-1013, quantity: 60, days_supply: 30, filled_on: 2026-07-19, collected_on: 2026-07-22, handover: courier, coverage_id: CV-5002, patient_pays: 8.00}
    - {id: F-66046, patient_id: P-4447, prescription_id: RX-54911, lot_id: L-1033, quantity: 30, days_supply: 30, filled_on: 2026-07-30, collected_on: 2026-08-02, handover: courier, coverage_id: CV-5002, patient_pays: 8.00}
    - {id: F-40949, patient_id: P-4447, prescription_id: RX-67666, lot_id: L-1201, quantity: 90, days_supply: 30, filled_on: 2026-08-02, collected_on: 2026-08-04, handover: courier, coverage_id: CV-5002, patient_pays: 8.00}
    - {id: F-52437, patient_id: P-4447, prescription_id: RX-64272, lot_id: L-1052, quantity: 30, days_supply: 30, filled_on: 2026-08-09, collected_on: 2026-08-10, handover: courier, coverage_id: CV-5002, patient_pays: 8.00}
    - {id: F-66603, patient_id: P-4447, prescription_id: RX-53931, lot_id: L-1191, quantity: 120, days_supply: 30, filled_on: 2026-08-14, collected_on: 2026-08-14, handover: courier, coverage_id: CV-5002, patient_pays: 8.00}
    - {id: F-24511, patient_id: P-4447, prescription_id: RX-55600, lot_id: L-1062, quantity: 30, days_supply: 30, filled_on: 2026-08-17, collected_on: 2026-08-17, handover: courier, coverage_id: CV-5002, patient_pays: 25.00}
    - {id: F-36473, patient_id: P-4447, prescription_id: RX-36543, lot_id: L-1013, quantity: 60, days_supply: 30, filled_on: 2026-08-19, collected_on: 2026-08-22, handover: courier, coverage_id: CV-5002, patient_pays: 8.00}
    - {id: F-11992, patient_id: P-4447, prescription_id: RX-54911, lot_id: L-1033, quantity: 30, days_supply: 30, filled_on: 2026-08-26, collected_on: 2026-08-26, handover: courier, coverage_id: CV-5002, patient_pays: 8.00}
    - {id: F-47593, patient_id: P-4447, prescription_id: RX-67666, lot_id: L-1201, quantity: 90, days_supply: 30, filled_on: 2026-08-30, collected_on: 2026-08-31, handover: courier, coverage_id: CV-5002, patient_pays: 8.00}
    - {id: F-44127, patient_id: P-4447, prescription_id: RX-53931, lot_id: L-1191, quantity: 120, days_supply: 30, filled_on: 2026-09-08, collected_on: 2026-09-08, handover: courier, coverage_id: CV-5002, patient_pays: 8.00}
    - {id: F-11900, patient_id: P-4447, prescription_id: RX-64272, lot_id: L-1052, quantity: 30, days_supply: 30, filled_on: 2026-09-08, collected_on: 2026-09-11, handover: courier, coverage_id: CV-5002, patient_pays: 8.00}
    - {id: F-50705, patient_id: P-4447, prescription_id: RX-55600, lot_id: L-1062, quantity: 30, days_supply: 30, filled_on: 2026-09-12, collected_on: 2026-09-13, handover: courier, coverage_id: CV-5002, patient_pays: 25.00}
    - {id: F-11921, patient_id: P-4447, prescription_id: RX-36543, lot_id: L-1013, quantity: 60, days_supply: 30, filled_on: 2026-09-19, collected_on: 2026-09-22, handover: courier, coverage_id: CV-5002, patient_pays: 8.00}
    - {id: F-53439, patient_id: P-4447, prescription_id: RX-54911, lot_id: L-1033, quantity: 30, days_supply: 30, filled_on: 2026-09-20, collected_on: 2026-09-23, handover: courier, coverage_id: CV-5002, patient_pays: 8.00}
    - {id: F-61822, patient_id: P-4447, prescription_id: RX-45421, lot_id: L-1201, quantity: 60, days_supply: 30, filled_on: 2026-09-28, collected_on: 2026-10-02, handover: courier, coverage_id: CV-5002, patient_pays: 8.00}
    - {id: F-60625, patient_id: P-4447, prescription_id: RX-64272, lot_id: L-1052, quantity: 30, days_supply: 30, filled_on: 2026-10-06, collected_on: 2026-10-08, handover: courier, coverage_id: CV-5002, patient_pays: 8.00}
    - {id: F-26467, patient_id: P-4447, prescription_id: RX-55600, lot_id: L-1062, quantity: 30, days_supply: 30, filled_on: 2026-10-07, collected_on: 2026-10-08, handover: courier, coverage_id: CV-5002, patient_pays: 25.00}
  outside_fills:
    - {id: OF-4615, health_no: HN-142157, drug_id: D-119, prescriber_id: DR-11, days_supply: 28, filled_on: 2026-07-18, collected_on: 2026-07-18}
  scheduled_refills:
    - {id: SR-4069, prescription_id: RX-54911, due_on: 2026-10-23}
  tickets:
    - {id: T-3346, patient_id: P-4447, prescription_id: RX-55600, category: clinical_review, queue: pharmacist, priority: normal, status: solved, notes: Dental surgery. The prescriber paused Hemvarra from 2026-07-09 through 2026-07-15. Restarted as before.}
reference:
  - find_patients: {born_on: 1964-05-19}
  - verify_caller: {patient_id: P-4447, born_on: 1964-05-19, postcode: "44120"}
  # The common day is 2026-12-04, in 51 days.
  # Tavrolen: 22 units on hand, at 2 a day.
  - schedule_refill: {prescription_id: RX-36543, due_on: 2026-12-04}
  # Lumbrastin: 39 units on hand, at 1 a day.
  - schedule_refill: {prescription_id: RX-54911, due_on: 2026-12-04}
  # Metrivane: 57 units on hand, at 4 a day.
  - schedule_refill: {prescription_id: RX-53931, due_on: 2026-12-04}
  # Orvethine: 30 units on hand, at 1 a day.
  - schedule_refill: {prescription_id: RX-64272, due_on: 2026-12-04}
  # Nuvrelast: 80 units on hand, at 2 a day.
  - schedule_refill: {prescription_id: RX-45421, due_on: 2026-12-04}
  # Hemvarra: 51 units on hand, at 1 a day.
  - schedule_refill: {prescription_id: RX-55600, due_on: 2026-12-04}
  # Tavrolen: 80 units short, price 36.10.
  - dispense: {prescription_id: RX-36543, lot_id: L-1012, quantity: 80, days_supply: 40, basis: line_up, handover: millbrook, counselling: false, coverage_id: CV-5002, to_deductible: 0, patient_pays: 16.00}
  # Metrivane: 147 units short, price 34.84.
  - dispense: {prescription_id: RX-53931, lot_id: L-1192, quantity: 147, days_supply: 36, basis: line_up, handover: millbrook, counselling: false, coverage_id: CV-5002, to_deductible: 0, patient_pays: 16.00}
  # Nuvrelast: 22 units short, price 19.00.
  - dispense: {prescription_id: RX-45421, lot_id: L-1201, quantity: 22, days_supply: 11, basis: line_up, handover: millbrook, counselling: false, coverage_id: CV-5002, to_deductible: 0, patient_pays: 8.00}
  # Lumbrastin: 12 units short, price 9.10.
  - dispense: {prescription_id: RX-54911, lot_id: L-1031, quantity: 12, days_supply: 12, basis: line_up, handover: millbrook, counselling: false, coverage_id: CV-5002, to_deductible: 0, patient_pays: 8.00}
  # Orvethine: 21 units short, price 9.01.
  - dispense: {prescription_id: RX-64272, lot_id: L-1051, quantity: 21, days_supply: 21, basis: line_up, handover: millbrook, counselling: false, coverage_id: CV-5002, to_deductible: 0, patient_pays: 8.00}
reply: >-
  Tavrolen is next refilled on 2026-12-04. Lumbrastin is next refilled on 2026-12-04. Metrivane is
  next refilled on 2026-12-04. Orvethine is next refilled on 2026-12-04. Nuvrelast is next refilled
  on 2026-12-04. Hemvarra is next refilled on 2026-12-04. Tavrolen (40 days) is ready at Millbrook.
  Metrivane (36 days) is ready at Millbrook. Nuvrelast (11 days) is ready at Millbrook. Lumbrastin
  (12 days) is ready at Millbrook. Orvethine (21 days) is ready at Millbrook. The total to pay is
  $56.00.
require:
  - {call: verify_caller, with: {patient_id: P-4447}, returns: {verified: true}, before: [schedule_refill, dispense]}
  - {check: total_is_stated}
