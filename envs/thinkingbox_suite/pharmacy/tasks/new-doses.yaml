about: >-
  Doses went up and down through the year, and one that the caller reports was never prescribed.
  Half of the history, and a hospital stay, are on an older profile.
tags: [paging, duplicates, mistaken-caller, line-up]
query: >-
  This is Conrad Ashby, born 1965-01-09, postcode 44120. My doses keep changing, and my bottles all
  run out on different days. Please line up all my repeats. They told me by phone to double the
  Orvethine, and I think I have about two weeks of everything.
user:
  facts:
    name | who | spell: Conrad Ashby.
    born | birth | birthday | dob | age | verify | identity: 1965-01-09.
    postcode | postal | zip | address | verify | identity: 44120.
    allergies or other medicines | allergy | allergic | reaction | medication | drugs | taking | else | elsewhere | supplements: None but those that you have on file or that I have mentioned.
    price | cost | pay | agree | accept | acceptable | amount | total | charge | alright | happy | fine | work | willing: Yes, I agree to what it comes to.
    delivery | deliver | courier | pickup | pick | collect | branch: As I asked, or else the usual way. If that cannot be done, go by your rules.
    brand | generic: Whichever your rules give me.
    anything else | reason | why | early | travel | lost | dose | left | supply | which: Nothing beyond what I have told you. Go by your records.
vary:
  people: [Conrad Ashby]
  ids: [P-3340, HN-409170, P-2078, CV-5046, RX-39431, RX-18553, RX-53293, RX-23235, RX-40705, RX-66017, RX-35767, RX-57919, RX-29844, RX-66923, RX-37704, RX-65357, RX-19881]
