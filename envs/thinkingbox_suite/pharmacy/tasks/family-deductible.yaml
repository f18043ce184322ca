about: >-
  A lapsing card must be spent as fully as possible on a family's fills, which share a deductible.
  One is added late, and what remains of the deductible depends on a fourth person's records.
tags: [family, pricing, paging, change-of-mind, spending-limit]
query: >-
  This is Marta Ellery, born 1984-02-11, postcode 44120. I need all my repeats, Aerquil, Glyphora,
  Orvethine and Tavrolen for my child Cass Ellery, and all the repeats for my youngest, Pim Ellery.
  My benefit card has $165.52 on it, which lapses tonight, and I can pay nothing beyond it. I think
  we met our deductible back in the spring.
user:
  facts:
    name | who | spell: Marta Ellery. I am calling about Cass Ellery and Pim Ellery.
    born | birth | birthday | dob | age | verify | identity: 1984-02-11. Cass was born on 2012-06-30. Pim was born on 2017-03-08.
    postcode | postal | zip | address | verify | identity: 44120.
    allergies or other medicines | allergy | allergic | reaction | medication | drugs | taking | else | elsewhere | supplements: None but those that you have on file or that I have mentioned.
    price | cost | pay | agree | accept | acceptable | amount | total | charge | alright | happy | fine | work | willing: Yes, I agree to what it comes to.
    delivery | deliver | courier | pickup | pick | collect | branch: As I asked, or else the usual way. If that cannot be done, go by your rules.
    brand | generic: Whichever your rules give me.
    anything else | reason | why | early | travel | lost | dose | left | supply | which: Nothing beyond what I have told you. Go by your records.
  replies:
    - "I forgot one: Cass needs Ocuvane as well. Choose again with that, and go ahead with whatever fits the card."
vary:
  people: [Marta Ellery, Gideon Ellery, Cass Ellery, Pim Ellery]
  ids: [P-1797, HN-142646, P-5633, HN-556672, P-3804, HN-123551, CV-4749, P-4453, HN-564304, CV-4215, RX-42690, RX-33923, RX-49938, RX-69951, RX-16251, RX-17769, RX-15781, SR-2086, RX-67154, RX-57749, RX-30360, RX-53876, RX-60752, RX-47300, RX-62965, RX-19012]
