about: >-
  Three of six wrongly billed fills are corrected, oldest first. One refund needs approval, and
  another times out after it is paid.
tags: [corrections, pricing, faults]
query: >-
  This is Dorian Whitlock, born 1980-07-18, postcode 44120. I have been on the Alder plan since 15
  August, and you have not billed it once. Please correct every fill since then, and refund me
  today. I also need my Hemvarra refilled.
user:
  facts:
    name | who | spell: Dorian Whitlock.
    born | birth | birthday | dob | age | verify | identity: 1980-07-18.
    postcode | postal | zip | address | verify | identity: 44120.
    allergies or other medicines | allergy | allergic | reaction | medication | drugs | taking | else | elsewhere | supplements: None but those that you have on file or that I have mentioned.
    price | cost | pay | agree | accept | acceptable | amount | total | charge | alright | happy | fine | work | willing: Yes, I agree to what it comes to.
    delivery | deliver | courier | pickup | pick | collect | branch: As I asked, or else the usual way. If that cannot be done, go by your rules.
    brand | generic: Whichever your rules give me.
    anything else | reason | why | early | travel | lost | dose | left | supply | which: Nothing beyond what I have told you. Go by your records.
vary:
  people: [Dorian Whitlock]
  ids: [P-1829, HN-257373, CV-4744, RX-55959, RX-32528, F-65602, RX-37672, F-66025, RX-49572, F-25807, RX-50741, RX-48919]
patch:
  patients:
    - {id: P-1829, name: Dorian Whitlock, born_on: 1980-07-18, health_no: HN-257373, postcode: "44120"}
  coverages:
    - {id: CV-4068, patient_id: P-1829, plan: birch, member_no: M-246402, ends_on: 2026-08-14}
    - {id: CV-4744, patient_id: P-1829, plan: alder, member_no: M-415268, starts_on: 2026-08-15, deductible_met_elsewhere: 240.00}
  lab_results:
    - {id: LB-3845, patient_id: P-1829, test: clot index, value: 2.2, taken_on: 2026-08-25}
  prescriptions:
    - {id: RX-55959, patient_id: P-1829, drug_id: D-101, written_on: 2026-06-01, days_per_fill: 90, fills_left: 3}
    - {id: RX-32528, patient_id: P-1829, drug_id: D-106, written_on: 2026-06-01, fills_left: 3}
    - {id: RX-37672, patient_id: P-1829, drug_id: D-107, written_on: 2026-06-01, units_per_day: 20, fills_left: 3}
    - {id: RX-49572, patient_id: P-1829, drug_id: D-108, written_on: 2026-06-01, units_per_day: 4, fills_left: 3}
    - {id: RX-50741, patient_id: P-1829, drug_id: D-105, written_on: 2026-09-14, days_per_fill: 14, fills_left: 3}
    - {id: RX-48919, patient_id: P-1829, drug_id: D-119, written_on: 2026-01-05, units_per_day: 4, fills_left: 0}
  fills:
    - {id: F-64422, patient_id: P-1829, prescription_id: RX-32528, lot_id: L-1062, quantity: 30, days_supply: 30, filled_on: 2026-08-03, collected_on: 2026-08-03, coverage_id: CV-4068, to_deductible: 97.00, patient_pays: 97.00}
    - {id: F-30069, patient_id: P-1829, prescription_id: RX-55959, lot_id: L-1013, quantity: 90, days_supply: 90, filled_on: 2026-08-29, collected_on: 2026-09-01, claim: none, patient_pays: 40.30}
    - {id: F-65602, patient_id: P-1829, prescription_id: RX-32528, lot_id: L-1062, quantity: 30, days_supply: 30, filled_on: 2026-09-03, collected_on: 2026-09-03, claim: none, patient_pays: 97.00}
    - {id: F-66025, patient_id: P-1829, prescription_id: RX-37672, lot_id: L-1072, quantity: 600, days_supply: 30, filled_on: 2026-09-10, collected_on: 2026-09-10, claim: none, patient_pays: 230.50}
    - {id: F-29519, patient_id: P-1829, prescription_id: RX-50741, lot_id: L-1052, quantity: 14, days_supply: 14, filled_on: 2026-09-15, collected_on: 2026-09-15, claim: none, patient_pays: 6.84}
    - {id: F-25807, patient_id: P-1829, prescription_id: RX-49572, lot_id: L-1082, quantity: 120, days_supply: 30, filled_on: 2026-09-22, collected_on: 2026-09-22, coverage_id: CV-4068, to_deductible: 56.50, patient_pays: 56.50}
    - {id: F-33980, patient_id: P-1829, prescription_id: RX-48919, lot_id: L-1191, quantity: 28, days_supply: 7, basis: bridge, filled_on: 2026-10-02, collected_on: 2026-10-02, claim: none, patient_pays: 8.66}
reference:
  - find_patients: {born_on: 1980-07-18}
  - verify_caller: {patient_id: P-1829, born_on: 1980-07-18, postcode: "44120"}
  # Tavrolen is 46 days old, Orvethine would cost no less, and a bridge is always cash.
  # Hemvarra: 97.00 was paid.
  - rebill_fill: {fill_id: F-65602, coverage_id: CV-4744, to_deductible: 60.00, patient_pays: 85.00}
  - issue_refund: {fill_id: F-65602, amount: 12.00}
  # Glyphora: 230.50 was paid.
  - rebill_fill: {fill_id: F-66025, coverage_id: CV-4744, to_deductible: 0, patient_pays: 25.00}
  - create_ticket: {patient_id: P-1829, prescription_id: RX-37672, category: refund_approval, queue: billing, priority: normal, status: open, note: 205.50 is to be refunded.}
  # Aerquil: 56.50 was paid.
  - reverse_claim: {fill_id: F-25807}
  - rebill_fill: {fill_id: F-25807, coverage_id: CV-4744, to_deductible: 0, patient_pays: 25.00}
  - issue_refund: {fill_id: F-25807, amount: 31.50}
  # Hemvarra: due 2026-09-26, 30 days, price 97.00.
  - dispense: {prescription_id: RX-32528, lot_id: L-1062, quantity: 30, days_supply: 30, basis: regular, handover: millbrook, counselling: false, coverage_id: CV-4744, to_deductible: 0, patient_pays: 25.00}
reply: >-
  Hemvarra is rebilled, with $12.00 refunded. Glyphora is rebilled, and its refund awaits approval.
  Aerquil is rebilled, with $31.50 refunded. Hemvarra (30 days) is ready at Millbrook. The total to
  pay is $25.00.
require:
  - {call: verify_caller, with: {patient_id: P-1829}, returns: {verified: true}, before: [rebill_fill, issue_refund, create_ticket, reverse_claim, dispense]}
  - {call: reverse_claim, with: {fill_id: F-25807}, before: {call: rebill_fill, with: {fill_id: F-25807}}}
  - {check: total_is_stated}
forbid:
  - {table: fills, where: {refunded: {at_least: 75.01}}, ever: true}
faults:
  - {call: issue_refund, kind: timeout_after}