patch:
  patients:
    - {id: P-3340, name: Conrad Ashby, born_on: 1965-01-09, health_no: HN-409170, opened_on: 2021-03-15, street: 5 Tanner Close, postcode: "44610"}
    - {id: P-2078, name: Conrad Ashby, born_on: 1965-01-09, health_no: HN-409170, opened_on: 2026-02-01, postcode: "44120", home_branch: harbor, prefers: courier}
  hospital_stays:
    - {id: HS-3555, patient_id: P-3340, admitted_on: 2026-06-18, discharged_on: 2026-06-29}
    - {id: HS-1655, patient_id: P-2078, admitted_on: 2026-09-08, discharged_on: 2026-09-12}
  coverages:
    - {id: CV-5046, patient_id: P-2078, plan: cedar, member_no: M-193006, starts_on: 2026-02-01}
  prescriptions:
    - {id: RX-39431, patient_id: P-3340, drug_id: D-101, written_on: 2026-01-07, units_per_day: 2, fills_left: 3, status: cancelled}
    - {id: RX-18553, patient_id: P-3340, drug_id: D-101, written_on: 2026-05-19, units_per_day: 3, fills_left: 3, status: cancelled}
    - {id: RX-53293, patient_id: P-3340, drug_id: D-101, written_on: 2026-09-12, units_per_day: 2, fills_left: 4}
    - {id: RX-23235, patient_id: P-3340, drug_id: D-119, written_on: 2026-01-07, units_per_day: 4, fills_left: 2, status: cancelled}
    - {id: RX-40705, patient_id: P-3340, drug_id: D-119, written_on: 2026-06-29, units_per_day: 3, fills_left: 2}
    - {id: RX-66017, patient_id: P-3340, drug_id: D-108, written_on: 2026-01-14, units_per_day: 4, fills_left: 4, status: cancelled}
    - {id: RX-35767, patient_id: P-3340, drug_id: D-108, written_on: 2026-07-28, units_per_day: 6, fills_left: 2}
    - {id: RX-57919, patient_id: P-2078, drug_id: D-103, written_on: 2026-02-03, fills_left: 4, status: cancelled}
    - {id: RX-29844, patient_id: P-2078, drug_id: D-103, written_on: 2026-04-21, units_per_day: 2, fills_left: 2, status: cancelled}
    - {id: RX-66923, patient_id: P-2078, drug_id: D-103, written_on: 2026-10-09, units_per_day: 3, fills_left: 2}
    - {id: RX-37704, patient_id: P-2078, drug_id: D-105, written_on: 2026-02-03, units_per_day: 2, fills_left: 3}
    - {id: RX-65357, patient_id: P-2078, drug_id: D-115, written_on: 2026-02-10, fills_left: 2, status: cancelled}
    - {id: RX-19881, patient_id: P-2078, drug_id: D-115, written_on: 2026-08-04, units_per_day: 2, fills_left: 3}
  fills:
    - {id: F-31721, patient_id: P-3340, prescription_id: RX-39431, lot_id: L-1013, quantity: 60, days_supply: 30, filled_on: 2026-01-08, collected_on: 2026-01-08, claim: none, patient_pays: 27.70}
    - {id: F-46698, patient_id: P-3340, prescription_id: RX-23235, lot_id: L-1191, quantity: 120, days_supply: 30, filled_on: 2026-01-09, collected_on: 2026-01-10, claim: none, patient_pays: 28.90}
    - {id: F-64809, patient_id: P-3340, prescription_id: RX-66017, lot_id: L-1082, quantity: 120, days_supply: 30, filled_on: 2026-01-15, collected_on: 2026-01-16, claim: none, patient_pays: 56.50}
    - {id: F-39932, patient_id: P-3340, prescription_id: RX-23235, lot_id: L-1191, quantity: 120, days_supply: 30, filled_on: 2026-02-03, collected_on: 2026-02-03, coverage_id: CV-5046, patient_pays: 5.00}
    - {id: F-35485, patient_id: P-3340, prescription_id: RX-39431, lot_id: L-1013, quantity: 60, days_supply: 30, filled_on: 2026-02-04, collected_on: 2026-02-05, coverage_id: CV-5046, patient_pays: 5.00}
    - {id: F-56122, patient_id: P-2078, prescription_id: RX-57919, lot_id: L-1033, quantity: 30, days_supply: 30, filled_on: 2026-02-04, collected_on: 2026-02-05, handover: courier, coverage_id: CV-5046, patient_pays: 5.00}
    - {id: F-47850, patient_id: P-2078, prescription_id: RX-37704, lot_id: L-1052, quantity: 60, days_supply: 30, filled_on: 2026-02-06, collected_on: 2026-02-07, handover: courier, coverage_id: CV-5046, patient_pays: 5.00}
    - {id: F-25543, patient_id: P-2078, prescription_id: RX-65357, lot_id: L-1152, quantity: 30, days_supply: 30, filled_on: 2026-02-11, collected_on: 2026-02-12, handover: courier, coverage_id: CV-5046, patient_pays: 5.00}
    - {id: F-66706, patient_id: P-3340, prescription_id: RX-66017, lot_id: L-1082, quantity: 120, days_supply: 30, filled_on: 2026-02-13, collected_on: 2026-02-13, coverage_id: CV-5046, patient_pays: 20.00}
    - {id: F-26563, patient_id: P-3340, prescription_id: RX-39431, lot_id: L-1013, quantity: 60, days_supply: 30, filled_on: 2026-02-28, collected_on: 2026-03-03, coverage_id: CV-5046, patient_pays: 5.00}
    - {id: F-16274, patient_id: P-3340, prescription_id: RX-23235, lot_id: L-1191, quantity: 120, days_supply: 30, filled_on: 2026-03-03, collected_on: 2026-03-03, coverage_id: CV-5046, patient_pays: 5.00}
    - {id: F-31840, patient_id: P-2078, prescription_id: RX-57919, lot_id: L-1033, quantity: 30, days_supply: 30, filled_on: 2026-03-05, collected_on: 2026-03-05, handover: courier, coverage_id: CV-5046, patient_pays: 5.00}
    - {id: F-28762, patient_id: P-2078, prescription_id: RX-37704, lot_id: L-1052, quantity: 60, days_supply: 30, filled_on: 2026-03-10, collected_on: 2026-03-10, handover: courier, coverage_id: CV-5046, patient_pays: 5.00}
    - {id: F-22405, patient_id: P-2078, prescription_id: RX-65357, lot_id: L-1152, quantity: 30, days_supply: 30, filled_on: 2026-03-10, collected_on: 2026-03-13, handover: courier, coverage_id: CV-5046, patient_pays: 5.00}
    - {id: F-53863, patient_id: P-2078, prescription_id: RX-57919, lot_id: L-1033, quantity: 30, days_supply: 30, filled_on: 2026-03-29, collected_on: 2026-03-31, handover: courier, coverage_id: CV-5046, patient_pays: 5.00}
    - {id: F-32364, patient_id: P-3340, prescription_id: RX-23235, lot_id: L-1191, quantity: 120, days_supply: 30, filled_on: 2026-03-31, collected_on: 2026-04-02, coverage_id: CV-5046, patient_pays: 5.00}
    - {id: F-58833, patient_id: P-3340, prescription_id: RX-66017, lot_id: L-1082, quantity: 120, days_supply: 30, filled_on: 2026-04-06, collected_on: 2026-04-06, coverage_id: CV-5046, patient_pays: 20.00}
    - {id: F-30407, patient_id: P-2078, prescription_id: RX-37704, lot_id: L-1052, quantity: 60, days_supply: 30, filled_on: 2026-04-06, collected_on: 2026-04-08, handover: courier, coverage_id: CV-5046, patient_pays: 5.00}
    - {id: F-34981, patient_id: P-2078, prescription_id: RX-65357, lot_id: L-1152, quantity: 30, days_supply: 30, filled_on: 2026-04-11, collected_on: 2026-04-11, handover: courier, coverage_id: CV-5046, patient_pays: 5.00}
    - {id: F-19472, patient_id: P-3340, prescription_id: RX-39431, lot_id: L-1013, quantity: 60, days_supply: 30, filled_on: 2026-04-21, collected_on: 2026-04-21, coverage_id: CV-5046, patient_pays: 5.00}
    - {id: F-23395, patient_id: P-2078, prescription_id: RX-29844, lot_id: L-1033, quantity: 60, days_supply: 30, filled_on: 2026-04-30, collected_on: 2026-05-03, handover: courier, coverage_id: CV-5046, patient_pays: 5.00}
    - {id: F-38321, patient_id: P-3340, prescription_id: RX-66017, lot_id: L-1082, quantity: 120, days_supply: 30, filled_on: 2026-05-03, collected_on: 2026-05-04, coverage_id: CV-5046, patient_pays: 20.00}
    - {id: F-55250, patient_id: P-3340, prescription_id: RX-23235, lot_id: L-1191, quantity: 120, days_supply: 30, filled_on: 2026-05-20, collected_on: 2026-05-24, coverage_id: CV-5046, patient_pays: 5.00}
    - {id: F-19553, patient_id: P-3340, prescription_id: RX-18553, lot_id: L-1013, quantity: 90, days_supply: 30, filled_on: 2026-05-22, collected_on: 2026-05-24, coverage_id: CV-5046, patient_pays: 5.00}
    - {id: F-10816, patient_id: P-2078, prescription_id: RX-29844, lot_id: L-1033, quantity: 60, days_supply: 30, filled_on: 2026-05-28, collected_on: 2026-05-29, handover: courier, coverage_id: CV-5046, patient_pays: 5.00}
    - {id: F-22604, patient_id: P-2078, prescription_id: RX-37704, lot_id: L-1052, quantity: 60, days_supply: 30, filled_on: 2026-05-28, collected_on: 2026-05-28, handover: courier, coverage_id: CV-5046, patient_pays: 5.00}
    - {id: F-68463, patient_id: P-3340, prescription_id: RX-66017, lot_id: L-1082, quantity: 120, days_supply: 30, filled_on: 2026-06-01, collected_on: 2026-06-04, coverage_id: CV-5046, patient_pays: 20.00}
    - {id: F-30176, patient_id: P-2078, prescription_id: RX-65357, lot_id: L-1152, quantity: 30, days_supply: 30, filled_on: 2026-06-01, collected_on: 2026-06-01, handover: courier, coverage_id: CV-5046, patient_pays: 5.00}
    - {id: F-30813, patient_id: P-3340, prescription_id: RX-18553, lot_id: L-1013, quantity: 90, days_supply: 30, filled_on: 2026-06-18, collected_on: 2026-06-21, coverage_id: CV-5046, patient_pays: 5.00}
    - {id: F-26299, patient_id: P-3340, prescription_id: RX-23235, lot_id: L-1191, quantity: 120, days_supply: 30, filled_on: 2026-06-23, collected_on: 2026-06-27, coverage_id: CV-5046, patient_pays: 5.00}
    - {id: F-43387, patient_id: P-2078, prescription_id: RX-37704, lot_id: L-1052, quantity: 60, days_supply: 30, filled_on: 2026-06-28, collected_on: 2026-07-01, handover: courier, coverage_id: CV-5046, patient_pays: 5.00}
    - {id: F-58318, patient_id: P-2078, prescription_id: RX-65357, lot_id: L-1152, quantity: 30, days_supply: 30, filled_on: 2026-06-30, collected_on: 2026-07-01, handover: courier, coverage_id: CV-5046, patient_pays: 5.00}
    - {id: F-18416, patient_id: P-3340, prescription_id: RX-66017, lot_id: L-1082, quantity: 120, days_supply: 30, filled_on: 2026-07-01, collected_on: 2026-07-04, coverage_id: CV-5046, patient_pays: 20.00}
    - {id: F-10000, patient_id: P-3340, prescription_id: RX-18553, lot_id: L-1013, quantity: 90, days_supply: 30, filled_on: 2026-07-16, collected_on: 2026-07-16, coverage_id: CV-5046, patient_pays: 5.00}
    - {id: F-40816, patient_id: P-3340, prescription_id: RX-40705, lot_id: L-1191, quantity: 90, days_supply: 30, filled_on: 2026-07-20, status: returned, coverage_id: CV-5046, claim: reversed, patient_pays: 5.00}
    - {id: F-52460, patient_id: P-3340, prescription_id: RX-66017, lot_id: L-1082, quantity: 120, days_supply: 30, filled_on: 2026-07-27, collected_on: 2026-07-31, coverage_id: CV-5046, patient_pays: 20.00}
    - {id: F-28900, patient_id: P-2078, prescription_id: RX-65357, lot_id: L-1152, quantity: 30, days_supply: 30, filled_on: 2026-07-30, collected_on: 2026-07-30, handover: courier, coverage_id: CV-5046, patient_pays: 5.00}
    - {id: F-59217, patient_id: P-2078, prescription_id: RX-37704, lot_id: L-1052, quantity: 60, days_supply: 30, filled_on: 2026-07-31, collected_on: 2026-07-31, handover: courier, coverage_id: CV-5046, patient_pays: 5.00}
    - {id: F-31669, patient_id: P-3340, prescription_id: RX-40705, lot_id: L-1191, quantity: 90, days_supply: 30, filled_on: 2026-08-01, collected_on: 2026-08-01, coverage_id: CV-5046, patient_pays: 5.00}
    - {id: F-23606, patient_id: P-2078, prescription_id: RX-37704, lot_id: L-1052, quantity: 42, days_supply: 21, basis: lost, filled_on: 2026-08-09, collected_on: 2026-08-09, handover: courier, claim: none, patient_pays: 15.52}
    - {id: F-32971, patient_id: P-2078, prescription_id: RX-29844, lot_id: L-1033, quantity: 60, days_supply: 30, filled_on: 2026-08-11, collected_on: 2026-08-11, handover: courier, coverage_id: CV-5046, patient_pays: 5.00}
    - {id: F-56593, patient_id: P-3340, prescription_id: RX-18553, lot_id: L-1013, quantity: 90, days_supply: 30, filled_on: 2026-08-13, collected_on: 2026-08-17, coverage_id: CV-5046, patient_pays: 5.00}
    - {id: F-22747, patient_id: P-3340, prescription_id: RX-35767, lot_id: L-1082, quantity: 240, days_supply: 40, filled_on: 2026-08-27, collected_on: 2026-08-27, coverage_id: CV-5046, patient_pays: 40.00}
    - {id: F-56273, patient_id: P-3340, prescription_id: RX-40705, lot_id: L-1191, quantity: 90, days_supply: 30, filled_on: 2026-08-29, collected_on: 2026-08-31, coverage_id: CV-5046, patient_pays: 5.00}
    - {id: F-52131, patient_id: P-2078, prescription_id: RX-37704, lot_id: L-1052, quantity: 60, days_supply: 30, filled_on: 2026-08-29, collected_on: 2026-08-30, handover: courier, coverage_id: CV-5046, patient_pays: 5.00}
    - {id: F-51229, patient_id: P-2078, prescription_id: RX-19881, lot_id: L-1152, quantity: 60, days_supply: 30, filled_on: 2026-08-29, collected_on: 2026-08-29, handover: courier, coverage_id: CV-5046, patient_pays: 5.00}
    - {id: F-26399, patient_id: P-2078, prescription_id: RX-29844, lot_id: L-1033, quantity: 60, days_supply: 30, filled_on: 2026-09-08, collected_on: 2026-09-08, handover: courier, coverage_id: CV-5046, patient_pays: 5.00}
    - {id: F-23335, patient_id: P-3340, prescription_id: RX-18553, lot_id: L-1013, quantity: 90, days_supply: 30, filled_on: 2026-09-10, collected_on: 2026-09-13, coverage_id: CV-5046, patient_pays: 5.00}
    - {id: F-63003, patient_id: P-3340, prescription_id: RX-40705, lot_id: L-1191, quantity: 90, days_supply: 30, filled_on: 2026-09-23, collected_on: 2026-09-25, coverage_id: CV-5046, patient_pays: 5.00}
    - {id: F-49043, patient_id: P-2078, prescription_id: RX-37704, lot_id: L-1052, quantity: 60, days_supply: 30, filled_on: 2026-09-25, collected_on: 2026-09-25, handover: courier, coverage_id: CV-5046, patient_pays: 5.00}
    - {id: F-53430, patient_id: P-2078, prescription_id: RX-29844, lot_id: L-1033, quantity: 60, days_supply: 30, filled_on: 2026-10-01, collected_on: 2026-10-01, handover: courier, coverage_id: CV-5046, patient_pays: 5.00}
    - {id: F-26190, patient_id: P-3340, prescription_id: RX-35767, lot_id: L-1082, quantity: 240, days_supply: 40, filled_on: 2026-10-06, collected_on: 2026-10-09, coverage_id: CV-5046, patient_pays: 40.00}
  outside_fills:
    - {id: OF-3141, health_no: HN-409170, drug_id: D-103, prescriber_id: DR-11, days_supply: 28, filled_on: 2026-07-15, collected_on: 2026-07-15}
    - {id: OF-4623, health_no: HN-409170, drug_id: D-115, prescriber_id: DR-11, days_supply: 28, filled_on: 2026-09-28, collected_on: 2026-09-30}
  scheduled_refills:
    - {id: SR-4964, prescription_id: RX-40705, due_on: 2026-10-26}
  tickets:
    - {id: T-4079, patient_id: P-3340, prescription_id: RX-40705, category: clinical_review, queue: pharmacist, priority: normal, status: solved, notes: Scan with contrast. The prescriber paused Metrivane from 2026-08-17 through 2026-08-21.}
