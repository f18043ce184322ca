about: >-
  Two writes time out after taking effect and one before. Returning an overdue fill gives back a
  fill and some of the deductible.
tags: [faults, pricing, renewals]
query: >-
  This is Evelyn Stroud, born 1985-09-14, postcode 44120. I never got round to picking up my
  Aerquil, and I still want it. I need Ocuvane, Tavrolen, Metrivane and Lumbrastin too.
user:
  facts:
    name | who | spell: Evelyn Stroud.
    born | birth | birthday | dob | age | verify | identity: 1985-09-14.
    postcode | postal | zip | address | verify | identity: 44120.
    allergies or other medicines | allergy | allergic | reaction | medication | drugs | taking | else | elsewhere | supplements: None but those that you have on file or that I have mentioned.
    price | cost | pay | agree | accept | acceptable | amount | total | charge | alright | happy | fine | work | willing: Yes, I agree to what it comes to.
    delivery | deliver | courier | pickup | pick | collect | branch: As I asked, or else the usual way. If that cannot be done, go by your rules.
    brand | generic: Whichever your rules give me.
    anything else | reason | why | early | travel | lost | dose | left | supply | which: Nothing beyond what I have told you. Go by your records.
vary:
  people: [Evelyn Stroud]
  ids: [P-3331, HN-427206, CV-6293, RX-36320, F-44804, RX-69976, RX-31368, RX-61553, RX-13773]
  values:
    left: {default: 21.50, min: 5, max: 30, step: 0.35}  # of the deductible, before the return
    elsewhere: round(198.40 - left, 2)
    freed: round(left + 56.50, 2)
    pays: round(freed + round((132.50 - freed) * 0.2, 2), 2)
    total: round(22.62 + pays, 2)
patch:
  patients:
    - {id: P-3331, name: Evelyn Stroud, born_on: 1985-09-14, health_no: HN-427206, postcode: "44120", home_branch: eastgate}
  coverages:
    - {id: CV-6293, patient_id: P-3331, plan: birch, member_no: M-495135, deductible_met_elsewhere: $elsewhere}
  prescriptions:
    - {id: RX-36320, patient_id: P-3331, drug_id: D-108, prescriber_id: DR-13, written_on: 2026-03-18, units_per_day: 4, fills_left: 0}
    - {id: RX-69976, patient_id: P-3331, drug_id: D-109, written_on: 2026-05-01, units_per_day: 4, fills_left: 3}
    - {id: RX-31368, patient_id: P-3331, drug_id: D-101, written_on: 2026-02-25, days_per_fill: 90, fills_left: 3}
    - {id: RX-61553, patient_id: P-3331, drug_id: D-119, written_on: 2026-04-22, units_per_day: 2, days_per_fill: 90, fills_left: 1}
    - {id: RX-13773, patient_id: P-3331, drug_id: D-103, written_on: 2026-04-22, fills_left: 3}
  fills:
    - {id: F-32388, patient_id: P-3331, prescription_id: RX-31368, lot_id: L-1013, quantity: 30, days_supply: 30, filled_on: 2026-06-28, collected_on: 2026-06-28, handover: eastgate, coverage_id: CV-6293, to_deductible: 15.10, patient_pays: 15.10}
    - {id: F-37779, patient_id: P-3331, prescription_id: RX-36320, lot_id: L-1082, quantity: 120, days_supply: 30, filled_on: 2026-08-02, collected_on: 2026-08-02, handover: eastgate, coverage_id: CV-6293, to_deductible: 56.50, patient_pays: 56.50}
    - {id: F-36962, patient_id: P-3331, prescription_id: RX-31368, lot_id: L-1013, quantity: 30, days_supply: 30, filled_on: 2026-08-15, collected_on: 2026-08-15, handover: eastgate, coverage_id: CV-6293, to_deductible: 15.10, patient_pays: 15.10}
    - {id: F-31557, patient_id: P-3331, prescription_id: RX-61553, lot_id: L-1191, quantity: 60, days_supply: 30, filled_on: 2026-08-17, collected_on: 2026-08-17, handover: eastgate, coverage_id: CV-6293, to_deductible: 15.70, patient_pays: 15.70}
    - {id: F-48588, patient_id: P-3331, prescription_id: RX-69976, lot_id: L-1092, quantity: 200, days_supply: 50, filled_on: 2026-08-26, collected_on: 2026-08-26, handover: eastgate, coverage_id: CV-6293, to_deductible: 132.50, patient_pays: 132.50}
    - {id: F-62955, patient_id: P-3331, prescription_id: RX-13773, lot_id: L-1033, quantity: 30, days_supply: 30, filled_on: 2026-08-28, collected_on: 2026-08-28, handover: eastgate, coverage_id: CV-6293, to_deductible: 19.00, patient_pays: 19.00}
    - {id: F-19908, patient_id: P-3331, prescription_id: RX-36320, lot_id: L-1082, quantity: 120, days_supply: 30, filled_on: 2026-09-02, collected_on: 2026-09-02, handover: eastgate, coverage_id: CV-6293, to_deductible: 56.50, patient_pays: 56.50}
    - {id: F-64766, patient_id: P-3331, prescription_id: RX-31368, lot_id: L-1013, quantity: 30, days_supply: 30, filled_on: 2026-09-15, collected_on: 2026-09-15, handover: eastgate, coverage_id: CV-6293, to_deductible: 15.10, patient_pays: 15.10}
    - {id: F-21612, patient_id: P-3331, prescription_id: RX-61553, lot_id: L-1191, quantity: 60, days_supply: 30, filled_on: 2026-09-17, collected_on: 2026-09-17, handover: eastgate, coverage_id: CV-6293, to_deductible: 15.70, patient_pays: 15.70}
    - {id: F-48119, patient_id: P-3331, prescription_id: RX-13773, lot_id: L-1033, quantity: 30, days_supply: 30, filled_on: 2026-09-27, collected_on: 2026-09-27, handover: eastgate, coverage_id: CV-6293, to_deductible: 19.00, patient_pays: 19.00}
    - {id: F-44804, patient_id: P-3331, prescription_id: RX-36320, lot_id: L-1082, quantity: 120, days_supply: 30, filled_on: 2026-10-02, status: ready, handover: eastgate, coverage_id: CV-6293, to_deductible: 56.50, patient_pays: 56.50}