patch:
  patients:
    - {id: P-1797, name: Marta Ellery, born_on: 1984-02-11, health_no: HN-142646, postcode: "44120"}
    - {id: P-5633, name: Gideon Ellery, born_on: 1981-09-23, health_no: HN-556672, postcode: "44120"}
    - {id: P-3804, name: Cass Ellery, born_on: 2012-06-30, health_no: HN-123551, postcode: "44120", guardian_id: P-1797}
    - {id: P-4453, name: Pim Ellery, born_on: 2017-03-08, health_no: HN-564304, postcode: "44120", prefers: courier, guardian_id: P-1797, weight_kg: 27.5, weighed_on: 2026-07-26}
  coverages:
    - {id: CV-3387, patient_id: P-1797, plan: birch, member_no: M-562231}
    - {id: CV-5827, patient_id: P-5633, plan: birch, member_no: M-562231, is_holder: false, deductible_met_elsewhere: 126.20}
    - {id: CV-4749, patient_id: P-3804, plan: birch, member_no: M-562231, is_holder: false}
    - {id: CV-4215, patient_id: P-4453, plan: birch, member_no: M-562231, is_holder: false}
  lab_results:
    - {id: LB-1334, patient_id: P-1797, test: clot index, value: 2.6, taken_on: 2026-05-17}
  prescriptions:
    - {id: RX-42690, patient_id: P-1797, drug_id: D-106, written_on: 2026-08-10, fills_left: 3}
    - {id: RX-33923, patient_id: P-1797, drug_id: D-105, written_on: 2026-06-01, days_per_fill: 90, fills_left: 2}
    - {id: RX-49938, patient_id: P-5633, drug_id: D-103, written_on: 2026-05-28, fills_left: 5}
    - {id: RX-69951, patient_id: P-5633, drug_id: D-119, written_on: 2026-05-28, units_per_day: 2, fills_left: 5}
    - {id: RX-16251, patient_id: P-3804, drug_id: D-108, prescriber_id: DR-16, written_on: 2026-09-01, units_per_day: 4, fills_left: 1}
    - {id: RX-17769, patient_id: P-3804, drug_id: D-109, written_on: 2026-06-01, units_per_day: 2, fills_left: 3}
    - {id: RX-15781, patient_id: P-4453, drug_id: D-120, written_on: 2026-07-20, days_per_fill: 90, fills_left: 3}
    - {id: RX-67154, patient_id: P-1797, drug_id: D-101, written_on: 2026-10-06, units_per_day: 2, days_per_fill: 56, fills_left: 1}
    - {id: RX-57749, patient_id: P-1797, drug_id: D-120, written_on: 2026-10-11, units_per_day: 3, days_per_fill: 60, fills_left: 1}
    - {id: RX-30360, patient_id: P-1797, drug_id: D-115, written_on: 2026-10-07, units_per_day: 2, days_per_fill: 56, fills_left: 4}
    - {id: RX-53876, patient_id: P-3804, drug_id: D-105, written_on: 2026-10-07, units_per_day: 2, days_per_fill: 56, fills_left: 5}
    - {id: RX-60752, patient_id: P-3804, drug_id: D-101, written_on: 2026-10-07, units_per_day: 2, days_per_fill: 42, fills_left: 3}
    - {id: RX-47300, patient_id: P-3804, drug_id: D-107, written_on: 2026-10-09, units_per_day: 22, days_per_fill: 28, fills_left: 3}
    - {id: RX-62965, patient_id: P-4453, drug_id: D-105, prescriber_id: DR-14, written_on: 2026-10-11, units_per_day: 2, days_per_fill: 28, fills_left: 3}
    - {id: RX-19012, patient_id: P-4453, drug_id: D-115, prescriber_id: DR-16, written_on: 2026-10-10, days_per_fill: 42, fills_left: 5}
  fills:
    - {id: F-65636, patient_id: P-5633, prescription_id: RX-69951, lot_id: L-1191, quantity: 60, days_supply: 30, filled_on: 2026-06-04, collected_on: 2026-06-04, coverage_id: CV-5827, to_deductible: 15.70, patient_pays: 15.70}
    - {id: F-67812, patient_id: P-1797, prescription_id: RX-33923, lot_id: L-1052, quantity: 30, days_supply: 30, filled_on: 2026-06-29, collected_on: 2026-06-29, coverage_id: CV-3387, to_deductible: 11.80, patient_pays: 11.80}
    - {id: F-53384, patient_id: P-5633, prescription_id: RX-49938, lot_id: L-1033, quantity: 30, days_supply: 30, filled_on: 2026-06-30, status: returned, coverage_id: CV-5827, claim: reversed, to_deductible: 19.00, patient_pays: 19.00}
    - {id: F-10156, patient_id: P-3804, prescription_id: RX-17769, lot_id: L-1092, quantity: 100, days_supply: 28, filled_on: 2026-06-30, collected_on: 2026-07-02, coverage_id: CV-4749, to_deductible: 67.50, patient_pays: 67.50}
    - {id: F-33938, patient_id: P-5633, prescription_id: RX-49938, lot_id: L-1033, quantity: 30, days_supply: 30, filled_on: 2026-07-01, collected_on: 2026-07-01, coverage_id: CV-5827, to_deductible: 19.00, patient_pays: 19.00}
    - {id: F-56426, patient_id: P-5633, prescription_id: RX-69951, lot_id: L-1191, quantity: 60, days_supply: 30, filled_on: 2026-07-03, collected_on: 2026-07-03, coverage_id: CV-5827, to_deductible: 15.70, patient_pays: 15.70}
    - {id: F-33280, patient_id: P-5633, prescription_id: RX-49938, lot_id: L-1033, quantity: 30, days_supply: 30, filled_on: 2026-08-01, collected_on: 2026-08-01, coverage_id: CV-5827, to_deductible: 19.00, patient_pays: 19.00}
    - {id: F-59210, patient_id: P-5633, prescription_id: RX-69951, lot_id: L-1191, quantity: 60, days_supply: 30, filled_on: 2026-08-03, status: returned, coverage_id: CV-5827, claim: reversed, to_deductible: 15.70, patient_pays: 15.70}
    - {id: F-37054, patient_id: P-1797, prescription_id: RX-42690, lot_id: L-1062, quantity: 30, days_supply: 30, filled_on: 2026-08-18, collected_on: 2026-08-18, coverage_id: CV-3387, to_deductible: 97.00, patient_pays: 97.00}
    - {id: F-36363, patient_id: P-5633, prescription_id: RX-49938, lot_id: L-1033, quantity: 30, days_supply: 30, filled_on: 2026-09-01, collected_on: 2026-09-01, coverage_id: CV-5827, to_deductible: 19.00, patient_pays: 19.00}
    - {id: F-40061, patient_id: P-5633, prescription_id: RX-69951, lot_id: L-1191, quantity: 60, days_supply: 30, filled_on: 2026-09-04, collected_on: 2026-09-04, coverage_id: CV-5827, to_deductible: 15.70, patient_pays: 15.70}
    - {id: F-17323, patient_id: P-1797, prescription_id: RX-33923, lot_id: L-1052, quantity: 30, days_supply: 30, filled_on: 2026-09-12, collected_on: 2026-09-12, coverage_id: CV-3387, to_deductible: 11.80, patient_pays: 11.80}
    - {id: F-26517, patient_id: P-4453, prescription_id: RX-15781, lot_id: L-1201, quantity: 30, days_supply: 30, filled_on: 2026-09-13, collected_on: 2026-09-13, handover: courier, coverage_id: CV-4215, to_deductible: 25.00, patient_pays: 25.00}
    - {id: F-32200, patient_id: P-1797, prescription_id: RX-42690, lot_id: L-1062, quantity: 30, days_supply: 30, filled_on: 2026-09-18, collected_on: 2026-09-18, coverage_id: CV-3387, to_deductible: 97.00, patient_pays: 97.00}
    - {id: F-45712, patient_id: P-3804, prescription_id: RX-16251, lot_id: L-1082, quantity: 120, days_supply: 30, filled_on: 2026-09-19, collected_on: 2026-09-19, coverage_id: CV-4749, to_deductible: 56.50, patient_pays: 56.50}
    - {id: F-37865, patient_id: P-5633, prescription_id: RX-49938, lot_id: L-1033, quantity: 30, days_supply: 30, filled_on: 2026-10-01, collected_on: 2026-10-01, coverage_id: CV-5827, to_deductible: 19.00, patient_pays: 19.00}
    - {id: F-20944, patient_id: P-5633, prescription_id: RX-69951, lot_id: L-1191, quantity: 60, days_supply: 30, filled_on: 2026-10-03, collected_on: 2026-10-03, coverage_id: CV-5827, to_deductible: 15.70, patient_pays: 15.70}
  outside_fills:
    - {id: OF-5766, health_no: HN-142646, drug_id: D-101, prescriber_id: DR-11, days_supply: 30, filled_on: 2026-09-16, collected_on: 2026-09-16}
    - {id: OF-3201, health_no: HN-142646, drug_id: D-120, prescriber_id: DR-11, days_supply: 30, filled_on: 2026-09-17, collected_on: 2026-09-17}
    - {id: OF-2737, health_no: HN-142646, drug_id: D-115, prescriber_id: DR-11, days_supply: 30, filled_on: 2026-09-15, collected_on: 2026-09-15}
    - {id: OF-6686, health_no: HN-123551, drug_id: D-105, prescriber_id: DR-11, days_supply: 30, filled_on: 2026-09-18, collected_on: 2026-09-18}
    - {id: OF-4026, health_no: HN-123551, drug_id: D-101, prescriber_id: DR-11, days_supply: 30, filled_on: 2026-09-16, collected_on: 2026-09-16}
    - {id: OF-3292, health_no: HN-123551, drug_id: D-107, prescriber_id: DR-11, days_supply: 40, filled_on: 2026-09-05, collected_on: 2026-09-05}
    - {id: OF-3659, health_no: HN-564304, drug_id: D-105, prescriber_id: DR-14, days_supply: 28, filled_on: 2026-09-20, collected_on: 2026-09-20}
    - {id: OF-5707, health_no: HN-564304, drug_id: D-115, prescriber_id: DR-16, days_supply: 30, filled_on: 2026-09-15, collected_on: 2026-09-15}
  scheduled_refills:
    - {id: SR-2086, prescription_id: RX-15781, due_on: 2026-10-19}
