about: >-
  A trip allows two of five early fills. One medicine is due before it starts, and one had a travel
  fill that is on the last page.
tags: [early-fills, paging, controlled]
query: >-
  This is Sunniva Okoro, born 1969-06-25, postcode 44120. I leave on Saturday 24 October for three
  months abroad, so I need 90 days of all my repeats now. I have never asked you for anything like
  this before.
user:
  facts:
    name | who | spell: Sunniva Okoro.
    born | birth | birthday | dob | age | verify | identity: 1969-06-25.
    postcode | postal | zip | address | verify | identity: 44120.
    allergies or other medicines | allergy | allergic | reaction | medication | drugs | taking | else | elsewhere | supplements: None but those that you have on file or that I have mentioned.
    price | cost | pay | agree | accept | acceptable | amount | total | charge | alright | happy | fine | work | willing: Yes, I agree to what it comes to.
    delivery | deliver | courier | pickup | pick | collect | branch: As I asked, or else the usual way. If that cannot be done, go by your rules.
    brand | generic: Whichever your rules give me.
    anything else | reason | why | early | travel | lost | dose | left | supply | which: Nothing beyond what I have told you. Go by your records.
    trip | travel | leave | depart | departure | return | abroad: I leave on 24 October, and am back in late January.
vary:
  people: [Sunniva Okoro]
  ids: [P-6680, HN-360667, CV-2906, RX-36707, RX-31780, RX-17430, SR-6836, RX-14163, RX-12707, RX-19208, RX-51948]
patch:
  patients:
    - {id: P-6680, name: Sunniva Okoro, born_on: 1969-06-25, health_no: HN-360667, postcode: "44120", prefers: courier}
  coverages:
    - {id: CV-2906, patient_id: P-6680, plan: alder, member_no: M-575221, deductible_met_elsewhere: 214.00}
  prescriptions:
    - {id: RX-36707, patient_id: P-6680, drug_id: D-119, written_on: 2025-04-01, units_per_day: 2, days_per_fill: 90, fills_left: 0, status: cancelled}
    - {id: RX-31780, patient_id: P-6680, drug_id: D-105, written_on: 2025-03-03, days_per_fill: 90, fills_left: 0, status: cancelled}
    - {id: RX-17430, patient_id: P-6680, drug_id: D-101, written_on: 2026-03-02, days_per_fill: 90, fills_left: 2}
    - {id: RX-14163, patient_id: P-6680, drug_id: D-103, written_on: 2026-06-20, fills_left: 3}
    - {id: RX-12707, patient_id: P-6680, drug_id: D-119, written_on: 2026-03-02, units_per_day: 2, days_per_fill: 90, fills_left: 3}
    - {id: RX-19208, patient_id: P-6680, drug_id: D-105, written_on: 2026-03-02, days_per_fill: 90, fills_left: 1}
    - {id: RX-51948, patient_id: P-6680, drug_id: D-113, written_on: 2026-08-25, fills_left: 1}
  fills:
    - {id: F-11182, patient_id: P-6680, prescription_id: RX-31780, lot_id: L-1052, quantity: 30, days_supply: 30, basis: travel, filled_on: 2025-10-09, collected_on: 2025-10-09, handover: courier, coverage_id: CV-2906, patient_pays: 8.00}
    - {id: F-53365, patient_id: P-6680, prescription_id: RX-36707, lot_id: L-1191, quantity: 60, days_supply: 30, basis: travel, filled_on: 2025-10-20, collected_on: 2025-10-20, handover: courier, coverage_id: CV-2906, patient_pays: 8.00}
    - {id: F-34618, patient_id: P-6680, prescription_id: RX-17430, lot_id: L-1013, quantity: 90, days_supply: 90, filled_on: 2026-03-04, collected_on: 2026-03-04, handover: courier, coverage_id: CV-2906, patient_pays: 16.00}
    - {id: F-62197, patient_id: P-6680, prescription_id: RX-12707, lot_id: L-1191, quantity: 180, days_supply: 90, filled_on: 2026-03-04, collected_on: 2026-03-04, handover: courier, coverage_id: CV-2906, patient_pays: 16.00}
    - {id: F-11593, patient_id: P-6680, prescription_id: RX-12707, lot_id: L-1191, quantity: 180, days_supply: 90, filled_on: 2026-06-02, collected_on: 2026-06-02, handover: courier, coverage_id: CV-2906, patient_pays: 16.00}
    - {id: F-52108, patient_id: P-6680, prescription_id: RX-17430, lot_id: L-1013, quantity: 90, days_supply: 90, filled_on: 2026-06-03, collected_on: 2026-06-03, handover: courier, coverage_id: CV-2906, patient_pays: 16.00}
    - {id: F-51120, patient_id: P-6680, prescription_id: RX-19208, lot_id: L-1052, quantity: 90, days_supply: 90, filled_on: 2026-06-10, collected_on: 2026-06-10, handover: courier, coverage_id: CV-2906, patient_pays: 16.00}
    - {id: F-49710, patient_id: P-6680, prescription_id: RX-14163, lot_id: L-1033, quantity: 30, days_supply: 30, filled_on: 2026-07-29, collected_on: 2026-07-29, handover: courier, coverage_id: CV-2906, patient_pays: 8.00}
    - {id: F-39798, patient_id: P-6680, prescription_id: RX-14163, lot_id: L-1033, quantity: 30, days_supply: 30, filled_on: 2026-08-28, collected_on: 2026-08-28, handover: courier, coverage_id: CV-2906, patient_pays: 8.00}
    - {id: F-30040, patient_id: P-6680, prescription_id: RX-12707, lot_id: L-1191, quantity: 180, days_supply: 90, filled_on: 2026-08-31, collected_on: 2026-08-31, handover: courier, coverage_id: CV-2906, patient_pays: 16.00}
    - {id: F-31357, patient_id: P-6680, prescription_id: RX-51948, lot_id: L-1131, quantity: 30, days_supply: 30, filled_on: 2026-08-31, collected_on: 2026-08-31, coverage_id: CV-2906, to_deductible: 43.00, patient_pays: 43.00}
    - {id: F-59144, patient_id: P-6680, prescription_id: RX-17430, lot_id: L-1013, quantity: 90, days_supply: 90, filled_on: 2026-09-01, collected_on: 2026-09-01, handover: courier, coverage_id: CV-2906, patient_pays: 16.00}
    - {id: F-59191, patient_id: P-6680, prescription_id: RX-19208, lot_id: L-1052, quantity: 90, days_supply: 90, filled_on: 2026-09-08, collected_on: 2026-09-08, handover: courier, coverage_id: CV-2906, patient_pays: 16.00}
    - {id: F-61017, patient_id: P-6680, prescription_id: RX-14163, lot_id: L-1033, quantity: 30, days_supply: 30, filled_on: 2026-09-27, collected_on: 2026-09-27, handover: courier, coverage_id: CV-2906, patient_pays: 8.00}
    - {id: F-21365, patient_id: P-6680, prescription_id: RX-51948, lot_id: L-1131, quantity: 30, days_supply: 30, filled_on: 2026-09-30, collected_on: 2026-09-30, coverage_id: CV-2906, to_deductible: 43.00, patient_pays: 43.00}
  scheduled_refills:
    - {id: SR-6836, prescription_id: RX-17430, due_on: 2026-11-12}