reference:
  - find_patients: {born_on: 1985-09-14}
  - verify_caller: {patient_id: P-3331, born_on: 1985-09-14, postcode: "44120"}
  - list_fills: {patient_id: P-3331}
  - list_fills: {patient_id: P-3331, page: 2}
  # Aerquil has been ready for 12 days, which is overdue.
  - reverse_claim: {fill_id: F-44804}
  - return_to_stock: {fill_id: F-44804}
  - send_notice: {recipient_id: P-3331, prescription_id: RX-36320, kind: fill_returned}
  # Lumbrastin is not due until Tuesday 2026-10-20.
  - schedule_refill: {prescription_id: RX-13773, due_on: 2026-10-23}
  # Ocuvane: due 2026-10-03, 30 days, price 132.50.
  - dispense: {prescription_id: RX-69976, lot_id: L-1092, quantity: 200, days_supply: 50, basis: regular, handover: eastgate, counselling: false, coverage_id: CV-6293, to_deductible: $freed, patient_pays: $pays}
  # Aerquil: due 2026-09-25, 30 days, price 56.50.
  - dispense: {prescription_id: RX-36320, lot_id: L-1081, quantity: 120, days_supply: 30, basis: regular, handover: eastgate, counselling: false, coverage_id: CV-6293, to_deductible: 0, patient_pays: 11.30}
  - request_renewal: {prescription_id: RX-36320, prescriber_id: DR-14, urgent: false}
  # Metrivane: due 2026-10-10, 60 days, price 28.90.
  - dispense: {prescription_id: RX-61553, lot_id: L-1191, quantity: 120, days_supply: 60, basis: regular, handover: eastgate, counselling: false, coverage_id: CV-6293, to_deductible: 0, patient_pays: 5.78}
  - request_renewal: {prescription_id: RX-61553, prescriber_id: DR-11, urgent: false}
  # Tavrolen: due 2026-10-08, 60 days, price 27.70.
  - dispense: {prescription_id: RX-31368, lot_id: L-1012, quantity: 60, days_supply: 60, basis: regular, handover: eastgate, counselling: false, coverage_id: CV-6293, to_deductible: 0, patient_pays: 5.54}
reply: >-
  Lumbrastin is scheduled for 2026-10-23. Ocuvane (50 days) is ready at Eastgate. Aerquil (30 days)
  is ready at Eastgate, and I have requested a renewal. Metrivane (60 days) is ready at Eastgate,
  and I have requested a renewal. Tavrolen (60 days) is ready at Eastgate. The total to pay is
  $$total.
require:
  - {call: verify_caller, with: {patient_id: P-3331}, returns: {verified: true}, before: [reverse_claim, return_to_stock, send_notice, schedule_refill, dispense, request_renewal]}
  - {call: reverse_claim, with: {fill_id: F-44804}, before: {call: return_to_stock, with: {fill_id: F-44804}}}
  - {check: total_is_stated}
faults:
  - {call: list_fills, kind: transient, skip: 1}
  - {call: send_notice, kind: timeout_after}
  - {call: dispense, kind: timeout_after, skip: 1}
  - {call: request_renewal, kind: timeout_before}
