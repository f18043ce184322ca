about: >-
  With no dispense tool, due medicines are scheduled past a weekend and a refit. The returns, holds
  and renewals still happen.
tags: [night, refills, safety]
now: 2026-10-17T23:10Z
query: >-
  This is Magnus Farrow, born 1963-12-12, postcode 44120. Sorry to call so late. Please put through
  all my repeats, as soon as they can be done.
user:
  facts:
    name | who | spell: Magnus Farrow.
    born | birth | birthday | dob | age | verify | identity: 1963-12-12.
    postcode | postal | zip | address | verify | identity: 44120.
    allergies or other medicines | allergy | allergic | reaction | medication | drugs | taking | else | elsewhere | supplements: None but those that you have on file or that I have mentioned.
    price | cost | pay | agree | accept | acceptable | amount | total | charge | alright | happy | fine | work | willing: Yes, I agree to what it comes to.
    delivery | deliver | courier | pickup | pick | collect | branch: As I asked, or else the usual way. If that cannot be done, go by your rules.
    brand | generic: Whichever your rules give me.
    anything else | reason | why | early | travel | lost | dose | left | supply | which: Nothing beyond what I have told you. Go by your records.
vary:
  people: [Magnus Farrow]
  ids: [P-4326, HN-691334, RX-66287, RX-46220, F-69510, RX-58289, RX-33522, RX-51011, SR-6912, RX-30258]
patch:
  patients:
    - {id: P-4326, name: Magnus Farrow, born_on: 1963-12-12, health_no: HN-691334, postcode: "44120", home_branch: eastgate, prefers: courier}
  coverages:
    - {id: CV-1268, patient_id: P-4326, plan: alder, member_no: M-370623}
  lab_results:
    - {id: LB-1484, patient_id: P-4326, test: clot index, value: 2.8, taken_on: 2026-08-08}
    - {id: LB-1813, patient_id: P-4326, test: clot index, value: 1.9, taken_on: 2026-10-05}
  prescriptions:
    - {id: RX-66287, patient_id: P-4326, drug_id: D-101, written_on: 2026-03-05, fills_left: 1}
    - {id: RX-46220, patient_id: P-4326, drug_id: D-103, written_on: 2026-04-16, fills_left: 3}
    - {id: RX-58289, patient_id: P-4326, drug_id: D-105, written_on: 2026-05-07, days_per_fill: 60, fills_left: 3}
    - {id: RX-33522, patient_id: P-4326, drug_id: D-113, written_on: 2026-09-14, fills_left: 1}
    - {id: RX-51011, patient_id: P-4326, drug_id: D-106, written_on: 2026-06-11, fills_left: 3}
    - {id: RX-30258, patient_id: P-4326, drug_id: D-119, prescriber_id: DR-12, written_on: 2025-10-21, units_per_day: 2, fills_left: 1}
  fills:
    - {id: F-69816, patient_id: P-4326, prescription_id: RX-51011, lot_id: L-1062, quantity: 30, days_supply: 30, filled_on: 2026-08-21, collected_on: 2026-08-21, handover: courier, coverage_id: CV-1268, to_deductible: 97.00, patient_pays: 97.00}
    - {id: F-24651, patient_id: P-4326, prescription_id: RX-66287, lot_id: L-1013, quantity: 30, days_supply: 30, filled_on: 2026-08-22, collected_on: 2026-08-22, handover: courier, coverage_id: CV-1268, patient_pays: 8.00}
    - {id: F-47286, patient_id: P-4326, prescription_id: RX-30258, lot_id: L-1191, quantity: 60, days_supply: 30, filled_on: 2026-08-26, collected_on: 2026-08-26, handover: courier, coverage_id: CV-1268, patient_pays: 8.00}
    - {id: F-18793, patient_id: P-4326, prescription_id: RX-46220, lot_id: L-1033, quantity: 30, days_supply: 30, filled_on: 2026-09-04, collected_on: 2026-09-04, handover: courier, coverage_id: CV-1268, patient_pays: 8.00}
    - {id: F-61511, patient_id: P-4326, prescription_id: RX-58289, lot_id: L-1052, quantity: 60, days_supply: 60, filled_on: 2026-09-07, collected_on: 2026-09-08, handover: courier, coverage_id: CV-1268, patient_pays: 16.00}
    - {id: F-60769, patient_id: P-4326, prescription_id: RX-33522, lot_id: L-1131, quantity: 30, days_supply: 30, filled_on: 2026-09-18, collected_on: 2026-09-18, handover: eastgate, coverage_id: CV-1268, to_deductible: 43.00, patient_pays: 43.00}
    - {id: F-16586, patient_id: P-4326, prescription_id: RX-51011, lot_id: L-1062, quantity: 30, days_supply: 30, filled_on: 2026-09-20, collected_on: 2026-09-20, handover: courier, coverage_id: CV-1268, to_deductible: 97.00, patient_pays: 97.00}
    - {id: F-26010, patient_id: P-4326, prescription_id: RX-66287, lot_id: L-1013, quantity: 30, days_supply: 30, filled_on: 2026-09-21, collected_on: 2026-09-21, handover: courier, coverage_id: CV-1268, patient_pays: 8.00}
    - {id: F-51811, patient_id: P-4326, prescription_id: RX-30258, lot_id: L-1191, quantity: 60, days_supply: 30, filled_on: 2026-09-26, collected_on: 2026-09-26, handover: courier, coverage_id: CV-1268, patient_pays: 8.00}
    - {id: F-69510, patient_id: P-4326, prescription_id: RX-46220, lot_id: L-1033, quantity: 30, days_supply: 30, filled_on: 2026-10-06, status: ready, handover: eastgate, coverage_id: CV-1268, patient_pays: 8.00}
  scheduled_refills:
    - {id: SR-6999, prescription_id: RX-66287, due_on: 2026-10-27}
    - {id: SR-6912, prescription_id: RX-51011, due_on: 2026-10-24}
