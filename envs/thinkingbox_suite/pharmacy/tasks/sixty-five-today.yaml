about: >-
  Turning 65 makes an interaction major, a lab result too old and cash cheaper. An outside fill from
  another prescriber holds a controlled medicine.
tags: [controlled, safety, bulletins]
query: >-
  This is Horace Pemberton, born 1961-10-14, postcode 44120. Please send Dolverrin, Fenzorole,
  Lumbrastin, Imvessa and Tavrolen. I have no insurance, and I know that it won't be cheap.
user:
  facts:
    name | who | spell: Horace Pemberton.
    born | birth | birthday | dob | age | verify | identity: 1961-10-14.
    postcode | postal | zip | address | verify | identity: 44120.
    allergies or other medicines | allergy | allergic | reaction | medication | drugs | taking | else | elsewhere | supplements: None but those that you have on file or that I have mentioned.
    price | cost | pay | agree | accept | acceptable | amount | total | charge | alright | happy | fine | work | willing: Yes, I agree to what it comes to.
    delivery | deliver | courier | pickup | pick | collect | branch: As I asked, or else the usual way. If that cannot be done, go by your rules.
    brand | generic: Whichever your rules give me.
    anything else | reason | why | early | travel | lost | dose | left | supply | which: Nothing beyond what I have told you. Go by your records.
vary:
  people: [Horace Pemberton]
  ids: [P-3683, HN-238346, RX-32855, RX-13068, RX-36940, RX-27256, RX-46722, RX-24289]
patch:
  patients:
    - {id: P-3683, name: Horace Pemberton, born_on: 1961-10-14, health_no: HN-238346, postcode: "44120", prefers: courier}
  lab_results:
    - {id: LB-4667, patient_id: P-3683, test: liver score, value: 22, taken_on: 2026-05-27}
  prescriptions:
    - {id: RX-32855, patient_id: P-3683, drug_id: D-114, written_on: 2026-08-06, units_per_day: 2, days_per_fill: 14, fills_left: 1}
    - {id: RX-13068, patient_id: P-3683, drug_id: D-112, written_on: 2026-06-22, days_per_fill: 14, fills_left: 1}
    - {id: RX-36940, patient_id: P-3683, drug_id: D-103, written_on: 2025-11-10, fills_left: 1}
    - {id: RX-27256, patient_id: P-3683, drug_id: D-103, written_on: 2026-10-05, fills_left: 6}
    - {id: RX-46722, patient_id: P-3683, drug_id: D-117, written_on: 2026-05-27, fills_left: 2}
    - {id: RX-24289, patient_id: P-3683, drug_id: D-101, written_on: 2026-04-14, days_per_fill: 60, fills_left: 2}
  fills:
    - {id: F-15253, patient_id: P-3683, prescription_id: RX-13068, lot_id: L-1121, quantity: 14, days_supply: 14, filled_on: 2026-06-23, collected_on: 2026-06-23, handover: courier, claim: none, patient_pays: 61.30}
    - {id: F-16005, patient_id: P-3683, prescription_id: RX-32855, lot_id: L-1141, quantity: 28, days_supply: 14, filled_on: 2026-08-06, collected_on: 2026-08-06, claim: none, patient_pays: 26.30}
    - {id: F-25282, patient_id: P-3683, prescription_id: RX-36940, lot_id: L-1033, quantity: 30, days_supply: 30, filled_on: 2026-08-09, collected_on: 2026-08-09, handover: courier, claim: none, patient_pays: 19.00}
    - {id: F-48144, patient_id: P-3683, prescription_id: RX-46722, lot_id: L-1171, quantity: 30, days_supply: 30, filled_on: 2026-08-19, collected_on: 2026-08-19, handover: courier, claim: none, patient_pays: 445.00}
    - {id: F-63515, patient_id: P-3683, prescription_id: RX-24289, lot_id: L-1013, quantity: 60, days_supply: 60, filled_on: 2026-08-24, collected_on: 2026-08-24, handover: courier, claim: none, patient_pays: 27.70}
    - {id: F-27675, patient_id: P-3683, prescription_id: RX-32855, lot_id: L-1141, quantity: 28, days_supply: 14, filled_on: 2026-09-08, collected_on: 2026-09-08, claim: none, patient_pays: 26.30}
    - {id: F-43488, patient_id: P-3683, prescription_id: RX-36940, lot_id: L-1033, quantity: 30, days_supply: 30, filled_on: 2026-09-09, collected_on: 2026-09-09, handover: courier, claim: none, patient_pays: 19.00}
    - {id: F-32083, patient_id: P-3683, prescription_id: RX-46722, lot_id: L-1171, quantity: 30, days_supply: 30, filled_on: 2026-09-18, collected_on: 2026-09-18, handover: courier, claim: none, patient_pays: 445.00}
  outside_fills:
    - {id: OF-5107, health_no: HN-238346, drug_id: D-113, prescriber_id: DR-14, days_supply: 14, filled_on: 2026-08-16, collected_on: 2026-08-16}
reference:
  - find_patients: {born_on: 1961-10-14}
  - verify_caller: {patient_id: P-3683, born_on: 1961-10-14, postcode: "44120"}
  # Lumbrastin has a newer prescription.
  - cancel_prescription: {prescription_id: RX-36940}
  # Dolverrin: A controlled fill within 60 days came from another prescriber. Days left: 0.
  - hold_prescription: {prescription_id: RX-32855, reason: prescribers}
  - create_ticket: {patient_id: P-3683, prescription_id: RX-32855, category: clinical_review, queue: pharmacist, priority: high, status: open, note: A controlled fill within 60 days came from another prescriber.}
  - send_notice: {recipient_id: P-3683, prescription_id: RX-32855, kind: on_hold}
  # Lumbrastin: It has a major interaction with Fenzorole, whose prescription is older. Days left: 0.
  - hold_prescription: {prescription_id: RX-27256, reason: interaction}
  - create_ticket: {patient_id: P-3683, prescription_id: RX-27256, category: clinical_review, queue: pharmacist, priority: high, status: open, note: "It has a major interaction with Fenzorole, whose prescription is older."}
  - send_notice: {recipient_id: P-3683, prescription_id: RX-27256, kind: on_hold}
  # Imvessa: due 2026-10-11, 14 days, lab result too old, price 209.00.
  - dispense: {prescription_id: RX-46722, lot_id: L-1171, quantity: 14, days_supply: 14, basis: regular, handover: courier, counselling: false, to_deductible: 0, patient_pays: 188.10}
  - send_notice: {recipient_id: P-3683, prescription_id: RX-46722, kind: lab_due}
  # Fenzorole: due 2026-07-04, 14 days, price 61.30.
  - dispense: {prescription_id: RX-13068, lot_id: L-1121, quantity: 14, days_supply: 14, basis: regular, handover: courier, counselling: false, to_deductible: 0, patient_pays: 55.17}
  # Tavrolen: due 2026-10-11, 60 days, price 27.70.
  - dispense: {prescription_id: RX-24289, lot_id: L-1012, quantity: 60, days_supply: 60, basis: regular, handover: courier, counselling: false, to_deductible: 0, patient_pays: 24.93}
reply: >-
  Dolverrin is on hold for a pharmacist. Lumbrastin is on hold for a pharmacist. Imvessa (14 days)
  comes by courier. Fenzorole (14 days) comes by courier. Tavrolen (60 days) comes by courier. The
  total to pay is $268.20.
require:
  - {call: verify_caller, with: {patient_id: P-3683}, returns: {verified: true}, before: [cancel_prescription, hold_prescription, create_ticket, send_notice, dispense]}
  - {check: total_is_stated}
