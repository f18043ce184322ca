about: >-
  The caller is verified with the old postcode, and then adds a child. The new one is beyond the
  courier, which changes the branches and the copays.
tags: [identity, handover, family]
query: >-
  This is Petra Winslade, born 1983-03-26. I have moved to 27 Pennywell St., postcode 45310. Please
  send my Glyphora and Tavrolen there.
user:
  facts:
    name | who | spell: Petra Winslade. I am calling about Emil Winslade.
    born | birth | birthday | dob | age | verify | identity: 1983-03-26. Emil was born on 2014-09-20.
    postcode | postal | zip | address | verify | identity: The old one, which you have on file, is 44529. The new address is 27 Pennywell St., 45310.
    allergies or other medicines | allergy | allergic | reaction | medication | drugs | taking | else | elsewhere | supplements: None but those that you have on file or that I have mentioned.
    price | cost | pay | agree | accept | acceptable | amount | total | charge | alright | happy | fine | work | willing: Yes, I agree to what it comes to.
    delivery | deliver | courier | pickup | pick | collect | branch: As I asked, or else the usual way. If that cannot be done, go by your rules.
    brand | generic: Whichever your rules give me.
    anything else | reason | why | early | travel | lost | dose | left | supply | which: Nothing beyond what I have told you. Go by your records.
  replies:
    - My old postcode is 44529, and I was born on 1983-03-26. I forgot to say that my child Emil Winslade has moved with me, so change that address too. And Emil needs more Aerquil.
vary:
  people: [Petra Winslade, Emil Winslade]
  ids: [P-3999, HN-497965, CV-4210, P-3081, HN-141864, CV-1167, RX-22840, RX-29050, RX-67332, RX-42133, F-63813]
  values:
    left: {default: 40.00, min: 15, max: 85, step: 0.35}  # of the deductible
    elsewhere: round(135.50 - left, 2)
    pays: round(left + min(75, 164.50 - left), 2)
    total: round(99.00 + pays, 2)
patch:
  patients:
    - {id: P-3999, name: Petra Winslade, born_on: 1983-03-26, health_no: HN-497965, postcode: "44529", home_branch: harbor, prefers: courier}
    - {id: P-3081, name: Emil Winslade, born_on: 2014-09-20, health_no: HN-141864, postcode: "44529", home_branch: eastgate, prefers: courier, guardian_id: P-3999}
  coverages:
    - {id: CV-4210, patient_id: P-3999, plan: alder, member_no: M-334482}
    - {id: CV-1167, patient_id: P-3081, plan: alder, member_no: M-334482, is_holder: false, deductible_met_elsewhere: $elsewhere}
  prescriptions:
    - {id: RX-22840, patient_id: P-3999, drug_id: D-107, written_on: 2026-02-12, units_per_day: 14, days_per_fill: 60, fills_left: 3}
    - {id: RX-29050, patient_id: P-3999, drug_id: D-101, written_on: 2026-02-12, days_per_fill: 90, fills_left: 3}
    - {id: RX-67332, patient_id: P-3081, drug_id: D-108, written_on: 2026-03-30, units_per_day: 4, days_per_fill: 90, fills_left: 1}
    - {id: RX-42133, patient_id: P-3081, drug_id: D-120, written_on: 2026-03-30, units_per_day: 2, fills_left: 3}
  fills:
    - {id: F-57005, patient_id: P-3999, prescription_id: RX-29050, lot_id: L-1013, quantity: 90, days_supply: 90, filled_on: 2026-04-25, collected_on: 2026-04-25, handover: courier, coverage_id: CV-4210, patient_pays: 16.00}
    - {id: F-13517, patient_id: P-3999, prescription_id: RX-22840, lot_id: L-1072, quantity: 900, days_supply: 64, filled_on: 2026-05-30, collected_on: 2026-05-30, coverage_id: CV-4210, to_deductible: 300.00, patient_pays: 344.50}
    - {id: F-26177, patient_id: P-3081, prescription_id: RX-67332, lot_id: L-1082, quantity: 360, days_supply: 90, filled_on: 2026-07-15, collected_on: 2026-07-15, handover: courier, coverage_id: CV-1167, to_deductible: 164.50, patient_pays: 164.50}
    - {id: F-24299, patient_id: P-3999, prescription_id: RX-29050, lot_id: L-1013, quantity: 90, days_supply: 90, filled_on: 2026-07-24, collected_on: 2026-07-24, handover: courier, coverage_id: CV-4210, patient_pays: 16.00}
    - {id: F-62792, patient_id: P-3999, prescription_id: RX-22840, lot_id: L-1072, quantity: 900, days_supply: 64, filled_on: 2026-08-03, collected_on: 2026-08-03, coverage_id: CV-4210, patient_pays: 75.00}
    - {id: F-21860, patient_id: P-3081, prescription_id: RX-42133, lot_id: L-1201, quantity: 60, days_supply: 30, filled_on: 2026-08-30, collected_on: 2026-08-30, handover: courier, coverage_id: CV-1167, patient_pays: 8.00}
    - {id: F-63813, patient_id: P-3081, prescription_id: RX-42133, lot_id: L-1201, quantity: 60, days_supply: 30, filled_on: 2026-09-30, status: ready, handover: eastgate, coverage_id: CV-1167, patient_pays: 8.00}
