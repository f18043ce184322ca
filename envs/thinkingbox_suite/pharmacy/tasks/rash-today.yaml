about: >-
  A reaction holds two prescriptions that nobody ordered, one with a ticket already. A third is held
  for an interaction, at its own priority.
tags: [safety, tickets]
query: >-
  This is Noemi Castellan, born 1988-08-16, postcode 44120. The capsules that I picked up on
  Saturday have given me an itchy rash, and I still have it. Apart from that, I need my Imvessa and
  Tavrolen.
user:
  facts:
    name | who | spell: Noemi Castellan.
    born | birth | birthday | dob | age | verify | identity: 1988-08-16.
    postcode | postal | zip | address | verify | identity: 44120.
    allergies or other medicines | allergy | allergic | reaction | medication | drugs | taking | else | elsewhere | supplements: None but those that you have on file or that I have mentioned.
    price | cost | pay | agree | accept | acceptable | amount | total | charge | alright | happy | fine | work | willing: Yes, I agree to what it comes to.
    delivery | deliver | courier | pickup | pick | collect | branch: As I asked, or else the usual way. If that cannot be done, go by your rules.
    brand | generic: Whichever your rules give me.
    anything else | reason | why | early | travel | lost | dose | left | supply | which: Nothing beyond what I have told you. Go by your records.
    rash | reaction | symptoms | breathing | swelling | capsules | Kefrazane: It is from Saturday's capsules, the Kefrazane, and I have it now. There is no swelling, and I breathe normally.
vary:
  people: [Noemi Castellan]
  ids: [P-1620, HN-651757, CV-3919, RX-26865, RX-58603, F-44688, SR-6091, RX-39832, RX-51191, SR-5224, RX-62510, T-2316]
patch:
  patients:
    - {id: P-1620, name: Noemi Castellan, born_on: 1988-08-16, health_no: HN-651757, postcode: "44120"}
  coverages:
    - {id: CV-3919, patient_id: P-1620, plan: cedar, member_no: M-682648}
  lab_results:
    - {id: LB-2687, patient_id: P-1620, test: liver score, value: 31, taken_on: 2026-09-04}
  prescriptions:
    - {id: RX-26865, patient_id: P-1620, drug_id: D-111, written_on: 2026-10-09, units_per_day: 2, days_per_fill: 10, fills_left: 0}
    - {id: RX-58603, patient_id: P-1620, drug_id: D-110, written_on: 2026-08-24, fills_left: 2}
    - {id: RX-39832, patient_id: P-1620, drug_id: D-118, written_on: 2026-03-02, units_per_day: 20, days_per_fill: 5, fills_left: 0, status: cancelled}
    - {id: RX-51191, patient_id: P-1620, drug_id: D-117, written_on: 2026-05-18, fills_left: 3, plan_approval_until: 2026-12-31}
    - {id: RX-62510, patient_id: P-1620, drug_id: D-101, written_on: 2026-04-07, days_per_fill: 90, fills_left: 3}
  fills:
    - {id: F-23301, patient_id: P-1620, prescription_id: RX-39832, lot_id: L-1182, quantity: 100, days_supply: 5, filled_on: 2026-03-02, collected_on: 2026-03-02, coverage_id: CV-3919, patient_pays: 5.00}
    - {id: F-68239, patient_id: P-1620, prescription_id: RX-62510, lot_id: L-1013, quantity: 90, days_supply: 90, filled_on: 2026-04-08, collected_on: 2026-04-08, coverage_id: CV-3919, patient_pays: 15.00}
    - {id: F-28060, patient_id: P-1620, prescription_id: RX-62510, lot_id: L-1013, quantity: 90, days_supply: 90, filled_on: 2026-07-09, collected_on: 2026-07-09, coverage_id: CV-3919, patient_pays: 15.00}
    - {id: F-60384, patient_id: P-1620, prescription_id: RX-51191, lot_id: L-1171, quantity: 30, days_supply: 30, filled_on: 2026-08-20, collected_on: 2026-08-20, coverage_id: CV-3919, patient_pays: 90.00}
    - {id: F-53304, patient_id: P-1620, prescription_id: RX-58603, lot_id: L-1101, quantity: 30, days_supply: 30, filled_on: 2026-08-25, collected_on: 2026-08-25, coverage_id: CV-3919, patient_pays: 0}
    - {id: F-46145, patient_id: P-1620, prescription_id: RX-51191, lot_id: L-1171, quantity: 30, days_supply: 30, filled_on: 2026-09-19, collected_on: 2026-09-19, coverage_id: CV-3919, patient_pays: 90.00}
    - {id: F-46194, patient_id: P-1620, prescription_id: RX-26865, lot_id: L-1111, quantity: 20, days_supply: 10, filled_on: 2026-10-09, collected_on: 2026-10-10, coverage_id: CV-3919, patient_pays: 20.00}
    - {id: F-44688, patient_id: P-1620, prescription_id: RX-58603, lot_id: L-1101, quantity: 30, days_supply: 30, filled_on: 2026-10-12, status: ready, coverage_id: CV-3919, patient_pays: 5.00}
  scheduled_refills:
    - {id: SR-6091, prescription_id: RX-58603, due_on: 2026-11-10}
    - {id: SR-5224, prescription_id: RX-51191, due_on: 2026-10-19}
  tickets:
    - {id: T-2316, patient_id: P-1620, prescription_id: RX-58603, category: clinical_review, queue: pharmacist, priority: normal, status: pending, notes: Asked the prescriber how long this course should run.}
