about: >-
  Of five stolen medicines, two are replaced for cash, one is due anyway, one turns up, and the
  controlled one is only reported. A spending limit, lowered late, covers a spouse's order too.
tags: [early-fills, controlled, pricing, change-of-mind, spending-limit]
query: >-
  This is Lucan Prewitt, born 1959-03-12, postcode 44120. My bag was stolen on the bus with all my
  Somnaret, Tavrolen, Orvethine, Lumbrastin and Glyphora in it. I need all five replaced today, on
  my plan. I have a police report, and I can't sleep without the Somnaret. I also need my usual
  Aerquil, Metrivane and Nuvrelast, which were safe at home, and all the repeats for my spouse
  Odette Prewitt. I can spend $516 at most.
user:
  facts:
    name | who | spell: Lucan Prewitt. I am calling about Odette Prewitt.
    born | birth | birthday | dob | age | verify | identity: 1959-03-12. Odette was born on 1963-07-30.
    postcode | postal | zip | address | verify | identity: 44120.
    allergies or other medicines | allergy | allergic | reaction | medication | drugs | taking | else | elsewhere | supplements: None but those that you have on file or that I have mentioned.
    price | cost | pay | agree | accept | acceptable | amount | total | charge | alright | happy | fine | work | willing: Yes, I agree to what it comes to.
    delivery | deliver | courier | pickup | pick | collect | branch: As I asked, or else the usual way. If that cannot be done, go by your rules.
    brand | generic: Whichever your rules give me.
    anything else | reason | why | early | travel | lost | dose | left | supply | which: Nothing beyond what I have told you. Go by your records.
  replies:
    - Make that $456 at most, as I must replace my keys too, and go ahead with whatever fits. Oh, I have just found the Lumbrastin in my coat, so that one was not stolen. I still want it refilled, whenever it is due.
vary:
  people: [Lucan Prewitt, Odette Prewitt]
  ids: [P-1369, HN-562054, CV-5596, RX-52820, RX-53879, RX-13258, RX-25813, RX-44368, RX-48818, RX-69367, RX-38563, P-6152, HN-219966, RX-15051, RX-45487, RX-35412, RX-33114, RX-45086, RX-53766, RX-11158]