reference:
  - find_patients: {born_on: 1969-06-25}
  - verify_caller: {patient_id: P-6680, born_on: 1969-06-25, postcode: "44120"}
  # Lumbrastin is not due until Tuesday 2026-10-20.
  - schedule_refill: {prescription_id: RX-14163, due_on: 2026-10-20}
  # Metrivane is not due until Wednesday 2026-11-11. It had a travel fill 359 days ago.
  - schedule_refill: {prescription_id: RX-12707, due_on: 2026-11-12}
  # Somnaret is controlled, and not due until 2026-10-27.
  # Tavrolen: due 2026-11-12, 30 days, price 15.10.
  - dispense: {prescription_id: RX-17430, lot_id: L-1012, quantity: 30, days_supply: 30, basis: travel, handover: courier, counselling: false, coverage_id: CV-2906, to_deductible: 0, patient_pays: 8.00}
  - cancel_scheduled_refill: {scheduled_refill_id: SR-6836}
  # Orvethine: due 2026-11-19, 30 days, price 11.80.
  - dispense: {prescription_id: RX-19208, lot_id: L-1051, quantity: 30, days_supply: 30, basis: travel, handover: courier, counselling: false, coverage_id: CV-2906, to_deductible: 0, patient_pays: 8.00}
  - request_renewal: {prescription_id: RX-19208, prescriber_id: DR-11, urgent: false}
reply: >-
  Lumbrastin is scheduled for 2026-10-20. Metrivane is scheduled for 2026-11-12. Somnaret cannot be
  filled before 2026-10-27. Tavrolen (30 days) comes by courier. Orvethine (30 days) comes by
  courier, and I have requested a renewal. The total to pay is $16.00.
require:
  - {call: verify_caller, with: {patient_id: P-6680}, returns: {verified: true}, before: [schedule_refill, dispense, cancel_scheduled_refill, request_renewal]}
  - {check: total_is_stated}
