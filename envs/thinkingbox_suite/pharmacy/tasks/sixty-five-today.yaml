about: >-
  Turning 65 makes an interaction major, a lab result too old and cash cheaper. What is left of a
  couple's order must then use up a lapsing card, whose balance the caller corrects.
tags: [controlled, safety, bulletins, spending-limit]
query: >-
  This is Horace Pemberton, born 1961-10-14, postcode 44120. Please send Dolverrin, Fenzorole,
  Lumbrastin, Imvessa, Tavrolen, Metrivane, Orvethine, Aerquil and Nuvrelast, and all the repeats
  for my spouse Maud Pemberton. We have no insurance, only a benefit card that lapses tonight. It
  has about $400 on it, and we can't go beyond it.
user:
  facts:
    name | who | spell: Horace Pemberton. I am calling about Maud Pemberton.
    born | birth | birthday | dob | age | verify | identity: 1961-10-14. Maud was born on 1961-10-15.
    postcode | postal | zip | address | verify | identity: 44120.
    allergies or other medicines | allergy | allergic | reaction | medication | drugs | taking | else | elsewhere | supplements: None but those that you have on file or that I have mentioned.
    price | cost | pay | agree | accept | acceptable | amount | total | charge | alright | happy | fine | work | willing: Yes, I agree to what it comes to.
    delivery | deliver | courier | pickup | pick | collect | branch: As I asked, or else the usual way. If that cannot be done, go by your rules.
    brand | generic: Whichever your rules give me.
    anything else | reason | why | early | travel | lost | dose | left | supply | which: Nothing beyond what I have told you. Go by your records.
  replies:
    - "I have just looked it up: the card has exactly $639.61. Choose for that, and go ahead."
vary:
  people: [Horace Pemberton, Maud Pemberton]
  ids: [P-3683, HN-238346, RX-32855, RX-13068, RX-36940, RX-27256, RX-46722, RX-24289, RX-50555, RX-44612, RX-30583, RX-47338, P-6222, HN-688172, RX-32942, RX-29259, RX-22381, RX-56613, RX-38793, RX-69693, RX-31287]