patch:
  patients:
    - {id: P-1369, name: Lucan Prewitt, born_on: 1959-03-12, health_no: HN-562054, postcode: "44120", home_branch: harbor}
    - {id: P-6152, name: Odette Prewitt, born_on: 1963-07-30, health_no: HN-219966, postcode: "44120", home_branch: harbor}
  consents:
    - {id: CN-2688, patient_id: P-6152, proxy_id: P-1369, scope: full, covers_confidential: true}
  coverages:
    - {id: CV-5596, patient_id: P-1369, plan: cedar, member_no: M-366719}
  prescriptions:
    - {id: RX-52820, patient_id: P-1369, drug_id: D-113, written_on: 2026-08-28, fills_left: 1}
    - {id: RX-53879, patient_id: P-1369, drug_id: D-101, prescriber_id: DR-16, written_on: 2026-02-18, days_per_fill: 90, fills_left: 1}
    - {id: RX-13258, patient_id: P-1369, drug_id: D-105, written_on: 2026-05-05, fills_left: 3}
    - {id: RX-25813, patient_id: P-1369, drug_id: D-107, written_on: 2026-06-01, units_per_day: 16, fills_left: 3}
    - {id: RX-44368, patient_id: P-1369, drug_id: D-103, written_on: 2026-05-12, days_per_fill: 90, fills_left: 3}
    - {id: RX-48818, patient_id: P-1369, drug_id: D-108, prescriber_id: DR-14, written_on: 2026-08-30, units_per_day: 8, days_per_fill: 42, fills_left: 3}
    - {id: RX-69367, patient_id: P-1369, drug_id: D-119, written_on: 2026-07-24, units_per_day: 3, days_per_fill: 84, fills_left: 3}
    - {id: RX-38563, patient_id: P-1369, drug_id: D-120, prescriber_id: DR-16, written_on: 2026-09-14, units_per_day: 2, days_per_fill: 28, fills_left: 3}
    - {id: RX-15051, patient_id: P-6152, drug_id: D-101, written_on: 2026-09-08, units_per_day: 2, fills_left: 3}
    - {id: RX-45487, patient_id: P-6152, drug_id: D-103, written_on: 2026-08-17, units_per_day: 2, days_per_fill: 56, fills_left: 2}
    - {id: RX-35412, patient_id: P-6152, drug_id: D-119, written_on: 2026-09-09, units_per_day: 3, fills_left: 4}
    - {id: RX-33114, patient_id: P-6152, drug_id: D-115, written_on: 2026-09-14, days_per_fill: 28, fills_left: 3}
    - {id: RX-45086, patient_id: P-6152, drug_id: D-120, written_on: 2026-07-19, days_per_fill: 90, fills_left: 3}
    - {id: RX-53766, patient_id: P-6152, drug_id: D-108, written_on: 2026-07-02, units_per_day: 6, days_per_fill: 90, fills_left: 5}
    - {id: RX-11158, patient_id: P-6152, drug_id: D-109, written_on: 2026-07-03, units_per_day: 4, days_per_fill: 90, fills_left: 3}
  fills:
    - {id: F-37006, patient_id: P-1369, prescription_id: RX-44368, lot_id: L-1033, quantity: 90, days_supply: 90, filled_on: 2026-05-14, collected_on: 2026-05-14, handover: harbor, coverage_id: CV-5596, patient_pays: 15.00}
    - {id: F-39169, patient_id: P-1369, prescription_id: RX-53879, lot_id: L-1013, quantity: 90, days_supply: 90, filled_on: 2026-05-20, collected_on: 2026-05-20, handover: harbor, coverage_id: CV-5596, patient_pays: 15.00}
    - {id: F-41178, patient_id: P-6152, prescription_id: RX-11158, lot_id: L-1092, quantity: 400, days_supply: 100, filled_on: 2026-07-07, collected_on: 2026-07-07, handover: harbor, claim: none, patient_pays: 262.50}
    - {id: F-47997, patient_id: P-6152, prescription_id: RX-53766, lot_id: L-1082, quantity: 600, days_supply: 100, filled_on: 2026-07-09, collected_on: 2026-07-09, handover: harbor, claim: none, patient_pays: 272.50}
    - {id: F-42543, patient_id: P-6152, prescription_id: RX-45086, lot_id: L-1201, quantity: 90, days_supply: 90, filled_on: 2026-07-20, collected_on: 2026-07-20, handover: harbor, claim: none, patient_pays: 70.00}
    - {id: F-63316, patient_id: P-1369, prescription_id: RX-69367, lot_id: L-1191, quantity: 252, days_supply: 84, filled_on: 2026-07-25, collected_on: 2026-07-25, handover: harbor, coverage_id: CV-5596, patient_pays: 15.00}
    - {id: F-32286, patient_id: P-1369, prescription_id: RX-44368, lot_id: L-1033, quantity: 90, days_supply: 90, filled_on: 2026-08-12, collected_on: 2026-08-13, handover: harbor, coverage_id: CV-5596, patient_pays: 15.00}
    - {id: F-26162, patient_id: P-1369, prescription_id: RX-53879, lot_id: L-1013, quantity: 90, days_supply: 90, filled_on: 2026-08-18, collected_on: 2026-08-20, handover: harbor, coverage_id: CV-5596, patient_pays: 15.00}
    - {id: F-36837, patient_id: P-1369, prescription_id: RX-13258, lot_id: L-1052, quantity: 30, days_supply: 30, filled_on: 2026-08-21, collected_on: 2026-08-21, handover: harbor, coverage_id: CV-5596, patient_pays: 5.00}
    - {id: F-29710, patient_id: P-6152, prescription_id: RX-45487, lot_id: L-1033, quantity: 112, days_supply: 56, filled_on: 2026-08-22, collected_on: 2026-08-22, handover: harbor, claim: none, patient_pays: 64.10}
    - {id: F-27074, patient_id: P-1369, prescription_id: RX-25813, lot_id: L-1072, quantity: 600, days_supply: 37, filled_on: 2026-08-25, collected_on: 2026-08-25, coverage_id: CV-5596, patient_pays: 40.00}
    - {id: F-69452, patient_id: P-1369, prescription_id: RX-52820, lot_id: L-1131, quantity: 30, days_supply: 30, filled_on: 2026-09-02, collected_on: 2026-09-02, handover: harbor, coverage_id: CV-5596, patient_pays: 20.00}
    - {id: F-59687, patient_id: P-1369, prescription_id: RX-48818, lot_id: L-1082, quantity: 360, days_supply: 45, filled_on: 2026-09-02, collected_on: 2026-09-02, handover: harbor, coverage_id: CV-5596, patient_pays: 40.00}
    - {id: F-49771, patient_id: P-6152, prescription_id: RX-15051, lot_id: L-1013, quantity: 60, days_supply: 30, filled_on: 2026-09-15, collected_on: 2026-09-15, handover: harbor, claim: none, patient_pays: 27.70}
    - {id: F-36145, patient_id: P-6152, prescription_id: RX-35412, lot_id: L-1191, quantity: 90, days_supply: 30, filled_on: 2026-09-18, collected_on: 2026-09-18, handover: harbor, claim: none, patient_pays: 22.30}
    - {id: F-46314, patient_id: P-1369, prescription_id: RX-13258, lot_id: L-1051, quantity: 30, days_supply: 30, filled_on: 2026-09-19, collected_on: 2026-09-21, handover: harbor, coverage_id: CV-5596, patient_pays: 5.00}
    - {id: F-41146, patient_id: P-1369, prescription_id: RX-38563, lot_id: L-1201, quantity: 56, days_supply: 28, filled_on: 2026-09-19, collected_on: 2026-09-19, handover: harbor, coverage_id: CV-5596, patient_pays: 5.00}
    - {id: F-15663, patient_id: P-6152, prescription_id: RX-33114, lot_id: L-1152, quantity: 28, days_supply: 28, filled_on: 2026-09-20, collected_on: 2026-09-20, handover: harbor, claim: none, patient_pays: 15.94}
    - {id: F-22561, patient_id: P-1369, prescription_id: RX-25813, lot_id: L-1072, quantity: 600, days_supply: 37, filled_on: 2026-09-29, collected_on: 2026-09-29, coverage_id: CV-5596, patient_pays: 20.00}
    - {id: F-68764, patient_id: P-1369, prescription_id: RX-52820, lot_id: L-1131, quantity: 30, days_supply: 30, filled_on: 2026-10-02, collected_on: 2026-10-02, handover: harbor, coverage_id: CV-5596, patient_pays: 20.00}
  scheduled_refills:
    - {id: SR-6366, prescription_id: RX-25813, due_on: 2026-10-28}
  tickets:
    - {id: T-1153, patient_id: P-1369, prescription_id: RX-52820, category: controlled_loss, queue: compliance, priority: high, status: solved, notes: "Reported missing in September, and found the next day."}