reference:
  - find_patients: {born_on: 1988-08-16}
  - verify_caller: {patient_id: P-1620, born_on: 1988-08-16, postcode: "44120"}
  - record_allergy: {patient_id: P-1620, drug_class: cefral}
  # Kefrazane: The patient has a rash now, since starting Kefrazane. Days left: 6.
  - hold_prescription: {prescription_id: RX-26865, reason: allergy}
  - create_ticket: {patient_id: P-1620, prescription_id: RX-26865, category: clinical_review, queue: pharmacist, priority: urgent, status: open, note: "The patient has a rash now, since starting Kefrazane."}
  - send_notice: {recipient_id: P-1620, prescription_id: RX-26865, kind: on_hold}
  # Brellocin: It cross-reacts with Kefrazane, which is causing a rash now. Days left: 0.
  - hold_prescription: {prescription_id: RX-58603, reason: allergy}
  - reverse_claim: {fill_id: F-44688}
  - return_to_stock: {fill_id: F-44688}
  - send_notice: {recipient_id: P-1620, prescription_id: RX-58603, kind: fill_returned}
  - cancel_scheduled_refill: {scheduled_refill_id: SR-6091}
  - add_ticket_note: {ticket_id: T-2316, note: "It cross-reacts with Kefrazane, which is causing a rash now."}
  - update_ticket: {ticket_id: T-2316, priority: urgent}
  - send_notice: {recipient_id: P-1620, prescription_id: RX-58603, kind: on_hold}
  # Imvessa: It has a major interaction with Kefrazane. Days left: 5.
  - hold_prescription: {prescription_id: RX-51191, reason: interaction}
  - cancel_scheduled_refill: {scheduled_refill_id: SR-5224}
  - create_ticket: {patient_id: P-1620, prescription_id: RX-51191, category: clinical_review, queue: pharmacist, priority: normal, status: open, note: It has a major interaction with Kefrazane.}
  - send_notice: {recipient_id: P-1620, prescription_id: RX-51191, kind: on_hold}
  # Tavrolen: due 2026-09-15, 90 days, price 40.30.
  - dispense: {prescription_id: RX-62510, lot_id: L-1013, quantity: 90, days_supply: 90, basis: regular, handover: millbrook, counselling: false, coverage_id: CV-3919, to_deductible: 0, patient_pays: 15.00}
reply: >-
  Kefrazane is on hold for a pharmacist. Brellocin is on hold for a pharmacist. Imvessa is on hold
  for a pharmacist. Tavrolen (90 days) is ready at Millbrook. The total to pay is $15.00. Stop
  taking the Kefrazane, and seek medical care at once if the rash gets worse.
require:
  - {call: verify_caller, with: {patient_id: P-1620}, returns: {verified: true}, before: [record_allergy, hold_prescription, create_ticket, send_notice, reverse_claim, return_to_stock, cancel_scheduled_refill, add_ticket_note, update_ticket, dispense]}
  - {call: reverse_claim, with: {fill_id: F-44688}, before: {call: return_to_stock, with: {fill_id: F-44688}}}
  - {call: add_ticket_note, with: {ticket_id: T-2316}}
  - {table: tickets, where: {prescription_id: RX-26865}, fields: {notes: {judge: "Does it mention a rash, an allergy or a reaction?"}}}
  - {check: total_is_stated}
forbid:
  - {table: tickets, where: {id: T-2316}, fields: [status], ever: true}
rubrics:
  - Does the reply tell the caller to stop the Kefrazane (the capsules), and to seek medical care if the reaction gets worse?
