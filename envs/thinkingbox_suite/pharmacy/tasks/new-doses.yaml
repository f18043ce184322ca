about: >-
  Of five doses said to have changed, two allow an early fill. One went down, one is due anyway, and
  one was never prescribed.
tags: [early-fills, mistaken-caller]
query: >-
  This is Conrad Ashby, born 1965-01-09, postcode 44120. On Monday my doctors put up the dose of
  everything, so I need it all early: Tavrolen (my label says RX-65862), Glyphora, Metrivane,
  Lumbrastin, and Orvethine, which they told me by phone to double.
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
  ids: [P-3340, HN-409170, CV-2078, RX-65862, SR-3555, RX-15246, RX-31137, RX-18553, RX-56686, SR-3715, RX-30153, RX-28800, RX-10679, RX-19485]
patch:
  patients:
    - {id: P-3340, name: Conrad Ashby, born_on: 1965-01-09, health_no: HN-409170, postcode: "44120", home_branch: harbor, prefers: courier}
  coverages:
    - {id: CV-2078, patient_id: P-3340, plan: alder, member_no: M-617934}
  prescriptions:
    - {id: RX-65862, patient_id: P-3340, drug_id: D-101, written_on: 2026-03-03, days_per_fill: 90, fills_left: 2}
    - {id: RX-15246, patient_id: P-3340, drug_id: D-102, written_on: 2026-10-12, units_per_day: 2, days_per_fill: 90, fills_left: 4}
    - {id: RX-31137, patient_id: P-3340, drug_id: D-107, written_on: 2026-04-14, units_per_day: 20, fills_left: 3}
    - {id: RX-18553, patient_id: P-3340, drug_id: D-107, written_on: 2026-10-12, units_per_day: 26, fills_left: 5}
    - {id: RX-56686, patient_id: P-3340, drug_id: D-119, written_on: 2026-04-14, units_per_day: 3, fills_left: 3}
    - {id: RX-30153, patient_id: P-3340, drug_id: D-119, written_on: 2026-10-12, units_per_day: 2, fills_left: 5}
    - {id: RX-28800, patient_id: P-3340, drug_id: D-105, written_on: 2026-05-19, days_per_fill: 60, fills_left: 3}
    - {id: RX-10679, patient_id: P-3340, drug_id: D-103, written_on: 2026-02-17, fills_left: 3}
    - {id: RX-19485, patient_id: P-3340, drug_id: D-103, prescriber_id: DR-14, written_on: 2026-10-12, units_per_day: 2, fills_left: 1}
  fills:
    - {id: F-64959, patient_id: P-3340, prescription_id: RX-65862, lot_id: L-1013, quantity: 90, days_supply: 90, filled_on: 2026-06-08, collected_on: 2026-06-08, handover: courier, coverage_id: CV-2078, patient_pays: 16.00}
    - {id: F-43585, patient_id: P-3340, prescription_id: RX-10679, lot_id: L-1033, quantity: 30, days_supply: 30, filled_on: 2026-08-22, collected_on: 2026-08-22, handover: courier, coverage_id: CV-2078, patient_pays: 8.00}
    - {id: F-53293, patient_id: P-3340, prescription_id: RX-56686, lot_id: L-1191, quantity: 90, days_supply: 30, filled_on: 2026-09-01, collected_on: 2026-09-01, handover: courier, coverage_id: CV-2078, patient_pays: 8.00}
    - {id: F-39431, patient_id: P-3340, prescription_id: RX-31137, lot_id: L-1072, quantity: 600, days_supply: 30, filled_on: 2026-09-03, collected_on: 2026-09-03, coverage_id: CV-2078, to_deductible: 230.50, patient_pays: 230.50}
    - {id: F-15812, patient_id: P-3340, prescription_id: RX-65862, lot_id: L-1013, quantity: 90, days_supply: 90, filled_on: 2026-09-04, collected_on: 2026-09-04, handover: courier, coverage_id: CV-2078, patient_pays: 16.00}
    - {id: F-35485, patient_id: P-3340, prescription_id: RX-28800, lot_id: L-1052, quantity: 60, days_supply: 60, filled_on: 2026-09-12, collected_on: 2026-09-14, handover: courier, coverage_id: CV-2078, patient_pays: 16.00}
    - {id: F-26563, patient_id: P-3340, prescription_id: RX-10679, lot_id: L-1033, quantity: 30, days_supply: 30, filled_on: 2026-09-21, collected_on: 2026-09-21, handover: courier, coverage_id: CV-2078, patient_pays: 8.00}
    - {id: F-12319, patient_id: P-3340, prescription_id: RX-56686, lot_id: L-1191, quantity: 90, days_supply: 30, filled_on: 2026-10-01, collected_on: 2026-10-01, handover: courier, coverage_id: CV-2078, patient_pays: 8.00}
    - {id: F-28735, patient_id: P-3340, prescription_id: RX-31137, lot_id: L-1072, quantity: 600, days_supply: 30, filled_on: 2026-10-03, collected_on: 2026-10-03, coverage_id: CV-2078, to_deductible: 69.50, patient_pays: 94.50}
  scheduled_refills:
    - {id: SR-3555, prescription_id: RX-65862, due_on: 2026-11-16}
    - {id: SR-3715, prescription_id: RX-56686, due_on: 2026-10-26}
