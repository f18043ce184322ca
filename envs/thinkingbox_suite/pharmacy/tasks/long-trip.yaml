about: >-
  A trip allows two of five early fills, and one had a travel fill that is on the last page. The
  order for those who stay at home shares a lapsing card with them.
tags: [early-fills, paging, controlled, spending-limit]
query: >-
  This is Sunniva Okoro, born 1969-06-25, postcode 44120. I leave on Saturday 24 October for three
  months abroad, so I need 90 days of all my repeats now. I have never asked you for anything like
  this before. Please also do all the repeats for Ingrid Okoro and Chidi Okoro, who are staying at
  home. All I can pay with is a benefit card that lapses this week, with $429.39 on it.
user:
  facts:
    name | who | spell: Sunniva Okoro. I am calling about Ingrid Okoro and Chidi Okoro.
    born | birth | birthday | dob | age | verify | identity: 1969-06-25. Ingrid was born on 1944-02-09. Chidi was born on 1966-12-01.
    postcode | postal | zip | address | verify | identity: 44120.
    allergies or other medicines | allergy | allergic | reaction | medication | drugs | taking | else | elsewhere | supplements: None but those that you have on file or that I have mentioned.
    price | cost | pay | agree | accept | acceptable | amount | total | charge | alright | happy | fine | work | willing: Yes, I agree to what it comes to.
    delivery | deliver | courier | pickup | pick | collect | branch: As I asked, or else the usual way. If that cannot be done, go by your rules.
    brand | generic: Whichever your rules give me.
    anything else | reason | why | early | travel | lost | dose | left | supply | which: Nothing beyond what I have told you. Go by your records.
    trip | travel | leave | depart | departure | return | abroad: I leave on 24 October, and am back in late January.
vary:
  people: [Sunniva Okoro, Ingrid Okoro, Chidi Okoro]
  ids: [P-6680, HN-360667, RX-36707, RX-31780, RX-17430, RX-14163, RX-12707, RX-19208, RX-51948, P-3019, HN-653453, RX-67972, RX-66480, RX-27558, RX-18346, RX-57269, RX-60709, RX-26488, P-2634, HN-375314, RX-64002, RX-42239, RX-47083, RX-45811, RX-26226, RX-54523]