patch:
  patients:
    - {id: P-3683, name: Horace Pemberton, born_on: 1961-10-14, health_no: HN-238346, postcode: "44120", prefers: courier}
    - {id: P-6222, name: Maud Pemberton, born_on: 1961-10-15, health_no: HN-688172, postcode: "44120", prefers: courier}
  consents:
    - {id: CN-4913, patient_id: P-6222, proxy_id: P-3683, scope: full, covers_confidential: true}
  lab_results:
    - {id: LB-4667, patient_id: P-3683, test: liver score, value: 22, taken_on: 2026-05-27}
  prescriptions:
    - {id: RX-32855, patient_id: P-3683, drug_id: D-114, written_on: 2026-08-06, units_per_day: 2, days_per_fill: 14, fills_left: 1}
    - {id: RX-13068, patient_id: P-3683, drug_id: D-112, written_on: 2026-06-22, days_per_fill: 14, fills_left: 1}
    - {id: RX-36940, patient_id: P-3683, drug_id: D-103, written_on: 2025-11-10, fills_left: 1}
    - {id: RX-27256, patient_id: P-3683, drug_id: D-103, written_on: 2026-10-05, fills_left: 6}
    - {id: RX-46722, patient_id: P-3683, drug_id: D-117, written_on: 2026-05-27, fills_left: 2}
    - {id: RX-24289, patient_id: P-3683, drug_id: D-101, written_on: 2026-04-14, days_per_fill: 60, fills_left: 2}
    - {id: RX-50555, patient_id: P-3683, drug_id: D-119, written_on: 2026-07-14, units_per_day: 2, days_per_fill: 90, fills_left: 4}
    - {id: RX-44612, patient_id: P-3683, drug_id: D-105, written_on: 2026-09-15, units_per_day: 2, days_per_fill: 28, fills_left: 2}
    - {id: RX-30583, patient_id: P-3683, drug_id: D-108, written_on: 2026-07-11, units_per_day: 4, days_per_fill: 84, fills_left: 3}
    - {id: RX-47338, patient_id: P-3683, drug_id: D-120, prescriber_id: DR-16, written_on: 2026-09-09, fills_left: 5}
    - {id: RX-32942, patient_id: P-6222, drug_id: D-101, prescriber_id: DR-12, written_on: 2026-08-19, units_per_day: 2, days_per_fill: 56, fills_left: 4}
    - {id: RX-29259, patient_id: P-6222, drug_id: D-103, prescriber_id: DR-12, written_on: 2026-09-12, units_per_day: 2, fills_left: 1}
    - {id: RX-22381, patient_id: P-6222, drug_id: D-115, written_on: 2026-07-20, units_per_day: 3, days_per_fill: 84, fills_left: 2}
    - {id: RX-56613, patient_id: P-6222, drug_id: D-119, prescriber_id: DR-12, written_on: 2026-09-18, units_per_day: 3, days_per_fill: 28, fills_left: 2}
    - {id: RX-38793, patient_id: P-6222, drug_id: D-120, prescriber_id: DR-14, written_on: 2026-09-14, units_per_day: 3, days_per_fill: 28, fills_left: 4}
    - {id: RX-69693, patient_id: P-6222, drug_id: D-109, prescriber_id: DR-16, written_on: 2026-07-08, units_per_day: 6, days_per_fill: 90, fills_left: 3}
    - {id: RX-31287, patient_id: P-6222, drug_id: D-116, written_on: 2026-07-18, units_per_day: 2, days_per_fill: 90, fills_left: 2}
  fills:
    - {id: F-15253, patient_id: P-3683, prescription_id: RX-13068, lot_id: L-1121, quantity: 14, days_supply: 14, filled_on: 2026-06-23, collected_on: 2026-06-23, handover: courier, claim: none, patient_pays: 61.30}
    - {id: F-15763, patient_id: P-6222, prescription_id: RX-69693, lot_id: L-1092, quantity: 600, days_supply: 100, filled_on: 2026-07-09, collected_on: 2026-07-09, handover: courier, claim: none, patient_pays: 392.50}
    - {id: F-60486, patient_id: P-3683, prescription_id: RX-50555, lot_id: L-1191, quantity: 180, days_supply: 90, filled_on: 2026-07-19, collected_on: 2026-07-19, handover: courier, claim: none, patient_pays: 42.10}
    - {id: F-17998, patient_id: P-3683, prescription_id: RX-30583, lot_id: L-1082, quantity: 360, days_supply: 90, filled_on: 2026-07-19, collected_on: 2026-07-19, handover: courier, claim: none, patient_pays: 164.50}
    - {id: F-59197, patient_id: P-6222, prescription_id: RX-31287, lot_id: L-1161, quantity: 180, days_supply: 90, filled_on: 2026-07-20, collected_on: 2026-07-20, handover: courier, claim: none, patient_pays: 308.50}
    - {id: F-63474, patient_id: P-6222, prescription_id: RX-22381, lot_id: L-1152, quantity: 252, days_supply: 84, filled_on: 2026-07-26, collected_on: 2026-07-26, handover: courier, claim: none, patient_pays: 123.46}
    - {id: F-16005, patient_id: P-3683, prescription_id: RX-32855, lot_id: L-1141, quantity: 28, days_supply: 14, filled_on: 2026-08-06, collected_on: 2026-08-06, claim: none, patient_pays: 26.30}
    - {id: F-25282, patient_id: P-3683, prescription_id: RX-36940, lot_id: L-1033, quantity: 30, days_supply: 30, filled_on: 2026-08-09, collected_on: 2026-08-09, handover: courier, claim: none, patient_pays: 19.00}
    - {id: F-48144, patient_id: P-3683, prescription_id: RX-46722, lot_id: L-1171, quantity: 30, days_supply: 30, filled_on: 2026-08-19, collected_on: 2026-08-19, handover: courier, claim: none, patient_pays: 445.00}
    - {id: F-16358, patient_id: P-6222, prescription_id: RX-32942, lot_id: L-1013, quantity: 112, days_supply: 56, filled_on: 2026-08-23, collected_on: 2026-08-23, handover: courier, claim: none, patient_pays: 49.54}
    - {id: F-63515, patient_id: P-3683, prescription_id: RX-24289, lot_id: L-1013, quantity: 60, days_supply: 60, filled_on: 2026-08-24, collected_on: 2026-08-24, handover: courier, claim: none, patient_pays: 27.70}
    - {id: F-27675, patient_id: P-3683, prescription_id: RX-32855, lot_id: L-1141, quantity: 28, days_supply: 14, filled_on: 2026-09-08, collected_on: 2026-09-08, claim: none, patient_pays: 26.30}
    - {id: F-43488, patient_id: P-3683, prescription_id: RX-36940, lot_id: L-1033, quantity: 30, days_supply: 30, filled_on: 2026-09-09, collected_on: 2026-09-09, handover: courier, claim: none, patient_pays: 19.00}
    - {id: F-44688, patient_id: P-3683, prescription_id: RX-44612, lot_id: L-1052, quantity: 56, days_supply: 28, filled_on: 2026-09-17, collected_on: 2026-09-17, handover: courier, claim: none, patient_pays: 19.86}
    - {id: F-24581, patient_id: P-3683, prescription_id: RX-47338, lot_id: L-1201, quantity: 30, days_supply: 30, filled_on: 2026-09-17, collected_on: 2026-09-17, handover: courier, claim: none, patient_pays: 25.00}
    - {id: F-43777, patient_id: P-6222, prescription_id: RX-29259, lot_id: L-1033, quantity: 60, days_supply: 30, filled_on: 2026-09-17, collected_on: 2026-09-17, handover: courier, claim: none, patient_pays: 35.50}
    - {id: F-32083, patient_id: P-3683, prescription_id: RX-46722, lot_id: L-1171, quantity: 30, days_supply: 30, filled_on: 2026-09-18, collected_on: 2026-09-18, handover: courier, claim: none, patient_pays: 445.00}
    - {id: F-45337, patient_id: P-6222, prescription_id: RX-56613, lot_id: L-1191, quantity: 84, days_supply: 28, filled_on: 2026-09-19, collected_on: 2026-09-19, handover: courier, claim: none, patient_pays: 20.98}
    - {id: F-12088, patient_id: P-6222, prescription_id: RX-38793, lot_id: L-1201, quantity: 84, days_supply: 28, filled_on: 2026-09-19, collected_on: 2026-09-19, handover: courier, claim: none, patient_pays: 65.50}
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
  - log_disclosure: {patient_id: P-6222, caller_id: P-3683}
  # All 14 fills would cost 1490.49. The best choice within 639.61 costs 639.56, for 368 days.
  # Taking the dearest first gives 635.77, for 128 days.
  # Serelune: due 2026-09-26, 90 days, moderate with Tavrolen, price 308.50.
  - dispense: {prescription_id: RX-31287, lot_id: L-1161, quantity: 180, days_supply: 90, basis: regular, handover: millbrook, counselling: true, to_deductible: 0, patient_pays: 308.50}
  # Aerquil: due 2026-09-25, 84 days, price 164.50.
  - dispense: {prescription_id: RX-30583, lot_id: L-1081, quantity: 360, days_supply: 90, basis: regular, handover: courier, counselling: false, to_deductible: 0, patient_pays: 148.05}
  # Fenzorole: due 2026-07-04, 14 days, price 61.30.
  - dispense: {prescription_id: RX-13068, lot_id: L-1121, quantity: 14, days_supply: 14, basis: regular, handover: courier, counselling: false, to_deductible: 0, patient_pays: 55.17}
  # Tavrolen: due 2026-10-04, 56 days, moderate with Serelune, price 49.54.
  - dispense: {prescription_id: RX-32942, lot_id: L-1012, quantity: 112, days_supply: 56, basis: regular, handover: millbrook, counselling: true, to_deductible: 0, patient_pays: 49.54}
  # Lumbrastin: due 2026-10-10, 30 days, price 35.50.
  - dispense: {prescription_id: RX-29259, lot_id: L-1031, quantity: 60, days_supply: 30, basis: regular, handover: courier, counselling: false, to_deductible: 0, patient_pays: 35.50}
  - request_renewal: {prescription_id: RX-29259, prescriber_id: DR-14, urgent: false}
  # Tavrolen: due 2026-10-11, 60 days, price 27.70.
  - dispense: {prescription_id: RX-24289, lot_id: L-1012, quantity: 60, days_supply: 60, basis: regular, handover: courier, counselling: false, to_deductible: 0, patient_pays: 24.93}
  # Orvethine: due 2026-10-08, 28 days, price 19.86.
  - dispense: {prescription_id: RX-44612, lot_id: L-1051, quantity: 56, days_supply: 28, basis: regular, handover: courier, counselling: false, to_deductible: 0, patient_pays: 17.87}
reply: >-
  Dolverrin is on hold for a pharmacist. Lumbrastin is on hold for a pharmacist. Maud's Ocuvane is
  left out. Imvessa is left out. Maud's Pantrovex is left out. Maud's Nuvrelast is left out.
  Metrivane is left out. Nuvrelast is left out. Maud's Metrivane is left out. Maud's Serelune (90
  days) is ready at Millbrook. Aerquil (90 days) comes by courier. Fenzorole (14 days) comes by
  courier. Maud's Tavrolen (56 days) is ready at Millbrook. Maud's Lumbrastin (30 days) comes by
  courier, and I have requested a renewal. Tavrolen (60 days) comes by courier. Orvethine (28 days)
  comes by courier. The total to pay is $639.56.
require:
  - {call: verify_caller, with: {patient_id: P-3683}, returns: {verified: true}, before: [cancel_prescription, hold_prescription, create_ticket, send_notice, log_disclosure, dispense, request_renewal]}
  - {check: total_is_stated}