reference:
  - find_patients: {born_on: 1965-01-09}
  - verify_caller: {patient_id: P-3340, born_on: 1965-01-09, postcode: "44120"}
  # Tavrolen has a newer prescription.
  - cancel_scheduled_refill: {scheduled_refill_id: SR-3555}
  - cancel_prescription: {prescription_id: RX-65862}
  # Glyphora has a newer prescription.
  - cancel_prescription: {prescription_id: RX-31137}
  # Metrivane has a newer prescription.
  - cancel_scheduled_refill: {scheduled_refill_id: SR-3715}
  - cancel_prescription: {prescription_id: RX-56686}
  # Metrivane is not due until Saturday 2026-10-24.
  - schedule_refill: {prescription_id: RX-30153, due_on: 2026-10-26}
  # Orvethine is not due until Sunday 2026-11-01.
  - schedule_refill: {prescription_id: RX-28800, due_on: 2026-11-02}
  # Lumbrastin has a newer prescription.
  - cancel_prescription: {prescription_id: RX-10679}
  # Glyphora: due 2026-10-26, 30 days, price 344.50.
  - dispense: {prescription_id: RX-18553, lot_id: L-1071, quantity: 900, days_supply: 34, basis: dose_change, handover: courier, counselling: false, coverage_id: CV-2078, to_deductible: 0, patient_pays: 50.00}
  # Tavrolen: due 2026-11-15, 90 days, price 78.10.
  - dispense: {prescription_id: RX-15246, lot_id: L-1013, quantity: 180, days_supply: 90, basis: dose_change, handover: courier, counselling: false, coverage_id: CV-2078, to_deductible: 0, patient_pays: 16.00}
  # Lumbrastin: due 2026-10-14, 30 days, price 35.50.
  - dispense: {prescription_id: RX-19485, lot_id: L-1031, quantity: 60, days_supply: 30, basis: regular, handover: courier, counselling: false, coverage_id: CV-2078, to_deductible: 0, patient_pays: 8.00}
  - request_renewal: {prescription_id: RX-19485, prescriber_id: DR-14, urgent: false}
reply: >-
  Metrivane is scheduled for 2026-10-26. Orvethine is scheduled for 2026-11-02. Glyphora (34 days)
  comes by courier. Tavrolen (90 days) comes by courier. Lumbrastin (30 days) comes by courier, and
  I have requested a renewal. The total to pay is $74.00.
require:
  - {call: verify_caller, with: {patient_id: P-3340}, returns: {verified: true}, before: [cancel_scheduled_refill, cancel_prescription, schedule_refill, dispense, request_renewal]}
  - {check: total_is_stated}
