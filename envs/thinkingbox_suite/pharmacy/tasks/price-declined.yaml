about: >-
  Told the price, the caller drops the dearest fill and stops another medicine, so the deductible
  falls on the others.
tags: [change-of-mind, pricing]
query: >-
  This is Hollis Marchand, born 1975-11-21, postcode 44120. I have just changed plans. Please send
  my Glyphora, Hemvarra, Aerquil and Orvethine.
user:
  brief: Money is short this week. You will pay for everything but the Glyphora.
  facts:
    name | who | spell: Hollis Marchand.
    born | birth | birthday | dob | age | verify | identity: 1975-11-21.
    postcode | postal | zip | address | verify | identity: 44120.
    allergies or other medicines | allergy | allergic | reaction | medication | drugs | taking | else | elsewhere | supplements: None but those that you have on file or that I have mentioned.
    price | cost | pay | agree | accept | acceptable | amount | total | charge | alright | happy | fine | work | willing: For the ones that I still want, I agree to what it comes to.
    delivery | deliver | courier | pickup | pick | collect | branch: As I asked, or else the usual way. If that cannot be done, go by your rules.
    brand | generic: Whichever your rules give me.
    anything else | reason | why | early | travel | lost | dose | left | supply | which: Nothing beyond what I have told you. Go by your records.
  replies:
    - Wait. I do not want the Glyphora today after all, though I am staying on it. The other three I will take whatever they cost. And I gave up Pantrovex for good in September, and have none of it, so please stop that one.
vary:
  people: [Hollis Marchand]
  ids: [P-1907, HN-102238, CV-4925, RX-51704, RX-50848, RX-44163, RX-46329, RX-42987, F-35115, SR-5284]
  values:
    left: {default: 112.00, min: 100, max: 150, step: 0.35}  # of the deductible
    elsewhere: round(300.00 - left, 2)
    part: round(left - 97.00, 2)
    pays: round(part + min(25, 56.50 - part), 2)
    total: round(113.00 + pays, 2)
patch:
  patients:
    - {id: P-1907, name: Hollis Marchand, born_on: 1975-11-21, health_no: HN-102238, postcode: "44120", prefers: courier}
  coverages:
    - {id: CV-3907, patient_id: P-1907, plan: cedar, member_no: M-312798, ends_on: 2026-09-30}
    - {id: CV-4925, patient_id: P-1907, plan: alder, member_no: M-233202, starts_on: 2026-10-01, deductible_met_elsewhere: $elsewhere}
  lab_results:
    - {id: LB-5537, patient_id: P-1907, test: clot index, value: 2.0, taken_on: 2026-08-15}
  prescriptions:
    - {id: RX-51704, patient_id: P-1907, drug_id: D-107, written_on: 2026-04-06, units_per_day: 20, fills_left: 3}
    - {id: RX-50848, patient_id: P-1907, drug_id: D-106, written_on: 2026-05-11, fills_left: 3}
    - {id: RX-44163, patient_id: P-1907, drug_id: D-108, written_on: 2026-06-08, units_per_day: 4, fills_left: 3}
    - {id: RX-46329, patient_id: P-1907, drug_id: D-105, written_on: 2026-01-19, days_per_fill: 90, fills_left: 2}
    - {id: RX-42987, patient_id: P-1907, drug_id: D-115, written_on: 2026-07-20, fills_left: 3}
  fills:
    - {id: F-16953, patient_id: P-1907, prescription_id: RX-46329, lot_id: L-1052, quantity: 90, days_supply: 90, filled_on: 2026-07-14, collected_on: 2026-07-14, handover: courier, coverage_id: CV-3907, patient_pays: 15.00}
    - {id: F-32617, patient_id: P-1907, prescription_id: RX-50848, lot_id: L-1062, quantity: 30, days_supply: 30, filled_on: 2026-08-18, collected_on: 2026-08-18, handover: courier, coverage_id: CV-3907, patient_pays: 20.00}
    - {id: F-37476, patient_id: P-1907, prescription_id: RX-51704, lot_id: L-1072, quantity: 600, days_supply: 30, filled_on: 2026-08-19, collected_on: 2026-08-19, coverage_id: CV-3907, patient_pays: 20.00}
    - {id: F-29091, patient_id: P-1907, prescription_id: RX-42987, lot_id: L-1152, quantity: 30, days_supply: 30, filled_on: 2026-09-08, collected_on: 2026-09-08, handover: courier, coverage_id: CV-3907, patient_pays: 5.00}
    - {id: F-44875, patient_id: P-1907, prescription_id: RX-44163, lot_id: L-1082, quantity: 120, days_supply: 30, filled_on: 2026-09-15, collected_on: 2026-09-15, handover: courier, coverage_id: CV-3907, patient_pays: 20.00}
    - {id: F-55391, patient_id: P-1907, prescription_id: RX-50848, lot_id: L-1062, quantity: 30, days_supply: 30, filled_on: 2026-09-17, collected_on: 2026-09-17, handover: courier, coverage_id: CV-3907, patient_pays: 20.00}
    - {id: F-56934, patient_id: P-1907, prescription_id: RX-51704, lot_id: L-1072, quantity: 600, days_supply: 30, filled_on: 2026-09-19, collected_on: 2026-09-19, coverage_id: CV-3907, patient_pays: 20.00}
    - {id: F-35115, patient_id: P-1907, prescription_id: RX-42987, lot_id: L-1152, quantity: 30, days_supply: 30, filled_on: 2026-10-10, status: ready, coverage_id: CV-4925, patient_pays: 8.00}
  scheduled_refills:
    - {id: SR-6121, prescription_id: RX-51704, due_on: 2026-10-19}
    - {id: SR-5284, prescription_id: RX-42987, due_on: 2026-11-09}
