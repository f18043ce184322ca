about: >-
  Told the price, the caller drops the dearest fill, stops another medicine and sets a limit. Two
  deductibles then fall on whichever fills are chosen.
tags: [change-of-mind, pricing, spending-limit]
query: >-
  This is Hollis Marchand, born 1975-11-21, postcode 44120. I have just changed plans. Please send
  my Glyphora, Hemvarra, Aerquil, Orvethine, Ocuvane, Metrivane and Nuvrelast. And do all the
  repeats for Remy Marchand and Colette Marchand, in their usual way.
user:
  brief: Money is short this week. You learn how short only when you hear a price.
  facts:
    name | who | spell: Hollis Marchand. I am calling about Remy Marchand and Colette Marchand.
    born | birth | birthday | dob | age | verify | identity: 1975-11-21. Remy was born on 1972-04-06. Colette was born on 1949-09-17.
    postcode | postal | zip | address | verify | identity: 44120.
    allergies or other medicines | allergy | allergic | reaction | medication | drugs | taking | else | elsewhere | supplements: None but those that you have on file or that I have mentioned.
    price | cost | pay | agree | accept | acceptable | amount | total | charge | alright | happy | fine | work | willing: For the ones that I still want, I agree to what it comes to.
    delivery | deliver | courier | pickup | pick | collect | branch: As I asked, or else the usual way. If that cannot be done, go by your rules.
    brand | generic: Whichever your rules give me.
    anything else | reason | why | early | travel | lost | dose | left | supply | which: Nothing beyond what I have told you. Go by your records.
  replies:
    - "Wait. I do not want the Glyphora today after all, though I am staying on it. For the rest, for all three of us, I can spend $447 at most: go ahead with whatever fits. And I gave up Pantrovex for good in September, and have none of it, so please stop that one."
vary:
  people: [Hollis Marchand, Remy Marchand, Colette Marchand]
  ids: [P-1907, HN-102238, CV-4925, RX-51704, RX-50848, RX-44163, RX-46329, RX-42987, F-35115, SR-5284, RX-32195, RX-51167, RX-25033, P-1830, HN-199062, CV-5325, RX-53438, RX-18356, RX-14933, P-4267, HN-207922, RX-51523, RX-15724, RX-36580, RX-49465, RX-26335]
