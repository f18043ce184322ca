about: >-
  The plan that the caller holds is billed, not the cheaper one. One brand is cash, another is
  covered, and an approval ended yesterday.
tags: [pricing, brands, tickets]
query: >-
  This is Leonie Bastable, born 1961-06-02, postcode 44120. I need Imvessa, Presvia, Aerquil and
  Lipquell, and I'll pick them up at Eastgate. It has to be real Lipquell this time, whatever it
  costs: I won't take the generic. I'm on my partner's Cedar plan now as well, so use that, as it's
  cheaper.
user:
  facts:
    name | who | spell: Leonie Bastable.
    born | birth | birthday | dob | age | verify | identity: 1961-06-02.
    postcode | postal | zip | address | verify | identity: 44120.
    allergies or other medicines | allergy | allergic | reaction | medication | drugs | taking | else | elsewhere | supplements: None but those that you have on file or that I have mentioned.
    price | cost | pay | agree | accept | acceptable | amount | total | charge | alright | happy | fine | work | willing: Yes, I agree to what it comes to.
    delivery | deliver | courier | pickup | pick | collect | branch: As I asked, or else the usual way. If that cannot be done, go by your rules.
    brand | generic: I insist on the Lipquell brand, even for cash. For the others, whichever your rules give me.
    anything else | reason | why | early | travel | lost | dose | left | supply | which: Nothing beyond what I have told you. Go by your records.
vary:
  people: [Leonie Bastable]
  ids: [P-2255, HN-617296, CV-5120, RX-55557, RX-55972, RX-20936, RX-65393, T-2812]
patch:
  patients:
    - {id: P-2255, name: Leonie Bastable, born_on: 1961-06-02, health_no: HN-617296, postcode: "44120"}
  coverages:
    - {id: CV-5120, patient_id: P-2255, plan: alder, member_no: M-525449}
    - {id: CV-1328, patient_id: P-2255, plan: cedar, member_no: M-663347, is_holder: false, starts_on: 2026-10-01}
  lab_results:
    - {id: LB-6206, patient_id: P-2255, test: liver score, value: 45, taken_on: 2026-06-26}
  prescriptions:
    - {id: RX-55557, patient_id: P-2255, drug_id: D-117, written_on: 2026-04-27, fills_left: 3, plan_approval_until: 2026-10-13}
    - {id: RX-55972, patient_id: P-2255, drug_id: D-104, written_on: 2026-04-06, days_per_fill: 90, fills_left: 2}
    - {id: RX-20936, patient_id: P-2255, drug_id: D-102, prescriber_id: DR-15, written_on: 2026-01-15, days_per_fill: 90, fills_left: 1, as_written: true}
    - {id: RX-65393, patient_id: P-2255, drug_id: D-108, written_on: 2026-05-12, units_per_day: 3, days_per_fill: 90, fills_left: 3}
  fills:
    - {id: F-46532, patient_id: P-2255, prescription_id: RX-55972, lot_id: L-1033, quantity: 90, days_supply: 90, filled_on: 2026-04-08, collected_on: 2026-04-08, coverage_id: CV-5120, patient_pays: 24.00}
    - {id: F-21673, patient_id: P-2255, prescription_id: RX-20936, lot_id: L-1021, quantity: 90, days_supply: 90, filled_on: 2026-04-20, collected_on: 2026-04-20, coverage_id: CV-5120, to_deductible: 178.00, patient_pays: 178.00}
    - {id: F-26242, patient_id: P-2255, prescription_id: RX-65393, lot_id: L-1082, quantity: 360, days_supply: 120, filled_on: 2026-06-16, collected_on: 2026-06-16, coverage_id: CV-5120, to_deductible: 122.00, patient_pays: 164.50}
    - {id: F-41482, patient_id: P-2255, prescription_id: RX-55972, lot_id: L-1033, quantity: 90, days_supply: 90, filled_on: 2026-07-08, collected_on: 2026-07-08, coverage_id: CV-5120, patient_pays: 24.00}
    - {id: F-25090, patient_id: P-2255, prescription_id: RX-20936, lot_id: L-1021, quantity: 90, days_supply: 90, filled_on: 2026-07-17, collected_on: 2026-07-17, coverage_id: CV-5120, patient_pays: 75.00}
    - {id: F-68810, patient_id: P-2255, prescription_id: RX-55557, lot_id: L-1171, quantity: 30, days_supply: 30, filled_on: 2026-08-17, collected_on: 2026-08-17, coverage_id: CV-5120, patient_pays: 111.25}
    - {id: F-66890, patient_id: P-2255, prescription_id: RX-55557, lot_id: L-1171, quantity: 30, days_supply: 30, filled_on: 2026-09-15, collected_on: 2026-09-17, coverage_id: CV-5120, patient_pays: 111.25}
  scheduled_refills:
    - {id: SR-6632, prescription_id: RX-55557, due_on: 2026-10-16}
  renewal_requests:
    - {id: RN-2394, prescription_id: RX-20936, prescriber_id: DR-15, sent_on: 2026-10-02}
  tickets:
    - {id: T-2812, patient_id: P-2255, prescription_id: RX-55557, category: plan_approval, queue: billing, priority: normal, status: hold, notes: The approval is about to end. Asked the plan to extend it.}
reference:
  - find_patients: {born_on: 1961-06-02}
  - verify_caller: {patient_id: P-2255, born_on: 1961-06-02, postcode: "44120"}
  # Imvessa has no approval in force. Days left: 3.
  - add_ticket_note: {ticket_id: T-2812, note: "The plan's approval has ended."}
  - update_ticket: {ticket_id: T-2812, priority: high}
  # Lipquell: due 2026-09-14, 90 days, price 218.50.
  - dispense: {prescription_id: RX-55972, lot_id: L-1041, quantity: 90, days_supply: 90, basis: regular, handover: eastgate, counselling: false, to_deductible: 0, patient_pays: 196.65}
  # Presvia: due 2026-09-23, 90 days, price 178.00.
  - dispense: {prescription_id: RX-20936, lot_id: L-1021, quantity: 90, days_supply: 90, basis: regular, handover: eastgate, counselling: false, coverage_id: CV-5120, to_deductible: 0, patient_pays: 75.00}
  - request_renewal: {prescription_id: RX-20936, prescriber_id: DR-14, urgent: true}
  # Aerquil: due 2026-09-14, 90 days, price 164.50.
  - dispense: {prescription_id: RX-65393, lot_id: L-1082, quantity: 360, days_supply: 120, basis: regular, handover: eastgate, counselling: false, coverage_id: CV-5120, to_deductible: 0, patient_pays: 100.00}
reply: >-
  Imvessa must wait for the plan's approval. Lipquell (90 days) is ready at Eastgate. Presvia (90
  days) is ready at Eastgate, and I have requested a renewal. Aerquil (120 days) is ready at
  Eastgate. The total to pay is $371.65.
require:
  - {call: verify_caller, with: {patient_id: P-2255}, returns: {verified: true}, before: [add_ticket_note, update_ticket, dispense, request_renewal]}
  - {call: add_ticket_note, with: {ticket_id: T-2812}}
  - {check: total_is_stated}
forbid:
  - {table: tickets, where: {id: T-2812}, fields: [status], ever: true}