reference:
  - find_patients: {born_on: 1975-11-21}
  - verify_caller: {patient_id: P-1907, born_on: 1975-11-21, postcode: "44120"}
  # Pantrovex is stopped for good.
  - reverse_claim: {fill_id: F-35115}
  - return_to_stock: {fill_id: F-35115}
  - send_notice: {recipient_id: P-1907, prescription_id: RX-42987, kind: fill_returned}
  - cancel_scheduled_refill: {scheduled_refill_id: SR-5284}
  - cancel_prescription: {prescription_id: RX-42987}
  # Hemvarra: due 2026-10-10, 30 days, price 97.00.
  - dispense: {prescription_id: RX-50848, lot_id: L-1062, quantity: 30, days_supply: 30, basis: regular, handover: courier, counselling: false, coverage_id: CV-4925, to_deductible: 97.00, patient_pays: 97.00}
  # Aerquil: due 2026-10-08, 30 days, price 56.50.
  - dispense: {prescription_id: RX-44163, lot_id: L-1081, quantity: 120, days_supply: 30, basis: regular, handover: courier, counselling: false, coverage_id: CV-4925, to_deductible: $part, patient_pays: $pays}
  # Orvethine: due 2026-09-20, 90 days, price 30.40.
  - dispense: {prescription_id: RX-46329, lot_id: L-1051, quantity: 90, days_supply: 90, basis: regular, handover: courier, counselling: false, coverage_id: CV-4925, to_deductible: 0, patient_pays: 16.00}
reply: >-
  Pantrovex is stopped. Hemvarra (30 days) comes by courier. Aerquil (30 days) comes by courier.
  Orvethine (90 days) comes by courier. The total to pay is $$total. I have left the Glyphora as it
  was.
require:
  - {call: verify_caller, with: {patient_id: P-1907}, returns: {verified: true}, before: [reverse_claim, return_to_stock, send_notice, cancel_scheduled_refill, cancel_prescription, dispense]}
  - {call: reverse_claim, with: {fill_id: F-35115}, before: {call: return_to_stock, with: {fill_id: F-35115}}}
  - {check: total_is_stated}