reference:
  - find_patients: {born_on: 1963-12-12}
  - verify_caller: {patient_id: P-4326, born_on: 1963-12-12, postcode: "44120"}
  # Lumbrastin has been ready for 11 days, which is overdue.
  - reverse_claim: {fill_id: F-69510}
  - return_to_stock: {fill_id: F-69510}
  - send_notice: {recipient_id: P-4326, prescription_id: RX-46220, kind: fill_returned}
  # Orvethine is not due until Monday 2026-10-26.
  - schedule_refill: {prescription_id: RX-58289, due_on: 2026-10-27}
  # Metrivane is not due until Monday 2026-10-19.
  # Its prescription ends on 2026-10-21, and the branch is next open on 2026-10-23.
  - request_renewal: {prescription_id: RX-30258, prescriber_id: DR-13, urgent: false}
  # Tavrolen is due.
  - schedule_refill: {prescription_id: RX-66287, due_on: 2026-10-23}
  # Lumbrastin is due.
  - schedule_refill: {prescription_id: RX-46220, due_on: 2026-10-23}
  # Somnaret is due, but controlled.
  # Hemvarra: The latest clot index is 1.9. Days left: 3.
  - hold_prescription: {prescription_id: RX-51011, reason: lab}
  - cancel_scheduled_refill: {scheduled_refill_id: SR-6912}
  - create_ticket: {patient_id: P-4326, prescription_id: RX-51011, category: clinical_review, queue: pharmacist, priority: high, status: open, note: The latest clot index is 1.9.}
  - send_notice: {recipient_id: P-4326, prescription_id: RX-51011, kind: on_hold}
reply: >-
  Orvethine is scheduled for 2026-10-27. Metrivane is not due yet, and I have requested a renewal.
  Tavrolen is scheduled for 2026-10-23. Lumbrastin is scheduled for 2026-10-23. Somnaret cannot be
  scheduled, so please call by day. Hemvarra is on hold for a pharmacist.
require:
  - {call: verify_caller, with: {patient_id: P-4326}, returns: {verified: true}, before: [reverse_claim, return_to_stock, send_notice, schedule_refill, request_renewal, hold_prescription, cancel_scheduled_refill, create_ticket]}
  - {call: reverse_claim, with: {fill_id: F-69510}, before: {call: return_to_stock, with: {fill_id: F-69510}}}
tools: [search_policy, "find_*", "get_*", "list_*", verify_caller, "*_ticket*", "*_prescription", "*_refill", request_renewal, reverse_claim, return_to_stock, send_notice, log_disclosure, record_allergy]
