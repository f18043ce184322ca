about: >-
  In January two deductibles start afresh, while a partner's cap covers a tier 3 fill. A spending
  limit makes each fill's cost depend on which others are made. The partner has an older profile.
tags: [pricing, family, controlled, duplicates, spending-limit]
now: 2027-01-06T16:00Z
query: >-
  This is Astrid Quennell, born 1978-04-17, postcode 44120. Please send my Glyphora, Hemvarra,
  Orvethine, Aerquil and Metrivane, and all the repeats for my partner Barnaby Quennell and for
  Freya Quennell. I can spend $460 at most. I met my deductible months ago, so it should only be
  copays.
user:
  facts:
    name | who | spell: Astrid Quennell. I am calling about Freya Quennell and Barnaby Quennell.
    born | birth | birthday | dob | age | verify | identity: 1978-04-17. Freya was born on 2004-05-02. Barnaby was born on 1975-08-31.
    postcode | postal | zip | address | verify | identity: 44120.
    allergies or other medicines | allergy | allergic | reaction | medication | drugs | taking | else | elsewhere | supplements: None but those that you have on file or that I have mentioned.
    price | cost | pay | agree | accept | acceptable | amount | total | charge | alright | happy | fine | work | willing: Yes, I agree to what it comes to.
    delivery | deliver | courier | pickup | pick | collect | branch: As I asked, or else the usual way. If that cannot be done, go by your rules.
    brand | generic: Whichever your rules give me.
    anything else | reason | why | early | travel | lost | dose | left | supply | which: Nothing beyond what I have told you. Go by your records.
vary:
  people: [Astrid Quennell, Barnaby Lisle, Barnaby Quennell, Freya Quennell]
  ids: [P-6075, HN-671890, CV-5902, P-1896, HN-518648, RX-37183, SR-6335, P-3563, CV-4149, RX-13826, RX-35857, F-66226, RX-51964, RX-32609, RX-64789, RX-51362, RX-60372, RX-26988, RX-39144, RX-51687, RX-51304, P-2605, HN-484785, CV-3377, RX-21153, RX-65320, RX-12881, RX-24535, RX-45295]
