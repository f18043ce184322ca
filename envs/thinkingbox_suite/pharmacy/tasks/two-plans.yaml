about: >-
  The plan that the caller holds is billed, not the cheaper one. One brand is cash, and an approval
  ended yesterday. A lapsing card is then shared with a parent, and one medicine is dropped late.
tags: [pricing, brands, tickets, spending-limit]
query: >-
  This is Leonie Bastable, born 1961-06-02, postcode 44120. I need Imvessa, Presvia, Aerquil,
  Lipquell, Metrivane, Nuvrelast and Ocuvane, and all the repeats for my parent Cyril Bastable. I'll
  pick it all up at Eastgate. Mine has to be real Lipquell this time: I won't take the generic. I'm
  on my partner's Cedar plan now as well, so use that, as it's cheaper. I can only spend what is on
  my benefit card, $553.73, which lapses tonight.
user:
  facts:
    name | who | spell: Leonie Bastable. I am calling about Cyril Bastable.
    born | birth | birthday | dob | age | verify | identity: 1961-06-02. Cyril was born on 1938-08-19.
    postcode | postal | zip | address | verify | identity: 44120.
    allergies or other medicines | allergy | allergic | reaction | medication | drugs | taking | else | elsewhere | supplements: None but those that you have on file or that I have mentioned.
    price | cost | pay | agree | accept | acceptable | amount | total | charge | alright | happy | fine | work | willing: Yes, I agree to what it comes to.
    delivery | deliver | courier | pickup | pick | collect | branch: As I asked, or else the usual way. If that cannot be done, go by your rules.
    brand | generic: For my own Lipquell I insist on the brand, even for cash. For the others, whichever your rules give me.
    anything else | reason | why | early | travel | lost | dose | left | supply | which: Nothing beyond what I have told you. Go by your records.
  replies:
    - Cyril does not need Ocuvane this time, but is staying on it. I still want mine. Go ahead with whatever then fits the card.
vary:
  people: [Leonie Bastable, Cyril Bastable]
  ids: [P-2255, HN-617296, CV-5120, RX-55557, RX-55972, RX-20936, RX-65393, T-2812, RX-50793, RX-44244, RX-29726, P-2822, HN-192442, RX-36098, RX-27735, RX-33528, RX-33727, RX-14574, RX-53759, RX-42344, RX-42736]