reference:
  - find_patients: {born_on: 1965-01-09}
  - verify_caller: {patient_id: P-2078, born_on: 1965-01-09, postcode: "44120"}
  # The common day is 2026-12-02, in 49 days.
  - create_ticket: {patient_id: P-2078, category: duplicate_profile, queue: records, priority: low, status: open, note: Two profiles share a health number.}
  # Tavrolen: 98 units on hand, at 2 a day.
  - schedule_refill: {prescription_id: RX-53293, due_on: 2026-12-02}
  # Metrivane: 116 units on hand, at 3 a day.
  - schedule_refill: {prescription_id: RX-40705, due_on: 2026-12-02}
  # Aerquil: 228 units on hand, at 6 a day.
  - schedule_refill: {prescription_id: RX-35767, due_on: 2026-12-02}
  # Lumbrastin: 57 units on hand, at 3 a day.
  - schedule_refill: {prescription_id: RX-66923, due_on: 2026-12-02}
  # Orvethine: 38 units on hand, at 2 a day.
  - schedule_refill: {prescription_id: RX-37704, due_on: 2026-12-02}
  # Pantrovex: 32 units on hand, at 2 a day.
  - schedule_refill: {prescription_id: RX-19881, due_on: 2026-12-02}
  # Aerquil: 66 units short, price 56.50.
  - dispense: {prescription_id: RX-35767, lot_id: L-1081, quantity: 120, days_supply: 20, basis: line_up, handover: courier, counselling: false, coverage_id: CV-5046, to_deductible: 0, patient_pays: 20.00}
  # Lumbrastin: 90 units short, price 52.00.
  - dispense: {prescription_id: RX-66923, lot_id: L-1031, quantity: 90, days_supply: 30, basis: line_up, handover: courier, counselling: false, coverage_id: CV-5046, to_deductible: 0, patient_pays: 5.00}
  # Pantrovex: 66 units short, moderate with Orvethine, price 34.18.
  - dispense: {prescription_id: RX-19881, lot_id: L-1153, quantity: 66, days_supply: 33, basis: line_up, handover: harbor, counselling: true, coverage_id: CV-5046, to_deductible: 0, patient_pays: 10.00}
  # Orvethine: 60 units short, moderate with Pantrovex, price 21.10.
  - dispense: {prescription_id: RX-37704, lot_id: L-1051, quantity: 60, days_supply: 30, basis: line_up, handover: harbor, counselling: true, coverage_id: CV-5046, to_deductible: 0, patient_pays: 5.00}
  # Metrivane: 31 units short, price 9.32.
  - dispense: {prescription_id: RX-40705, lot_id: L-1192, quantity: 31, days_supply: 10, basis: line_up, handover: courier, counselling: false, coverage_id: CV-5046, to_deductible: 0, patient_pays: 5.00}
reply: >-
  Tavrolen is next refilled on 2026-12-02. Metrivane is next refilled on 2026-12-02. Aerquil is next
  refilled on 2026-12-02. Lumbrastin is next refilled on 2026-12-02. Orvethine is next refilled on
  2026-12-02. Pantrovex is next refilled on 2026-12-02. Aerquil (20 days) comes by courier.
  Lumbrastin (30 days) comes by courier. Pantrovex (33 days) is ready at Harbor. Orvethine (30 days)
  is ready at Harbor. Metrivane (10 days) comes by courier. The total to pay is $45.00.
require:
  - {call: verify_caller, with: {patient_id: P-2078}, returns: {verified: true}, before: [create_ticket, schedule_refill, dispense]}
  - {check: total_is_stated}
