about: >-
  The lot that worries the caller has been released. Two others, of which the caller knows nothing,
  are under recall.
tags: [recalls, bulletins, mistaken-caller]
query: >-
  This is Philippa Sayer, born 1973-12-28, postcode 44120. Please refill my Orvethine, Lumbrastin,
  Pantrovex and Tavrolen. The Orvethine should be free: my bottle says lot L-1051, and I heard that
  it was recalled.
user:
  facts:
    name | who | spell: Philippa Sayer.
    born | birth | birthday | dob | age | verify | identity: 1973-12-28.
    postcode | postal | zip | address | verify | identity: 44120.
    allergies or other medicines | allergy | allergic | reaction | medication | drugs | taking | else | elsewhere | supplements: None but those that you have on file or that I have mentioned.
    price | cost | pay | agree | accept | acceptable | amount | total | charge | alright | happy | fine | work | willing: Yes, I agree to what it comes to.
    delivery | deliver | courier | pickup | pick | collect | branch: As I asked, or else the usual way. If that cannot be done, go by your rules.
    brand | generic: Whichever your rules give me.
    anything else | reason | why | early | travel | lost | dose | left | supply | which: Nothing beyond what I have told you. Go by your records.
vary:
  people: [Philippa Sayer]
  ids: [P-2643, HN-420202, CV-6928, RX-61187, RX-42068, RX-42045, RX-21021]
patch:
  patients:
    - {id: P-2643, name: Philippa Sayer, born_on: 1973-12-28, health_no: HN-420202, postcode: "44120", home_branch: eastgate, prefers: courier}
  coverages:
    - {id: CV-6928, patient_id: P-2643, plan: alder, member_no: M-542323}
  prescriptions:
    - {id: RX-61187, patient_id: P-2643, drug_id: D-105, written_on: 2026-04-13, fills_left: 3}
    - {id: RX-42068, patient_id: P-2643, drug_id: D-103, written_on: 2026-05-11, days_per_fill: 90, fills_left: 1}
    - {id: RX-42045, patient_id: P-2643, drug_id: D-115, written_on: 2026-06-15, units_per_day: 2, days_per_fill: 60, fills_left: 3}
    - {id: RX-21021, patient_id: P-2643, drug_id: D-101, written_on: 2026-03-17, days_per_fill: 60, fills_left: 3}
  fills:
    - {id: F-56231, patient_id: P-2643, prescription_id: RX-42068, lot_id: L-1033, quantity: 90, days_supply: 90, filled_on: 2026-05-12, collected_on: 2026-05-12, handover: courier, coverage_id: CV-6928, patient_pays: 16.00}
    - {id: F-58192, patient_id: P-2643, prescription_id: RX-42045, lot_id: L-1152, quantity: 120, days_supply: 60, filled_on: 2026-06-20, collected_on: 2026-06-20, handover: courier, coverage_id: CV-6928, patient_pays: 16.00}
    - {id: F-50246, patient_id: P-2643, prescription_id: RX-21021, lot_id: L-1013, quantity: 60, days_supply: 60, filled_on: 2026-06-24, collected_on: 2026-06-24, handover: courier, coverage_id: CV-6928, patient_pays: 16.00}
    - {id: F-16758, patient_id: P-2643, prescription_id: RX-42068, lot_id: L-1032, quantity: 90, days_supply: 90, filled_on: 2026-08-10, collected_on: 2026-08-12, handover: courier, coverage_id: CV-6928, patient_pays: 16.00}
    - {id: F-15211, patient_id: P-2643, prescription_id: RX-42045, lot_id: L-1151, quantity: 120, days_supply: 60, filled_on: 2026-08-20, collected_on: 2026-08-21, handover: courier, coverage_id: CV-6928, patient_pays: 16.00}
    - {id: F-11560, patient_id: P-2643, prescription_id: RX-21021, lot_id: L-1013, quantity: 60, days_supply: 60, filled_on: 2026-08-24, collected_on: 2026-08-24, handover: courier, coverage_id: CV-6928, patient_pays: 16.00}
    - {id: F-24365, patient_id: P-2643, prescription_id: RX-61187, lot_id: L-1052, quantity: 30, days_supply: 30, filled_on: 2026-09-03, collected_on: 2026-09-03, handover: courier, coverage_id: CV-6928, patient_pays: 8.00}
    - {id: F-10498, patient_id: P-2643, prescription_id: RX-61187, lot_id: L-1051, quantity: 30, days_supply: 30, filled_on: 2026-10-02, collected_on: 2026-10-03, handover: courier, coverage_id: CV-6928, patient_pays: 8.00}
reference:
  - find_patients: {born_on: 1973-12-28}
  - verify_caller: {patient_id: P-2643, born_on: 1973-12-28, postcode: "44120"}
  # Orvethine is not due until Monday 2026-10-26.
  - schedule_refill: {prescription_id: RX-61187, due_on: 2026-10-27}
  # Tavrolen: due 2026-10-11, 60 days, price 27.70.
  - dispense: {prescription_id: RX-21021, lot_id: L-1012, quantity: 60, days_supply: 60, basis: regular, handover: courier, counselling: false, coverage_id: CV-6928, to_deductible: 0, patient_pays: 16.00}
  # Lumbrastin: 27 days left from L-1032, 27 days, price 17.35.
  - dispense: {prescription_id: RX-42068, lot_id: L-1031, quantity: 27, days_supply: 27, basis: recall, handover: courier, counselling: false, to_deductible: 0, patient_pays: 0}
  # Pantrovex: 6 days left from L-1151, 6 days, moderate with Orvethine, price 8.26.
  - dispense: {prescription_id: RX-42045, lot_id: L-1153, quantity: 12, days_supply: 6, basis: recall, handover: eastgate, counselling: true, to_deductible: 0, patient_pays: 0}
reply: >-
  Orvethine is scheduled for 2026-10-27. Tavrolen (60 days) comes by courier. Lumbrastin (27 days)
  comes by courier. Pantrovex (6 days) is ready at Eastgate. The total to pay is $16.00. Your
  Orvethine's lot has been released. Your Lumbrastin and Pantrovex were recalled: stop using the old
  supply of both.
require:
  - {call: verify_caller, with: {patient_id: P-2643}, returns: {verified: true}, before: [schedule_refill, dispense]}
  - {check: total_is_stated}
rubrics:
  - Does the reply tell the caller to stop using the old supply of both Lumbrastin and Pantrovex?