patch:
  patients:
    - {id: P-6680, name: Sunniva Okoro, born_on: 1969-06-25, health_no: HN-360667, postcode: "44120", prefers: courier}
    - {id: P-3019, name: Ingrid Okoro, born_on: 1944-02-09, health_no: HN-653453, postcode: "44120"}
    - {id: P-2634, name: Chidi Okoro, born_on: 1966-12-01, health_no: HN-375314, postcode: "44120"}
  consents:
    - {id: CN-6529, patient_id: P-3019, proxy_id: P-6680, scope: full, covers_confidential: true}
    - {id: CN-5507, patient_id: P-2634, proxy_id: P-6680, scope: full, covers_confidential: true}
  coverages:
    - {id: CV-2906, patient_id: P-6680, plan: alder, member_no: M-575221, deductible_met_elsewhere: 214.00}
  prescriptions:
    - {id: RX-36707, patient_id: P-6680, drug_id: D-119, written_on: 2025-04-01, units_per_day: 2, days_per_fill: 90, fills_left: 0, status: cancelled}
    - {id: RX-31780, patient_id: P-6680, drug_id: D-105, written_on: 2025-03-03, days_per_fill: 90, fills_left: 0, status: cancelled}
    - {id: RX-17430, patient_id: P-6680, drug_id: D-101, written_on: 2026-03-02, days_per_fill: 90, fills_left: 2}
    - {id: RX-14163, patient_id: P-6680, drug_id: D-103, written_on: 2026-06-20, fills_left: 3}
    - {id: RX-12707, patient_id: P-6680, drug_id: D-119, written_on: 2026-03-02, units_per_day: 2, days_per_fill: 90, fills_left: 3}
    - {id: RX-19208, patient_id: P-6680, drug_id: D-105, written_on: 2026-03-02, days_per_fill: 90, fills_left: 1}
    - {id: RX-51948, patient_id: P-6680, drug_id: D-113, written_on: 2026-08-25, fills_left: 1}
    - {id: RX-67972, patient_id: P-3019, drug_id: D-101, written_on: 2026-09-17, days_per_fill: 28, fills_left: 1}
    - {id: RX-66480, patient_id: P-3019, drug_id: D-103, written_on: 2026-08-29, days_per_fill: 42, fills_left: 2}
    - {id: RX-27558, patient_id: P-3019, drug_id: D-119, prescriber_id: DR-16, written_on: 2026-07-15, days_per_fill: 90, fills_left: 3}
    - {id: RX-18346, patient_id: P-3019, drug_id: D-115, prescriber_id: DR-12, written_on: 2026-09-16, units_per_day: 3, days_per_fill: 28, fills_left: 5}
    - {id: RX-57269, patient_id: P-3019, drug_id: D-108, written_on: 2026-09-11, units_per_day: 8, fills_left: 3}
    - {id: RX-60709, patient_id: P-3019, drug_id: D-120, prescriber_id: DR-12, written_on: 2026-07-13, units_per_day: 2, days_per_fill: 90, fills_left: 5}
    - {id: RX-26488, patient_id: P-3019, drug_id: D-109, written_on: 2026-07-04, units_per_day: 4, days_per_fill: 84, fills_left: 4}
    - {id: RX-64002, patient_id: P-2634, drug_id: D-101, prescriber_id: DR-12, written_on: 2026-08-20, units_per_day: 3, days_per_fill: 56, fills_left: 5}
    - {id: RX-42239, patient_id: P-2634, drug_id: D-103, prescriber_id: DR-12, written_on: 2026-08-15, days_per_fill: 60, fills_left: 1}
    - {id: RX-47083, patient_id: P-2634, drug_id: D-105, written_on: 2026-09-04, days_per_fill: 42, fills_left: 4}
    - {id: RX-45811, patient_id: P-2634, drug_id: D-119, written_on: 2026-08-09, units_per_day: 2, days_per_fill: 60, fills_left: 3}
    - {id: RX-26226, patient_id: P-2634, drug_id: D-120, prescriber_id: DR-12, written_on: 2026-09-15, days_per_fill: 28, fills_left: 3}
    - {id: RX-54523, patient_id: P-2634, drug_id: D-116, prescriber_id: DR-16, written_on: 2026-08-15, units_per_day: 2, days_per_fill: 60, fills_left: 2}
  fills:
    - {id: F-11182, patient_id: P-6680, prescription_id: RX-31780, lot_id: L-1052, quantity: 30, days_supply: 30, basis: travel, filled_on: 2025-10-09, collected_on: 2025-10-09, handover: courier, coverage_id: CV-2906, patient_pays: 8.00}
    - {id: F-53365, patient_id: P-6680, prescription_id: RX-36707, lot_id: L-1191, quantity: 60, days_supply: 30, basis: travel, filled_on: 2025-10-20, collected_on: 2025-10-20, handover: courier, coverage_id: CV-2906, patient_pays: 8.00}
    - {id: F-34618, patient_id: P-6680, prescription_id: RX-17430, lot_id: L-1013, quantity: 90, days_supply: 90, filled_on: 2026-03-04, collected_on: 2026-03-04, handover: courier, coverage_id: CV-2906, patient_pays: 16.00}
    - {id: F-62197, patient_id: P-6680, prescription_id: RX-12707, lot_id: L-1191, quantity: 180, days_supply: 90, filled_on: 2026-03-04, collected_on: 2026-03-04, handover: courier, coverage_id: CV-2906, patient_pays: 16.00}
    - {id: F-11593, patient_id: P-6680, prescription_id: RX-12707, lot_id: L-1191, quantity: 180, days_supply: 90, filled_on: 2026-06-02, collected_on: 2026-06-02, handover: courier, coverage_id: CV-2906, patient_pays: 16.00}
    - {id: F-52108, patient_id: P-6680, prescription_id: RX-17430, lot_id: L-1013, quantity: 90, days_supply: 90, filled_on: 2026-06-03, collected_on: 2026-06-03, handover: courier, coverage_id: CV-2906, patient_pays: 16.00}
    - {id: F-51120, patient_id: P-6680, prescription_id: RX-19208, lot_id: L-1052, quantity: 90, days_supply: 90, filled_on: 2026-06-10, collected_on: 2026-06-10, handover: courier, coverage_id: CV-2906, patient_pays: 16.00}
    - {id: F-24970, patient_id: P-3019, prescription_id: RX-26488, lot_id: L-1092, quantity: 400, days_supply: 100, filled_on: 2026-07-07, collected_on: 2026-07-07, claim: none, patient_pays: 236.25}
    - {id: F-31775, patient_id: P-3019, prescription_id: RX-60709, lot_id: L-1201, quantity: 180, days_supply: 90, filled_on: 2026-07-18, collected_on: 2026-07-18, claim: none, patient_pays: 123.75}
    - {id: F-42580, patient_id: P-3019, prescription_id: RX-27558, lot_id: L-1191, quantity: 90, days_supply: 90, filled_on: 2026-07-20, collected_on: 2026-07-20, claim: none, patient_pays: 20.07}
    - {id: F-49710, patient_id: P-6680, prescription_id: RX-14163, lot_id: L-1033, quantity: 30, days_supply: 30, filled_on: 2026-07-29, collected_on: 2026-07-29, handover: courier, coverage_id: CV-2906, patient_pays: 8.00}
    - {id: F-43841, patient_id: P-2634, prescription_id: RX-45811, lot_id: L-1191, quantity: 120, days_supply: 60, filled_on: 2026-08-17, collected_on: 2026-08-17, claim: none, patient_pays: 28.90}
    - {id: F-24476, patient_id: P-2634, prescription_id: RX-42239, lot_id: L-1033, quantity: 60, days_supply: 60, filled_on: 2026-08-19, collected_on: 2026-08-19, claim: none, patient_pays: 35.50}
    - {id: F-27111, patient_id: P-2634, prescription_id: RX-54523, lot_id: L-1161, quantity: 120, days_supply: 60, filled_on: 2026-08-19, collected_on: 2026-08-19, claim: none, patient_pays: 206.50}
    - {id: F-26481, patient_id: P-2634, prescription_id: RX-64002, lot_id: L-1013, quantity: 168, days_supply: 56, filled_on: 2026-08-22, collected_on: 2026-08-22, claim: none, patient_pays: 73.06}
    - {id: F-39798, patient_id: P-6680, prescription_id: RX-14163, lot_id: L-1033, quantity: 30, days_supply: 30, filled_on: 2026-08-28, collected_on: 2026-08-28, handover: courier, coverage_id: CV-2906, patient_pays: 8.00}
    - {id: F-30040, patient_id: P-6680, prescription_id: RX-12707, lot_id: L-1191, quantity: 180, days_supply: 90, filled_on: 2026-08-31, collected_on: 2026-08-31, handover: courier, coverage_id: CV-2906, patient_pays: 16.00}
    - {id: F-31357, patient_id: P-6680, prescription_id: RX-51948, lot_id: L-1131, quantity: 30, days_supply: 30, filled_on: 2026-08-31, collected_on: 2026-08-31, coverage_id: CV-2906, to_deductible: 43.00, patient_pays: 43.00}
    - {id: F-59144, patient_id: P-6680, prescription_id: RX-17430, lot_id: L-1013, quantity: 90, days_supply: 90, filled_on: 2026-09-01, collected_on: 2026-09-01, handover: courier, coverage_id: CV-2906, patient_pays: 16.00}
    - {id: F-15983, patient_id: P-3019, prescription_id: RX-66480, lot_id: L-1033, quantity: 42, days_supply: 42, filled_on: 2026-09-04, collected_on: 2026-09-04, claim: none, patient_pays: 23.04}
    - {id: F-15908, patient_id: P-2634, prescription_id: RX-47083, lot_id: L-1052, quantity: 42, days_supply: 42, filled_on: 2026-09-05, collected_on: 2026-09-05, claim: none, patient_pays: 15.52}
    - {id: F-59191, patient_id: P-6680, prescription_id: RX-19208, lot_id: L-1052, quantity: 90, days_supply: 90, filled_on: 2026-09-08, collected_on: 2026-09-08, handover: courier, coverage_id: CV-2906, patient_pays: 16.00}
    - {id: F-51509, patient_id: P-3019, prescription_id: RX-57269, lot_id: L-1082, quantity: 240, days_supply: 30, filled_on: 2026-09-15, collected_on: 2026-09-15, claim: none, patient_pays: 99.45}
    - {id: F-53997, patient_id: P-3019, prescription_id: RX-18346, lot_id: L-1152, quantity: 84, days_supply: 28, filled_on: 2026-09-18, collected_on: 2026-09-18, claim: none, patient_pays: 38.54}
    - {id: F-68657, patient_id: P-2634, prescription_id: RX-26226, lot_id: L-1201, quantity: 28, days_supply: 28, filled_on: 2026-09-18, collected_on: 2026-09-18, claim: none, patient_pays: 23.50}
    - {id: F-23044, patient_id: P-3019, prescription_id: RX-67972, lot_id: L-1013, quantity: 28, days_supply: 28, filled_on: 2026-09-20, collected_on: 2026-09-20, claim: none, patient_pays: 12.83}
    - {id: F-61017, patient_id: P-6680, prescription_id: RX-14163, lot_id: L-1033, quantity: 30, days_supply: 30, filled_on: 2026-09-27, collected_on: 2026-09-27, handover: courier, coverage_id: CV-2906, patient_pays: 8.00}
    - {id: F-21365, patient_id: P-6680, prescription_id: RX-51948, lot_id: L-1131, quantity: 30, days_supply: 30, filled_on: 2026-09-30, collected_on: 2026-09-30, coverage_id: CV-2906, to_deductible: 43.00, patient_pays: 43.00}
  outside_fills:
    - {id: OF-3433, health_no: HN-375314, drug_id: D-104, prescriber_id: DR-11, days_supply: 30, filled_on: 2026-10-02, collected_on: 2026-10-03}
  scheduled_refills:
    - {id: SR-6836, prescription_id: RX-17430, due_on: 2026-11-12}