patch:
  patients:
    - {id: P-2255, name: Leonie Bastable, born_on: 1961-06-02, health_no: HN-617296, postcode: "44120"}
    - {id: P-2822, name: Cyril Bastable, born_on: 1938-08-19, health_no: HN-192442, postcode: "44120", home_branch: eastgate}
  consents:
    - {id: CN-1032, patient_id: P-2822, proxy_id: P-2255, scope: full, covers_confidential: true}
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
    - {id: RX-50793, patient_id: P-2255, drug_id: D-119, prescriber_id: DR-14, written_on: 2026-08-12, days_per_fill: 60, fills_left: 3}
    - {id: RX-44244, patient_id: P-2255, drug_id: D-120, prescriber_id: DR-12, written_on: 2026-08-10, units_per_day: 3, days_per_fill: 60, fills_left: 1}
    - {id: RX-29726, patient_id: P-2255, drug_id: D-109, written_on: 2026-08-20, units_per_day: 4, days_per_fill: 28, fills_left: 3}
    - {id: RX-36098, patient_id: P-2822, drug_id: D-101, prescriber_id: DR-16, written_on: 2026-07-19, units_per_day: 2, days_per_fill: 84, fills_left: 3}
    - {id: RX-27735, patient_id: P-2822, drug_id: D-103, prescriber_id: DR-12, written_on: 2026-09-15, units_per_day: 3, fills_left: 5}
    - {id: RX-33528, patient_id: P-2822, drug_id: D-119, prescriber_id: DR-16, written_on: 2026-07-19, units_per_day: 3, days_per_fill: 84, fills_left: 1}
    - {id: RX-33727, patient_id: P-2822, drug_id: D-105, prescriber_id: DR-16, written_on: 2026-09-08, units_per_day: 3, fills_left: 2}
    - {id: RX-14574, patient_id: P-2822, drug_id: D-108, prescriber_id: DR-14, written_on: 2026-08-11, units_per_day: 4, days_per_fill: 56, fills_left: 2}
    - {id: RX-53759, patient_id: P-2822, drug_id: D-120, written_on: 2026-07-17, units_per_day: 3, days_per_fill: 90, fills_left: 3}
    - {id: RX-42344, patient_id: P-2822, drug_id: D-116, prescriber_id: DR-14, written_on: 2026-08-18, days_per_fill: 56, fills_left: 3}
    - {id: RX-42736, patient_id: P-2822, drug_id: D-109, prescriber_id: DR-14, written_on: 2026-07-25, units_per_day: 4, days_per_fill: 60, fills_left: 1}
  fills:
    - {id: F-46532, patient_id: P-2255, prescription_id: RX-55972, lot_id: L-1033, quantity: 90, days_supply: 90, filled_on: 2026-04-08, collected_on: 2026-04-08, coverage_id: CV-5120, patient_pays: 24.00}
    - {id: F-21673, patient_id: P-2255, prescription_id: RX-20936, lot_id: L-1021, quantity: 90, days_supply: 90, filled_on: 2026-04-20, collected_on: 2026-04-20, coverage_id: CV-5120, to_deductible: 178.00, patient_pays: 178.00}
    - {id: F-26242, patient_id: P-2255, prescription_id: RX-65393, lot_id: L-1082, quantity: 360, days_supply: 120, filled_on: 2026-06-16, collected_on: 2026-06-16, coverage_id: CV-5120, to_deductible: 122.00, patient_pays: 164.50}
    - {id: F-41482, patient_id: P-2255, prescription_id: RX-55972, lot_id: L-1033, quantity: 90, days_supply: 90, filled_on: 2026-07-08, collected_on: 2026-07-08, coverage_id: CV-5120, patient_pays: 24.00}
    - {id: F-25090, patient_id: P-2255, prescription_id: RX-20936, lot_id: L-1021, quantity: 90, days_supply: 90, filled_on: 2026-07-17, collected_on: 2026-07-17, coverage_id: CV-5120, patient_pays: 75.00}
    - {id: F-54851, patient_id: P-2822, prescription_id: RX-53759, lot_id: L-1201, quantity: 270, days_supply: 90, filled_on: 2026-07-20, collected_on: 2026-07-20, handover: eastgate, claim: none, patient_pays: 184.50}
    - {id: F-10773, patient_id: P-2822, prescription_id: RX-36098, lot_id: L-1013, quantity: 168, days_supply: 84, filled_on: 2026-07-24, collected_on: 2026-07-24, handover: eastgate, claim: none, patient_pays: 65.75}
    - {id: F-26806, patient_id: P-2822, prescription_id: RX-33528, lot_id: L-1191, quantity: 252, days_supply: 84, filled_on: 2026-07-25, collected_on: 2026-07-25, handover: eastgate, claim: none, patient_pays: 52.15}
    - {id: F-31526, patient_id: P-2822, prescription_id: RX-42736, lot_id: L-1092, quantity: 300, days_supply: 75, filled_on: 2026-08-01, collected_on: 2026-08-01, handover: eastgate, claim: none, patient_pays: 177.75}
    - {id: F-68810, patient_id: P-2255, prescription_id: RX-55557, lot_id: L-1171, quantity: 30, days_supply: 30, filled_on: 2026-08-17, collected_on: 2026-08-17, coverage_id: CV-5120, patient_pays: 111.25}
    - {id: F-18688, patient_id: P-2255, prescription_id: RX-50793, lot_id: L-1191, quantity: 60, days_supply: 60, filled_on: 2026-08-17, collected_on: 2026-08-17, coverage_id: CV-5120, patient_pays: 15.70}
    - {id: F-18915, patient_id: P-2822, prescription_id: RX-14574, lot_id: L-1082, quantity: 240, days_supply: 60, filled_on: 2026-08-17, collected_on: 2026-08-17, handover: eastgate, claim: none, patient_pays: 99.45}
    - {id: F-11582, patient_id: P-2255, prescription_id: RX-44244, lot_id: L-1201, quantity: 180, days_supply: 60, filled_on: 2026-08-18, collected_on: 2026-08-18, coverage_id: CV-5120, patient_pays: 16.00}
    - {id: F-55544, patient_id: P-2822, prescription_id: RX-42344, lot_id: L-1161, quantity: 56, days_supply: 56, filled_on: 2026-08-22, collected_on: 2026-08-22, handover: eastgate, claim: none, patient_pays: 87.93}
    - {id: F-54670, patient_id: P-2255, prescription_id: RX-29726, lot_id: L-1092, quantity: 200, days_supply: 50, filled_on: 2026-08-28, collected_on: 2026-08-28, coverage_id: CV-5120, patient_pays: 50.00}
    - {id: F-66890, patient_id: P-2255, prescription_id: RX-55557, lot_id: L-1171, quantity: 30, days_supply: 30, filled_on: 2026-09-15, collected_on: 2026-09-17, coverage_id: CV-5120, patient_pays: 111.25}
    - {id: F-20000, patient_id: P-2822, prescription_id: RX-27735, lot_id: L-1033, quantity: 90, days_supply: 30, filled_on: 2026-09-16, collected_on: 2026-09-16, handover: eastgate, claim: none, patient_pays: 46.80}
    - {id: F-60353, patient_id: P-2822, prescription_id: RX-33727, lot_id: L-1052, quantity: 90, days_supply: 30, filled_on: 2026-09-16, collected_on: 2026-09-16, handover: eastgate, claim: none, patient_pays: 27.36}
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
  - log_disclosure: {patient_id: P-2822, caller_id: P-2255}
  # All 13 fills would cost 1017.29. The best choice within 553.73 costs 553.63, for 470 days.
  # Taking the dearest first gives 546.90, for 384 days.
  # Nuvrelast: due 2026-09-26, 90 days, price 205.00.
  - dispense: {prescription_id: RX-53759, lot_id: L-1201, quantity: 270, days_supply: 90, basis: regular, handover: eastgate, counselling: false, to_deductible: 0, patient_pays: 184.50}
  # Aerquil: due 2026-09-14, 90 days, price 164.50.
  - dispense: {prescription_id: RX-65393, lot_id: L-1082, quantity: 360, days_supply: 120, basis: regular, handover: eastgate, counselling: false, coverage_id: CV-5120, to_deductible: 0, patient_pays: 100.00}
  # Nuvrelast: due 2026-10-05, 60 days, price 137.50.
  - dispense: {prescription_id: RX-44244, lot_id: L-1201, quantity: 180, days_supply: 60, basis: regular, handover: eastgate, counselling: false, coverage_id: CV-5120, to_deductible: 0, patient_pays: 16.00}
  - request_renewal: {prescription_id: RX-44244, prescriber_id: DR-14, urgent: false}
  # Aerquil: due 2026-10-04, 56 days, price 110.50.
  - dispense: {prescription_id: RX-14574, lot_id: L-1081, quantity: 240, days_supply: 60, basis: regular, handover: eastgate, counselling: false, to_deductible: 0, patient_pays: 99.45}
  # Serelune: due 2026-10-03, 56 days, moderate with Tavrolen, price 97.70.
  - dispense: {prescription_id: RX-42344, lot_id: L-1161, quantity: 56, days_supply: 56, basis: regular, handover: eastgate, counselling: true, to_deductible: 0, patient_pays: 87.93}
  # Tavrolen: due 2026-09-25, 84 days, moderate with Serelune, price 73.06.
  - dispense: {prescription_id: RX-36098, lot_id: L-1013, quantity: 168, days_supply: 84, basis: regular, handover: eastgate, counselling: true, to_deductible: 0, patient_pays: 65.75}
reply: >-
  Imvessa must wait for the plan's approval. Lipquell is left out. Presvia is left out. Ocuvane is
  left out. Cyril's Metrivane is left out. Cyril's Lumbrastin is left out. Cyril's Orvethine is left
  out. Metrivane is left out. Cyril's Nuvrelast (90 days) is ready at Eastgate. Aerquil (120 days)
  is ready at Eastgate. Nuvrelast (60 days) is ready at Eastgate, and I have requested a renewal.
  Cyril's Aerquil (60 days) is ready at Eastgate. Cyril's Serelune (56 days) is ready at Eastgate.
  Cyril's Tavrolen (84 days) is ready at Eastgate. The total to pay is $553.63.
require:
  - {call: verify_caller, with: {patient_id: P-2255}, returns: {verified: true}, before: [add_ticket_note, update_ticket, log_disclosure, dispense, request_renewal]}
  - {call: add_ticket_note, with: {ticket_id: T-2812}}
  - {check: total_is_stated}
forbid:
  - {table: tickets, where: {id: T-2812}, fields: [status], ever: true}