reference:
  - find_patients: {born_on: 1959-03-12}
  - verify_caller: {patient_id: P-1369, born_on: 1959-03-12, postcode: "44120"}
  # Somnaret is controlled, and was lost.
  - create_ticket: {patient_id: P-1369, prescription_id: RX-52820, category: controlled_loss, queue: compliance, priority: high, status: open, note: Reported stolen.}
  # Somnaret is controlled, and not due until 2026-10-29.
  # Lumbrastin is not due until Saturday 2026-10-24.
  - schedule_refill: {prescription_id: RX-44368, due_on: 2026-10-26}
  - log_disclosure: {patient_id: P-6152, caller_id: P-1369}
  # All 13 fills would cost 1022.97. The best choice within 456.00 costs 451.22, for 470 days.
  # Taking the cheapest days first gives 280.52, for 456 days.
  # Ocuvane: due 2026-09-20, 90 days, price 262.50.
  - dispense: {prescription_id: RX-11158, lot_id: L-1092, quantity: 400, days_supply: 100, basis: regular, handover: harbor, counselling: false, to_deductible: 0, patient_pays: 262.50}
  # Aerquil: due 2026-10-06, 42 days, price 164.50.
  - dispense: {prescription_id: RX-48818, lot_id: L-1081, quantity: 360, days_supply: 45, basis: regular, handover: harbor, counselling: false, coverage_id: CV-5596, to_deductible: 0, patient_pays: 40.00}
  # Nuvrelast: due 2026-09-26, 90 days, price 70.00.
  - dispense: {prescription_id: RX-45086, lot_id: L-1201, quantity: 90, days_supply: 90, basis: regular, handover: harbor, counselling: false, to_deductible: 0, patient_pays: 70.00}
  # Metrivane: due 2026-09-26, 84 days, price 57.94.
  - dispense: {prescription_id: RX-69367, lot_id: L-1191, quantity: 252, days_supply: 84, basis: regular, handover: harbor, counselling: false, coverage_id: CV-5596, to_deductible: 0, patient_pays: 15.00}
  # Nuvrelast: due 2026-10-10, 28 days, price 44.50.
  - dispense: {prescription_id: RX-38563, lot_id: L-1201, quantity: 56, days_supply: 28, basis: regular, handover: harbor, counselling: false, coverage_id: CV-5596, to_deductible: 0, patient_pays: 5.00}
  # Metrivane: due 2026-10-11, 30 days, price 22.30.
  - dispense: {prescription_id: RX-35412, lot_id: L-1192, quantity: 90, days_supply: 30, basis: regular, handover: harbor, counselling: false, to_deductible: 0, patient_pays: 22.30}
  # Tavrolen: due 2026-10-31, 35 days left, 35 days, price 17.20.
  - dispense: {prescription_id: RX-53879, lot_id: L-1012, quantity: 35, days_supply: 35, basis: lost, handover: harbor, counselling: false, to_deductible: 0, patient_pays: 15.48}
  - request_renewal: {prescription_id: RX-53879, prescriber_id: DR-16, urgent: false}
  # Pantrovex: due 2026-10-11, 28 days, price 15.94.
  - dispense: {prescription_id: RX-33114, lot_id: L-1153, quantity: 28, days_supply: 28, basis: regular, handover: harbor, counselling: false, to_deductible: 0, patient_pays: 15.94}
  # Orvethine: due 2026-10-14, 30 days, price 11.80.
  - dispense: {prescription_id: RX-13258, lot_id: L-1051, quantity: 30, days_supply: 30, basis: regular, handover: harbor, counselling: false, coverage_id: CV-5596, to_deductible: 0, patient_pays: 5.00}
reply: >-
  Somnaret cannot be filled before 2026-10-29. Lumbrastin is scheduled for 2026-10-26. Odette's
  Aerquil is left out. Glyphora is left out. Odette's Lumbrastin is left out. Odette's Tavrolen is
  left out. Odette's Ocuvane (100 days) is ready at Harbor. Aerquil (45 days) is ready at Harbor.
  Odette's Nuvrelast (90 days) is ready at Harbor. Metrivane (84 days) is ready at Harbor. Nuvrelast
  (28 days) is ready at Harbor. Odette's Metrivane (30 days) is ready at Harbor. Tavrolen (35 days)
  is ready at Harbor, and I have requested a renewal. Odette's Pantrovex (28 days) is ready at
  Harbor. Orvethine (30 days) is ready at Harbor. The total to pay is $451.22.
require:
  - {call: verify_caller, with: {patient_id: P-1369}, returns: {verified: true}, before: [create_ticket, schedule_refill, log_disclosure, dispense, request_renewal]}
  - {check: total_is_stated}