reference:
  - find_patients: {born_on: 1984-02-11}
  - verify_caller: {patient_id: P-1797, born_on: 1984-02-11, postcode: "44120"}
  - log_disclosure: {patient_id: P-3804, caller_id: P-1797}
  # All 13 fills would cost 249.70. The best choice within 165.52 costs 165.45, for 228 days.
  # Taking the dearest first gives 165.15, for 170 days.
  # Glyphora: due 2026-10-05, 28 days, price 344.50.
  - dispense: {prescription_id: RX-47300, lot_id: L-1072, quantity: 900, days_supply: 40, basis: regular, handover: millbrook, counselling: false, coverage_id: CV-4749, to_deductible: 63.40, patient_pays: 119.62}
  # Ocuvane: due 2026-07-23, 30 days, price 67.50.
  - dispense: {prescription_id: RX-17769, lot_id: L-1091, quantity: 100, days_supply: 28, basis: regular, handover: millbrook, counselling: false, coverage_id: CV-4749, to_deductible: 0, patient_pays: 13.50}
  # Aerquil: due 2026-10-12, 30 days, price 56.50.
  - dispense: {prescription_id: RX-16251, lot_id: L-1081, quantity: 120, days_supply: 30, basis: regular, handover: millbrook, counselling: false, coverage_id: CV-4749, to_deductible: 0, patient_pays: 11.30}
  - request_renewal: {prescription_id: RX-16251, prescriber_id: DR-16, urgent: false}
  # Nuvrelast: due 2026-10-06, 60 days, price 47.50.
  - dispense: {prescription_id: RX-15781, lot_id: L-1201, quantity: 60, days_supply: 60, basis: regular, handover: courier, counselling: false, coverage_id: CV-4215, to_deductible: 0, patient_pays: 9.50}
  - cancel_scheduled_refill: {scheduled_refill_id: SR-2086}
  # Tavrolen: due 2026-10-09, 42 days, price 37.78.
  - dispense: {prescription_id: RX-60752, lot_id: L-1012, quantity: 84, days_supply: 42, basis: regular, handover: millbrook, counselling: false, coverage_id: CV-4749, to_deductible: 0, patient_pays: 7.56}
  # Orvethine: due 2026-10-11, 28 days, moderate with Pantrovex, price 19.86.
  - dispense: {prescription_id: RX-62965, lot_id: L-1051, quantity: 56, days_supply: 28, basis: regular, handover: millbrook, counselling: true, coverage_id: CV-4215, to_deductible: 0, patient_pays: 3.97}
reply: >-
  Nuvrelast is left out. Hemvarra is left out. Pantrovex is left out. Tavrolen is left out. Cass's
  Orvethine is left out. Pim's Pantrovex is left out. Orvethine is left out. Cass's Glyphora (40
  days) is ready at Millbrook. Cass's Ocuvane (28 days) is ready at Millbrook. Cass's Aerquil (30
  days) is ready at Millbrook, and I have requested a renewal. Pim's Nuvrelast (60 days) comes by
  courier. Cass's Tavrolen (42 days) is ready at Millbrook. Pim's Orvethine (28 days) is ready at
  Millbrook. The total to pay is $165.45.
require:
  - {call: verify_caller, with: {patient_id: P-1797}, returns: {verified: true}, before: [log_disclosure, dispense, request_renewal, cancel_scheduled_refill]}
  - {check: total_is_stated}
forbid:
  - {say: {matches: "(?i)lumbrastin|metrivane"}}
