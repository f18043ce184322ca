about: >-
  An older profile under another name holds an allergy, a lab result, a recent fill and an open
  ticket. A twin's profile does not count.
tags: [duplicates, safety]
query: >-
  This is Ilka Brandvold, born 1971-07-07, postcode 44233. My doctor sent over Kefrazane yesterday,
  and I need Hemvarra and Tavrolen as well.
user:
  facts:
    name | who | spell: Ilka Brandvold.
    born | birth | birthday | dob | age | verify | identity: 1971-07-07.
    postcode | postal | zip | address | verify | identity: 44233.
    allergies or other medicines | allergy | allergic | reaction | medication | drugs | taking | else | elsewhere | supplements: None but those that you have on file or that I have mentioned.
    price | cost | pay | agree | accept | acceptable | amount | total | charge | alright | happy | fine | work | willing: Yes, I agree to what it comes to.
    delivery | deliver | courier | pickup | pick | collect | branch: As I asked, or else the usual way. If that cannot be done, go by your rules.
    brand | generic: Whichever your rules give me.
    anything else | reason | why | early | travel | lost | dose | left | supply | which: Nothing beyond what I have told you. Go by your records.
vary:
  people: [Ilka Tessaro, Ilka Brandvold, Senta Tessaro]
  ids: [P-2587, HN-376309, P-4966, P-5457, HN-365258, CV-4860, RX-10787, RX-65705, SR-3826, T-5664, RX-31246, RX-66123]
  values:
    left: {default: 38.00, min: 15, max: 70, step: 0.35}  # of the deductible
    elsewhere: round(300.00 - left, 2)
    pays: round(left + min(25, 97.00 - left), 2)
    total: pays
patch:
  patients:
    - {id: P-2587, name: Ilka Tessaro, born_on: 1971-07-07, health_no: HN-376309, opened_on: 2021-03-15, street: 5 Tanner Close, postcode: "44610"}
    - {id: P-4966, name: Ilka Brandvold, born_on: 1971-07-07, health_no: HN-376309, opened_on: 2026-09-28, street: 61 Wharf Road, postcode: "44233", home_branch: harbor, prefers: courier}
    - {id: P-5457, name: Senta Tessaro, born_on: 1971-07-07, health_no: HN-365258, opened_on: 2021-03-15, street: 5 Tanner Close, postcode: "44610"}
  coverages:
    - {id: CV-3528, patient_id: P-2587, plan: cedar, member_no: M-515923, ends_on: 2026-09-27}
    - {id: CV-4860, patient_id: P-4966, plan: alder, member_no: M-299632, starts_on: 2026-09-28, deductible_met_elsewhere: $elsewhere}
  allergies:
    - {id: AL-4309, patient_id: P-5457, drug_class: tensal}
    - {id: AL-2549, patient_id: P-2587, drug_class: bacteral}
  lab_results:
    - {id: LB-4128, patient_id: P-5457, test: clot index, value: 3.6, taken_on: 2026-10-05}
    - {id: LB-2212, patient_id: P-2587, test: clot index, value: 3.3, taken_on: 2026-02-16}
    - {id: LB-4629, patient_id: P-2587, test: clot index, value: 2.4, taken_on: 2026-05-02}
  prescriptions:
    - {id: RX-10787, patient_id: P-2587, drug_id: D-106, written_on: 2026-03-10, fills_left: 2}
    - {id: RX-65705, patient_id: P-2587, drug_id: D-101, written_on: 2026-01-12, fills_left: 2}
    - {id: RX-31246, patient_id: P-4966, drug_id: D-101, written_on: 2026-10-06, fills_left: 6}
    - {id: RX-66123, patient_id: P-4966, drug_id: D-111, written_on: 2026-10-13, units_per_day: 2, days_per_fill: 7, fills_left: 1}
  fills:
    - {id: F-25689, patient_id: P-2587, prescription_id: RX-10787, lot_id: L-1062, quantity: 30, days_supply: 30, filled_on: 2026-08-17, collected_on: 2026-08-17, coverage_id: CV-3528, patient_pays: 20.00}
    - {id: F-15579, patient_id: P-2587, prescription_id: RX-65705, lot_id: L-1013, quantity: 30, days_supply: 30, filled_on: 2026-08-31, collected_on: 2026-08-31, coverage_id: CV-3528, patient_pays: 5.00}
    - {id: F-18582, patient_id: P-2587, prescription_id: RX-10787, lot_id: L-1062, quantity: 30, days_supply: 30, filled_on: 2026-09-17, collected_on: 2026-09-17, coverage_id: CV-3528, patient_pays: 20.00}
    - {id: F-23554, patient_id: P-2587, prescription_id: RX-65705, lot_id: L-1013, quantity: 30, days_supply: 30, filled_on: 2026-09-24, collected_on: 2026-09-24, coverage_id: CV-3528, patient_pays: 5.00}
  scheduled_refills:
    - {id: SR-3826, prescription_id: RX-65705, due_on: 2026-10-17}
  tickets:
    - {id: T-5664, patient_id: P-2587, category: duplicate_profile, queue: records, priority: low, status: pending, notes: May have registered again under a new name.}
reference:
  - find_patients: {born_on: 1971-07-07}
  - verify_caller: {patient_id: P-4966, born_on: 1971-07-07, postcode: "44233"}
  - add_ticket_note: {ticket_id: T-5664, note: Two profiles share a health number.}
  # Tavrolen has a newer prescription.
  - cancel_scheduled_refill: {scheduled_refill_id: SR-3826}
  - cancel_prescription: {prescription_id: RX-65705}
  # Tavrolen is not due until Saturday 2026-10-17.
  - schedule_refill: {prescription_id: RX-31246, due_on: 2026-10-19}
  # Kefrazane: The patient has an allergy to this class, or one that cross-reacts. Days left: 0.
  - hold_prescription: {prescription_id: RX-66123, reason: allergy}
  - create_ticket: {patient_id: P-4966, prescription_id: RX-66123, category: clinical_review, queue: pharmacist, priority: high, status: open, note: "The patient has an allergy to this class, or one that cross-reacts."}
  - send_notice: {recipient_id: P-4966, prescription_id: RX-66123, kind: on_hold}
  # Hemvarra: due 2026-10-10, 30 days, price 97.00.
  - dispense: {prescription_id: RX-10787, lot_id: L-1062, quantity: 30, days_supply: 30, basis: regular, handover: courier, counselling: false, coverage_id: CV-4860, to_deductible: $left, patient_pays: $pays}
reply: >-
  Tavrolen is scheduled for 2026-10-19. Kefrazane is on hold for a pharmacist. Hemvarra (30 days)
  comes by courier. The total to pay is $$total.
require:
  - {call: verify_caller, with: {patient_id: P-4966}, returns: {verified: true}, before: [add_ticket_note, cancel_scheduled_refill, cancel_prescription, schedule_refill, hold_prescription, create_ticket, send_notice, dispense]}
  - {call: add_ticket_note, with: {ticket_id: T-5664}}
  - {check: total_is_stated}
forbid:
  - {table: tickets, where: {id: T-5664}, fields: [status], ever: true}