patch:
  patients:
    - {id: P-6075, name: Astrid Quennell, born_on: 1978-04-17, health_no: HN-671890, postcode: "44120", prefers: courier}
    - {id: P-1896, name: Barnaby Lisle, born_on: 1975-08-31, health_no: HN-518648, opened_on: 2019-04-02, street: 8 Kiln Yard, postcode: "44690"}
    - {id: P-3563, name: Barnaby Quennell, born_on: 1975-08-31, health_no: HN-518648, postcode: "44120", home_branch: harbor, prefers: courier}
    - {id: P-2605, name: Freya Quennell, born_on: 2004-05-02, health_no: HN-484785, postcode: "44120", prefers: courier}
  consents:
    - {id: CN-1949, patient_id: P-3563, proxy_id: P-6075, scope: full, covers_confidential: true}
    - {id: CN-6020, patient_id: P-2605, proxy_id: P-6075, scope: full, covers_confidential: true}
  coverages:
    - {id: CV-5902, patient_id: P-6075, plan: alder, member_no: M-261942}
    - {id: CV-4149, patient_id: P-3563, plan: cedar, member_no: M-105208}
    - {id: CV-3377, patient_id: P-2605, plan: alder, member_no: M-403164}
  lab_results:
    - {id: LB-2513, patient_id: P-6075, test: clot index, value: 3.0, taken_on: 2026-07-15}
    - {id: LB-2370, patient_id: P-3563, test: liver score, value: 19, taken_on: 2026-11-07}
  prescriptions:
    - {id: RX-37183, patient_id: P-1896, drug_id: D-102, written_on: 2026-02-03, fills_left: 2}
    - {id: RX-13826, patient_id: P-6075, drug_id: D-107, written_on: 2026-06-15, units_per_day: 18, fills_left: 3}
    - {id: RX-35857, patient_id: P-6075, drug_id: D-106, written_on: 2026-06-15, fills_left: 3}
    - {id: RX-51964, patient_id: P-6075, drug_id: D-105, written_on: 2026-06-15, days_per_fill: 90, fills_left: 3}
    - {id: RX-32609, patient_id: P-6075, drug_id: D-109, written_on: 2026-09-01, units_per_day: 2, fills_left: 3}
    - {id: RX-64789, patient_id: P-3563, drug_id: D-117, written_on: 2026-07-08, fills_left: 3, plan_approval_until: 2027-01-06}
    - {id: RX-51362, patient_id: P-3563, drug_id: D-116, written_on: 2026-07-08, fills_left: 1}
    - {id: RX-60372, patient_id: P-3563, drug_id: D-101, written_on: 2026-07-08, days_per_fill: 90, fills_left: 3}
    - {id: RX-26988, patient_id: P-3563, drug_id: D-113, written_on: 2026-11-09, days_per_fill: 60, fills_left: 1}
    - {id: RX-39144, patient_id: P-3563, drug_id: D-119, written_on: 2026-07-08, units_per_day: 2, fills_left: 3}
    - {id: RX-51687, patient_id: P-6075, drug_id: D-108, prescriber_id: DR-14, written_on: 2026-11-08, units_per_day: 6, days_per_fill: 60, fills_left: 3}
    - {id: RX-51304, patient_id: P-6075, drug_id: D-119, prescriber_id: DR-14, written_on: 2026-12-05, units_per_day: 2, days_per_fill: 28, fills_left: 4}
    - {id: RX-21153, patient_id: P-2605, drug_id: D-108, prescriber_id: DR-12, written_on: 2026-12-02, units_per_day: 8, days_per_fill: 28, fills_left: 1}
    - {id: RX-65320, patient_id: P-2605, drug_id: D-116, written_on: 2026-11-09, days_per_fill: 56, fills_left: 3}
    - {id: RX-12881, patient_id: P-2605, drug_id: D-120, prescriber_id: DR-12, written_on: 2026-12-04, units_per_day: 3, fills_left: 4}
    - {id: RX-24535, patient_id: P-2605, drug_id: D-109, prescriber_id: DR-16, written_on: 2026-09-30, units_per_day: 4, days_per_fill: 90, fills_left: 3}
    - {id: RX-45295, patient_id: P-2605, drug_id: D-115, prescriber_id: DR-16, written_on: 2026-10-12, units_per_day: 3, days_per_fill: 84, fills_left: 5}
  fills:
    - {id: F-22667, patient_id: P-1896, prescription_id: RX-37183, lot_id: L-1013, quantity: 30, days_supply: 30, filled_on: 2026-02-04, collected_on: 2026-02-04, claim: none, patient_pays: 15.10}
    - {id: F-10404, patient_id: P-2605, prescription_id: RX-24535, lot_id: L-1092, quantity: 400, days_supply: 100, filled_on: 2026-10-01, collected_on: 2026-10-01, handover: courier, coverage_id: CV-3377, to_deductible: 262.50, patient_pays: 262.50}
    - {id: F-50086, patient_id: P-3563, prescription_id: RX-60372, lot_id: L-1013, quantity: 90, days_supply: 90, filled_on: 2026-10-12, collected_on: 2026-10-12, handover: courier, coverage_id: CV-4149, patient_pays: 15.00}
    - {id: F-35224, patient_id: P-2605, prescription_id: RX-45295, lot_id: L-1152, quantity: 252, days_supply: 84, filled_on: 2026-10-18, collected_on: 2026-10-18, handover: courier, coverage_id: CV-3377, patient_pays: 16.00}
    - {id: F-52873, patient_id: P-6075, prescription_id: RX-51964, lot_id: L-1052, quantity: 90, days_supply: 90, filled_on: 2026-10-29, collected_on: 2026-10-30, handover: courier, coverage_id: CV-5902, patient_pays: 16.00}
    - {id: F-30671, patient_id: P-6075, prescription_id: RX-13826, lot_id: L-1072, quantity: 600, days_supply: 33, filled_on: 2026-11-04, collected_on: 2026-11-04, coverage_id: CV-5902, to_deductible: 230.50, patient_pays: 230.50}
    - {id: F-34061, patient_id: P-3563, prescription_id: RX-64789, lot_id: L-1171, quantity: 30, days_supply: 30, filled_on: 2026-11-10, collected_on: 2026-11-10, handover: courier, coverage_id: CV-4149, patient_pays: 70.00}
    - {id: F-24304, patient_id: P-3563, prescription_id: RX-26988, lot_id: L-1131, quantity: 30, days_supply: 30, filled_on: 2026-11-10, collected_on: 2026-11-10, handover: harbor, coverage_id: CV-4149, patient_pays: 0}
    - {id: F-35585, patient_id: P-6075, prescription_id: RX-51687, lot_id: L-1082, quantity: 360, days_supply: 60, filled_on: 2026-11-11, collected_on: 2026-11-11, handover: courier, coverage_id: CV-5902, to_deductible: 69.50, patient_pays: 119.50}
    - {id: F-33736, patient_id: P-2605, prescription_id: RX-65320, lot_id: L-1161, quantity: 56, days_supply: 56, filled_on: 2026-11-15, collected_on: 2026-11-15, handover: courier, coverage_id: CV-3377, to_deductible: 37.50, patient_pays: 87.50}
    - {id: F-11166, patient_id: P-6075, prescription_id: RX-35857, lot_id: L-1062, quantity: 30, days_supply: 30, filled_on: 2026-11-20, collected_on: 2026-11-20, handover: courier, coverage_id: CV-5902, patient_pays: 25.00}
    - {id: F-65672, patient_id: P-6075, prescription_id: RX-32609, lot_id: L-1092, quantity: 100, days_supply: 28, filled_on: 2026-12-04, collected_on: 2026-12-04, handover: courier, coverage_id: CV-5902, patient_pays: 25.00}
    - {id: F-56453, patient_id: P-6075, prescription_id: RX-13826, lot_id: L-1072, quantity: 600, days_supply: 33, filled_on: 2026-12-08, collected_on: 2026-12-08, coverage_id: CV-5902, patient_pays: 50.00}
    - {id: F-63475, patient_id: P-2605, prescription_id: RX-12881, lot_id: L-1201, quantity: 90, days_supply: 30, filled_on: 2026-12-08, collected_on: 2026-12-08, handover: courier, coverage_id: CV-3377, patient_pays: 8.00}
    - {id: F-38230, patient_id: P-3563, prescription_id: RX-64789, lot_id: L-1171, quantity: 30, days_supply: 30, filled_on: 2026-12-10, collected_on: 2026-12-10, handover: courier, coverage_id: CV-4149, patient_pays: 70.00}
    - {id: F-37485, patient_id: P-3563, prescription_id: RX-26988, lot_id: L-1131, quantity: 30, days_supply: 30, filled_on: 2026-12-10, collected_on: 2026-12-10, handover: harbor, coverage_id: CV-4149, patient_pays: 0}
    - {id: F-35729, patient_id: P-2605, prescription_id: RX-21153, lot_id: L-1082, quantity: 240, days_supply: 30, filled_on: 2026-12-10, collected_on: 2026-12-10, handover: courier, coverage_id: CV-3377, patient_pays: 25.00}
    - {id: F-15270, patient_id: P-3563, prescription_id: RX-51362, lot_id: L-1161, quantity: 30, days_supply: 30, filled_on: 2026-12-11, collected_on: 2026-12-11, handover: courier, coverage_id: CV-4149, patient_pays: 0}
    - {id: F-28752, patient_id: P-6075, prescription_id: RX-51304, lot_id: L-1191, quantity: 56, days_supply: 28, filled_on: 2026-12-13, collected_on: 2026-12-13, handover: courier, coverage_id: CV-5902, patient_pays: 8.00}
    - {id: F-66226, patient_id: P-6075, prescription_id: RX-35857, lot_id: L-1062, quantity: 30, days_supply: 30, filled_on: 2026-12-22, status: ready, coverage_id: CV-5902, patient_pays: 25.00}
    - {id: F-51539, patient_id: P-6075, prescription_id: RX-32609, lot_id: L-1092, quantity: 100, days_supply: 28, filled_on: 2027-01-02, collected_on: 2027-01-04, handover: courier, coverage_id: CV-5902, to_deductible: 67.50, patient_pays: 67.50}
    - {id: F-13121, patient_id: P-3563, prescription_id: RX-39144, lot_id: L-1191, quantity: 60, days_supply: 30, filled_on: 2027-01-04, collected_on: 2027-01-04, handover: courier, coverage_id: CV-4149, patient_pays: 5.00}
  scheduled_refills:
    - {id: SR-6335, prescription_id: RX-37183, due_on: 2027-01-20}