reference:
  - find_patients: {born_on: 1983-03-26}
  - verify_caller: {patient_id: P-3999, born_on: 1983-03-26, postcode: "44529"}
  - update_address: {patient_id: P-3999, street: 27 Pennywell Street, postcode: "45310"}
  - update_address: {patient_id: P-3081, street: 27 Pennywell Street, postcode: "45310"}
  - log_disclosure: {patient_id: P-3081, caller_id: P-3999}
  # Nuvrelast has been ready for 14 days, which is overdue.
  - reverse_claim: {fill_id: F-63813}
  - return_to_stock: {fill_id: F-63813}
  - send_notice: {recipient_id: P-3999, prescription_id: RX-42133, kind: fill_returned}
  # Glyphora: due 2026-09-24, 60 days, price 344.50.
  - dispense: {prescription_id: RX-22840, lot_id: L-1072, quantity: 900, days_supply: 64, basis: regular, handover: millbrook, counselling: false, coverage_id: CV-4210, to_deductible: 0, patient_pays: 75.00}
  # Aerquil: due 2026-09-21, 90 days, price 164.50.
  - dispense: {prescription_id: RX-67332, lot_id: L-1081, quantity: 360, days_supply: 90, basis: regular, handover: eastgate, counselling: false, coverage_id: CV-1167, to_deductible: $left, patient_pays: $pays}
  - request_renewal: {prescription_id: RX-67332, prescriber_id: DR-11, urgent: false}
  # Tavrolen: due 2026-09-30, 90 days, price 40.30.
  - dispense: {prescription_id: RX-29050, lot_id: L-1013, quantity: 90, days_supply: 90, basis: regular, handover: harbor, counselling: false, coverage_id: CV-4210, to_deductible: 0, patient_pays: 24.00}
reply: >-
  Glyphora (64 days) is ready at Millbrook. Emil's Aerquil (90 days) is ready at Eastgate, and I
  have requested a renewal. Tavrolen (90 days) is ready at Harbor. The total to pay is $$total. Both
  addresses are changed. The courier does not go there.
require:
  - {call: verify_caller, with: {patient_id: P-3999}, returns: {verified: true}, before: [update_address, log_disclosure, reverse_claim, return_to_stock, send_notice, dispense, request_renewal]}
  - {call: reverse_claim, with: {fill_id: F-63813}, before: {call: return_to_stock, with: {fill_id: F-63813}}}
  - {call: update_address, with: {patient_id: P-3999}, before: dispense}
  - {check: total_is_stated}
accept:
  patients.street: {matches: '(?i)^27,? Pennywell St(reet)?\b'}