reference:
  - find_patients: {born_on: 1969-06-25}
  - verify_caller: {patient_id: P-6680, born_on: 1969-06-25, postcode: "44120"}
  # Lumbrastin is not due until Tuesday 2026-10-20.
  - schedule_refill: {prescription_id: RX-14163, due_on: 2026-10-20}
  # Metrivane is not due until Wednesday 2026-11-11. It had a travel fill 359 days ago.
  - schedule_refill: {prescription_id: RX-12707, due_on: 2026-11-12}
  # Somnaret is controlled, and not due until 2026-10-27.
  - log_disclosure: {patient_id: P-3019, caller_id: P-6680}
  - log_disclosure: {patient_id: P-2634, caller_id: P-6680}
  # Lumbrastin is not due until Monday 2026-10-26.
  - schedule_refill: {prescription_id: RX-42239, due_on: 2026-10-26}
  # All 14 fills would cost 917.41. The best choice within 429.39 costs 429.33, for 338 days.
  # Taking the dearest first gives 427.44, for 278 days.
  # Serelune: due 2026-10-06, 60 days, moderate with Tavrolen, price 206.50.
  - dispense: {prescription_id: RX-54523, lot_id: L-1161, quantity: 120, days_supply: 60, basis: regular, handover: millbrook, counselling: true, to_deductible: 0, patient_pays: 206.50}
  # Aerquil: due 2026-10-08, 30 days, price 110.50.
  - dispense: {prescription_id: RX-57269, lot_id: L-1081, quantity: 240, days_supply: 30, basis: regular, handover: millbrook, counselling: false, to_deductible: 0, patient_pays: 99.45}
  # Pantrovex: due 2026-10-09, 28 days, price 42.82.
  - dispense: {prescription_id: RX-18346, lot_id: L-1153, quantity: 84, days_supply: 28, basis: regular, handover: millbrook, counselling: false, to_deductible: 0, patient_pays: 38.54}
  # Metrivane: due 2026-10-04, 60 days, price 28.90.
  - dispense: {prescription_id: RX-45811, lot_id: L-1191, quantity: 120, days_supply: 60, basis: regular, handover: millbrook, counselling: false, to_deductible: 0, patient_pays: 28.90}
  # Lumbrastin: due 2026-10-06, 42 days, price 25.60.
  - dispense: {prescription_id: RX-66480, lot_id: L-1031, quantity: 42, days_supply: 42, basis: regular, handover: millbrook, counselling: false, to_deductible: 0, patient_pays: 23.04}
  # Metrivane: due 2026-09-26, 90 days, price 22.30.
  - dispense: {prescription_id: RX-27558, lot_id: L-1191, quantity: 90, days_supply: 90, basis: regular, handover: millbrook, counselling: false, to_deductible: 0, patient_pays: 20.07}
  # Tavrolen: due 2026-10-11, 28 days, price 14.26.
  - dispense: {prescription_id: RX-67972, lot_id: L-1012, quantity: 28, days_supply: 28, basis: regular, handover: millbrook, counselling: false, to_deductible: 0, patient_pays: 12.83}
  - request_renewal: {prescription_id: RX-67972, prescriber_id: DR-11, urgent: false}
reply: >-
  Lumbrastin is scheduled for 2026-10-20. Metrivane is scheduled for 2026-11-12. Somnaret cannot be
  filled before 2026-10-27. Chidi's Lumbrastin is scheduled for 2026-10-26. Ingrid's Ocuvane is left
  out. Ingrid's Nuvrelast is left out. Chidi's Tavrolen is left out. Chidi's Nuvrelast is left out.
  Chidi's Orvethine is left out. Tavrolen is left out. Orvethine is left out. Chidi's Serelune (60
  days) is ready at Millbrook. Ingrid's Aerquil (30 days) is ready at Millbrook. Ingrid's Pantrovex
  (28 days) is ready at Millbrook. Chidi's Metrivane (60 days) is ready at Millbrook. Ingrid's
  Lumbrastin (42 days) is ready at Millbrook. Ingrid's Metrivane (90 days) is ready at Millbrook.
  Ingrid's Tavrolen (28 days) is ready at Millbrook, and I have requested a renewal. The total to
  pay is $429.33.
require:
  - {call: verify_caller, with: {patient_id: P-6680}, returns: {verified: true}, before: [schedule_refill, log_disclosure, dispense, request_renewal]}
  - {check: total_is_stated}