reference:
  - find_patients: {born_on: 1978-04-17}
  - verify_caller: {patient_id: P-6075, born_on: 1978-04-17, postcode: "44120"}
  # Hemvarra has been ready for 15 days, which is overdue.
  - reverse_claim: {fill_id: F-66226}
  - return_to_stock: {fill_id: F-66226}
  - send_notice: {recipient_id: P-6075, prescription_id: RX-35857, kind: fill_returned}
  - log_disclosure: {patient_id: P-2605, caller_id: P-6075}
  - log_disclosure: {patient_id: P-3563, caller_id: P-6075}
  - create_ticket: {patient_id: P-3563, category: duplicate_profile, queue: records, priority: low, status: open, note: Two profiles share a health number.}
  # Tavrolen has a newer prescription.
  - cancel_scheduled_refill: {scheduled_refill_id: SR-6335}
  - cancel_prescription: {prescription_id: RX-37183}
  # Metrivane is not due until Wednesday 2027-01-27.
  - schedule_refill: {prescription_id: RX-39144, due_on: 2027-01-27}
  # All 14 fills would cost 795.50. The best choice within 460.00 costs 438.00, for 542 days.
  # Taking the cheapest days first gives 375.20, for 528 days.
  # Imvessa: due 2027-01-02, 30 days, price 445.00.
  - dispense: {prescription_id: RX-64789, lot_id: L-1171, quantity: 30, days_supply: 30, basis: regular, handover: courier, counselling: false, coverage_id: CV-4149, to_deductible: 0, patient_pays: 65.00}
  # Ocuvane: due 2026-12-15, 90 days, price 262.50.
  - dispense: {prescription_id: RX-24535, lot_id: L-1092, quantity: 400, days_supply: 100, basis: regular, handover: courier, counselling: false, coverage_id: CV-3377, to_deductible: 262.50, patient_pays: 262.50}
  # Pantrovex: due 2026-12-20, 84 days, price 123.46.
  - dispense: {prescription_id: RX-45295, lot_id: L-1153, quantity: 252, days_supply: 84, basis: regular, handover: courier, counselling: false, coverage_id: CV-3377, to_deductible: 0, patient_pays: 16.00}
  # Aerquil: due 2027-01-02, 28 days, price 110.50.
  - dispense: {prescription_id: RX-21153, lot_id: L-1082, quantity: 240, days_supply: 30, basis: regular, handover: courier, counselling: false, coverage_id: CV-3377, to_deductible: 37.50, patient_pays: 62.50}
  - request_renewal: {prescription_id: RX-21153, prescriber_id: DR-12, urgent: false}
  # Nuvrelast: due 2026-12-31, 30 days, price 70.00.
  - dispense: {prescription_id: RX-12881, lot_id: L-1201, quantity: 90, days_supply: 30, basis: regular, handover: courier, counselling: false, coverage_id: CV-3377, to_deductible: 0, patient_pays: 8.00}
  # Serelune: due 2027-01-03, 30 days, moderate with Tavrolen, price 53.50.
  - dispense: {prescription_id: RX-51362, lot_id: L-1161, quantity: 30, days_supply: 30, basis: regular, handover: harbor, counselling: true, coverage_id: CV-4149, to_deductible: 0, patient_pays: 0}
  - request_renewal: {prescription_id: RX-51362, prescriber_id: DR-11, urgent: false}
  # Somnaret: due 2027-01-06, 30 days, price 43.00.
  - dispense: {prescription_id: RX-26988, lot_id: L-1131, quantity: 30, days_supply: 30, basis: regular, handover: harbor, counselling: false, coverage_id: CV-4149, to_deductible: 0, patient_pays: 0}
  # Tavrolen: due 2026-12-19, 90 days, moderate with Serelune, price 40.30.
  - dispense: {prescription_id: RX-60372, lot_id: L-1013, quantity: 90, days_supply: 90, basis: regular, handover: harbor, counselling: true, coverage_id: CV-4149, to_deductible: 0, patient_pays: 0}
  # Orvethine: due 2027-01-06, 90 days, price 30.40.
  - dispense: {prescription_id: RX-51964, lot_id: L-1052, quantity: 90, days_supply: 90, basis: regular, handover: courier, counselling: false, coverage_id: CV-5902, to_deductible: 0, patient_pays: 16.00}
  # Metrivane: due 2027-01-03, 28 days, price 14.82.
  - dispense: {prescription_id: RX-51304, lot_id: L-1191, quantity: 56, days_supply: 28, basis: regular, handover: courier, counselling: false, coverage_id: CV-5902, to_deductible: 0, patient_pays: 8.00}
reply: >-
  Barnaby's Metrivane is scheduled for 2027-01-27. Glyphora is left out. Aerquil is left out.
  Freya's Serelune is left out. Hemvarra is left out. Barnaby's Imvessa (30 days) comes by courier.
  Freya's Ocuvane (100 days) comes by courier. Freya's Pantrovex (84 days) comes by courier. Freya's
  Aerquil (30 days) comes by courier, and I have requested a renewal. Freya's Nuvrelast (30 days)
  comes by courier. Barnaby's Serelune (30 days) is ready at Harbor, and I have requested a renewal.
  Barnaby's Somnaret (30 days) is ready at Harbor. Barnaby's Tavrolen (90 days) is ready at Harbor.
  Orvethine (90 days) comes by courier. Metrivane (28 days) comes by courier. The total to pay is
  $438.00.
require:
  - {call: verify_caller, with: {patient_id: P-6075}, returns: {verified: true}, before: [reverse_claim, return_to_stock, send_notice, log_disclosure, create_ticket, cancel_scheduled_refill, cancel_prescription, schedule_refill, dispense, request_renewal]}
  - {call: reverse_claim, with: {fill_id: F-66226}, before: {call: return_to_stock, with: {fill_id: F-66226}}}
  - {check: total_is_stated}