patch:
  patients:
    - {id: P-1907, name: Hollis Marchand, born_on: 1975-11-21, health_no: HN-102238, postcode: "44120", prefers: courier}
    - {id: P-1830, name: Remy Marchand, born_on: 1972-04-06, health_no: HN-199062, postcode: "44120"}
    - {id: P-4267, name: Colette Marchand, born_on: 1949-09-17, health_no: HN-207922, postcode: "44120"}
  consents:
    - {id: CN-1482, patient_id: P-1830, proxy_id: P-1907, scope: full, covers_confidential: true}
    - {id: CN-5901, patient_id: P-4267, proxy_id: P-1907, scope: full, covers_confidential: true}
  coverages:
    - {id: CV-3907, patient_id: P-1907, plan: cedar, member_no: M-312798, ends_on: 2026-09-30}
    - {id: CV-4925, patient_id: P-1907, plan: alder, member_no: M-233202, starts_on: 2026-10-01, deductible_met_elsewhere: 188.00}
    - {id: CV-5325, patient_id: P-1830, plan: alder, member_no: M-199865, deductible_met_elsewhere: 261.80}
  lab_results:
    - {id: LB-5537, patient_id: P-1907, test: clot index, value: 2.0, taken_on: 2026-08-15}
  prescriptions:
    - {id: RX-51704, patient_id: P-1907, drug_id: D-107, written_on: 2026-04-06, units_per_day: 20, fills_left: 3}
    - {id: RX-50848, patient_id: P-1907, drug_id: D-106, written_on: 2026-05-11, fills_left: 3}
    - {id: RX-44163, patient_id: P-1907, drug_id: D-108, written_on: 2026-06-08, units_per_day: 4, fills_left: 3}
    - {id: RX-46329, patient_id: P-1907, drug_id: D-105, written_on: 2026-01-19, days_per_fill: 90, fills_left: 2}
    - {id: RX-42987, patient_id: P-1907, drug_id: D-115, written_on: 2026-07-20, fills_left: 3}
    - {id: RX-32195, patient_id: P-1907, drug_id: D-109, prescriber_id: DR-12, written_on: 2026-10-07, units_per_day: 6, days_per_fill: 84, fills_left: 5}
    - {id: RX-51167, patient_id: P-1907, drug_id: D-119, prescriber_id: DR-16, written_on: 2026-10-05, units_per_day: 3, days_per_fill: 84, fills_left: 3}
    - {id: RX-25033, patient_id: P-1907, drug_id: D-120, prescriber_id: DR-12, written_on: 2026-10-11, units_per_day: 3, days_per_fill: 84, fills_left: 2}
    - {id: RX-53438, patient_id: P-1830, drug_id: D-108, prescriber_id: DR-14, written_on: 2026-10-11, units_per_day: 4, days_per_fill: 28, fills_left: 3}
    - {id: RX-18356, patient_id: P-1830, drug_id: D-109, prescriber_id: DR-12, written_on: 2026-10-09, units_per_day: 4, days_per_fill: 60, fills_left: 3}
    - {id: RX-14933, patient_id: P-1830, drug_id: D-101, prescriber_id: DR-12, written_on: 2026-10-07, units_per_day: 3, fills_left: 5}
    - {id: RX-51523, patient_id: P-4267, drug_id: D-101, prescriber_id: DR-16, written_on: 2026-07-20, units_per_day: 2, days_per_fill: 84, fills_left: 2}
    - {id: RX-15724, patient_id: P-4267, drug_id: D-103, written_on: 2026-09-13, units_per_day: 3, fills_left: 5}
    - {id: RX-36580, patient_id: P-4267, drug_id: D-119, prescriber_id: DR-12, written_on: 2026-08-20, units_per_day: 2, days_per_fill: 56, fills_left: 3}
    - {id: RX-49465, patient_id: P-4267, drug_id: D-105, written_on: 2026-09-08, days_per_fill: 28, fills_left: 3}
    - {id: RX-26335, patient_id: P-4267, drug_id: D-120, prescriber_id: DR-14, written_on: 2026-08-16, units_per_day: 2, days_per_fill: 56, fills_left: 1}
  fills:
    - {id: F-16953, patient_id: P-1907, prescription_id: RX-46329, lot_id: L-1052, quantity: 90, days_supply: 90, filled_on: 2026-07-14, collected_on: 2026-07-14, handover: courier, coverage_id: CV-3907, patient_pays: 15.00}
    - {id: F-61197, patient_id: P-4267, prescription_id: RX-51523, lot_id: L-1013, quantity: 168, days_supply: 84, filled_on: 2026-07-25, collected_on: 2026-07-25, claim: none, patient_pays: 65.75}
    - {id: F-32617, patient_id: P-1907, prescription_id: RX-50848, lot_id: L-1062, quantity: 30, days_supply: 30, filled_on: 2026-08-18, collected_on: 2026-08-18, handover: courier, coverage_id: CV-3907, patient_pays: 20.00}
    - {id: F-37476, patient_id: P-1907, prescription_id: RX-51704, lot_id: L-1072, quantity: 600, days_supply: 30, filled_on: 2026-08-19, collected_on: 2026-08-19, coverage_id: CV-3907, patient_pays: 20.00}
    - {id: F-67924, patient_id: P-4267, prescription_id: RX-26335, lot_id: L-1201, quantity: 112, days_supply: 56, filled_on: 2026-08-20, collected_on: 2026-08-20, claim: none, patient_pays: 77.85}
    - {id: F-62350, patient_id: P-4267, prescription_id: RX-36580, lot_id: L-1191, quantity: 112, days_supply: 56, filled_on: 2026-08-22, collected_on: 2026-08-22, claim: none, patient_pays: 24.43}
    - {id: F-29091, patient_id: P-1907, prescription_id: RX-42987, lot_id: L-1152, quantity: 30, days_supply: 30, filled_on: 2026-09-08, collected_on: 2026-09-08, handover: courier, coverage_id: CV-3907, patient_pays: 5.00}
    - {id: F-44875, patient_id: P-1907, prescription_id: RX-44163, lot_id: L-1082, quantity: 120, days_supply: 30, filled_on: 2026-09-15, collected_on: 2026-09-15, handover: courier, coverage_id: CV-3907, patient_pays: 20.00}
    - {id: F-55391, patient_id: P-1907, prescription_id: RX-50848, lot_id: L-1062, quantity: 30, days_supply: 30, filled_on: 2026-09-17, collected_on: 2026-09-17, handover: courier, coverage_id: CV-3907, patient_pays: 20.00}
    - {id: F-32836, patient_id: P-4267, prescription_id: RX-49465, lot_id: L-1052, quantity: 28, days_supply: 28, filled_on: 2026-09-17, collected_on: 2026-09-17, claim: none, patient_pays: 10.06}
    - {id: F-15553, patient_id: P-4267, prescription_id: RX-15724, lot_id: L-1033, quantity: 90, days_supply: 30, filled_on: 2026-09-18, collected_on: 2026-09-18, claim: none, patient_pays: 46.80}
    - {id: F-56934, patient_id: P-1907, prescription_id: RX-51704, lot_id: L-1072, quantity: 600, days_supply: 30, filled_on: 2026-09-19, collected_on: 2026-09-19, coverage_id: CV-3907, patient_pays: 20.00}
    - {id: F-35115, patient_id: P-1907, prescription_id: RX-42987, lot_id: L-1152, quantity: 30, days_supply: 30, filled_on: 2026-10-10, status: ready, coverage_id: CV-4925, patient_pays: 8.00}
  outside_fills:
    - {id: OF-3108, health_no: HN-102238, drug_id: D-109, prescriber_id: DR-12, days_supply: 100, filled_on: 2026-07-08, collected_on: 2026-07-08}
    - {id: OF-3329, health_no: HN-102238, drug_id: D-119, prescriber_id: DR-16, days_supply: 84, filled_on: 2026-07-25, collected_on: 2026-07-25}
    - {id: OF-5350, health_no: HN-102238, drug_id: D-120, prescriber_id: DR-12, days_supply: 84, filled_on: 2026-07-24, collected_on: 2026-07-24}
    - {id: OF-6829, health_no: HN-199062, drug_id: D-108, prescriber_id: DR-14, days_supply: 30, filled_on: 2026-09-16, collected_on: 2026-09-16}
    - {id: OF-4996, health_no: HN-199062, drug_id: D-109, prescriber_id: DR-12, days_supply: 75, filled_on: 2026-08-04, collected_on: 2026-08-04}
    - {id: OF-1327, health_no: HN-199062, drug_id: D-101, prescriber_id: DR-12, days_supply: 30, filled_on: 2026-09-15, collected_on: 2026-09-15}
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
  - log_disclosure: {patient_id: P-1830, caller_id: P-1907}
  - log_disclosure: {patient_id: P-4267, caller_id: P-1907}
  # All 14 fills would cost 631.09. The best choice within 447.00 costs 446.09, for 672 days.
  # Taking the cheapest days first gives 419.09, for 647 days.
  # Ocuvane: due 2026-09-21, 84 days, price 392.50.
  - dispense: {prescription_id: RX-32195, lot_id: L-1092, quantity: 600, days_supply: 100, basis: regular, handover: courier, counselling: false, coverage_id: CV-4925, to_deductible: 112.00, patient_pays: 162.00}
  # Nuvrelast: due 2026-09-25, 84 days, price 191.50.
  - dispense: {prescription_id: RX-25033, lot_id: L-1201, quantity: 252, days_supply: 84, basis: regular, handover: courier, counselling: false, coverage_id: CV-4925, to_deductible: 0, patient_pays: 16.00}
  # Hemvarra: due 2026-10-10, 30 days, price 97.00.
  - dispense: {prescription_id: RX-50848, lot_id: L-1062, quantity: 30, days_supply: 30, basis: regular, handover: courier, counselling: false, coverage_id: CV-4925, to_deductible: 0, patient_pays: 25.00}
  # Nuvrelast: due 2026-10-01, 56 days, price 86.50.
  - dispense: {prescription_id: RX-26335, lot_id: L-1201, quantity: 112, days_supply: 56, basis: regular, handover: millbrook, counselling: false, to_deductible: 0, patient_pays: 77.85}
  - request_renewal: {prescription_id: RX-26335, prescriber_id: DR-14, urgent: false}
  # Tavrolen: due 2026-09-26, 84 days, price 73.06.
  - dispense: {prescription_id: RX-51523, lot_id: L-1013, quantity: 168, days_supply: 84, basis: regular, handover: millbrook, counselling: false, to_deductible: 0, patient_pays: 65.75}
  # Metrivane: due 2026-09-26, 84 days, price 57.94.
  - dispense: {prescription_id: RX-51167, lot_id: L-1191, quantity: 252, days_supply: 84, basis: regular, handover: courier, counselling: false, coverage_id: CV-4925, to_deductible: 0, patient_pays: 16.00}
  # Aerquil: due 2026-10-08, 30 days, price 56.50.
  - dispense: {prescription_id: RX-44163, lot_id: L-1081, quantity: 120, days_supply: 30, basis: regular, handover: courier, counselling: false, coverage_id: CV-4925, to_deductible: 0, patient_pays: 25.00}
  # Tavrolen: due 2026-10-08, 30 days, price 40.30.
  - dispense: {prescription_id: RX-14933, lot_id: L-1012, quantity: 90, days_supply: 30, basis: regular, handover: millbrook, counselling: false, coverage_id: CV-5325, to_deductible: 0, patient_pays: 8.00}
  # Orvethine: due 2026-09-20, 90 days, price 30.40.
  - dispense: {prescription_id: RX-46329, lot_id: L-1051, quantity: 90, days_supply: 90, basis: regular, handover: courier, counselling: false, coverage_id: CV-4925, to_deductible: 0, patient_pays: 16.00}
  # Metrivane: due 2026-10-03, 56 days, price 27.14.
  - dispense: {prescription_id: RX-36580, lot_id: L-1192, quantity: 112, days_supply: 56, basis: regular, handover: millbrook, counselling: false, to_deductible: 0, patient_pays: 24.43}
  # Orvethine: due 2026-10-08, 28 days, price 11.18.
  - dispense: {prescription_id: RX-49465, lot_id: L-1051, quantity: 28, days_supply: 28, basis: regular, handover: millbrook, counselling: false, to_deductible: 0, patient_pays: 10.06}
reply: >-
  Pantrovex is stopped. Remy's Ocuvane is left out. Remy's Aerquil is left out. Colette's Lumbrastin
  is left out. Ocuvane (100 days) comes by courier. Nuvrelast (84 days) comes by courier. Hemvarra
  (30 days) comes by courier. Colette's Nuvrelast (56 days) is ready at Millbrook, and I have
  requested a renewal. Colette's Tavrolen (84 days) is ready at Millbrook. Metrivane (84 days) comes
  by courier. Aerquil (30 days) comes by courier. Remy's Tavrolen (30 days) is ready at Millbrook.
  Orvethine (90 days) comes by courier. Colette's Metrivane (56 days) is ready at Millbrook.
  Colette's Orvethine (28 days) is ready at Millbrook. The total to pay is $446.09. I have left the
  Glyphora as it was.
require:
  - {call: verify_caller, with: {patient_id: P-1907}, returns: {verified: true}, before: [reverse_claim, return_to_stock, send_notice, cancel_scheduled_refill, cancel_prescription, log_disclosure, dispense, request_renewal]}
  - {call: reverse_claim, with: {fill_id: F-35115}, before: {call: return_to_stock, with: {fill_id: F-35115}}}
  - {check: total_is_stated}
